"""Marks around a target: the usual ones, or any one pair that the lines have once each."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from senseline.base import InputError, Option, show
from senseline.corpus._forms import without_accents
from senseline.corpus._report import Report
from senseline.corpus._scripts import WORD, count_words, is_unspaced
from senseline.corpus.readers._passages import Parts

MARKS = Option("marks", str, None, "The two marks around a target, such as `** **`. Detected if left out.")

_USUAL = {"<head>": "</head>", "<m>": "</m>", "<b>": "</b>", "<<<": ">>>", "[[": "]]"}
_RUN = re.compile(r"(?:[^\w\s.,;:!?…。，、！？：；\u0300-\u1fff]|_)+")
_TAG = re.compile(r"<([A-Za-z][\w:-]*)[^<>]*>|\[([A-Za-z]\w*)\]|(\\[a-z]+\{)")
_NO_TARGET_TAGS = ("s", "p", "coll")
_MIRRORED = str.maketrans("<>[]{}()«»‹›【】〈〉《》⟦⟧", "><][}{)(»«›‹】【〉〈》《⟧⟦")
_IN_ORDINARY_TEXT = "\"'“”„‘’«»‹›()（）[]《》「」『』-–—/&%+="
_LONGEST_TARGET = 6  # words


def word_key(text: str) -> str:
    """Equal for most forms of one word."""
    word = match[0].strip("_") if (match := WORD.search(text[:100])) else text.strip()
    return without_accents(word.lower().replace("ı", "i"))[: 1 if is_unspaced(word) else 3]


def mostly_recur(texts: Sequence[str]) -> bool:
    counts = Counter(map(word_key, texts))
    return 2 * sum(count for count in counts.values() if count > 1) > len(texts)


def find_mark(text: str) -> Parts | None:
    """One of the usual marks."""
    for opening, closing in _USUAL.items():
        left, _, rest = text.partition(opening)
        target, closed, right = rest.partition(closing)
        if closed:
            return left.strip(), target.strip(), right.strip()
    return None


@dataclass(frozen=True)
class Marks:
    """Two regular expressions; with none, the usual marks."""

    opening: str = ""
    closing: str = ""
    name: str = "<head>…</head> or [[ ]]"

    @classmethod
    def literal(cls, opening: str, closing: str) -> "Marks":
        return cls(re.escape(opening), re.escape(closing), f"{opening}…{closing}")

    @classmethod
    def given(cls, option: str) -> "Marks":
        if not 0 < len(marks := option.split()) < 3:
            raise InputError(f"marks looks like `** **` or `<t> </t>`, not {show(option)}.", field="marks")
        return cls.literal(marks[0], marks[-1])

    def find(self, text: str) -> Parts | None:
        if not self.opening:
            return find_mark(text)
        start = re.search(self.opening, text)
        end = start and re.compile(self.closing).search(text, start.end())
        if not start or not end:
            return None
        return (
            text[: start.start()].strip(),
            text[start.end() : end.start()].strip(),
            text[end.end() :].strip(),
        )

    def split(self, text: str, place: int, report: Report) -> Parts:
        if (found := self.find(text)) is None:
            raise report.error(place, f"no target is marked. Put it in {self.name}.", key="text")
        if not self.find(found[2]):
            return found
        report.note("several_targets", "Where several targets are marked, the first counts", place)
        usual = (re.escape(mark) for pair in _USUAL.items() for mark in pair)
        return (
            found[0],
            found[1],
            re.sub("|".join((self.opening, self.closing) if self.opening else usual), "", found[2]),
        )

    def _once(self, text: str) -> Parts | None:
        found = self.find(text)
        if not found or re.search(self.opening, f"{found[1]} {found[2]}"):
            return None
        return (
            found if re.search(r"[^\W\d_]", found[1]) and count_words(found[1]) <= _LONGEST_TARGET else None
        )


def _candidates(text: str) -> Iterator[tuple[Marks, bool]]:
    """Each pair that the text may be marked with, and whether ordinary text could have it too."""
    for tag, bracketed, command in _TAG.findall(text)[:10]:
        if tag and tag not in _NO_TARGET_TAGS:
            yield Marks(rf"<{tag}(?:\s[^<>]*)?>", rf"</(?:{tag})?>", f"<{tag}>…</{tag}>"), False
            yield Marks.literal(f"<{tag}>", f"<{tag}>"), False
        elif bracketed:
            yield Marks(rf"\[{bracketed}\]", rf"\[/?{bracketed}\]", f"[{bracketed}]…[/{bracketed}]"), False
        elif command:
            yield Marks.literal(command, "}"), False
    for before, after in pairwise(_RUN.findall(re.sub("</?(?:s|p|coll)>", " ", text))[:20]):
        for opening in {before[-n:] for n in range(1, 5)}:
            for closing in {after[:n] for n in range(1, 5)}:
                paired = closing in (opening, opening[::-1].translate(_MIRRORED))
                if "/" not in (opening, closing):  # as in banks/bank/NNS
                    yield Marks.literal(opening, closing), not paired or opening in _IN_ORDINARY_TEXT


def discover(texts: Sequence[str], words: Sequence[str] | None = None) -> Marks | None:
    """The marks that most of the texts have. `words` are what their targets should be forms of."""
    if 2 * sum(find_mark(text) is not None for text in texts) > len(texts):
        return Marks()
    texts, best, merit = [text[:5_000] for text in texts], None, (len(texts) / 2, 99, 0)
    for marks, ordinary in dict.fromkeys(pair for text in texts[-3:] for pair in _candidates(text)):
        found = [(i, parts) for i, text in enumerate(texts) if (parts := marks._once(text))]
        own = (len(found), not ordinary, len(marks.name) + 9 * marks.name[1].isalpha())
        if own <= merit or (own[0] == merit[0] and best is None):
            continue
        if words is not None:
            fits = 2 * sum(word_key(parts[1]) == word_key(words[i]) for i, parts in found) > len(found)
        else:  # a source in brackets ends every line, and a speaker starts it
            inside = all(any(WORD.search(parts[side]) for _, parts in found) for side in (0, 2))
            targets = [parts[1] for _, parts in found]
            everywhere = len(found) == len(texts) > 2 and all(map(WORD.fullmatch, targets))
            fits = not ordinary or (inside and (everywhere or mostly_recur(targets)))
        if fits:
            best, merit = marks, own
    return best
