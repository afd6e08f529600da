"""Names for a proposed sense, the best first."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple
from unicodedata import category

import stopwordsiso

from senseline.base import Ints
from senseline.corpus import Word, function_words, get_analyser, stem_of, word_spans
from senseline.dictionaries import DictionarySense
from senseline.senses._collocates import Collocations

_MOST_WORDS = 3
_MOST_READ = 200  # lines
_BEFORE, _AFTER = 2, 3  # the most words that a phrase has on that side of the target
_USUAL = 0.15  # the share of the lines with a collocate that can name them by itself
_NEXT_WORD = re.compile(r"[ -](\w+)")
_VAGUE = {"abstraction", "act", "activity", "attribute", "condition", "event", "object", "quality", "state"}
# The lists of function words lack these.
_LIGHT = {"en": "billion dozen mr mrs ms sir thing time day year way"}


def names_in_dictionary(sense: DictionarySense, headword: str) -> list[str]:
    """Synonyms, broader words, and a short definition. One that repeats the headword tells least."""

    def repeats(name: str) -> bool:
        return headword.lower() in name.lower() or SequenceMatcher(None, name, headword).ratio() > 0.8

    plain = (
        name
        for name in (*sense.synonyms, *(sense.broader if _VAGUE.isdisjoint(sense.broader) else ()))
        if len(name) > 2 and len(name.split()) <= _MOST_WORDS and not re.search(r"[\d.]", name)
    )
    names = sorted((name for name in plain if name.lower() != headword.lower()), key=repeats)
    first = re.split("[,;]", sense.definition)[0]  # "precisely, exactly"
    return names + [first] * (
        len(first.split()) <= _MOST_WORDS and first[-1:].isalpha() and not repeats(first)
    )


class _Neighbour(NamedTuple):
    distance: int
    base: str
    text: str  # from it to the target
    is_whole: bool  # it is short, and not cut as "close of the fiscal" is


def _is_phrase(text: str) -> bool:
    """It has only words, and the target is no part of a compound."""
    is_plain = all(x in " '’-" or category(x)[0] in "LM" for x in text)
    return is_plain and all(word == word.strip("'’-") for word in text.split())


def _phrases(neighbours: list[_Neighbour]) -> dict[str, tuple[str, int]]:
    """For each word its commonest phrase with the target, and how many lines have any."""
    whole, found = {x.text for x in neighbours if x.is_whole}, defaultdict[str, Counter[str]](Counter)
    for x in neighbours:
        if x.text in whole and _is_phrase(x.text):
            found[x.base][x.text] += 1
    best = {
        base: (max(own, key=lambda x: (x.islower(), own[x], -len(x))), own.total())
        for base, own in found.items()
    }
    # A longer one that only one line has is its chance wording.
    return {base: (text, n) for base, (text, n) in best.items() if n > 1 or len(text.split()) == 2}


class TellingNames:
    """From the lines of a word's clusters. None is a function word or a number."""

    def __init__(self, word: Word, analyser: str, labels: Ints) -> None:
        self._word, self._analyser, self._labels = word, analyser, labels
        language = word.info.language or ""
        self._function_words = function_words(language)
        # stopwords-iso is too eager for collocates in English, but "just" and "late" make no names.
        self._light = {
            *self._function_words,
            *stopwordsiso.stopwords(language),
            *_LIGHT.get(language, "").split(),
        }
        self._base_form = get_analyser("simplemma", word.info.language).base_form
        self._headword = stem_of(word.lemma).replace("_", " ")

    @cached_property
    def _collocations(self) -> Collocations:
        return Collocations(self._word, self._analyser, self._labels)

    def _is_telling(self, text: str) -> bool:
        forms = {text.lower(), self._base_form(text)}
        is_word = not any(map(str.isnumeric, text)) and (len(text) > 2 or not text.isascii())
        return is_word and forms.isdisjoint(self._light) and self._headword.lower() not in forms

    def _neighbours(self, rows: Ints) -> Iterator[_Neighbour]:
        for row in rows[:: len(rows) // _MOST_READ + 1]:
            line = self._word.all_lines[self._word.rows[row]]
            left, right = line.left[-200:].rstrip(), line.right[:200].lstrip()
            for distance, (start, end) in enumerate(word_spans(left)[::-1], 1):
                text = f"{left[start:]} {line.target}"
                yield _Neighbour(distance, self._base_form(left[start:end]), text, distance <= _BEFORE)
            for distance, (start, end) in enumerate(word_spans(right), 1):
                after = _NEXT_WORD.match(right, end)
                is_whole = distance <= _AFTER and (not after or after[1].lower() in self._function_words)
                yield _Neighbour(
                    distance, self._base_form(right[start:end]), f"{line.target} {right[:end]}", is_whole
                )

    def of(self, rows: Ints) -> Iterator[str]:
        """A phrase shows the use, as "heads of departments" does. A word alone often shows only a topic."""
        neighbours, weights = list(self._neighbours(rows)), Counter[str]()
        for x in neighbours:
            weights[x.base] += _MOST_READ // max(x.distance, 2)
        phrases, near = _phrases(neighbours), [base for base, _ in weights.most_common()]
        collocates = {x["word"]: x["n_lines"] for x in self._collocations.collocates(rows)[0]}
        keys = set(map(str.lower, collocates))
        repeated = [base for base, (_, n) in phrases.items() if n > 1]
        repeated.sort(key=lambda base: -phrases[base][1] * (1 + (base in keys)))
        usual = (word for word, n in collocates.items() if n >= _USUAL * len(rows))
        words = dict.fromkeys((*repeated, *usual, *filter(phrases.get, near), *collocates, *near))
        names = (phrases.get(word.lower(), (word, 0))[0] for word in words if self._is_telling(word))
        # "United" is a collocate of many senses. In German a capital shows nothing.
        yield from sorted(names, key=lambda x: self._word.info.language != "de" and x != x.lower())
