"""The JSON Lines of doccano and Prodigy."""

from collections.abc import Mapping
from typing import Any

from senseline.base import InputError
from senseline.corpus.readers._file import File, Numbered, Reader
from senseline.corpus.readers._json_file import each_line, first_object, scalars
from senseline.corpus.readers._spans import Span, span_occurrences

_LISTS = ("spans", "entities", "label", "labels")
_NOT_VARIABLES = ("text", "data", "id", "answer", "_input_hash", "_task_hash", "_view_id")


def _span(item: Any) -> Span:
    if isinstance(item, list) and len(item) == 3:
        return Span(*item)
    fields = item if isinstance(item, dict) else {}
    offsets: list[Any] = [fields.get(name, fields.get(f"{name}_offset")) for name in ("start", "end")]
    return Span(offsets[0], offsets[1], fields.get("label"), stated=str(fields.get("text") or ""))


def _record(record: Any, number: int, file: File) -> Numbered:
    text = record.get("text", record.get("data")) if isinstance(record, dict) else None
    if not isinstance(text, str):
        raise file.report.error(number, 'expected an object with a "text".')
    if record.get("answer", "accept") != "accept":
        file.report.leave_out("rows_not_accepted", "Rows that were not accepted were left out", number)
        return
    spans: list[Any] = next(
        (record[key] for key in _LISTS if isinstance(record.get(key), list) and record[key]), []
    )
    variables = scalars(record.get("meta")) | scalars(record, *_NOT_VARIABLES)
    yield from span_occurrences(
        text, map(_span, spans), str(record.get("id", number)), variables, number, file
    )


def _read(file: File) -> Numbered:
    for number, record in each_line(file):
        try:
            yield from _record(record, number, file)
        except InputError as error:
            file.report.reject(number, error)


def _has_spans(record: Mapping[str, Any]) -> bool:
    return any(isinstance(record.get(key), list) for key in _LISTS)


PRODIGY = Reader(
    name="prodigy",
    help="Prodigy's JSON Lines: the `spans` of accepted rows.",
    recognises=lambda file: file.start.startswith("{") and {"text", "answer"} <= first_object(file).keys(),
    read=_read,
    gives_ids=True,
)
DOCCANO = Reader(
    name="doccano",
    help="doccano's JSON Lines, with spans in `label` or `entities`.",
    recognises=lambda file: file.start.startswith("{") and _has_spans(first_object(file)),
    read=_read,
    gives_ids=True,
)
