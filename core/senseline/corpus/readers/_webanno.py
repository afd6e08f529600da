"""WebAnno TSV 3, as WebAnno and INCEpTION export it."""

import re
from collections.abc import Iterator
from itertools import groupby, takewhile

from senseline.base import InputError, listing, unknown
from senseline.corpus.readers._file import File, Numbered, Reader
from senseline.corpus.readers._passages import from_utf16
from senseline.corpus.readers._sentences import SENSE_FIELD
from senseline.corpus.readers._spans import Span, span_occurrences

_STACKED = re.compile(r"(?:\\.|[^|\\])+")
_JOINED = re.compile(r"(?<!\\)\[(\d+)\]$")
_OFFSETS = re.compile(r"(\d{1,12})-(\d{1,12})")
_NOT_SENSES = ("POS", "Lemma", "MorphologicalFeatures")


def _unescaped(text: str) -> str:
    return re.sub(r"\\(.)", lambda match: {"t": "\t", "n": "\n", "r": "\r"}.get(match[1], match[1]), text)


def _column(file: File) -> int:
    """Span layers come first, with a column for each feature."""
    names = []
    for line in takewhile(lambda line: not line.startswith("#Text="), file.lines()):
        if line.startswith("#T_SP="):
            layer, *features = line.strip().removeprefix("#T_SP=").split("|")
            names += [(layer.rpartition(".")[2], feature) for feature in features or [""]]
    asked, known = (file.options["sense_field"] or "").lower(), [".".join(name) for name in names]
    if asked:
        found = [i for i, name in enumerate(names) if asked in (*map(str.lower, name), known[i].lower())]
        if not found:
            raise unknown("layer", asked, known, "sense_field")
    else:
        found = [i for i, name in enumerate(known) if "sense" in name.lower()]
        found = found or [i for i, (layer, _) in enumerate(names) if layer not in _NOT_SENSES]
    if len(found) != 1:
        message = (
            f"Name the feature that holds the senses in sense_field. The file has: {listing(known, 30)}."
        )
        raise InputError(message, code="unmapped_columns", field="sense_field", choices=known)
    return 3 + found[0]


def _sentences(file: File) -> Iterator[tuple[str, list[tuple[int, list[str]]]]]:
    for filled, group in groupby(enumerate(file.lines(), 1), lambda numbered: bool(numbered[1].strip())):
        lines = [(number, line.rstrip("\r\n")) for number, line in group] if filled else []
        if rows := [(number, line.split("\t")) for number, line in lines if not line.startswith("#")]:
            yield "\n".join(_unescaped(line[6:]) for _, line in lines if line.startswith("#Text=")), rows


def _read(file: File) -> Numbered:
    column = _column(file)
    for text, rows in _sentences(file):
        spans: dict[object, Span] = {}
        origin = None
        for number, cells in rows:
            offsets = _OFFSETS.fullmatch(cells[1]) if len(cells) > column else None
            if offsets is None:
                raise file.report.error(
                    number, f"expected a token's id, offsets and {column - 1} more cells."
                )
            origin = int(offsets[1]) if origin is None else origin
            start, end = (from_utf16(text, int(offset) - origin) for offset in offsets.groups())
            if text[start:end] != _unescaped(cells[2]):
                raise file.report.error(
                    number, "the offsets do not mark this token in the text.", "wrong_offsets"
                )
            for i, item in enumerate(_STACKED.findall(cells[column]) if cells[column] != "_" else ()):
                label, *joined = _JOINED.split(item)[:2]
                span = Span(start, end, None if label == "*" else _unescaped(label))
                key = joined[0] if joined else (number, i)
                spans[key] = spans.get(key, span)._replace(end=end)
        if spans:
            yield from span_occurrences(
                text, spans.values(), rows[0][1][0].partition("-")[0], {}, rows[0][0], file
            )


WEBANNO = Reader(
    name="webanno",
    help="WebAnno TSV 3. A span's context is its sentence.",
    options=(SENSE_FIELD,),
    recognises=lambda file: file.start.startswith("#FORMAT=WebAnno TSV 3"),
    read=_read,
)
