"""What commands that take a file share: folders, and the progress of reading."""

import json
import tempfile
import zipfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO, Any

import httpx
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

from senseline_service.cli._printing import ERR

WITH_PROGRESS = "application/x-ndjson"


@contextmanager
def progress_bar(description: str) -> Iterator[Callable[[float], None]]:
    columns = (TextColumn("{task.description}"), BarColumn(), TaskProgressColumn(), TimeElapsedColumn())
    with Progress(*columns, console=ERR, transient=True, disable=not ERR.is_terminal) as bar:
        task = bar.add_task(description, total=None)
        yield lambda share: bar.update(task, completed=share, total=1)


def _packed(folder: Path, stream: IO[bytes], without: Path | None) -> None:
    from senseline.corpus import files_in

    skipped = without.resolve() if without and without.resolve() != folder.resolve() else None
    files = [(name, path) for name, path in files_in(folder) if skipped not in path.resolve().parents]
    with (
        progress_bar("Packing the folder") as show,
        zipfile.ZipFile(
            stream, "w", zipfile.ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
        ) as archive,
    ):
        for n, (name, path) in enumerate(files, 1):
            archive.write(path, name)
            show(n / len(files))
    stream.seek(0)


@contextmanager
def upload_parts(
    file: Path, key: Path | None, labels: Sequence[Path], without: Path | None
) -> Iterator[list[tuple[str, tuple[str, IO[bytes]]]]]:
    """A folder goes as a ZIP, `without` the results of an earlier run in it."""
    with ExitStack() as stack:
        data: IO[bytes]
        if file.is_dir():
            name, data = f"{file.resolve().name}.zip", stack.enter_context(tempfile.TemporaryFile())
            _packed(file, data, without)
        else:
            name, data = file.name, stack.enter_context(file.open("rb"))
        keys = [*([("key", key)] if key else []), *(("labels", path) for path in labels)]
        yield [
            ("file", (name, data)),
            *((f, (path.name, stack.enter_context(path.open("rb")))) for f, path in keys),
        ]


def last_event(response: httpx.Response, show: Callable[[float], None]) -> Mapping[str, Any]:
    """An upload's reply has its progress on each line, and then its `dataset` or its `problem`."""
    event: Mapping[str, Any] = {}
    for line in response.iter_lines():
        if "progress" in (event := json.loads(line)):
            show(event["progress"])
    return event
