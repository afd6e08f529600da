"""Finding the target in a passage: by offsets, or as a last resort by its lemma."""

import re
from difflib import SequenceMatcher
from functools import lru_cache

from senseline.base import show
from senseline.corpus._analysers import get_analyser
from senseline.corpus._english import inflections
from senseline.corpus._forms import shared_start, without_accents
from senseline.corpus._occurrence import composed, stem_of
from senseline.corpus._report import Report
from senseline.corpus._scripts import WORD, is_unspaced, lower

Parts = tuple[str, str, str]  # left, target, right

_MOST_CONTEXT = 5_000  # characters on each side; without a bound, each span would copy its whole document


def at_offsets(text: str, start: int, end: int, place: int, report: Report, stated: str = "") -> Parts:
    """The target is `text[start:end]`, which must equal any `stated` one."""
    if 0 <= start < end - 1 == len(text) and not _inside_word(text, start):
        report.note("offsets_past_end", "End offsets one past the end of their text were moved to it", place)
        end -= 1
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


def _shares_stem(word: str, lemma: str) -> bool:
    shared = shared_start(without_accents(word.lower()), without_accents(lemma))
    return shared >= max(len(lemma) - 2, 4) and len(word) - shared <= 4


def is_unknown_place(start: object, end: object) -> bool:
    """How datasets say that they have no offsets for a line."""
    return start == end and start in (None, 0, -1)


def look_up(text: str, word: str, language: str | None, place: int, report: Report) -> Parts:
    if not word.strip():
        problem = "its offsets are missing, and it names no lemma or target to look for."
        raise report.error(place, problem, "wrong_offsets", "start")
    parts = by_lemma(text, word.strip(), language, place, report)
    report.note("offsets_unknown", "Where the offsets are unknown, the target was found by its lemma", place)
    return parts


def by_lemma(
    text: str, lemma: str, language: str | None, place: int, report: Report, *, guess: bool = False
) -> Parts:
    """`guess` is for a text that is known to hold the word, however it is spelt."""
    text, stem, analyser = (
        composed(text),
        lower(composed(stem_of(lemma)), language),
        get_analyser("auto", language),
    )
    forms = {stem, *(inflections(stem) if language == "en" else ())}
    words = list(WORD.finditer(text))
    found = [w for w in words if lower(w[0], language) in forms or analyser.base_form(w[0]) == stem]
    pattern = re.escape(stem) if is_unspaced(stem) else rf"\b{re.escape(stem)}\w*"
    found = found or list(re.finditer(pattern, text, re.IGNORECASE)) if stem else []
    if not found and not guess and (found := [word for word in words if _shares_stem(word[0], stem)]):
        report.note("target_guessed", "No form of the word was found, so one with its stem was taken", place)
    if not found and guess and words:
        report.note(
            "target_guessed", "No form of the word was found, so the most similar spelling was taken", place
        )
        found = [
            max(words[:200], key=lambda w: max(SequenceMatcher(None, w[0][:50], f).ratio() for f in forms))
        ]
    if not found:
        advice = "Mark the target" + ("." if language else ", or set `language`.")
        raise report.error(place, f"the text has no form of {show(stem)}. {advice}")
    if len(found) > 1:
        report.note(
            "several_targets",
            "The target is unmarked and occurs more than once, so the first was taken",
            place,
        )
    return text[: found[0].start()].strip(), found[0][0], text[found[0].end() :].strip()
