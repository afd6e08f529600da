"""How much a word's neighbours differ between groups of documents, from counts alone.

Tokens are ranks in the word list, with `GAP` between passages. A unit is a document, or a bundle of them.
"""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from senseline.base import Bools, Floats, Ints
from senseline.corpus import GAP

Singles = NDArray[np.float32]

_WINDOW = 5  # words on each side
_ROWS, _COLUMNS, _DIMENSIONS = 8_000, 1_500, 100
_WORDS_FOR_DRIFT = 20  # with fewer, it would be their own change
_SMOOTHING = 1e-3  # a word with the relative frequency p weighs a / (a + p) (Arora, Liang and Ma 2017)


def _neighbours(tokens: Ints, places: Ints) -> Iterable[tuple[int, Ints]]:
    """For each offset its distance, and the token there or `GAP`. No window reaches across a gap."""
    padded = np.pad(tokens, _WINDOW, constant_values=GAP)
    for step in (-1, 1):
        open_ = np.ones(len(places), bool)
        for distance in range(1, _WINDOW + 1):
            found = padded[places + (_WINDOW + step * distance)]
            open_ &= found != GAP
            yield distance, np.where(open_, found, GAP)


def word_vectors(texts: Iterable[Ints], frequencies: Ints) -> Singles:
    """For the commonest words: their PPMI with their neighbours, reduced, and short for frequent words."""
    from sklearn.utils.extmath import randomized_svd

    n_rows, n_columns = min(len(frequencies), _ROWS), min(len(frequencies), _COLUMNS)
    counts = np.zeros((n_rows, n_columns), np.float32)
    for tokens in texts:
        places = np.flatnonzero((tokens != GAP) & (tokens < n_rows))
        starts = tokens[places] * n_columns
        for _, others in _neighbours(tokens, places):
            np.add.at(
                counts.ravel(), (starts + others)[(others != GAP) & (others < n_columns)], np.float32(1)
            )
    columns = counts.sum(axis=0) ** 0.75  # as in word2vec, so that rare neighbours do not stand out
    counts /= counts.sum(axis=1, keepdims=True).clip(1)
    counts *= columns.sum() / columns.clip(1)
    np.log(counts.clip(1, out=counts), out=counts)
    axes, sizes, _ = randomized_svd(counts, min(_DIMENSIONS, n_columns), n_iter=2, random_state=0)
    rows = axes * np.sqrt(sizes)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-9)
    weights = _SMOOTHING / (_SMOOTHING + frequencies[:n_rows] / frequencies.sum())
    return np.asarray(
        (rows - np.average(rows, 0, weights * frequencies[:n_rows])) * weights[:, None], np.float32
    )


class Profiles:
    """For some words and each unit, the sum of the contexts and their number."""

    def __init__(self, words: Ints, n_units: int, vectors: Singles) -> None:
        self._vectors, self._n_units = vectors, n_units
        self._row_of = np.full(words.max() + 2, -1)  # the last is for gaps and for rarer words
        self._row_of[words] = np.arange(len(words))
        self.sums = np.zeros((len(words), n_units, vectors.shape[1]), np.float32)
        self.counts = np.zeros((len(words), n_units), np.int64)

    def add(self, tokens: Ints, units: Ints) -> None:
        """`units` has that of each token, or −1 for one that is left out."""
        rows = self._row_of[np.minimum(tokens, len(self._row_of) - 1)]
        places = np.flatnonzero((rows >= 0) & (units >= 0))
        cells = rows[places] * self._n_units + units[places]
        places = places[np.argsort(cells, kind="stable")]
        cells, sizes = np.unique(cells, return_counts=True)
        distances, found = zip(*_neighbours(tokens, places), strict=True)
        others = np.column_stack(found)
        known = (others != GAP) & (others < len(self._vectors)) & (others != tokens[places, None])
        weights = known / np.sqrt(distances, dtype=np.float32)
        ends = np.append(0, np.cumsum(sizes)) * 2 * _WINDOW
        around = sparse.csr_array(
            (weights.ravel(), (others * known).ravel(), ends), shape=(len(cells), len(self._vectors))
        )
        self.sums.reshape(-1, self.sums.shape[2])[cells] += around @ self._vectors
        self.counts.ravel()[cells] += sizes

    def residuals(self) -> Singles:
        """Each unit's departure from the word's mean, less the drift that all words share in that unit."""
        counts = self.counts[..., None].astype(np.float32)
        means = self.sums.sum(axis=1, keepdims=True) / counts.sum(axis=1, keepdims=True).clip(1)
        departures = self.sums - counts * means
        drift = departures.sum(axis=0) / counts.sum(axis=0).clip(1) * (len(counts) >= _WORDS_FOR_DRIFT)
        return np.asarray((departures - counts * drift) / np.sqrt(counts.clip(1)))


def z_score(residuals: Singles, sides: Bools) -> float:
    """Whether two different units are more alike on one side, against all permutations of the units.

    `sides` has a column for each comparison. The mean and the variance over the permutations are exact
    (Mantel 1967). Leaving out a unit's product with itself keeps one book from making a lead.
    """
    if (n := len(sides)) < 4:
        return 0.0
    centred = (x - x.mean(axis=0, dtype=float) for x in (residuals, sides))
    a, b = (_hollow(x @ x.T) for x in centred)
    (a1, a2), (b1, b2) = ((np.vdot(x, x), np.square(x.sum(axis=1)).sum()) for x in (a, b))
    variance = (
        2 * a1 * b1
        + 4 * (a2 - a1) * (b2 - b1) / (n - 2)
        + (2 * a1 - 4 * a2) * (2 * b1 - 4 * b2) / (n - 2) / (n - 3)
    ) / (n * (n - 1))
    return float(np.vdot(a, b) / np.sqrt(variance)) if variance > 1e-12 * a1 * b1 else 0.0


def _hollow(products: Floats) -> Floats:
    """With a mean of zero off the diagonal, and zeros on it."""
    products -= (products.sum() - products.trace()) / (products.size - len(products))
    np.fill_diagonal(products, 0)
    return products
