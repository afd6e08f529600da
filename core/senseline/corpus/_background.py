"""Background text, or word vectors, for second-order models."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from senseline.base import Arrays, Floats, Ints, Notice, pack_texts, unpack_texts

GAP = -1  # no window reaches across it


@dataclass(frozen=True)
class CorpusInfo:
    name: str
    language: str | None
    format: str
    n_tokens: int
    n_words: int
    dimensions: int | None  # of word vectors; None for text
    digest: str
    warnings: list[Notice]


class Corpus:
    """A corpus as models use it. Only `info` is public."""

    def __init__(self, info: CorpusInfo, background: Callable[[], Arrays]) -> None:
        self.info, self._background = info, background


@dataclass(frozen=True)
class Background:
    words: list[str]  # base forms, commonest first
    tokens: Ints  # into `words`, with `GAP` between sentences; empty for word vectors
    vectors: Floats  # (n_words, n_dimensions); empty for text

    @classmethod
    def of_text(cls, words: list[str], tokens: Ints) -> "Background":
        """Renumbers `tokens` in place. Equal counts go by the alphabet, so line order cannot matter."""
        blocks = np.array_split(tokens, len(tokens) // 1_000_000 + 1)  # NumPy widens indices to 64 bits
        counts = sum(np.bincount(block + 1, minlength=len(words) + 1) for block in blocks)
        frequency = np.asarray(counts)[1:].tolist()
        order = sorted(range(len(words)), key=lambda word: (-frequency[word], words[word]))
        numbers = np.append(np.argsort(order), GAP)
        for block in blocks:
            block[:] = numbers[block]
        return cls([words[word] for word in order], tokens, np.empty((0, 0)))

    def to_arrays(self) -> Arrays:
        return {"words": pack_texts(self.words), "tokens": self.tokens, "vectors": self.vectors}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Background":
        return cls(unpack_texts(arrays["words"]), arrays["tokens"], arrays["vectors"])
