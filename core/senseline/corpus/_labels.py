"""Labels that are given after an upload."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from senseline.base import InputError, Option, reject_unknown, show
from senseline.corpus._info import DatasetInfo
from senseline.corpus._occurrence import Occurrence, composed
from senseline.corpus._seen import SEEN_FIELDS, other_text
from senseline.corpus._validation import MAX_SENSES, MAX_VARIABLES

MAX_LABELS = 50_000  # in one request

_TEXT = Option("text", str, None, "")
_INDEPENDENT = Option("independent", bool, None, "")


@dataclass(frozen=True)
class Label:
    id: str
    sense: str | None  # None takes the label off
    annotator: str | None = None
    # With `guarded`, the sense that the annotator saw. The label is refused if that has changed.
    previous: str | None = None
    guarded: bool = False
    origin: str | None = None
    independent: bool = False  # it is the annotator's own view, and leaves the line's sense alone
    clears: bool = False  # it is plain whatever came before, as a tool's labels are
    seen: Mapping[str, str] = field(default_factory=dict, hash=False)  # the text that came with the label


@dataclass(frozen=True)
class Rename:
    """Of one word's senses `old`. With several, or with a `new` that the word has already, it is a merge."""

    lemma: str
    old: Sequence[str]
    new: str


def parse_text(value: Any, field: str) -> str | None:
    """An id, sense or name. Integers are their digits, as in an upload."""
    text: str | None = _TEXT.parse(
        str(value) if type(value) is int else None if value == "" else value, field
    )
    return text and (text.strip() or None)


def parse_sense(value: Any, field: str) -> str | None:
    """Unlike a table's cell, a value can be null, so NA is a name like any other."""
    text = parse_text(value, field)
    return text and composed(text)


def _seen_text(item: Mapping[str, Any], path: str) -> dict[str, str]:
    cells = {name: item[name] for name in SEEN_FIELDS if item.get(name) is not None}
    for name, cell in cells.items():
        if not isinstance(cell, str):
            raise InputError(f"{path}.{name} must be text, not {show(cell)}.", field=f"{path}.{name}")
    return cells


def parse_labels(items: Any, annotator: Any = None, independent: Any = None) -> list[Label]:
    if not isinstance(items, list | tuple) or not items:
        raise InputError('labels must be a list such as [{"id": "1", "sense": "bird"}].', field="labels")
    if len(items) > MAX_LABELS:
        message = f"Send at most {MAX_LABELS:,} labels at a time."
        raise InputError(message, code="too_many_labels", field="labels")
    who = parse_text(annotator, "annotator")
    alone = bool(_INDEPENDENT.parse(independent, "independent"))
    if alone and not who:
        raise InputError("An independent label needs the name of its annotator.", field="annotator")
    labels: dict[str, Label] = {}
    for i, item in enumerate(items):
        path = f"labels[{i}]"
        if not isinstance(item, Mapping) or not {"id", "sense"} <= item.keys():
            message = f"{path} must be an object with an id and a sense. The sense null takes a label off."
            raise InputError(message, field=path)
        reject_unknown(item, ("id", "sense", "previous", *SEEN_FIELDS), "field", path)
        id_ = parse_text(item["id"], f"{path}.id")
        sense, previous = (parse_sense(item.get(key), f"{path}.{key}") for key in ("sense", "previous"))
        guarded, text = "previous" in item and not alone, _seen_text(item, path)
        label = Label(id_ or "", sense, who, previous, guarded, independent=alone, seen=text)
        if labels.setdefault(label.id, label) != label:
            raise InputError(f"The line {show(id_)} gets two different labels. Send one.", field=path)
    return list(labels.values())


def check_lines(labels: Iterable[Label], lines: Mapping[str, Occurrence]) -> None:
    """Each label's line must exist, and have the text that came with the label. `lines` are by id."""
    for label in labels:
        if label.id not in lines:
            raise InputError(
                f"The dataset has no line {show(label.id)}.", code="unknown_line", field="labels"
            )
        if label.seen and (name := other_text(label.seen, lines[label.id])):
            message = (
                f"The line {show(label.id)} has another text in the data: its {name} is not "
                f"{show(label.seen[name])}. No line was changed. Use the data that the labels were made for."
            )
            raise InputError(message, code="wrong_text", field="labels")


def check_limits(info: DatasetInfo) -> None:
    for count, limit, what in (
        (max(len(word.senses) for word in info.words), MAX_SENSES, "senses of one word"),
        (len(info.variables), MAX_VARIABLES, "variables and annotators"),
    ):
        if count > limit:
            message = f"A dataset holds at most {limit:,} {what}."
            raise InputError(message, code="dataset_too_large", field="labels")
