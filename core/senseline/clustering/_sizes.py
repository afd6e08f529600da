"""Clusters of a least size. Average link suits skewed senses, but spends its clusters on outliers."""

import math
from collections.abc import Callable

import numpy as np

from senseline.base import Ints
from senseline.clustering._space import Space

_EXTRA_RUNS = 5


def least_size(n: int, min_size: int, min_share: float) -> int:
    return max(min_size, math.ceil(min_share * n - 1e-9))


def absorb(space: Space, labels: Ints, least: int, most: int | None = None) -> Ints:
    """Give each line of a small cluster the nearest centroid of a large one. With none, all are one."""
    sizes = np.bincount(labels[labels >= 0])
    large = np.sort(np.argsort(-sizes, kind="stable")[: np.count_nonzero(sizes >= least)][:most])
    numbers = np.full(len(sizes) + 1, -1)  # the last entry serves −1
    numbers[large] = np.arange(len(large))
    out = numbers[labels]
    if len(small := np.flatnonzero((out < 0) & (labels >= 0))):
        out[small] = space.to_centroids(out, small).argmax(axis=1) if len(large) else 0
    return out


class Partitions:
    """An algorithm's solution for each k, in which only large clusters count."""

    def __init__(self, space: Space, find: Callable[[int], Ints], least: int, *, nested: bool) -> None:
        self.space, self._find, self._least, self._nested = space, find, least, nested
        self._large: dict[int, int] = {}  # how many there are, by the number of clusters asked for
        self._found: dict[int, Ints] = {}

    def _raw(self, m: int) -> Ints:
        if self._nested:
            return self._find(m)
        if m not in self._found:
            self._found[m] = self._find(m)
        return self._found[m]

    def __call__(self, k: int) -> Ints:
        """Labels 0, 1, …, or −1. It asks for more clusters until k are large, and may end with fewer."""
        if k == 1:
            return np.zeros(self.space.n, np.int64)
        best, last = k, self.space.n_distinct if self._nested else min(k + _EXTRA_RUNS, self.space.n_distinct)
        for m in range(k, last + 1) if self._least > 1 else ():
            if m not in self._large:
                self._large[m] = int(np.count_nonzero(np.bincount(self._raw(m) + 1)[1:] >= self._least))
            best = max(best, m, key=self._large.__getitem__)
            if self._large[m] >= k or not self._large[m]:
                break
        return absorb(self.space, self._raw(best), self._least, k)
