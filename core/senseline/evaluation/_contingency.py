"""The counts that every measure is computed from."""

import math
from functools import cached_property

import numpy as np
from scipy.optimize import linear_sum_assignment

from senseline.base import Floats, Ints, kernel

_DENSE_CELLS = 1 << 20


@kernel
def _runs(ordered: Ints) -> tuple[Ints, Floats]:
    """The distinct values and their counts. For a small word, `np.unique` is mostly overhead."""
    values, counts, last = np.empty_like(ordered), np.zeros(len(ordered)), -1
    for value in ordered:
        last += last < 0 or value != values[last]
        values[last] = value
        counts[last] += 1.0
    return values[: last + 1], counts[: last + 1]


def _pairs(sizes: Floats) -> float:
    return float(sizes @ (sizes - 1)) / 2


def _entropy(sizes: Floats, total: int) -> float:
    present = sizes[sizes > 0]
    return float(present @ np.log(total / present)) / total


class Contingency:
    """The non-zero cells of the table of clusters by senses, for at least one labelled line.

    Senses are numbered from 0 without gaps. Row 0 pools the unclustered lines, and cluster c is row c + 1.
    """

    def __init__(self, senses: Ints, labels: Ints) -> None:
        self.n = len(senses)
        self.sense_sizes = np.bincount(senses).astype(float)
        self.n_senses = len(self.sense_sizes)
        cells, self.count = _runs(np.sort((labels.astype(np.int64) + 1) * self.n_senses + senses))
        self.row, self.sense = np.divmod(cells, self.n_senses)
        self.row_sizes = np.bincount(self.row, self.count).astype(float)
        self.clustered = self.row > 0

    @cached_property
    def pairs(self) -> tuple[float, float, float, float]:
        """Pairs of lines that share (cluster and sense, cluster, sense, the word)."""
        both = _pairs(self.count[self.clustered])
        return both, _pairs(self.row_sizes[1:]), _pairs(self.sense_sizes), self.n * (self.n - 1) / 2

    @cached_property
    def entropies(self) -> tuple[float, float, float]:
        """Of the senses, of the rows, and their mutual information, in nats."""
        senses, rows = _entropy(self.sense_sizes, self.n), _entropy(self.row_sizes, self.n)
        ratio = self.count * self.n / (self.row_sizes[self.row] * self.sense_sizes[self.sense])
        return senses, rows, max(float(self.count @ np.log(ratio)) / self.n, 0.0)

    @cached_property
    def expected_information(self) -> float:
        return _expected_information(self.sense_sizes, np.sort(self.row_sizes), self.n)

    @cached_property
    def matching(self) -> tuple[float, float]:
        """Hits and lines in matched clusters. Of equally good matchings, the one with the fewest lines."""
        row, sense, count = self.row[self.clustered], self.sense[self.clustered], self.count[self.clustered]
        rows = np.flatnonzero(self.row_sizes[1:]) + 1
        if len(rows) * self.n_senses > _DENSE_CELLS:
            # A best matching takes each sense's cluster from its n_senses best, or from the smallest.
            order = np.lexsort((self.row_sizes[row], -count, sense))
            best = order[np.arange(len(order)) - np.searchsorted(sense[order], sense[order]) < self.n_senses]
            rows = np.union1d(row[best], rows[np.argsort(self.row_sizes[rows])[: self.n_senses]])
            row, sense, count = (values[np.isin(row, rows)] for values in (row, sense, count))
        table, sizes = np.zeros((len(rows), self.n_senses)), self.row_sizes[rows]
        table[np.searchsorted(rows, row), sense] = count
        chosen = linear_sum_assignment(table * (self.n + 1) - sizes[:, None], maximize=True)
        return float(table[chosen].sum()), float(sizes[chosen[0]].sum())


@kernel
def _expected_information(sense_sizes: Floats, row_sizes: Floats, n: int) -> float:
    """The mean mutual information over all tables with these margins (Vinh, Epps and Bailey).

    `row_sizes` ascends, so that a run of equal sizes is summed once.
    """
    total = term = previous = 0.0
    for b in row_sizes:
        if b != previous:
            previous, term = b, 0.0
            for a in sense_sizes:
                fixed = (
                    math.lgamma(a + 1) + math.lgamma(b + 1) + math.lgamma(n - a + 1) + math.lgamma(n - b + 1)
                )
                first = max(1.0, a + b - n)
                log_p = fixed - math.lgamma(n + 1) - math.lgamma(first + 1) - math.lgamma(a - first + 1)
                log_p -= math.lgamma(b - first + 1) + math.lgamma(n - a - b + first + 1)
                for c in range(int(first), int(min(a, b)) + 1):
                    term += c / n * math.log(n * c / (a * b)) * math.exp(log_p)
                    log_p += math.log((a - c) * (b - c) / ((c + 1) * (n - a - b + c + 1)))
        total += term
    return total
