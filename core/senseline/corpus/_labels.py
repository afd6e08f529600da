"""Labels that are given after an upload."""

import html
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import SequenceMatcher
from typing import Any

from senseline.base import InputError, Option, reject_unknown, show
from senseline.corpus._info import DatasetInfo
from senseline.corpus._occurrence import Occurrence, composed, stem_of
from senseline.corpus._validation import MAX_SENSES, MAX_VARIABLES

SEEN_FIELDS = ("lemma", "left", "target", "right")

_COMPARED = 60  # letters on each side of the target
_ENOUGH = 20  # letters of a context that was cut short
_TAG = re.compile(r"</?[A-Za-z][^<>]*>")
# What a spreadsheet makes of a formula, a number, a date or a truth value.
_CONVERTED = re.compile(r"#[A-Z/0]+[!?]?|Err:\d+|TRUE|FALSE|[-+\d\s.,:/%$]*(?:E[-+]\d+)?|\d+-[A-Za-z]{3}")
_ACCENTED = re.compile("[\x80-\u02ff\u1e00-\u1eff]+")


def _letters(text: str) -> str:
    plain = unicodedata.normalize("NFKC", html.unescape(_TAG.sub("", text)))
    return re.sub(r"[\W_]", "", plain.lower())


def _agree(cell: str, own: str) -> bool:
    """Both run outwards from the target. A wrong code page may have changed letters with accents."""
    cell, own = cell[: 2 * _COMPARED], own[: 2 * _COMPARED]
    if cell == own:
        return True
    same = 0
    for change, i, j, k, m in SequenceMatcher(None, own, cell, autojunk=False).get_opcodes():
        if change == "equal":
            same += j - i
        elif not _ACCENTED.fullmatch(own[i:j] or cell[k:m]):
            return same >= (_ENOUGH if i == len(own) or k == len(cell) else _COMPARED)
    return True


def _fits(cell: str, own: str, step: int = 1) -> bool:
    if _CONVERTED.fullmatch(cell.strip()) or _agree(_letters(cell)[::step], _letters(own)[::step]):
        return True
    # A code page that lacks the script leaves only the lengths of the words.
    lost, shape = (text.strip().encode("ascii", "replace")[::step][:_COMPARED] for text in (cell, own))
    return "??" in cell and lost == shape


def _holds(cell: str, line: Occurrence) -> bool:
    near = _letters(line.left)[-_COMPARED:] + _letters(line.target) + _letters(line.right)[:_COMPARED]
    whole = f"{line.left} {line.target} {line.right}"
    return near in _letters(cell) or (_fits(cell, whole) and _fits(cell, whole, -1))


def other_text(seen: Mapping[str, str], line: Occurrence) -> str | None:
    """The name of the first cell that does not fit the line: one of `SEEN_FIELDS`, or the whole `text`."""
    readings: dict[str, Callable[[str], bool]] = {
        "lemma": lambda cell: _fits(stem_of(cell), stem_of(line.lemma)),
        "target": lambda cell: "text" in seen or _fits(cell, line.target) or _fits(cell, stem_of(line.lemma)),
        "left": lambda cell: _fits(cell, line.left, -1),
        "right": lambda cell: _fits(cell, line.right),
        "text": lambda cell: _holds(cell, line),
    }
    return next((name for name, fits in readings.items() if name in seen and not fits(seen[name])), None)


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
