"""Context words to a matrix of weighted features."""

import json
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from senseline.base import Floats, Ints, Option, Sparse
from senseline.corpus import Contexts, Word
from senseline.models._context_words import CONTEXT_OPTIONS, select
from senseline.models._method import Values
from senseline.models._weightings import weigh

_DECAYS: dict[str, Callable[[Floats], Floats]] = {
    "none": np.ones_like,
    "sqrt": lambda distance: 1 / np.sqrt(distance),
    "inverse": lambda distance: 1 / distance,
}
PAIR = 100  # the slot of bigrams

FEATURE_OPTIONS = (
    *CONTEXT_OPTIONS,
    Option("min_df", int, 1, "Drop features that fewer of the word's lines have.", bounds=(1, 1_000_000)),
    Option("decay", str, "none", "Weigh a word d tokens away by 1, 1/√d or 1/d.", choices=tuple(_DECAYS)),
    Option("positional", int, 0, "Words this near also count as features with their place.", bounds=(0, 10)),
)


@dataclass(frozen=True)
class Features:
    """The columns are described by `word` and `slot`: 0 for the word anywhere, else its offset, or `PAIR`."""

    counts: Sparse
    closeness: Floats  # for each count, the mean decay of its tokens
    word: Ints  # into `tokens.words`
    slot: Ints
    tokens: Contexts
    # Each time that a token counts: the token, and its cell of `counts`.
    token: Ints
    cell: Ints
    n_known: int

    def weighted(self, values: Values) -> Sparse:
        matrix = weigh(self.counts, values, self.n_known)
        return sparse.csr_array((matrix.data * self.closeness, matrix.indices, matrix.indptr), matrix.shape)

    def token_weights(self, weights: Sparse) -> tuple[Ints, Ints, Floats]:
        """Each cell's weight, shared evenly among its tokens."""
        shares = (weights.data / self.counts.data)[self.cell]
        return self.tokens.line[self.token], self.tokens.chunk[self.token], shares


def features(word: Word, values: Values, *, bigrams: bool = False) -> Features:
    def compute() -> Features:
        tokens = select(word.contexts(values["analyser"]), values, word.info.language)
        return _count(tokens, values, bigrams, word.n_known)

    return word.shared(json.dumps([bigrams, *(values[option.name] for option in FEATURE_OPTIONS)]), compute)


def _count(tokens: Contexts, values: Values, bigrams: bool, n_known: int) -> Features:
    size, distance = len(tokens.words) + 1, np.abs(tokens.offset).astype(float)
    placed = np.flatnonzero(distance <= values["positional"])
    paired = np.flatnonzero((np.diff(tokens.offset) == 1) & (np.diff(tokens.line) == 0) & bigrams)
    token = np.concatenate([np.arange(len(distance)), placed, paired])
    slot = np.concatenate(
        [np.zeros(len(distance), np.int64), tokens.offset[placed], np.full(len(paired), PAIR)]
    )
    keys = slot * size * size + tokens.word[token]
    keys[len(keys) - len(paired) :] += tokens.word[paired + 1].astype(np.int64) * size
    keys, column = np.unique(keys, return_inverse=True)
    width = max(len(keys), 1)
    cells, cell, counts = np.unique(
        tokens.line[token].astype(np.int64) * width + column, return_inverse=True, return_counts=True
    )
    closeness = np.bincount(cell, _DECAYS[values["decay"]](distance)[token]) / counts
    row, column = np.divmod(cells, width)
    frequent = np.bincount(column[row < n_known], minlength=len(keys)).clip(1) >= values["min_df"]
    kept, keys = frequent[column], keys[frequent]
    indptr = np.searchsorted(row[kept], np.arange(tokens.n_lines + 1))
    parts = (counts[kept].astype(float), (np.cumsum(frequent) - 1)[column[kept]], indptr)
    return Features(
        counts=sparse.csr_array(parts, shape=(tokens.n_lines, len(keys))),
        closeness=closeness[kept],
        word=keys % size,
        slot=keys // (size * size),
        tokens=tokens,
        token=token[kept[cell]].astype(np.int32),
        cell=(np.cumsum(kept) - 1)[cell[kept[cell]]].astype(np.int32),
        n_known=n_known,
    )
