"""Lines of running text to paragraphs, without what a printer or a publisher added to them."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator
from itertools import chain, pairwise
from typing import NamedTuple

from senseline.corpus._documents import MOST_CONTEXT, Passage
from senseline.corpus._occurrence import composed
from senseline.corpus._report import Report
from senseline.corpus._scripts import UNSPACED
from senseline.corpus.lemmatisers import Lemmatiser

PIECE = 1 << 14  # characters; a longer paragraph is searched in overlapping passages
ENDS_SENTENCE = re.compile(r"[.!?…。！？।؟][\"'”’»)」』\s]*$")
CONTROL = re.compile(r"[\0-\x1f\ud800-\udfff]")
PAGE_NUMBER = re.compile(
    r"[-–—\[( ]*(?:(?i:page|pg|p|seite|página)\.? ?)?(?:\d{1,4}|(?=[ivx])x{0,3}(?:i[xv]|v?i{0,3}))"
    r"(?: ?(?:/|of|von|de|sur) ?\d{1,4})?[-–—\]) ]*"
)

_OVERLAP = MOST_CONTEXT + 200
_LONGEST_WRAPPED = 200  # characters of a line
_LONGEST_HEAD = 80
_NUMBERED_HEAD = re.compile(r"^\s*\d{1,4}\s[^\d=]+$|^[^\d=]+\s\d{1,4}\s*$")

_SOFT_HYPHENS = "\xad¬"
HYPHENS = f"-‐⸗={_SOFT_HYPHENS}"
_BROKEN = re.compile(rf"[^\W\d_]{{2}}[{HYPHENS}]$")
_HEAD, _TAIL = re.compile(r"[^\W\d_]+$"), re.compile(r"[^\W\d_]+")
_JOINED_LATE = re.compile(r"\b([^\W\d_]{2,30})[-\xad] ([^\W\d_]{2,30})")  # by a program that unwrapped lines
_OPEN_HYPHEN = re.compile(r"[-\xad](?<=\w.) ")  # which is far quicker to look for
_AFTER_HALF_A_COMPOUND = frozenset(
    ("and", "or", "to", "und", "oder", "bis", "bzw", "sowie", "en", "of", "och", "og", "eller", "ja")
)
_COMPOUNDING = ("da", "de", "et", "fi", "hu", "is", "nb", "nl", "nn", "no", "sv")


class Line(NamedTuple):
    """An empty one ends a paragraph."""

    number: int
    text: str
    place: dict[str, str] | None = None
    continues: bool = False  # it is a further piece of a very long line


def is_wrapped(sample: str) -> bool:
    """Whether line ends fall amid sentences. If not, each line is a paragraph."""
    ends = [
        line
        for line, following in pairwise(sample.splitlines())
        if line.strip() and following.strip() and len(line) < _LONGEST_WRAPPED
    ]
    inside = sum(not ENDS_SENTENCE.search(line[-20:]) for line in ends)
    return 2 * inside > len(ends) and sum(map(len, ends)) > len(sample) / 5


def without_digits(line: str) -> str:
    """What the running heads of several pages have in common."""
    return re.sub(r"\d+", "", line).strip()


def without_page_breaks(lines: Iterable[Line], report: Report, row: int | None = None) -> Iterator[Line]:
    """A page's number is no text, nor is a short line beside it that interrupts a sentence or repeats."""
    held, last, seen = list[Line](), "", set[str]()
    for line in chain(lines, [Line(0, "", continues=True)]):
        body, apart = line.text.strip(), held or line.text.startswith("\f")
        if not body and not line.continues:
            if "\f" in line.text or not held or held[-1].text.strip():
                held[9:] = [line]
            continue
        if len(held) < 8 and not line.continues and _may_be_head(body, apart=bool(apart)):
            held.append(line)
            continue
        if held:
            is_plain = not any(x.text.strip(" \t") for x in held) and "\f" not in line.text
            dropped = (
                [] if is_plain and not _BROKEN.search(last[-3:]) else _page_break(last, held, line, seen)
            )
            for own in held:
                if own not in dropped:
                    yield own
                elif own.text.strip():
                    message = "Page numbers and running heads were left out"
                    report.note("page_numbers_removed", message, row or own.number)
        held, last = [], body or last
        yield line


def _may_be_head(text: str, *, apart: bool) -> bool:
    if not 0 < len(text) < _LONGEST_HEAD:
        return False
    return bool(PAGE_NUMBER.fullmatch(text)) or (
        apart and not (text[0].islower() or ENDS_SENTENCE.search(text))
    )


def _is_full(text: str, last: str) -> bool:
    """As long as the line before it, and so the text's own, though it starts a page with a capital."""
    text = text.strip()
    return len(text) > 0.7 * max(len(last), 40) and not (text.isupper() or _NUMBERED_HEAD.search(text))


def _page_break(last: str, held: list[Line], following: Line, seen: set[str]) -> list[Line]:
    """Which of the empty and short lines between two lines of text belong to one."""
    lines = [*held, following]
    empty, fed = [not line.text.strip() for line in lines], [line.text.startswith("\f") for line in lines]
    numbers = [
        line
        for i, line in enumerate(held)
        if PAGE_NUMBER.fullmatch(line.text.strip())
        and (fed[i] or fed[i + 1] or (i and empty[i - 1] and empty[i + 1]))
    ]
    # Short lines after the last empty one are the text's own.
    end = max((i + 1 for i, line in enumerate(held) if empty[i] or fed[i] or line in numbers), default=0)
    heads = [line for line in held[:end] if line.text.strip() and line not in numbers]
    repeated = []
    if numbers or any(fed):
        repeated = [line for line in heads if without_digits(line.text) in seen]
        seen.update(without_digits(line.text) for line in heads)
    if full := next((x for x in heads if x not in repeated and _is_full(x.text, last)), None):
        end, heads = held.index(full), heads[: heads.index(full)]
    is_break = (
        numbers or any(fed) or _BROKEN.search(last[-3:]) or any(_NUMBERED_HEAD.search(x.text) for x in heads)
    )
    is_unfinished = not heads and len(last) > 30 and last[-1].islower()
    goes_on = not ENDS_SENTENCE.search(last[-20:]) and (
        lines[end].text.lstrip()[:1].islower() or is_unfinished
    )
    interrupting = held[:end] if last and is_break and goes_on and len(heads) < 3 else []
    return interrupting + numbers + repeated


def _is_one_word(head: str, tail: str, lemmatiser: Lemmatiser) -> bool:
    """Whether a hyphen at a line's end only breaks a word, as in mar-ket and not in well-known."""
    if tail[0].isupper() and not head.isupper():
        return False
    halves = len(tail) > 1 and (len(head) == 1 or lemmatiser.knows(head)) and lemmatiser.knows(tail)
    if lemmatiser.knows(head + tail):
        return not lemmatiser.hyphenates(head, tail)
    return tail not in _AFTER_HALF_A_COMPOUND and (not halves or lemmatiser.language in _COMPOUNDING)


def _seam(text: str, following: str, lemmatiser: Lemmatiser) -> str:
    """The text, with what stands between it and its next line."""
    if text[-1] in HYPHENS and (head := _HEAD.search(text[-40:-1])) and (tail := _TAIL.match(following[:40])):
        is_ck = head[0][-1] == tail[0][0] == "k" and lemmatiser.language == "de"  # Zuk-ker, before 1996
        if (
            is_ck
            and lemmatiser.knows(f"{head[0][:-1]}c{tail[0]}")
            and not lemmatiser.knows(head[0] + tail[0])
        ):
            return f"{text[:-2]}c"
        if text[-1] in _SOFT_HYPHENS or _is_one_word(head[0], tail[0], lemmatiser):
            return text[:-1]
        return text + " " * (tail[0] in _AFTER_HALF_A_COMPOUND and "-" not in text[-20:-1].rpartition(" ")[2])
    return text if UNSPACED.match(text[-1]) and UNSPACED.match(following) else f"{text} "


def _mended(text: str, lemmatiser: Lemmatiser) -> str:
    def joined(match: re.Match[str]) -> str:
        head, tail = match.groups()
        is_broken = tail not in _AFTER_HALF_A_COMPOUND and lemmatiser.knows(head + tail)
        return head + tail if is_broken and _is_one_word(head, tail, lemmatiser) else match[0]

    return _JOINED_LATE.sub(joined, text) if _OPEN_HYPHEN.search(text) else text


def _overlapping(passage: Passage) -> Passage:
    """Its end, with which the next passage of a long paragraph starts."""
    cut = len(passage.text) - 2 * _OVERLAP
    first = bisect_right(passage.starts, cut) - 1
    places = [(start - cut, place) for start, place in passage.places]
    earlier = max(sum(start <= 0 for start, _ in places) - 1, 0)
    starts = [start - cut for start in passage.starts[first:]]
    return Passage(passage.text[cut:], [_OVERLAP, 0], starts, passage.numbers[first:], places[earlier:])


def passages(lines: Iterable[Line], lemmatiser: Lemmatiser, *, wrapped: bool) -> Iterator[Passage]:
    passage = Passage("", [0, 0], [], [])
    for number, written, place, continues in chain(lines, [Line(0, "")]):
        body, text = _mended(composed(written if continues else written.lstrip()), lemmatiser), passage.text
        if text and not continues:
            text = text.rstrip() or text
            if body and (wrapped or (body[0].islower() and not ENDS_SENTENCE.search(text[-20:]))):
                text = _seam(text, body, lemmatiser)
            else:
                passage.text, passage.own[1] = text, len(text)
                yield passage
                passage, text = Passage("", [0, 0], [], []), ""
        if not body:
            continue
        if passage.numbers[-1:] != [number]:
            passage.starts.append(len(text))
            passage.numbers.append(number)
        if place is not None and place != (passage.places[-1][1] if passage.places else {}):
            passage.places.append((len(text), place))
        for start in range(0, len(body), PIECE):
            text = passage.text = text + body[start : start + PIECE]
            if len(text) > PIECE + 2 * _OVERLAP:
                passage.own[1] = len(text) - _OVERLAP
                yield passage
                passage = _overlapping(passage)
                text = passage.text
