"""Label Studio's tasks, with spans or with choices."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

from senseline.base import InputError, listing
from senseline.corpus.readers._file import File, Numbered, Reader
from senseline.corpus.readers._json_file import first_object, scalars, whole
from senseline.corpus.readers._passages import by_lemma, find_mark, from_utf16
from senseline.corpus.readers._sentences import SENSE_FIELD
from senseline.corpus.readers._spans import Span, span_occurrences

_NOT_VARIABLES = ("text", "id", "lemma", "start", "end", "left", "target", "right")


def _objects(items: object) -> list[dict[str, Any]]:
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def labelled_results(task: Mapping[str, Any]) -> Iterator[tuple[str, str, Mapping[str, Any], Any]]:
    """(annotator, control, value, label) of each result that has a label."""
    for annotation in _objects(task.get("annotations", task.get("completions"))):
        who = annotation.get("completed_by", "")
        who = who.get("id", who.get("email")) if isinstance(who, dict) else who
        for result in () if annotation.get("was_cancelled") else _objects(annotation.get("result")):
            value = result.get("value")
            labels = value.get("labels", value.get("choices")) if isinstance(value, dict) else None
            for label in labels if isinstance(labels, list) else ():
                yield str(who), str(result.get("from_name")), value, label  # type: ignore[misc]


def _passage(data: Mapping[str, Any], place: int, file: File) -> tuple[str, Span | None]:
    """The text, and the target if the task's data names one."""
    texts = {name: value for name, value in data.items() if isinstance(value, str)}
    if "target" in texts and texts.keys() & {"left", "right"} and "text" not in texts:
        left, target, right = (texts.get(name, "") for name in ("left", "target", "right"))
        return f"{left} {target} {right}", Span(len(left) + 1, len(left) + 1 + len(target), None)
    if not texts:
        raise file.report.error(place, f"its data has no text, only: {listing(data)}.")
    text = texts.get("text", max(texts.values(), key=len))
    return text, Span(data["start"], data["end"], None) if {"start", "end"} <= data.keys() else None


def read_span(text: str, who: str, value: Mapping[str, Any], label: Any) -> Span:
    """Some versions count UTF-16 units. The stated text, in which line breaks are escaped, tells which."""
    start, end, stated = value["start"], value.get("end"), str(value.get("text") or "")
    if type(start) is int and type(end) is int:
        for a, b in ((start, end), (from_utf16(text, start), from_utf16(text, end))):
            if stated in ("", text[a:b], text[a:b].replace("\n", "\\n")):
                return Span(a, b, label, who)
    return Span(start, end, label, who, stated)  # type: ignore[arg-type]


def read_task(task: Any, place: int, file: File) -> Numbered:
    data, report, control = (
        task.get("data") if isinstance(task, dict) else None,
        file.report,
        file.options["sense_field"],
    )
    if not isinstance(data, dict):
        raise report.error(place, 'expected an object with "data".')
    results = [result for result in labelled_results(task) if control in (None, result[1])]
    if len(controls := sorted({result[1] for result in results})) > 1:
        message = (
            f"The tasks have several controls: {listing(controls)}. Name the one for senses in sense_field."
        )
        raise InputError(message, code="unmapped_columns", field="sense_field", choices=controls)
    (text, own), lemma = _passage(data, place, file), str(data.get("lemma") or "")
    spans = [read_span(text, who, value, label) for who, _, value, label in results if "start" in value]
    if not spans and not own and (results or lemma or find_mark(text)):
        parts = find_mark(text) or (lemma and by_lemma(text, lemma, file.language, place, report))
        if not parts:
            raise report.error(
                place, "its data names no target. Add start and end, or lemma, or mark it with [[ ]]."
            )
        text, own = " ".join(parts), Span(len(parts[0]) + 1, len(parts[0]) + 1 + len(parts[1]), None)
    if own and not spans:
        spans = [own._replace(label=label, annotator=who) for who, _, _, label in results] or [own]
    id_, variables = str(data.get("id", task.get("id", place))), scalars(data, *_NOT_VARIABLES)
    found = list(span_occurrences(text, spans, id_, variables, place, file, lemma))
    yield from ((place, replace(line, id=id_) if len(found) == 1 else line) for _, line in found)


def _read(file: File) -> Numbered:
    file.report.unit, tasks = "task", whole(file)
    for place, task in enumerate(tasks if isinstance(tasks, list) else [tasks], 1):
        try:
            yield from read_task(task, place, file)
        except InputError as error:
            file.report.reject(place, error)


LABEL_STUDIO = Reader(
    name="labelstudio",
    help="Label Studio's JSON export. Each annotator becomes a variable, and the majority gives the sense.",
    options=(SENSE_FIELD,),
    recognises=lambda file: isinstance(first_object(file).get("data"), dict),
    read=_read,
)
