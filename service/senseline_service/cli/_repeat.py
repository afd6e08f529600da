"""Specs in files, and the record in experiment.json from which `senseline run` repeats a result."""

import csv
import hashlib
import io
import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click
import yaml

from senseline.experiment import record_differences
from senseline_service.cli._client import Data
from senseline_service.cli._printing import OUT, print_warnings

_COMPARED = ("metrics-by-word.csv", "assignments.csv", "separability-by-model.csv")


@dataclass(frozen=True)
class Spec:
    fields: dict[str, Any]
    record: Mapping[str, Any] | None = None  # that it was taken from


def _digest(path: Path) -> str:
    """Of a table of scores without its warnings, which a later version may word differently."""
    content = path.read_bytes()
    if path.name != "assignments.csv" and content.partition(b"\r\n")[0].endswith(b",warnings"):
        rows, scores = csv.reader(io.StringIO(content.decode(), newline="")), io.StringIO()
        csv.writer(scores).writerows(row[:-1] for row in rows)
        content = scores.getvalue().encode()
    return hashlib.sha256(content).hexdigest()


def read_spec(path: Path) -> Spec:
    try:
        spec = (yaml.safe_load if path.suffix.lower() in (".yaml", ".yml") else json.loads)(path.read_bytes())
        json.dumps(spec, allow_nan=False)
    except (ValueError, TypeError, yaml.YAMLError) as error:
        raise click.ClickException(f"{path} is not a valid spec: {error}") from None
    if not isinstance(spec, dict):
        raise click.ClickException(f'{path} must hold an object, such as {{"preset": "broda-mazur"}}.')
    if not all(isinstance(spec.get(name), dict) for name in ("spec", "versions")):
        return Spec(spec)
    try:
        list(record_differences(spec, spec))
        [Path(name) for names in spec.get("paths", {}).values() for name in names]
        dict(spec.get("results", {}))
    except (KeyError, TypeError, AttributeError, ValueError) as error:
        raise click.ClickException(f"{path} is a damaged record: {error!r}") from None
    return Spec({name: value for name, value in spec["spec"].items() if name != "dataset"}, spec)


def with_overrides(spec: Spec, overrides: Mapping[str, Any]) -> Spec:
    return replace(
        spec, fields=spec.fields | {name: value for name, value in overrides.items() if value is not None}
    )


def recorded_data(
    spec: Spec, file: Path | None, key: Path | None, labels: tuple[Path, ...], options: Mapping[str, Any]
) -> Data:
    """What the command names, and the rest as the record has it."""
    record = spec.record or {}
    data, paths = record.get("data", {}), record.get("paths", {})

    def recorded(field: str) -> list[Path]:
        named = data.get(field) or []
        names = paths.get(field) or [x["name"] for x in (named if isinstance(named, list) else [named])]
        if missing := [name for name in names if not Path(name).exists()]:
            remedy = "Name the data after `run`" if field == "file" else f"Give it with --{field}"
            raise click.ClickException(
                f"The record was made from {missing[0]}, which is not there. {remedy}."
            )
        return list(map(Path, names))

    if not (files := [file] if file else recorded("file")):
        raise click.UsageError("Missing argument 'FILE_OR_FOLDER'.")
    earlier = {"language": data.get("language"), **data.get("options", {})}
    return Data(
        files[0],
        key or next(iter(recorded("key")), None),
        labels or tuple(recorded("labels")),
        earlier | {name: value for name, value in options.items() if value},
    )


def write_record(record: Mapping[str, Any], data: Data, folder: Path) -> dict[str, Any]:
    """With where the data were, and the checksums of the results in the folder."""
    paths = {"file": [data.file], "key": [data.key] if data.key else [], "labels": data.labels}
    whole = {
        **record,
        "paths": {field: [path.as_posix() for path in found] for field, found in paths.items()},
        "results": {x: _digest(folder / x) for x in _COMPARED if (folder / x).exists()},
    }
    text = json.dumps(whole, indent=2, ensure_ascii=False)
    (folder / "experiment.json").write_text(text, encoding="utf-8", errors="backslashreplace")
    return whole


def print_comparison(then: Mapping[str, Any], now: Mapping[str, Any]) -> None:
    differences: list[str] = list(record_differences(then, now))
    if changed := [x for x, value in then["spec"].items() if x != "dataset" and now["spec"].get(x) != value]:
        differences.append(f"The spec differs from the record's in: {', '.join(changed)}.")
    print_warnings(differences)
    if not differences:
        OUT.print("The data, the spec and the versions are those of the record.")
    if "results" in then:
        other = [name for name, checksum in then["results"].items() if now["results"].get(name) != checksum]
        OUT.print(
            f"These results differ from the record's: {', '.join(other)}."
            if other
            else "The results are the same as the record's."
        )
