"""The clearest way to divide some of a word's lines in two."""

import numpy as np

from senseline.base import Floats, Ints

_MOST_CLUSTERED = 2_000


def propose_split(features: Floats, rows: Ints) -> list[Ints]:
    """Two parts of `rows` by Ward's method, or none if the lines are all alike.

    The larger part comes first, and within each the lines that most clearly belong to it.
    """
    from scipy.cluster.hierarchy import fcluster, linkage

    sample = features[rows[:: len(rows) // (_MOST_CLUSTERED + 1) + 1]]
    if len(sample) < 2 or (parts := fcluster(linkage(sample, "ward"), 2, "maxclust")).max() < 2:
        return []
    first, second = (sample[parts == part].mean(axis=0) for part in (1, 2))
    margins = (features[rows] - (first + second) / 2) @ (first - second)
    order = np.argsort(-np.abs(margins), kind="stable")
    halves = [rows[order][margins[order] > 0], rows[order][margins[order] <= 0]]
    return sorted(halves, key=len, reverse=True) if all(map(len, halves)) else []
