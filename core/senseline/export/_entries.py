"""Dictionary entries as a web page, Word, TEI Lex-0, DMLex and LIFT."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial
from os import PathLike
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from senseline.base import Item, unknown
from senseline.corpus import DatasetInfo
from senseline.export import _entry_wording
from senseline.export._dmlex import write_dmlex
from senseline.export._docx import write_docx
from senseline.export._entry_set import EntrySet
from senseline.export._export import Export, save

# XML has no way to write these, and Word refuses a file that has one.
_NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")


@cache
def templates() -> Environment:
    return Environment(
        loader=PackageLoader("senseline.export"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )


def _render(template: str, found: EntrySet) -> Iterator[str]:
    stream = templates().get_template(template).stream(**vars(found), wording=_entry_wording)
    stream.enable_buffering(2_000)
    return stream


@dataclass(frozen=True)
class _Format:
    ending: str
    media_type: str
    write: Callable[[EntrySet], Iterable[str] | Iterable[bytes]]


ENTRY_FORMATS = {
    "html": _Format(".html", "text/html", partial(_render, "entries.html")),
    "docx": _Format(
        ".docx", "application/vnd.openxmlformats-officedocument.wordprocessingml.document", write_docx
    ),
    "tei": _Format(".tei.xml", "application/tei+xml", partial(_render, "entries.tei.xml")),
    "dmlex": _Format(".dmlex.json", "application/json", write_dmlex),
    "lift": _Format(".lift", "application/xml", partial(_render, "entries.lift")),
}


def _writable(value: Any) -> Any:
    if isinstance(value, str):
        return _NOT_IN_XML.sub("\ufffd", value)
    if isinstance(value, dict):
        return {key: _writable(inner) for key, inner in value.items()}
    return list(map(_writable, value)) if isinstance(value, list) else value


def entries_file(
    entries: Iterable[Item], format: str, info: DatasetInfo, notes: Sequence[str] = ()
) -> Export:
    """`notes` say what made the entries, and what went wrong meanwhile."""
    chosen = ENTRY_FORMATS[format]
    found = EntrySet(
        *_writable([list(entries), f"Entries from {info.name}", info.language or "und", list(notes)])
    )
    return Export(f"entries{chosen.ending}", chosen.media_type, chosen.write(found))


def entries_page(entries: Iterable[Item], notes: Sequence[str]) -> Export:
    """With no dataset at hand."""
    found = EntrySet(*_writable([list(entries), "Entries", "und", list(notes)]))
    return Export("entries.html", "text/html", _render("entries.html", found))


def entry_format_of(path: str | PathLike[str], format: str | None) -> str:
    """Without a `format`, the one that the file's ending stands for."""
    endings = {chosen.ending.rpartition(".")[2]: name for name, chosen in ENTRY_FORMATS.items()}
    if format is None and (format := endings.get(ending := Path(path).suffix[1:].lower())) is None:
        raise unknown("file ending", ending, endings, "path")
    if format not in ENTRY_FORMATS:
        raise unknown("format", format, ENTRY_FORMATS, "format")
    return format


def save_entries(
    entries: Iterable[Item],
    path: str | PathLike[str],
    format: str | None,
    info: DatasetInfo,
    notes: Sequence[str] = (),
) -> None:
    save(entries_file(entries, entry_format_of(path, format), info, notes), path)
