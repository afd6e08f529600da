"""Inference with the word as the unit. Scores have shape (n_words, n_items), and so do their weights."""

import numpy as np
from scipy.special import ndtr, stdtrit

from senseline.base import Floats, kernel

LEVEL = 0.05
_DRAWS = 2_000
# Changing signs presumes symmetric differences, and ARI is skewed: on shuffled labels the plain test errs in
# about 6% of grids. Doubling its p-values keeps it under the level.
_MARGIN = 2
_MOST_PAIRED = 1_000  # items


def weighted_means(scores: Floats, weights: Floats, counts: Floats | None = None) -> Floats:
    """Means that skip NaN. `counts`, of shape (n_draws, n_words), takes each word so many times."""
    counts = np.ones(len(scores)) if counts is None else counts
    weights = np.where(np.isnan(scores), 0.0, weights)
    with np.errstate(invalid="ignore"):
        means: Floats = counts @ (np.nan_to_num(scores) * weights) / (counts @ weights)
    return means


def resamples(n_words: int, draws: int = _DRAWS) -> Floats:
    return np.random.default_rng(0).multinomial(n_words, np.full(n_words, 1 / n_words), draws).astype(float)


def interval(values: Floats, n_words: int) -> list[list[float] | None]:
    """95% intervals from bootstrap values of shape (n_draws, n_items).

    Plain percentiles are too narrow for few words, so they are widened as Hesterberg proposes.
    """
    if n_words < 2:
        return [None] * values.shape[1]
    tail = ndtr(np.sqrt(n_words / (n_words - 1)) * stdtrit(n_words - 1, LEVEL / 2))
    ordered, defined = np.sort(values, axis=0), np.count_nonzero(~np.isnan(values), axis=0)
    places = (np.array([[tail], [1 - tail]]) * np.maximum(defined - 1, 0)).round().astype(int)
    ends = np.take_along_axis(ordered, places, axis=0).T.tolist()
    return [pair if count else None for pair, count in zip(ends, defined, strict=True)]


def mean_intervals(scores: Floats, weights: Floats) -> list[list[float] | None]:
    used = ~np.isnan(scores).all(axis=1)
    if used.sum() < 2:
        return [None] * scores.shape[1]
    counts = resamples(int(used.sum()))
    return interval(weighted_means(scores[used], weights[used], counts), int(used.sum()))


@kernel
def _largest_gaps(sums: Floats, scale: Floats) -> Floats:
    """For each row of `sums`, the largest scaled difference between two items."""
    largest = np.zeros(len(sums))
    for draw in range(len(sums)):
        row, best = sums[draw], 0.0
        for a in range(len(row)):
            for b in range(a):
                best = max(best, abs(row[a] - row[b]) * scale[a, b])
        largest[draw] = best
    return largest


def beaten(scores: Floats, weights: Floats) -> Floats:
    """For each item, the p-value of "no item is better", adjusted for all pairs. No score is NaN.

    The statistic of a pair is its summed difference over the root of its summed squares plus the median
    pair's. Its null distribution is that of the largest of all pairs, as words change sign at random.
    Comparing with the observed best alone would overlook that the best was picked from many.
    """
    from scipy.spatial.distance import pdist, squareform

    parts, which = np.unique(scores * weights, axis=1, return_inverse=True)
    parts -= parts.mean(axis=1, keepdims=True)
    n_words, n_items = parts.shape
    if 2**n_words <= _DRAWS:
        bits = (np.arange(2**n_words)[:, None] >> np.arange(n_words)) & 1
    else:
        bits = np.random.default_rng(0).integers(2, size=(_DRAWS, n_words))
        bits[0] = 0
    sums = (1.0 - 2 * bits) @ parts  # the first row is the observed one
    if n_items > _MOST_PAIRED:  # unscaled differences have less power, and need no pairs
        null, observed = np.ptp(sums, axis=1), sums[0].max() - sums[0]
    else:
        lengths = pdist(parts.T)
        scale = squareform(1 / np.hypot(lengths, max(np.median(lengths) if n_items > 1 else 0, 1e-6)))
        null, observed = _largest_gaps(sums, scale), ((sums[0][:, None] - sums[0]) * scale).max(axis=0)
    share = 1 - np.searchsorted(np.sort(null), observed - 1e-9) / len(null)
    p: Floats = np.minimum(_MARGIN * share, 1)
    return p[which]


def held_out_scores(scores: Floats, weights: Floats) -> Floats:
    """For each word, its score under the item that is best on all other words; the mean of equal ones."""
    others = (scores * weights).sum(axis=0) - scores * weights
    chosen = others >= others.max(axis=1, keepdims=True) - 1e-9
    held: Floats = (scores * chosen).sum(axis=1) / chosen.sum(axis=1)
    return held
