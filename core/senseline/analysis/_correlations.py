"""Whether measures agree on the order of runs or models."""

from collections.abc import Sequence
from itertools import combinations
from typing import Any

import numpy as np
from scipy.special import stdtr

from senseline.analysis._resampling import interval, resamples, weighted_means
from senseline.base import Floats, Ints, kernel

_DRAWS = 400


def ranks(values: Floats) -> Floats:
    """From 1 along each row. Values that differ only by rounding error share the mean of their ranks."""
    return _ranks(values, np.argsort(values, axis=1))  # NumPy sorts faster than numba


@kernel
def _ranks(values: Floats, orders: Ints) -> Floats:
    out = np.empty(values.shape)
    for r in range(len(values)):
        row, order, start = values[r], orders[r], 0
        for end in range(1, len(row) + 1):
            if end == len(row) or row[order[end]] - row[order[end - 1]] > 1e-11:
                for place in range(start, end):
                    out[r, order[place]] = (start + end + 1) / 2
                start = end
    return out


def _pearson(rows: Floats) -> Floats:
    centred = rows - rows.mean(axis=1, keepdims=True)
    lengths = np.linalg.norm(centred, axis=1, keepdims=True)
    centred /= np.where(lengths > 1e-10, lengths, np.nan)
    found: Floats = np.clip(centred @ centred.T, -1, 1)
    return found


def _spearman(rows: Floats) -> Floats:
    return _pearson(np.where(np.isnan(rows).any(axis=1, keepdims=True), np.nan, ranks(np.nan_to_num(rows))))


def correlate(first: Floats, second: Floats) -> dict[str, Any]:
    """Over the items that have both values. The p-values are two-sided, and take the items as independent."""
    both = np.array([first, second])[:, ~np.isnan(first + second)]
    found: dict[str, float | None] = {}
    n = both.shape[1]
    for name, method in (("spearman", _spearman), ("pearson", _pearson)):
        r = float(method(both)[0, 1]) if n > 2 else np.nan
        p = 2 * stdtr(n - 2, -abs(r) * np.sqrt((n - 2) / max(1 - r * r, 1e-300))) if n > 2 else np.nan
        found |= {name: None if np.isnan(r) else r, f"{name}_p": None if np.isnan(p) else float(p)}
    return {"n": n, **found}


def correlations(names: Sequence[str], scores: Floats, weights: Floats) -> list[dict[str, Any]]:
    """Each pair of measures, from arrays of shape (n_words, n_measures, n_items)."""
    n_words, shape = len(scores), scores.shape[1:]
    if shape[1] < 3:
        return []
    flat = scores.reshape(n_words, -1), np.broadcast_to(weights, scores.shape).reshape(n_words, -1)
    means, pairs = weighted_means(*flat).reshape(shape), list(combinations(range(len(names)), 2))
    # Resampled orders need every measure, so they leave out the items that lack one which others have.
    usable = (~np.isnan(means) | np.isnan(means).all(axis=1, keepdims=True)).all(axis=0)
    drawn = np.full((1, len(pairs)), np.nan)
    if usable.sum() > 2:
        batches = np.array_split(resamples(n_words, _DRAWS), means.size // 10_000 + 1)
        resampled = (
            row.reshape(shape)[:, usable] for counts in batches for row in weighted_means(*flat, counts)
        )
        upper = np.triu_indices(len(names), 1)
        drawn = np.array([_spearman(np.ascontiguousarray(rows))[upper] for rows in resampled])
    return [
        {"a": names[a], "b": names[b], **correlate(means[a], means[b]), "spearman_interval": ends}
        for (a, b), ends in zip(pairs, interval(drawn, n_words), strict=True)
    ]
