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
_LABEL = re.compile(r"((?:\\.|[^\\])*?)(?:\[(\d+)\])?", re.DOTALL)
_ESCAPE = re.compile(r"\\(u[\dA-Fa-f]{4}|.)", re.DOTALL)
_CONTROLS = {"t": "\t", "n": "\n", "r": "\r", "f": "\f", "b": "\b"}
_OFFSETS = re.compile(r"(\d{1,12})-(\d{1,12})")
_NOT_SENSES = ("POS", "Lemma", "MorphologicalFeatures")


def _unescaped(text: str) -> str:
    """Versions before 3.2 escape as Java does, with \\u and UTF-16 units."""
    if "\\" not in text:
        return text
    plain = _ESCAPE.sub(
        lambda m: chr(int(m[1][1:], 16)) if len(m[1]) > 1 else _CONTROLS.get(m[1], m[1]), text
    )
    return plain.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")


def _column(file: File) -> int | None:
    """Span layers come first, with a column for each feature. An export leaves out empty layers."""
    names = []
    for line in takewhile(lambda line: not line.startswith("#Text="), file.lines()):
        if line.startswith("#T_SP="):
            layer, *features = line.strip().removeprefix("#T_SP=").split("|")
            names += [(layer.rpartition(".")[2], feature) for feature in features or [""]]
    asked, known = (file.options["sense_field"] or "").lower(), [".".join(name) for name in names]
    if asked:
        found = [i for i, name in enumerate(names) if asked in (*map(str.lower, name), known[i].lower())]
        if not found and not file.report.number:
            raise unknown("layer", asked, known, "sense_field")
    else:
        found = [i for i, name in enumerate(known) if "sense" in name.lower()]
        found = found or [i for i, (layer, _) in enumerate(names) if layer not in _NOT_SENSES]
    if not found and file.report.number:
        return None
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


def _spans(text: str, rows: list[tuple[int, list[str]]], column: int, file: File) -> dict[object, Span]:
    """By their [number], which joins tokens and sub-tokens, or else by their place."""
    spans: dict[object, Span] = {}
    origin = None
    for number, cells in rows:
        offsets = _OFFSETS.fullmatch(cells[1]) if len(cells) > column else None
        if offsets is None:
            raise file.report.error(number, f"expected a token's id, offsets and {column - 1} more cells.")
        # The writer escapes the sentence and the labels, but tokens only in some versions.
        forms = (cells[2], _unescaped(cells[2]))
        if origin is None:
            before = text[: min((text.find(form) for form in forms if form in text), default=0)]
            origin = int(offsets[1]) - len(before.encode("utf-16-le", "surrogatepass")) // 2
        start, end = (from_utf16(text, int(offset) - origin) for offset in offsets.groups())
        if text[start:end] not in forms:
            raise file.report.error(
                number, "the offsets do not mark this token in the text.", "wrong_offsets"
            )
        for i, item in enumerate(_STACKED.findall(cells[column]) if cells[column] != "_" else ()):
            label, joined = match.groups() if (match := _LABEL.fullmatch(item)) else (item, None)
            span = Span(start, end, None if label == "*" else _unescaped(label))
            earlier = spans.get(key := joined or (number, i), span)
            spans[key] = earlier._replace(start=min(earlier.start, start), end=max(earlier.end, end))
    return spans


def _passages(file: File, column: int) -> Iterator[tuple[int, str, str, list[Span]]]:
    """The line, number, text and spans of each sentence, or of several that one span runs across."""
    place, name, passage, spans = 0, "", "", dict[object, Span]()
    for text, rows in _sentences(file):
        try:
            own = _spans(text, rows, column, file)
        except InputError as error:
            file.report.reject(error.line or rows[0][0], error)
            continue
        if spans.keys().isdisjoint(own) or not any(
            not passage[spans[key].end :].strip() for key in spans.keys() & own.keys()
        ):
            yield place, name, passage, list(spans.values())
            place, name, passage, spans = rows[0][0], rows[0][1][0].partition("-")[0], text, own
            continue
        shift, passage = len(passage) + 1, f"{passage} {text}"
        for key, span in own.items():
            spans[key] = spans.get(key, span._replace(start=span.start + shift))._replace(
                end=span.end + shift
            )
    yield place, name, passage, list(spans.values())


def _read(file: File) -> Numbered:
    if (column := _column(file)) is None:
        raise InputError("It has no layer of senses.", code="no_targets", field="sense_field")
    for place, name, text, spans in _passages(file, column):
        if any(span.start == span.end for span in spans):
            file.report.leave_out("empty_spans", "Spans that cover no text were left out", place)
        if spans := [span for span in spans if span.start < span.end]:
            yield from span_occurrences(text, spans, name, {}, place, file)


WEBANNO = Reader(
    name="webanno",
    help="WebAnno TSV 3. A span's context is its sentence.",
    options=(SENSE_FIELD,),
    recognises=lambda file: file.start.startswith("#FORMAT=WebAnno TSV 3"),
    read=_read,
)
