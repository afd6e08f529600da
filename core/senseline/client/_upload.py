"""Sending a file or a folder."""

import json
import shutil
import tempfile
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

from senseline.base import Item
from senseline.client._connection import Connection, ServiceError, checked, refusal
from senseline.corpus import files_in

_WITH_PROGRESS = "application/x-ndjson"


def _pack(folder: Path, stream: IO[bytes], without: Path | None) -> None:
    """With no dates, so that the same files give the same checksum."""
    skipped = without.resolve() if without and without.resolve() != folder.resolve() else None
    with zipfile.ZipFile(stream, "w") as archive:
        for name, path in files_in(folder):
            if skipped not in path.resolve().parents:
                member = zipfile.ZipInfo(name)
                member.file_size, member.compress_type = path.stat().st_size, zipfile.ZIP_DEFLATED
                with path.open("rb") as source, archive.open(member, "w") as target:
                    shutil.copyfileobj(source, target)


@contextmanager
def _packed(file: Path, without: Path | None) -> Iterator[tuple[str, IO[bytes]]]:
    """A folder goes as a ZIP, `without` a folder of results in it."""
    with tempfile.TemporaryFile() if file.is_dir() else file.open("rb") as data:
        if file.is_dir():
            _pack(file, data, without)
        yield f"{file.resolve().name}.zip" if file.is_dir() else file.name, data


def _fields(options: Mapping[str, Any]) -> Item:
    return {name: value for name, value in options.items() if value is not None and value is not False}


def upload_corpus(
    connection: Connection, file: Path, options: Mapping[str, Any], without: Path | None = None
) -> str:
    """The path of the job that indexes it."""
    with _packed(file, without) as source:
        reply = connection.request("POST", "/v1/corpora", files={"file": source}, data=_fields(options))
    return f"/v1/corpora/{reply.json()['id']}"


def start_scan(connection: Connection, spec: Mapping[str, Any], senses: Path | None) -> str:
    """The scan's path. `senses` is a file with the user's dictionary."""
    if senses is None:
        return connection.start("/v1/scans", spec)
    form = {"data": {"spec": json.dumps(spec)}, "files": {"file": (senses.name, senses.read_bytes())}}
    return f"/v1/scans/{connection.request('POST', '/v1/scans', repeatable=False, **form).json()['id']}"


def upload(
    connection: Connection,
    file: Path,
    key: Path | None,
    labels: Sequence[Path],
    options: Mapping[str, Any],
    show: Callable[[float], None],
    without: Path | None = None,
) -> Item:
    """The new dataset."""
    with _packed(file, without) as source, ExitStack() as stack:
        keys = [*([("key", key)] if key else []), *(("labels", path) for path in labels)]
        files = [("file", source), *((f, (x.name, stack.enter_context(x.open("rb")))) for f, x in keys)]

        def send() -> Item:
            headers, event = {"Accept": _WITH_PROGRESS}, dict[str, Any]()
            with connection.http.stream(
                "POST", "/v1/datasets", files=files, data=_fields(options), headers=headers
            ) as reply:
                if checked(reply).headers.get("Content-Type") != _WITH_PROGRESS:
                    return dict(json.loads(reply.read()))
                for line in reply.iter_lines():
                    if "progress" in (event := json.loads(line)):
                        show(event["progress"])
            if "problem" in event:
                raise refusal(event["problem"])
            if "dataset" not in event:
                raise ServiceError("The service stopped while it read the file.", "no_answer")
            return dict(event["dataset"])

        return dict(connection.attempt(send, repeatable=False))
