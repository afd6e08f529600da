"""A ZIP or gzip file of other formats."""

import gzip
import zipfile
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from tempfile import SpooledTemporaryFile
from typing import IO

from senseline.base import InputError
from senseline.corpus.readers._file import File
from senseline.corpus.readers._members import MAX_MEMBERS, Member, T

MAX_UNPACKED = 1 << 30
_DAMAGED = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError, OSError, ValueError)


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
    except _DAMAGED as error:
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
def _spooled(open_: Callable[[], IO[bytes] | gzip.GzipFile], before: int = 0) -> Iterator[IO[bytes]]:
    with SpooledTemporaryFile(8 << 20) as out:
        with unpacking(), open_() as source:
            for block in iter(partial(source.read, 1 << 20), b""):
                if before + out.tell() > MAX_UNPACKED:
                    raise _too_large(MAX_UNPACKED)
                out.write(block)
        yield out


def read_archive(
    file: File,
    read: Callable[[File], Iterator[T]],
    read_all: Callable[[File, Sequence[Member], Callable[[File], Iterator[T]]], Iterator[T]],
) -> Iterator[T]:
    if is_gzip(file):
        file.stream.seek(0)
        with _spooled(lambda: gzip.GzipFile(fileobj=file.stream, mode="rb"), file.unpacked["gzip"]) as stream:
            file.unpacked["gzip"] += stream.tell()
            yield from read(replace(file, name=file.name.removesuffix(".gz"), stream=stream))
        return
    archive, file.report.format = open_zip(file, MAX_UNPACKED), "zip"
    members = [
        Member(
            item.filename.replace("\\", "/"), item.file_size, partial(_spooled, partial(archive.open, item))
        )
        for item in archive.infolist()
        if not item.filename.endswith(("/", "\\"))
    ]
    yield from read_all(file, members, read)
