"""Senseline's own JSON."""

import json
import math
import re
from collections.abc import Iterable, Mapping
from typing import Any

from senseline.base import InputError, Option, reject_unknown, show
from senseline.corpus._languages import parse_language
from senseline.corpus._occurrence import ANALYSES, Occurrence
from senseline.corpus._report import Report
from senseline.corpus.readers._file import File, Numbered, Reader
from senseline.corpus.readers._foreign import pairs_refused
from senseline.corpus.readers._json_file import each_line, first_object, whole
from senseline.corpus.readers._marks import find_mark
from senseline.corpus.readers._passages import at_offsets, is_unknown_place, look_up

_TEXTS = ("id", "lemma", "sense", "left", "target", "right", "text", *ANALYSES)
_KEYS = dict.fromkeys((*_TEXTS, "start", "end", "variables", "vector"))
_MARKED = re.compile(r"\[\[ ?\w|\{\{? ?\w[^:\n]*\}")  # a line of text that opens with its target
_NAME = Option("name", str, None, "")


def read_document(document: Any, report: Report, file: File | None = None) -> Numbered:
    if isinstance(document, list):
        document = {"occurrences": document}
    if not isinstance(document, dict) or not isinstance(document.get("occurrences"), list):
        raise InputError('A dataset is an object with a list "occurrences".', field="occurrences")
    reject_unknown(document, ("name", "language", "occurrences"), "field")
    report.name = _NAME.parse(document.get("name") or None, "name")
    report.language = parse_language(document.get("language"))
    report.field_pattern = "occurrences[{}]"
    yield from _each(enumerate(document["occurrences"]), report, file)


def _each(items: Iterable[tuple[int, Any]], report: Report, file: File | None) -> Numbered:
    for count, (place, item) in enumerate(items, 1):
        try:
            yield place, read_occurrence(_located(item, place, report, file), place, report, default_id=count)
        except InputError as error:
            report.reject(place, error)


def _located(item: Any, place: int, report: Report, file: File | None) -> Any:
    """Where a text's offsets are unknown, its mark or its lemma shows the target."""
    if not isinstance(item, Mapping) or not isinstance(text := item.get("text"), str):
        return item
    if item.get("left") or item.get("right") or not is_unknown_place(item.get("start"), item.get("end")):
        return item
    word, language = (
        str(item.get("target") or item.get("lemma") or ""),
        file.language if file else report.language,
    )
    parts = find_mark(text) or look_up(text, word, language, place, report)
    return {**item, "text": None, **dict(zip(("left", "target", "right"), parts, strict=True))}


def _is_given(value: Any) -> bool:
    """pandas has NaN for a missing value."""
    return value is not None and not (isinstance(value, float) and math.isnan(value))


def read_occurrence(item: Any, place: int, report: Report, default_id: int) -> Occurrence:
    if not isinstance(item, Mapping):
        raise report.error(place, f"an occurrence is an object, not {show(item)}.")
    if not item.keys() <= _KEYS.keys():
        reject_unknown(item, _KEYS, "field", report.place(place))

    def text(value: Any, key: str) -> str:
        if not isinstance(value, str | int | float):
            raise report.error(place, f"{key} must be text, not {show(value)}.", key=key)
        return value if isinstance(value, str) else json.dumps(value)

    texts = {key: text(item[key], key) for key in _TEXTS if _is_given(item.get(key))}
    variables, vector = item.get("variables") or {}, item.get("vector")
    if hasattr(vector, "tolist"):
        vector = vector.tolist()  # type: ignore[union-attr]
    if not isinstance(variables, Mapping):
        raise report.error(place, "variables must be an object.", key="variables")
    if not isinstance(vector, list | dict | None):
        raise report.error(place, "a vector is a list, or an object from feature to number.", key="vector")
    parts = [texts.get(key, "") for key in ("left", "target", "right")]
    if "text" in texts:
        start, end = item.get("start"), item.get("end")
        if parts[0] or parts[2] or not (type(start) is int and type(end) is int):
            raise report.error(
                place, "text comes with the integers start and end, and without left and right."
            )
        parts = list(at_offsets(texts["text"], start, end, place, report, parts[1]))
    return Occurrence(
        texts.get("id", str(default_id)),
        texts.get("lemma", ""),
        texts.get("sense"),
        left=parts[0],
        target=parts[1],
        right=parts[2],
        variables={str(k): text(v, f"variables.{k}") for k, v in variables.items() if _is_given(v)},
        analyses={key: texts[key] for key in ANALYSES if texts.get(key)},
        vector=vector,
    )


def _read(file: File) -> Numbered:
    if {"sentence1", "sentence2"} <= (first := first_object(file)).keys():
        raise pairs_refused()
    if file.start.startswith("{") and "lemma" in first:
        return _each(each_line(file), file.report, file)
    return read_document(whole(file), file.report, file)


JSON = Reader(
    name="json",
    help='An object with a list "occurrences", as in a JSON upload; or one occurrence on each line.',
    recognises=lambda file: (
        re.match(r"(?://.*\n\s*)*(?:\{|\[\s*[\[{\]])", file.start) is not None
        and not _MARKED.match(file.start)
    ),
    read=_read,
    gives_ids=True,
)
