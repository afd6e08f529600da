"""SemEval key files: `lemma id label[/weight] …`, of which the heaviest label counts."""

import re
from collections.abc import Sequence
from pathlib import PurePath
from typing import IO

from senseline.base import InputError, listing, show
from senseline.corpus._report import Report
from senseline.corpus.readers._file import File, Numbered

_WEIGHTED = re.compile(r"(.+)/((?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?)")


def _weigh(item: str) -> tuple[str, float]:
    match = _WEIGHTED.fullmatch(item)
    return (match[1], float(match[2])) if match else (item, 1.0)


def _read_key(name: str, stream: IO[bytes], field: str) -> dict[str, tuple[str, int]]:
    """For each id, its label and its line in the key file."""
    labels: dict[str, tuple[str, int]] = {}
    for number, line in enumerate(File(name, stream, {}, Report()).lines(), 1):
        items = line.partition("!!")[0].split()  # Senseval's comment mark
        if not items:
            continue
        if len(items) < 3 or items[1] in labels:
            problem = (
                "expected `lemma id label`" if len(items) < 3 else f"the id {show(items[1])} comes twice"
            )
            raise InputError(
                f"{name}, line {number}: {problem}.", code="invalid_key", field=field, line=number
            )
        labels[items[1]] = max(map(_weigh, items[2:]), key=lambda weighed: weighed[1])[0], number
    return labels


def apply_keys(
    numbered: Numbered,
    report: Report,
    gold: tuple[str, IO[bytes]] | None,
    others: Sequence[tuple[str, IO[bytes]]],
) -> Numbered:
    """Take the senses from the key `gold`, and one variable from each of `others`."""
    keys = [(name, PurePath(name).stem, _read_key(name, stream, "labels")) for name, stream in others]
    if gold:
        keys.append((gold[0], "", _read_key(*gold, "key")))
    sizes = [len(labels) for _, _, labels in keys]
    for place, line in numbered:
        for name, variable, labels in keys:
            label = labels.pop(line.id.strip(), (None, 0))[0]
            if variable in line.variables and variable:
                message = f"{name} would replace the variable {show(variable)}. Rename the file."
                raise InputError(message, code="invalid_key", field="labels")
            if label is None:
                report.note("key_lacks_lines", f"{name} has no label for some lines", place)
            elif variable:
                line.variables = {**line.variables, variable: label}
            else:
                if line.sense and line.sense != label:
                    report.note("sense_replaced", f"{name} replaces a different sense in the file", place)
                line.sense = label
        yield place, line
    for (name, variable, labels), size in zip(keys, sizes, strict=True):
        if len(labels) == size:
            message = f"None of the ids in {name} ({listing(labels, 3)}) is in the data. Check id_column."
            raise InputError(message, code="invalid_key", field="labels" if variable else "key")
        for unknown, (_, number) in labels.items():
            report.note(
                "key_has_unknown_ids",
                f"{name} names ids that the data lacks",
                f"{show(unknown)} (its line {number})",
            )
