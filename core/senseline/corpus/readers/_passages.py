"""Finding the target in a passage: by offsets, by a mark, or as a last resort by its lemma."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import lru_cache

from senseline.base import show
from senseline.corpus._analysers import get_analyser
from senseline.corpus._occurrence import composed, stem_of
from senseline.corpus._report import Report

Parts = tuple[str, str, str]  # left, target, right

_MARKS = {"<head>": "</head>", "<m>": "</m>", "<b>": "</b>", "<<<": ">>>", "[[": "]]"}
_ANY_MARK = re.compile("|".join(re.escape(mark) for pair in _MARKS.items() for mark in pair))
_WORD = re.compile(r"\w+")
_HOMOGRAPHS = {
    "bear": ("bore", "born"), "bind": ("bound",), "bite": ("bit",), "fall": ("fell",), "feel": ("felt",),
    "find": ("found",), "grind": ("ground",), "leave": ("left",), "lie": ("lay", "lain"), "rise": ("rose",),
    "see": ("saw",), "shoot": ("shot",), "think": ("thought",), "wind": ("wound",),
}  # fmt: skip
_MOST_CONTEXT = 5_000  # characters on each side; without a bound, each span would copy its whole document


def at_offsets(text: str, start: int, end: int, place: int, report: Report, stated: str = "") -> Parts:
    """The target is `text[start:end]`, which must equal any `stated` one."""
    if not 0 <= start < end <= len(text):
        problem = f"the offsets {start}:{end} do not fit a text of {len(text)} characters."
        raise report.error(place, problem, "wrong_offsets", "start")
    if stated and composed(text[start:end].strip()) != composed(stated.strip()):
        problem = f"the offsets {start}:{end} mark {show(text[start:end])}, not {show(stated)}."
        raise report.error(place, problem, "wrong_offsets", "start")
    if _inside_word(text, start) or _inside_word(text, end):
        report.note(
            "offsets_inside_word",
            "Some offsets fall inside a word; check that they count characters from 0, end excluded",
            place,
        )
    if max(start, len(text) - end) > _MOST_CONTEXT:
        report.note("context_cut", f"Contexts were cut to {_MOST_CONTEXT:,} characters on each side", place)
    left, right = text[max(start - _MOST_CONTEXT, 0) : start], text[end : end + _MOST_CONTEXT]
    return left.strip(), text[start:end].strip(), right.strip()


def _inside_word(text: str, offset: int) -> bool:
    """Only scripts with case, as those without often have no spaces."""
    return (
        0 < offset < len(text)
        and text[offset].islower()
        and text[offset - 1].lower() != text[offset - 1].upper()
    )


@lru_cache(maxsize=2)
def _utf16(text: str) -> bytes:
    return text.encode("utf-16-le", "surrogatepass")


def from_utf16(text: str, offset: int) -> int:
    """An offset as JavaScript and Java count it, in code points."""
    units = _utf16(text)
    if len(units) == 2 * len(text) or not 0 <= 2 * offset <= len(units):
        return offset
    return len(units[: 2 * offset].decode("utf-16-le", "surrogatepass"))


def find_mark(text: str) -> Parts | None:
    for opening, closing in _MARKS.items():
        left, _, rest = text.partition(opening)
        target, closed, right = rest.partition(closing)
        if closed:
            return left.strip(), target.strip(), right.strip()
    return None


def at_mark(text: str, place: int, report: Report) -> Parts:
    if (found := find_mark(text)) is None:
        raise report.error(place, "no target is marked. Put it in <head>…</head> or [[ ]].", key="text")
    if find_mark(found[2]):
        report.note("several_targets", "Where several targets are marked, the first counts", place)
        return found[0], found[1], _ANY_MARK.sub("", found[2])
    return found


def _english_forms(stem: str) -> Iterator[str]:
    """A lemmatiser takes forms such as "meeting" and "left" for words of their own."""
    yield from _HOMOGRAPHS.get(stem, ())
    for base in (
        stem,
        stem + stem[-1:],
        stem.removesuffix("e"),
        re.sub("y$", "i", stem),
        re.sub("ie$", "y", stem),
    ):
        yield from (
            base + ending for ending in ("s", "es", "ed", "ing") if (base, ending) != (stem[:-1], "s")
        )


def by_lemma(
    text: str, lemma: str, language: str | None, place: int, report: Report, *, guess: bool = False
) -> Parts:
    """`guess` is for a text that is known to hold the word, however it is spelt."""
    text, stem, analyser = composed(text), stem_of(lemma).lower(), get_analyser("auto", language)
    forms = {stem, *(_english_forms(stem) if language == "en" else ())}
    words = list(_WORD.finditer(text))
    found = [word for word in words if word[0].lower() in forms or analyser.base_form(word[0]) == stem]
    found = found or list(re.finditer(rf"\b{re.escape(stem)}\w*", text, re.IGNORECASE)) if stem else []
    if not found and guess and words:
        report.note(
            "target_guessed", "No form of the word was found, so the most similar spelling was taken", place
        )
        found = [
            max(words[:200], key=lambda w: max(SequenceMatcher(None, w[0][:50], f).ratio() for f in forms))
        ]
    if not found:
        raise report.error(
            place, f"the text has no form of {show(stem)}. Mark the target, or set `language`."
        )
    if len(found) > 1:
        report.note(
            "several_targets",
            "The target is unmarked and occurs more than once, so the first was taken",
            place,
        )
    return text[: found[0].start()].strip(), found[0][0], text[found[0].end() :].strip()
