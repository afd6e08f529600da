"""Labelled spans of a text to occurrences, and the JSON Lines in which doccano and Prodigy write them."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from senseline.base import InputError
from senseline.corpus._occurrence import Occurrence, annotator_variable
from senseline.corpus.readers._file import File, Numbered, Reader
from senseline.corpus.readers._json_file import each_line, first_object, scalars
from senseline.corpus.readers._keys import NO_MAJORITY, majority
from senseline.corpus.readers._passages import at_offsets


class Span(NamedTuple):
    start: int
    end: int
    label: str | None
    annotator: str = ""
    stated: str = ""  # the text that it should cover


def span_occurrences(
    text: str,
    spans: Iterable[Span],
    id_: str,
    variables: Mapping[str, str],
    place: int,
    file: File,
    lemma: str = "",
) -> Numbered:
    """One for each stretch of text, under its lemmatised target. Each annotator becomes a variable."""
    stretches = defaultdict(list)
    for span in spans:
        if (
            type(span.start) is not int
            or type(span.end) is not int
            or not isinstance(span.label, str | int | None)
        ):
            raise file.report.error(place, "a span has the integers start and end, and a label.")
        stretches[span.start, span.end].append(span)
    if not stretches:
        file.report.leave_out("texts_without_span", "Texts with no span were left out", place)
    for (start, end), found in sorted(stretches.items()):
        try:
            left, target, right = at_offsets(text, start, end, place, file.report, found[0].stated)
        except InputError as error:
            file.report.reject(place, error)
            continue
        labels: dict[str, str] = {}
        for span in found:
            if span.label is not None and labels.setdefault(span.annotator, str(span.label)) != str(
                span.label
            ):
                file.report.note(
                    "several_labels", "Of one annotator's several labels on a span, the first counts", place
                )
        if (sense := majority(labels.values())) is None and labels:
            file.report.note("no_majority", NO_MAJORITY, place)
        own = {**variables, **{annotator_variable(name): label for name, label in labels.items() if name}}
        yield (
            place,
            Occurrence(
                f"{id_}:{start}-{end}", lemma or file.lemma_of(target), sense, left, target, right, own
            ),
        )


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
