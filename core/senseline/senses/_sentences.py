"""The sentence of a concordance line that has the target, spaced as in print."""

import re
from dataclasses import dataclass

from sentencex import get_sentence_boundaries

from senseline.corpus import BOUNDARY_TAGS, UNSPACED, Occurrence, count_words

MOST_WORDS = 35  # a longer sentence is cut around the target
_CUT_TO = 12  # words on each side
_REACH = 600  # characters on each side, in which the sentence's ends are sought

_ENDS = re.compile(r"""[.!?…。！？।؟۔።]["'”’»)\]」』\s]*$""")
_PARAGRAPH = re.compile(rf"{BOUNDARY_TAGS.pattern}|\n\s*\n")
# Tokenised text has its stops apart, where the segmenter does not always expect them.
_LONE_STOP = re.compile(r"(?<=\s)(?<!\. )[.!?](?: '')?(?=\s)(?! [.,)])")
_INITIAL = re.compile(r"(?<!\S)[^\W\d_]\.\s*$")
_SHORT_WORD = re.compile(r"(?<!\w)\w{1,4} ?\.\s*$")
_CLAUSE = re.compile(r"[,;:，、；]|\s[–—-]+\s")

# A tokeniser's spaces, and those that joining the three parts of a line adds.
_SURPLUS = re.compile(
    r" (?=[,.](?!\w)|[)\]}”’，。、！？；：]|''|%)|(?<=[(\[{„¿¡]) |(?<=``) |(?<=[，。、！？；：]) "
)
_SURPLUS_BUT_IN_FRENCH = re.compile(r" (?=[;:!?](?!\w))")
_CLITIC = re.compile(
    r" (?=['’](?:s|re|ve|ll|d|m)\b)| (?=n ?['’]t\b)|(?<=n) (?=['’]t\b)|(?<=\$) (?=\d)|(?<=“) "
)
_HAN_OR_KANA = "[\u3005\u3041-\u30ff\u3400-\u9fff]"
_BETWEEN_HAN = re.compile(f"(?<={_HAN_OR_KANA}) (?={_HAN_OR_KANA})")
_QUOTED = re.compile(r"""(?<!\S)(["'])( )[^"']+?( )\1(?!\w)""")
_OPENS = re.compile(r"""(?:(?:^|\s)["'«“‘]|\w[-/]|\b(?:[cdjlmnst]|qu|all|dell|nell|un)['’])$""", re.I)
_CLOSES = re.compile(r"""["'»“](?!\w)|[-/]\w|['’]s\b""")


@dataclass(frozen=True)
class Sentence:
    """`left`, `target` and `right` add up to its text. Only spaces differ from the line's own."""

    left: str
    target: str
    right: str
    has_start: bool
    has_end: bool

    @property
    def text(self) -> str:
        return self.left + self.target + self.right

    @property
    def whole(self) -> bool:
        return self.has_start and self.has_end


def sentence_of(line: Occurrence, language: str | None) -> Sentence:
    before, after = _PARAGRAPH.split(line.left[-_REACH:]), _PARAGRAPH.split(line.right[:_REACH])
    left, target, right = (" ".join(part.split()) for part in (before[-1], line.target, after[0]))
    text, start, end = _joined(left, target, right)
    cuts = _boundaries(text, language)
    first = max((cut for cut in cuts if cut <= start), default=0)
    last = min((cut for cut in cuts if cut >= end), default=len(text))
    # Where a concordancer has cut the line, only a capital tells that a sentence starts there.
    letter = next(filter(str.isalnum, text[first:]), "")
    opens = not letter.islower() or (text.islower() and bool(_ENDS.search(text)))
    has_start = bool(first) or len(before) > 1 or (len(line.left) <= _REACH and opens)
    has_end = bool(_ENDS.search(text[first:last])) or (last == len(text) and len(after) > 1)
    left, right = text[first:start].lstrip(), text[end:last].rstrip()
    if count_words(left + target + right) > MOST_WORDS:
        near_left, near_right = _near(left[::-1])[::-1].lstrip(), _near(right).rstrip()
        has_start, has_end = has_start and near_left == left, has_end and near_right == right
        left, right = near_left, near_right
    return Sentence(*_respaced(left, target, right, language), has_start, has_end)


def _boundaries(text: str, language: str | None) -> list[int]:
    """Less those after an initial or before a small letter. Lower-cased text has only abbreviations' length
    to go by.
    """
    cuts = {found["end_index"] for found in get_sentence_boundaries(language or "en", text)}
    cuts |= {stop.end() for stop in _LONE_STOP.finditer(text)}
    if text.islower():
        return [cut for cut in cuts if not _SHORT_WORD.search(text[:cut])]
    return [cut for cut in cuts if not text[cut:].lstrip()[:1].islower() and not _INITIAL.search(text[:cut])]


def _joined(left: str, target: str, right: str) -> tuple[str, int, int]:
    """The text and the target's place. A line does not say if spaces stood around its target."""
    tokenised = re.search(r"\w [,.] ", f"{left} {right} ")
    if left and not (UNSPACED.match(left[-1]) or (_OPENS.search(left[-8:]) and not tokenised)):
        left += " "
    if right and not (UNSPACED.match(right[0]) or (_CLOSES.match(right) and not tokenised)):
        right = " " + right
    return left + target + right, len(left), len(left) + len(target)


def _near(side: str) -> str:
    """The first words of one side, read away from the target; up to a comma, if there is one far enough."""
    units = list(re.finditer(rf"{UNSPACED.pattern}{{1,2}}|(?:(?!{UNSPACED.pattern})\S)+", side))
    if len(units) <= _CUT_TO + 3:
        return side
    least, most = units[_CUT_TO // 2].start(), units[_CUT_TO].start()
    return side[: max((clause.start() for clause in _CLAUSE.finditer(side, least, most + 1)), default=most)]


def _respaced(left: str, target: str, right: str, language: str | None) -> tuple[str, str, str]:
    text, patterns = left + target + right, [_SURPLUS, _BETWEEN_HAN]
    patterns += [_SURPLUS_BUT_IN_FRENCH] * (language != "fr") + [_CLITIC] * (language in ("en", None))
    surplus = {space.start() for pattern in patterns for space in pattern.finditer(text)}
    surplus |= {quoted.start(group) for quoted in _QUOTED.finditer(text) for group in (2, 3)}

    def kept(start: int, end: int) -> str:
        return "".join(text[i] for i in range(start, end) if i not in surplus)

    return kept(0, len(left)), target, kept(len(left) + len(target), len(text))
