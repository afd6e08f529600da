"""A ZIP or gzip file of other formats."""

import gzip
import zipfile
import zlib
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import IO

from senseline.base import InputError
from senseline.corpus.readers._file import File, Numbered
from senseline.corpus.readers._keys import apply_keys

MAX_UNPACKED = 1 << 30
_MAX_MEMBERS = 20_000
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OSError, ValueError)


def is_gzip(file: File) -> bool:
    return file.head.startswith(b"\x1f\x8b")


def _too_large(limit: int) -> InputError:
    message = f"Unpacked, the file is over {limit >> 20:,} MB or {_MAX_MEMBERS:,} parts. Upload it in pieces."
    return InputError(message, code="file_too_large", field="file")


@contextmanager
def unpacking() -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except _DAMAGED as error:
        raise InputError(
            f"The file cannot be unpacked: {error}.", code="unreadable_file", field="file"
        ) from None


def open_zip(file: File, limit: int) -> zipfile.ZipFile:
    """`zipfile` reads no more of a member than it declares, so the declared sizes are a true bound."""
    with unpacking():
        archive = zipfile.ZipFile(file.stream)
    if len(members := archive.infolist()) > _MAX_MEMBERS or sum(m.file_size for m in members) > limit:
        raise _too_large(limit)
    if any(member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for member in members):
        raise InputError(
            "Pack the archive with ordinary (deflate) compression.", code="unreadable_file", field="file"
        )
    return archive


@contextmanager
def _spooled(open_: Callable[[], IO[bytes] | gzip.GzipFile]) -> Iterator[IO[bytes]]:
    with SpooledTemporaryFile(8 << 20) as out:
        with unpacking(), open_() as source:
            for block in iter(partial(source.read, 1 << 20), b""):
                if out.tell() > MAX_UNPACKED:
                    raise _too_large(MAX_UNPACKED)
                out.write(block)
        yield out


def read_archive(file: File, read: Callable[[File], Numbered]) -> Numbered:
    if is_gzip(file):
        file.stream.seek(0)
        with _spooled(lambda: gzip.GzipFile(fileobj=file.stream)) as stream:
            yield from read(File(file.name.removesuffix(".gz"), stream, file.options, file.report))
        return
    archive, file.report.format = open_zip(file, MAX_UNPACKED), "zip"
    hidden = (".", "__MACOSX", "Thumbs.db")
    names = [
        n
        for n in sorted(set(archive.namelist()))
        if not n.endswith("/") and not any(part.startswith(hidden) for part in PurePosixPath(n).parts)
    ]
    keys = [name for name in names if name.lower().endswith(".key")]
    with ExitStack() as stack:
        opened = {
            name: (name, stack.enter_context(_spooled(partial(archive.open, name)))) for name in keys[:20]
        }
        gold = next((name for name in opened if len(keys) == 1 or "gold" in name.lower()), "")
        lines = _members(file, archive, [name for name in names if name not in opened], read)
        yield from apply_keys(lines, file.report, opened.pop(gold, None), list(opened.values()))


def _members(
    file: File, archive: zipfile.ZipFile, names: list[str], read: Callable[[File], Numbered]
) -> Numbered:
    whole, taken, reports = file.report, set[int](), []
    for name in names:
        (report, offset), path, ids = whole.member(name), PurePosixPath(name), []
        if path.stem.lower() in ("readme", "license", "licence") or path.suffix.lower() in (
            ".dtd",
            ".md",
            ".pdf",
        ):
            whole.note("files_skipped", "Files that hold no data were skipped", name)
            continue
        with _spooled(partial(archive.open, name)) as stream:
            try:
                for place, line in read(File(name, stream, file.options, report)):
                    ids.append(hash(line.id))
                    if ids[-1] in taken:
                        whole.note(
                            "ids_prefixed",
                            "Ids that an earlier file has too were prefixed with their file's name",
                        )
                        line.id = f"{name}/{line.id}"
                    line.variables = {"file": name, **line.variables}
                    yield offset + place, line
            except InputError as error:
                error.args = (str(error) if str(error).startswith(name) else f"{name}: {error}",)
                raise
        taken.update(ids)
        reports.append(report)
    for shared in ("columns", "encoding", "language"):
        if reports and all(getattr(report, shared) == getattr(reports[0], shared) for report in reports):
            setattr(whole, shared, getattr(reports[0], shared))
