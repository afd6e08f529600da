"""A file on its way to a disk or a client."""

from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path


@dataclass(frozen=True)
class Export:
    name: str
    media_type: str
    content: Iterable[str] | Iterable[bytes]  # in chunks, to be read once; text is written as UTF-8


def save(export: Export, path: str | PathLike[str]) -> None:
    with Path(path).open("wb") as file:
        file.writelines(chunk.encode() if isinstance(chunk, str) else chunk for chunk in export.content)
