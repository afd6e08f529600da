"""Japanese, cut into words and lemmatised by Sudachi."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from importlib.metadata import version
from importlib.util import find_spec
from typing import Any

from senseline.corpus._scripts import WORD
from senseline.corpus.lemmatisers._base import Lemmatiser, Part, Reading

_PIECE = re.compile("[^。]{1,4000}。?")  # Sudachi takes 48 kB at a time


def has_sudachi() -> bool:
    return find_spec("sudachidict_small") is not None


@cache
def _dictionary() -> Any:
    from sudachipy import Dictionary

    return Dictionary(dict="small")


class Japanese(Lemmatiser):
    def __init__(self, language: str | None) -> None:
        super().__init__(language)
        self._reading = lru_cache(maxsize=1 << 17)(self._of_morpheme)

    @property
    def name(self) -> str:
        return f"sudachi {version('sudachidict_small')}"

    def _of_morpheme(self, written: str, lemma: str, normalised: str) -> Reading:
        """し is a form of する, which is also written 為る. Alone, it is no word."""
        return self.reading(written, [lemma, normalised], own=False)

    def segment(self, text: str) -> Iterator[Part]:
        tokenizer = _dictionary().tokenizer(mode="B")  # which threads cannot share
        for piece in _PIECE.finditer(text):
            for word in tokenizer.tokenize(piece[0]):
                if WORD.search(written := word.surface()):
                    reading = self._reading(written, word.dictionary_form(), word.normalized_form())
                    yield piece.start() + word.begin(), piece.start() + word.end(), reading
