"""Running text to its words, each with the lemmas that it may have."""

from functools import cache, lru_cache
from typing import NamedTuple

from senseline.corpus._analysers import get_analyser, readings
from senseline.corpus._english import stems
from senseline.corpus._scripts import lower, word_spans


class WordForm(NamedTuple):
    start: int
    end: int
    lemma: str  # the likeliest, under which a word list counts it
    keys: frozenset[str]  # its spelling and every lemma that it may have, normalised


class Lemmatiser:
    def __init__(self, language: str | None) -> None:
        self.language = language
        self.read = lru_cache(maxsize=1 << 18)(self._read)

    def _read(self, word: str) -> tuple[str, frozenset[str]]:
        small = lower(word, self.language)
        keys = {small, *readings(word, self.language), *(stems(small) if self.language == "en" else ())}
        return get_analyser("auto", self.language).base_form(word) or small, frozenset(keys)

    def words(self, text: str) -> list[WordForm]:
        spans = word_spans(text.replace("_", " "))
        return [WordForm(start, end, *self.read(text[start:end])) for start, end in spans]


@cache
def get_lemmatiser(language: str | None) -> Lemmatiser:
    return Lemmatiser(language)


def indexer_version(language: str | None) -> str:
    """An index that was made under another has other keys."""
    return f"1, {get_analyser('auto', language).name}"
