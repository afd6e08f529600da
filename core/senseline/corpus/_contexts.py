"""The context words of all of a word's lines, as flat arrays."""

from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, fields, replace
from itertools import count
from typing import Any

import numpy as np

from senseline.base import Arrays, Bools, Ints, pack_texts, unpack_texts
from senseline.corpus._tokens import BOUNDARY, Analysed, Token

MAX_WINDOW = 1_000


@dataclass(frozen=True)
class Contexts:
    """The arrays have one entry for each token of a context, in text order."""

    line: Ints
    word: Ints  # into `words`
    offset: Ints  # tokens from the target, punctuation included; negative on the left
    chunk: Ints  # likewise in stretches between spaces, which finds a token in the text again
    in_sentence: Bools
    path: Ints  # into `paths`
    n_lines: int
    words: list[list[str]]  # [base form, part of speech]
    paths: list[str]  # "" where a token has no path to the target
    target: str  # the target's commonest base form

    def keep(self, tokens: Bools) -> "Contexts":
        return replace(self, **{name: getattr(self, name)[tokens] for name in _ARRAYS})

    def of_lines(self, rows: Ints) -> "Contexts":
        """Only the lines `rows`, which ascend, renumbered from 0."""
        if len(rows) == self.n_lines:
            return self
        kept = self.keep(np.isin(self.line, rows))
        return replace(kept, line=np.searchsorted(rows, kept.line), n_lines=len(rows))

    def followed_by(self, new: "Contexts") -> "Contexts":
        words = {tuple(word): number for number, word in enumerate(self.words)}
        paths = {path: number for number, path in enumerate(self.paths)}
        new = replace(
            new,
            line=new.line + self.n_lines,
            word=np.array([words.setdefault(tuple(w), len(words)) for w in new.words], np.int32)[new.word],
            path=np.array([paths.setdefault(path, len(paths)) for path in new.paths], np.int32)[new.path],
        )
        arrays = {name: np.append(getattr(self, name), getattr(new, name)) for name in _ARRAYS}
        rest: dict[str, Any] = {"words": list(map(list, words)), "paths": list(paths), **arrays}
        return replace(self, n_lines=self.n_lines + new.n_lines, **rest)

    def names(self) -> list[str]:
        """Each word as a feature: `zamek/subst`, or `zamek` without a tag."""
        return [f"{base}/{tag}" if tag else base for base, tag in self.words]

    def to_arrays(self) -> Arrays:
        rest = {f.name: getattr(self, f.name) for f in fields(self) if f.name not in _ARRAYS}
        return {name: getattr(self, name) for name in _ARRAYS} | {"rest": pack_texts(rest)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Contexts":
        return cls(**unpack_texts(arrays["rest"]) | {name: arrays[name] for name in _ARRAYS})


_ARRAYS = ("line", "word", "offset", "chunk", "in_sentence", "path")


def build_contexts(analysed: Iterable[Analysed]) -> Contexts:
    kinds: dict[Token, int] = defaultdict(count(1).__next__, {BOUNDARY: 0})
    stream, lengths, targets = array("i"), array("i"), Counter[str]()
    for left, target, right in analysed:
        stream.extend(map(kinds.__getitem__, left))
        stream.extend(map(kinds.__getitem__, right))
        lengths.extend((len(left), len(right)))
        targets[target] += 1
    kind, sizes = np.asarray(stream), np.asarray(lengths)
    line = np.repeat(np.arange(len(sizes), dtype=np.int32) // 2, sizes)
    middle = np.cumsum(sizes)[::2]  # where each line's right context starts

    def from_target(counts: Bools) -> Ints:
        """How many counted tokens lie from the target to each token, that token included; signed."""
        before = np.append(np.int32(0), np.cumsum(counts, dtype=np.int32))
        on_right = np.repeat(np.arange(len(sizes)) % 2 == 1, sizes)
        signed: Ints = np.where(on_right, before[1:], before[:-1]) - before[middle][line]
        return signed

    offset = from_target(kind != 0)
    words: dict[tuple[str, str], int] = defaultdict(count().__next__)
    paths: dict[str, int] = defaultdict(count(1).__next__, {"": 0})
    word_of = np.array([words[base, tag] if base else -1 for base, tag, _, _ in kinds], np.int32)
    path_of = np.array([paths[path] for _, _, path, _ in kinds], np.int32)
    spaced = np.array([token[3] for token in kinds])[kind]
    kept = (word_of[kind] >= 0) & (np.abs(offset) <= MAX_WINDOW)
    return Contexts(
        line=line[kept],
        word=word_of[kind[kept]],
        offset=offset[kept].astype(np.int16),
        chunk=(from_target(spaced) - ((offset < 0) & ~spaced))[kept].astype(np.int16),
        in_sentence=(from_target(kind == 0) == 0)[kept],
        path=path_of[kind[kept]],
        n_lines=len(middle),
        words=[list(word) for word in words],
        paths=list(paths),
        target=max(targets, key=targets.__getitem__, default=""),
    )
