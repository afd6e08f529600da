"""Good examples of a sense, after Kilgarriff and others, "GDEX: Automatically finding good dictionary
examples in a corpus": readable sentences, typical of the sense, and unlike each other.
"""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np
import scipy  # which loads scipy.stats only at its first use

from senseline.base import Bools, Floats, Ints, Item
from senseline.corpus import Occurrence, citation, citation_parts, count_words
from senseline.senses._sentences import Sentence, sentence_of

N_EXAMPLES = 3
_CANDIDATES = 300  # of each sense
_BEST_LENGTH = (8, 22)  # words
_SAME = 0.7  # the share of its words that a near repeat has in common with a chosen example
_MUCH_WORSE = 0.2  # in readability than the first example; fewer examples are better than such a one

_WORD = re.compile(r"\w+")
_NOISE = re.compile(
    r"https?:|www\.|\w@\w|[<>|\\^*#=_{}\[\]~•\ufffd]|&\w+;|[!?]{2}|\.\s?\.|…|\w/\w|/\.|``|''|Ã[^\w\s]|Ã¼"
)
_PAIRS = (("(", ")"), ("[", "]"), ("«", "»"))
# A sentence that opens so leans on the one before.
_ANAPHORA = {
    "en": "and but or so this that these those such however also then thus therefore yet nor",
    "nl": "en maar of dus dit dat die deze daarom daardoor daarna bovendien ook toch want",
    "de": "und aber oder also dies diese dieser dieses daher deshalb dabei damit auch doch denn",
    "fr": "et mais ou donc cela ceci ce cette ces ainsi cependant puis car",
    "es": "y pero o esto eso este esta estos estas así entonces además",
    "pl": "i a ale lub więc to ten ta te dlatego jednak też także natomiast",
    "ru": "и а но или это этот эта эти поэтому однако также тоже такой такая такие затем",
}


def readability(sentence: Sentence, language: str | None) -> float:
    """From 0 to 1: the product of a factor for each flaw."""
    text, (shortest, longest) = sentence.text, _BEST_LENGTH
    words, length = _WORD.findall(text), max(count_words(text), 1)
    score = min(length / shortest, longest / length, 1) ** 2
    score *= (1 if sentence.has_start else 0.3) * (1 if sentence.has_end else 0.3)
    flaws = [
        (0.5, len(_NOISE.findall(text))),
        (0.5, any(text.count(a) != text.count(b) for a, b in _PAIRS) or text.count('"') % 2),
        (0.6, sentence.has_start and (text[0].islower() or not (text[0].isalpha() or text[0] in '"“„«¿¡'))),
        (0.8, sum(any(map(str.isdigit, word)) for word in words)),
        (0.8, sum(len(word) > 1 and word.isupper() for word in words)),
        (0.9, sum(word.istitle() and len(word) > 1 for word in words[1:]) * (language != "de")),
        (0.9, len(re.findall(r'[;:("“„«]|\s[–—-]+\s', text)) + max(text.count(",") - 1, 0)),
        (0.75, bool(words) and words[0].lower() in _ANAPHORA.get(language or "", "").split()),
        # A second use of the word may be in another sense.
        (0.7, sentence.target.lower() in _WORD.findall(f"{sentence.left} {sentence.right}".lower())),
    ]
    for factor, count in flaws:
        score *= factor ** min(count, 6)
    return float(score)


@dataclass(frozen=True)
class _Candidate:
    row: int
    sentence: Sentence
    readability: float
    score: float
    words: frozenset[str]
    collocates: frozenset[str]


def _likeness(a: _Candidate, b: _Candidate) -> float:
    overlap = len(a.words & b.words) / max(min(len(a.words), len(b.words)), 1)
    return 1.0 if overlap >= _SAME else max(overlap, 0.4 * bool(a.collocates & b.collocates))


class ExampleChooser:
    """For one word. `typicality` and `labelled` have an entry for each of `lines`."""

    def __init__(
        self, lines: Sequence[Occurrence], typicality: Floats, labelled: Bools, language: str | None
    ) -> None:
        self._lines, self._labelled, self._language = lines, labelled, language
        self._typicality = typicality
        sample = lines[:: len(lines) // 2_000 + 1]
        self._frequency = Counter(
            word for x in sample for word in set(_WORD.findall(f"{x.left[-300:]} {x.right[:300]}".lower()))
        )
        self._taken: set[str] = set()  # a sentence with two targets serves only one sense

    def _candidate(self, row: int, rank: float, collocates: Collection[str]) -> _Candidate:
        sentence = sentence_of(self._lines[row], self._language)
        words = _WORD.findall(f"{sentence.left} {sentence.right}".lower())
        rare = sum(self._frequency[word] < 2 for word in words) / max(len(words), 1)
        readable = readability(sentence, self._language)
        score = readable * (1 - 0.5 * rare) * (0.2 + 0.8 * rank)
        # A capital at the very start of a line may belong to a name in mid-sentence.
        if sentence.left and not _WORD.findall(self._lines[row].left)[len(_WORD.findall(sentence.left)) :]:
            score *= 0.75
        score *= (1 if collocates else 0.7) * (1 if self._labelled[row] else 0.5)
        return _Candidate(row, sentence, readable, score, frozenset(words), frozenset(collocates))

    def chosen(self, rows: Sequence[int]) -> list[Item]:
        """Those that a person chose."""
        examples = [self._candidate(row, 1, ()) for row in rows]
        self._taken.update(x.sentence.text for x in examples)
        return [self._item(x) for x in examples]

    def choose(
        self, members: Ints, collocates_of: Sequence[Collection[str]], rejected: Collection[int] = ()
    ) -> list[Item]:
        """The best first. `collocates_of` has the sense's collocates that each member shows."""
        ranks = scipy.stats.rankdata(self._typicality[members], method="max") / max(len(members), 1)
        left = [
            self._candidate(int(members[i]), ranks[i], collocates_of[i])
            for i in np.argsort(-(ranks + self._labelled[members] / 2), kind="stable")[:_CANDIDATES]
            if self._lines[members[i]].target.strip()
            and self._typicality[members[i]] > -np.inf
            and members[i] not in rejected
        ]
        chosen: list[_Candidate] = []

        def worth(x: _Candidate) -> float:
            unlike = 1 - max((_likeness(x, other) for other in chosen), default=0)
            return 0 if x.sentence.text in self._taken else x.score * unlike

        while left and len(chosen) < N_EXAMPLES:
            best = max(left, key=worth)
            if worth(best) <= 0:
                break
            chosen.append(best)
            self._taken.add(best.sentence.text)
            left = [x for x in left if x.readability >= _MUCH_WORSE * chosen[0].readability]
        return [self._item(x) for x in chosen]

    def _item(self, example: _Candidate) -> Item:
        sentence = example.sentence
        left = sentence.left if sentence.has_start else f"… {sentence.left}"
        right = sentence.right if sentence.has_end else f"{sentence.right} …"
        line = self._lines[example.row]
        return {
            "id": line.id,
            "citation": citation(line.variables),
            "citation_parts": citation_parts(line.variables),
            "text": left + sentence.target + right,
            "left": left,
            "target": sentence.target,
            "right": right,
            "whole": sentence.whole,
            "labelled": bool(self._labelled[example.row]),
        }
