"""Names for a proposed sense, the best first."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from functools import cached_property

import stopwordsiso

from senseline.base import Ints
from senseline.corpus import Word, function_words, get_analyser, stem_of, word_spans
from senseline.dictionaries import DictionarySense
from senseline.senses._collocates import WINDOW, Collocations

_MOST_WORDS = 3
_MOST_READ = 200  # lines
_VAGUE = {"abstraction", "act", "activity", "attribute", "condition", "event", "object", "quality", "state"}
# The lists of function words lack these.
_LIGHT = {"en": "billion dozen mr mrs ms sir thing time day year way"}


def names_in_dictionary(sense: DictionarySense, headword: str) -> list[str]:
    """Synonyms, and then broader words. One that repeats the headword tells least."""

    def repeats(name: str) -> bool:
        return headword.lower() in name.lower() or SequenceMatcher(None, name, headword).ratio() > 0.8

    plain = (
        name
        for name in (*sense.synonyms, *(sense.broader if _VAGUE.isdisjoint(sense.broader) else ()))
        if len(name) > 2 and len(name.split()) <= _MOST_WORDS and not re.search(r"[\d.]", name)
    )
    return sorted((name for name in plain if name.lower() != headword.lower()), key=repeats)


class TellingNames:
    """From the lines of a word's clusters. None is a function word or a number."""

    def __init__(self, word: Word, analyser: str, labels: Ints) -> None:
        self._word, self._analyser, self._labels = word, analyser, labels
        language = word.info.language or ""
        # stopwords-iso is too eager for collocates in English, but "just" and "late" make no names.
        self._light = {
            *function_words(language),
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

    def _neighbours(self, rows: Ints) -> Iterator[tuple[int, str, str]]:
        """The words around the target: their distances, base forms, and phrases if they are adjacent."""
        for line in (
            self._word.all_lines[self._word.rows[row]] for row in rows[:: len(rows) // _MOST_READ + 1]
        ):
            left, right = line.left[-200:].rstrip(), line.right[:200].lstrip()
            for distance, (start, end) in enumerate(word_spans(left)[::-1], 1):
                yield (
                    distance,
                    self._base_form(left[start:end]),
                    f"{left[start:]} {line.target}" * (end == len(left)),
                )
            for distance, (start, end) in enumerate(word_spans(right), 1):
                yield (
                    distance,
                    self._base_form(right[start:end]),
                    f"{line.target} {right[:end]}" * (start == 0),
                )

    def of(self, rows: Ints) -> Iterator[str]:
        """Its collocates, and then any word near the target. One that is mostly next to it makes a phrase."""
        weights, phrases = Counter[str](), defaultdict[str, list[str]](list)
        for distance, base, phrase in self._neighbours(rows):
            weights[base] += _MOST_READ // max(distance, 2)
            phrases[base] += [phrase] * (distance <= WINDOW)
        collocates = [x["word"] for x in self._collocations.collocates(rows)[0]]
        for text in filter(self._is_telling, (*collocates, *(base for base, _ in weights.most_common()))):
            beside = Counter(filter(None, near := phrases[text.lower()]))
            usual = beside and 2 * beside.total() >= len(near)
            yield max(beside, key=lambda x: (x.islower(), beside[x])) if usual else text
