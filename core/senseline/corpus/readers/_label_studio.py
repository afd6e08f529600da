"""Label Studio's exports. JSON-MIN is first turned into the tasks of the full JSON."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from senseline.base import InputError, listing, show, unknown
from senseline.corpus._scripts import count_words
from senseline.corpus.readers._file import File, Numbered, Reader
from senseline.corpus.readers._html_text import HtmlText
from senseline.corpus.readers._json_file import first_object, scalars, whole
from senseline.corpus.readers._marks import find_mark
from senseline.corpus.readers._passages import by_lemma, from_utf16
from senseline.corpus.readers._sentences import SENSE_FIELD
from senseline.corpus.readers._spans import Span, span_occurrences

LABEL_KEYS = ("labels", "choices", "hypertextlabels", "taxonomy")

_ABOUT = ("annotator", "annotation_id", "created_at", "updated_at", "lead_time", "agreement")
_DATA = ("id", "text", "lemma", "start", "end", "left", "target", "right")
_USUAL_CONTROLS = ("sense", "label", "choice")


def is_minimal(record: Mapping[str, Any]) -> bool:
    labelled = any(
        isinstance(value, list) and _values(value) for key, value in record.items() if key != "occurrences"
    )
    return ("annotation_id" in record or labelled) and not isinstance(record.get("data"), dict)


def _values(value: Any) -> list[dict[str, Any]]:
    items = value if isinstance(value, list) else [value]
    return [item for item in items if isinstance(item, dict) and not item.keys().isdisjoint(LABEL_KEYS)]


def _choice_control(records: Sequence[dict[str, Any]], file: File) -> str | None:
    """A single choice is bare text, like the data. Controls come last, and only in annotated records."""
    if asked := file.options["sense_field"]:
        return str(asked)
    if any(isinstance(value, list) and _values(value) for record in records for value in record.values()):
        return None
    data = {key for record in records if record.get("annotation_id") is None for key in record}
    names: dict[str, None] = {}
    for record in (record for record in records if record.get("annotation_id") is not None):
        keys = [key for key in record if key not in _ABOUT]
        # The task's id follows its data, unless the data has an id of its own.
        later = keys[keys.index("id") + 1 :] if "id" in keys else keys
        names |= {
            key: None for key in later if key not in (*data, *_DATA) and isinstance(record[key], str | dict)
        }
    found = [name for name in reversed(names) if name.lower() in _USUAL_CONTROLS][:1] or list(names)
    if len(found) > 1:
        message = f"Any of these may hold the senses: {listing(found)}. Name the one in sense_field."
        raise InputError(message, code="unmapped_columns", field="sense_field", choices=found)
    if found:
        message = f"{show(found[0])} was read as the sense; if that is wrong, set sense_field"
        file.report.note("columns_assumed", message)
    return next(iter(found), None)


def as_tasks(records: Sequence[Any], file: File) -> list[Any]:
    """As the full export has them. What is no record stays, to be refused in its place."""
    choice = _choice_control([record for record in records if isinstance(record, dict)], file)
    tasks: dict[object, Any] = {}
    for number, record in enumerate(records):
        if not isinstance(record, dict):
            tasks[number] = record
            continue
        values = {key: found for key, value in record.items() if (found := _values(value))}
        if choice and isinstance(record.get(choice), str):
            values[choice] = [{"choices": [record[choice]]}]
        data = {key: value for key, value in record.items() if key not in values and key not in _ABOUT}
        task = tasks.setdefault(
            str(record["id"]) if "id" in record else number, {"data": data, "annotations": []}
        )
        results = [{"from_name": key, "value": value} for key, found in values.items() for value in found]
        task["annotations"].append({"completed_by": record.get("annotator", ""), "result": results})
    return list(tasks.values())


_NOT_VARIABLES = ("text", "id", "lemma", "start", "end", "left", "target", "right")

Result = tuple[str, str, Mapping[str, Any], Any]  # annotator, control, value, label


def _objects(items: object) -> list[dict[str, Any]]:
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


def _annotations(task: Mapping[str, Any]) -> list[dict[str, Any]]:
    return [
        x for x in _objects(task.get("annotations", task.get("completions"))) if not x.get("was_cancelled")
    ]


def labelled_results(task: Mapping[str, Any]) -> Iterator[Result]:
    """Each result that has a label. A path in a taxonomy is one label, with slashes."""
    for annotation in _annotations(task):
        who = annotation.get("completed_by", "")
        who = who.get("id", who.get("email")) if isinstance(who, dict) else who
        for result in _objects(annotation.get("result")):
            value = result["value"] if isinstance(result.get("value"), dict) else {}
            labels = next((value[key] for key in LABEL_KEYS if key in value), None)
            for label in labels if isinstance(labels, list) else ():
                label = "/".join(map(str, label)) if isinstance(label, list) else label
                yield str(who), str(result.get("from_name")), value, label


def _with_crlf(text: str, offset: int) -> int:
    """An offset as a browser counts it, which reads CR LF as one character."""
    for match in re.finditer("\r\n", text):
        if match.start() >= offset:
            break
        offset += 1
    return offset


def read_span(text: str, who: str, value: Mapping[str, Any], label: Any) -> Span:
    """Versions differ in what they count. The stated text tells which; without it, the edges of words do."""
    start, end, stated = value["start"], value.get("end"), str(value.get("text") or "")
    if type(start) is not int or type(end) is not int:
        return Span(start, end, label, who, stated)  # type: ignore[arg-type]
    places = [(start, end), (from_utf16(text, start), from_utf16(text, end))]
    if "\r\n" in text:
        shown = text.replace("\r\n", "\n")
        for a, b in ((start, end), (from_utf16(shown, start), from_utf16(shown, end))):
            places.append((_with_crlf(text, a), _with_crlf(text, b)))
    if not stated:
        whole_words = (
            p for p in places if re.compile(r"\b\w").match(text, max(p[0], 0)) and _ends_word(text, p[1])
        )
        return Span(*next(whole_words, places[0]), label, who)
    for a, b in places:
        found = text[a:b].replace("\r\n", "\n")
        if stated in (text[a:b], found, found.replace("\n", "\\n")):
            return Span(a, b, label, who)
    return Span(start, end, label, who, stated)


def _ends_word(text: str, offset: int) -> bool:
    return re.compile(r"\w\b").match(text, max(offset - 1, 0)) is not None


def _text_field(task: Mapping[str, Any], results: Sequence[Result], place: int, file: File) -> str:
    """An export has no config. Its results name the config's text, and their spans fit only that one."""
    texts = {name: value for name, value in task["data"].items() if isinstance(value, str)}
    if asked := file.options["text_column"]:
        if asked not in texts:
            raise unknown("field", asked, texts, "text_column")
        return str(asked)
    if not texts:
        raise file.report.error(place, f"its data has no text, only: {listing(task['data'])}.")
    values = [value for _, _, value, _ in results if "start" in value]
    controls, lemma = {result[1] for result in results}, str(task["data"].get("lemma") or "").lower()
    shown = {
        str(result.get("to_name"))
        for annotation in _annotations(task)
        for result in _objects(annotation.get("result"))
        if str(result.get("from_name")) in controls
    }

    def fits(name: str) -> bool:
        if any(isinstance(value["start"], str) for value in values):
            return all(map(HtmlText(texts[name]).locate, values))
        spans = [read_span(texts[name], "", value, None) for value in values]
        return all(
            type(span.end) is int and span.end <= len(texts[name]) and not span.stated for span in spans
        )

    names = list(texts)
    for test in (
        fits,
        lambda name: not values or any(value.get("text") != texts[name] for value in values),
        shown.__contains__,
        "text".__eq__,
        lambda name: find_mark(texts[name]) is not None,
        lambda name: count_words(texts[name]) > 1,
        lambda name: lemma[:3] in texts[name].lower(),
    ):
        names = (list(filter(test, names)) or names) if len(names) > 1 else names
    if len(names) > 1 and (results or lemma):
        message = f"{file.report.place(place).capitalize()} has several texts: {listing(map(show, names))}."
        raise InputError(
            f"{message} Name the one that was annotated in text_column.",
            code="unmapped_columns",
            field="text_column",
            choices=names,
        )
    return str(names[0])


def _passage(
    task: Mapping[str, Any], results: Sequence[Result], place: int, file: File
) -> tuple[str, Span | None]:
    """The text, and the target if the task's data names one."""
    data = task["data"]
    texts = {name: value for name, value in data.items() if isinstance(value, str)}
    if "target" in texts and texts.keys() & {"left", "right"} and "text" not in texts:
        left, target, right = (texts.get(name, "") for name in ("left", "target", "right"))
        return f"{left} {target} {right}", Span(len(left) + 1, len(left) + 1 + len(target), None)
    text = texts[_text_field(task, results, place, file)]
    return text, Span(data["start"], data["end"], None) if {"start", "end"} <= data.keys() else None


def _spans(text: str, results: Sequence[Result], place: int, file: File) -> tuple[str, list[Span]]:
    """Spans on HTML are places in its plain text."""
    results = [result for result in results if "start" in result[2]]
    if not any(isinstance(value["start"], str) for _, _, value, _ in results):
        return text, [read_span(text, who, value, label) for who, _, value, label in results]
    html, spans = HtmlText(text), []
    for who, _, value, label in results:
        if (found := html.locate(value)) is None:
            raise file.report.error(
                place, f"the span {show(value.get('text'))} is not in its text.", "wrong_offsets"
            )
        spans.append(Span(*found, label, who))
    return html.text, spans


def read_task(task: Any, place: int, file: File) -> Numbered:
    data, report = task.get("data") if isinstance(task, dict) else None, file.report
    if not isinstance(data, dict):
        raise report.error(place, 'expected an object with "data".')
    results = [
        result for result in labelled_results(task) if file.options["sense_field"] in (None, result[1])
    ]
    if len(controls := sorted({result[1] for result in results})) > 1:
        message = (
            f"The tasks have several controls: {listing(controls)}. Name the one for senses in sense_field."
        )
        raise InputError(message, code="unmapped_columns", field="sense_field", choices=controls)
    (text, own), lemma = _passage(task, results, place, file), str(data.get("lemma") or "")
    text, spans = _spans(text, results, place, file)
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
    tasks = tasks if isinstance(tasks, list) else [tasks]
    for place, task in enumerate(as_tasks(tasks, file) if is_minimal(first_object(file)) else tasks, 1):
        try:
            yield from read_task(task, place, file)
        except InputError as error:
            file.report.reject(place, error)


def _recognises(file: File) -> bool:
    first = first_object(file)
    if not isinstance(data := first.get("data"), dict):
        return file.start.startswith("[") and is_minimal(first)
    # A web API wraps its list of texts in `data` too.
    has_list = file.start.startswith("{") and any(isinstance(x, list) for x in data.values())
    return not has_list or not first.keys().isdisjoint(("id", "annotations", "completions"))


LABEL_STUDIO = Reader(
    name="labelstudio",
    help="Label Studio's JSON or JSON-MIN. Each annotator is a variable, and the majority gives the sense.",
    options=(SENSE_FIELD,),
    recognises=_recognises,
    read=_read,
    gives_ids=True,
)
