"""Whether the text beside a label is its line's text. Ids alone can come to name other lines."""

import html
import re
import unicodedata
from collections.abc import Callable, Mapping
from difflib import SequenceMatcher

from senseline.corpus._occurrence import Occurrence, stem_of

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
