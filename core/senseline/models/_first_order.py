"""Context words to a matrix of weighted features, and its reduction to fewer dimensions."""

import json
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from senseline.base import Floats, Ints, Matrix, Option, Sparse, densify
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

_DIRECT = 1_500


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


def reduce(matrix: Matrix, dimensions: int, n_known: int | None = None) -> Floats:
    """The rows in the space of the first right singular vectors, U Σ, of the first `n_known` rows."""
    from scipy.sparse.linalg import svds

    known = matrix if n_known in (None, matrix.shape[0]) else matrix[:n_known]
    small = min(known.shape)
    if not small or not abs(known).max():
        return np.zeros((matrix.shape[0], 1))
    if small <= max(_DIRECT, 2 * dimensions):
        wide = known.shape[0] == small
        product = known @ known.T if wide else known.T @ known
        product = densify(product).astype(float)
        squares, axes = (part[..., -dimensions:] for part in np.linalg.eigh(product))
        squares[squares < 1e-12 * squares.max()] = 0
        rows: Floats = axes * np.sqrt(squares) if wide else matrix @ axes
        if wide and known is not matrix:
            inverse = np.divide(axes, np.sqrt(squares), out=np.zeros_like(axes), where=squares > 0)
            rows = np.vstack([rows, matrix[n_known:] @ known.T @ inverse])
    else:
        rows = matrix @ svds(known, dimensions, rng=0, return_singular_vectors="vh")[2].T
    # A row outside that space is left with rounding error, which must not pass for a direction.
    lengths = np.linalg.norm(rows, axis=1)
    rows[lengths < 1e-6 * lengths.max()] = 0
    return rows
