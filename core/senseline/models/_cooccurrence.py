"""Counts of words near each other in a background. Windows count words, and end at a gap."""

import numpy as np
from scipy import sparse
from scipy.special import xlogy

from senseline.base import Floats, Ints, Sparse, kernel
from senseline.corpus import Background

MAX_ROWS = 100_000  # rarer words get no vector


@kernel
def _add_neighbours(tokens: Ints, places: Ints, before: int, after: int, counts: Floats) -> None:
    """Count the words around each of `places`. Those beyond `counts` are passed over."""
    for place in places:
        for step, reach in ((-1, before), (1, after)):
            for distance in range(1, reach + 1):
                other = place + step * distance
                if other < 0 or other >= len(tokens) or tokens[other] < 0:
                    break
                if tokens[other] < len(counts):
                    counts[tokens[other]] += 1.0


@kernel
def pair_totals(tokens: Ints, n_words: int, before: int, after: int) -> Floats:
    """For each word, the pairs in which it is the centre."""
    totals, start = np.zeros(n_words), 0
    for end in range(len(tokens) + 1):
        if end == len(tokens) or tokens[end] < 0:
            for place in range(start, end):
                totals[tokens[place]] += min(place - start, before) + min(end - place - 1, after)
            start = end + 1
    return totals


@kernel
def _ppmi(
    tokens: Ints, centres: Floats, around: Floats, n_rows: int, width: int, before: int, after: int
) -> tuple[Floats, Ints, Ints]:
    starts = np.zeros(n_rows + 2, np.int64)
    for token in tokens:
        if 0 <= token < n_rows:
            starts[token + 2] += 1
    starts = np.cumsum(starts)
    places = np.empty(starts[-1], np.int32)
    for place in range(len(tokens)):
        if 0 <= tokens[place] < n_rows:
            places[starts[tokens[place] + 1]] = place
            starts[tokens[place] + 1] += 1
    # Room for the most that there can be. Only the pages that are written take memory.
    room = int(np.minimum(centres[:n_rows], width).sum())
    data, indices, indptr = (
        np.empty(room, np.float32),
        np.empty(room, np.int32),
        np.zeros(n_rows + 1, np.int32),
    )
    counts, total, filled = np.zeros(width), centres.sum(), 0
    for word in range(n_rows):
        _add_neighbours(tokens, places[starts[word] : starts[word + 1]], before, after, counts)
        for column in range(width):
            if counts[column] * total > centres[word] * around[column]:
                data[filled] = np.log(counts[column] * total / (centres[word] * around[column]))
                indices[filled] = column
                filled += 1
            counts[column] = 0.0
        indptr[word + 1] = filled
    return data[:filled], indices[:filled], indptr  # type: ignore[return-value]


def ppmi_vectors(background: Background, window: int, dimensions: int, *, ordered: bool) -> Sparse:
    """A row for each word, and a column for each of the commonest. The margins are those of all pairs."""
    tokens, size, before = background.tokens, len(background.words), 0 if ordered else window
    shape = (min(size, MAX_ROWS), min(size, dimensions))
    centres, around = pair_totals(tokens, size, before, window), pair_totals(tokens, size, window, before)
    return sparse.csr_array(_ppmi(tokens, centres, around, *shape, before, window), shape=shape)


def association(tokens: Ints, totals: Floats, target: int, window: int, measure: str) -> Floats:
    """Each word's PPMI or log-likelihood ratio G² with the target; 0 unless it is drawn to the target."""
    together = np.zeros(len(totals))
    _add_neighbours(tokens, np.flatnonzero(tokens == target).astype(np.int32), window, window, together)
    own, total = totals[target], totals.sum()
    drawn = np.flatnonzero(together * total > own * totals)
    both, other, strength = together[drawn], totals[drawn], np.zeros(len(totals))
    if measure == "ppmi":
        strength[drawn] = np.log(both * total / (own * other))
    else:
        cells = (both, own - both, other - both, total - own - other + both, total)
        margins = (own, total - own, other, total - other)
        strength[drawn] = 2 * (sum(xlogy(n, n) for n in cells) - sum(xlogy(n, n) for n in margins))
    return np.maximum(strength, 0)
