"""Opening packed and binary files, within limits on size, memory and time."""

import gzip
import json
import shutil
import sys
import threading
import time
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path
from subprocess import DEVNULL, PIPE, TimeoutExpired
from tempfile import SpooledTemporaryFile, TemporaryDirectory
from typing import IO, Any

import psutil

from senseline.base import InputError
from senseline.corpus.readers import _native
from senseline.corpus.readers._file import File

MAX_MEMBERS = 100_000
MAX_UNPACKED = 1 << 30  # of an archive
MAX_WRITTEN = 512 << 20  # of a workbook or a document
_MAX_MEMORY = 1_500 << 20
_MAX_SECONDS = 600
_AT_ONCE = threading.Semaphore(2)
DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OSError, ValueError)


def is_gzip(file: File) -> bool:
    return file.head.startswith(b"\x1f\x8b")


def _too_large(limit: int) -> InputError:
    message = f"Unpacked, the file is over {limit >> 20:,} MB or {MAX_MEMBERS:,} parts. Upload it in pieces."
    return InputError(message, code="file_too_large", field="file")


@contextmanager
def unpacking() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except DAMAGED as error:
        raise InputError(
            f"The file cannot be unpacked: {error}.", code="unreadable_file", field="file"
        ) from None


def open_zip(file: File, limit: int) -> zipfile.ZipFile:
    """`zipfile` reads no more of a member than it declares, so the declared sizes are a true bound."""
    with unpacking():
        archive = zipfile.ZipFile(file.stream)
    if len(members := archive.infolist()) > MAX_MEMBERS or sum(m.file_size for m in members) > limit:
        raise _too_large(limit)
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise InputError(
            "Pack the archive with ordinary (deflate) compression.", code="unreadable_file", field="file"
        )
    return archive


@contextmanager
def spooled(open_: Callable[[], IO[bytes] | gzip.GzipFile], before: int = 0) -> Iterator[IO[bytes]]:
    with SpooledTemporaryFile(8 << 20) as out:
        with unpacking(), open_() as source:
            for block in iter(partial(source.read, 1 << 20), b""):
                if before + out.tell() > MAX_UNPACKED:
                    raise _too_large(MAX_UNPACKED)
                out.write(block)
        yield out


def _too_much(kind: str) -> InputError:
    message = (
        f"Written out, the {kind} has over {MAX_WRITTEN >> 20} MB of text, or needs over "
        f"{_MAX_MEMORY >> 20:,} MB of memory or {_MAX_SECONDS // 60} minutes. "
        "Save it as CSV or text, or upload it in pieces."
    )
    return InputError(message, code="file_too_large", field="file")


def _run_native(kind: str, path: Path) -> dict[str, Any]:
    command = [sys.executable, "-P", *map(str, (_native.__file__, kind, path, path.parent, MAX_WRITTEN))]
    with _AT_ONCE, psutil.Popen(command, stdin=DEVNULL, stdout=PIPE, stderr=DEVNULL) as child:
        deadline = time.monotonic() + _MAX_SECONDS
        while True:
            with suppress(TimeoutExpired):
                said = child.communicate(timeout=0.02)[0]
                break
            with suppress(psutil.NoSuchProcess):
                family = [child, *child.children()]  # on Windows, python.exe may only start the interpreter
                memory = sum(process.memory_info().rss for process in family)
                if memory > _MAX_MEMORY or time.monotonic() > deadline:
                    for process in family:
                        process.kill()
                    raise _too_much(kind)
    if child.returncode == _native.TOO_LARGE:
        raise _too_much(kind)
    found: dict[str, Any] = json.loads(said or b'{"error": "it is damaged"}')
    if found.get("errno"):
        raise OSError(found["errno"], found["error"])
    return found


@contextmanager
def written_out(file: File, kind: str) -> Iterator[tuple[Path, dict[str, Any]]]:
    """The folder into which `_native` wrote a workbook or a PDF, and its reply, which may be an `error`."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        file.stream.seek(0)
        with (path := Path(folder, kind)).open("wb") as copy:
            shutil.copyfileobj(file.stream, copy)
        yield Path(folder), _run_native(kind, path)
