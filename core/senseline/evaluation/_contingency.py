"""The counts that every measure is computed from."""

import math
from functools import cached_property

import numpy as np

from senseline.base import Floats, Ints, inline, kernel

_DENSE_CELLS = 1 << 20


@kernel
def _cells(ordered: Ints, n_senses: int) -> tuple[Ints, Ints, Floats]:
    """The row, sense and count of each cell. For a small word, NumPy's functions are mostly overhead."""
    row, sense, count, last = np.empty_like(ordered), np.empty_like(ordered), np.zeros(len(ordered)), -1
    for i in range(len(ordered)):
        if i == 0 or ordered[i] != ordered[i - 1]:
            last += 1
            row[last], sense[last] = divmod(ordered[i], n_senses)
        count[last] += 1.0
    return row[: last + 1], sense[: last + 1], count[: last + 1]


@inline
def _pairs_and_entropy(sizes: Floats, n: int) -> tuple[float, float]:
    pairs = entropy = 0.0
    for size in sizes:
        if size:
            pairs += size * (size - 1) / 2
            entropy += size * math.log(n / size)
    return pairs, entropy / n


@kernel
def _sums(
    row: Ints, sense: Ints, count: Floats, row_sizes: Floats, sense_sizes: Floats, n: int
) -> tuple[tuple[float, float, float, float], tuple[float, float, float], tuple[float, float], float]:
    both = information = precision = recall = majorities = largest = 0.0
    for cell in range(len(count)):
        lines, in_row, in_sense = count[cell], row_sizes[row[cell]], sense_sizes[sense[cell]]
        company = lines if row[cell] else 1.0  # an unclustered line is alone
        both += lines * (company - 1) / 2
        information += lines * math.log(lines * n / (in_row * in_sense))
        precision += lines * (lines / in_row if row[cell] else 1.0)
        recall += lines * (company / in_sense)
        largest = max(largest, lines)
        if cell + 1 == len(count) or row[cell + 1] != row[cell]:
            majorities, largest = majorities + largest, 0.0
    row_pairs, row_entropy = _pairs_and_entropy(row_sizes, n)
    sense_pairs, sense_entropy = _pairs_and_entropy(sense_sizes, n)
    return (
        (both, row_pairs - row_sizes[0] * (row_sizes[0] - 1) / 2, sense_pairs, n * (n - 1) / 2),
        (sense_entropy, row_entropy, max(information / n, 0.0)),
        (precision / n, recall / n),
        majorities,
    )


class Contingency:
    """The non-zero cells of the table of clusters by senses, for at least one labelled line.

    Senses are numbered from 0 without gaps. Row 0 pools the unclustered lines, and cluster c is row c + 1.
    """

    pairs: tuple[float, float, float, float]  # of lines that share: cluster and sense, cluster, sense, word
    entropies: tuple[float, float, float]  # of the senses, of the rows, and their mutual information, in nats
    bcubed: tuple[float, float]  # precision and recall
    majorities: float  # the lines that have the commonest sense of their row

    def __init__(self, senses: Ints, labels: Ints) -> None:
        self.n = len(senses)
        self.sense_sizes = np.bincount(senses).astype(float)
        self.n_senses = len(self.sense_sizes)
        ordered = np.sort((labels.astype(np.int64) + 1) * self.n_senses + senses)
        self.row, self.sense, self.count = _cells(ordered, self.n_senses)
        self.row_sizes = np.bincount(self.row, self.count).astype(float)
        self.pairs, self.entropies, self.bcubed, self.majorities = _sums(
            self.row, self.sense, self.count, self.row_sizes, self.sense_sizes, self.n
        )

    @cached_property
    def expected_information(self) -> float:
        return _expected_information(self.sense_sizes, np.sort(self.row_sizes), self.n)

    @cached_property
    def matching(self) -> tuple[float, float]:
        """Hits and lines in matched clusters. Of equally good matchings, the one with the fewest lines."""
        from scipy.optimize import linear_sum_assignment

        first = self.row.searchsorted(1)
        row, sense, count = self.row[first:], self.sense[first:], self.count[first:]
        rows = np.flatnonzero(self.row_sizes[1:]) + 1
        if len(rows) * self.n_senses > _DENSE_CELLS:
            # A best matching takes each sense's cluster from its n_senses best, or from the smallest.
            order = np.lexsort((self.row_sizes[row], -count, sense))
            best = order[np.arange(len(order)) - np.searchsorted(sense[order], sense[order]) < self.n_senses]
            rows = np.union1d(row[best], rows[np.argsort(self.row_sizes[rows])[: self.n_senses]])
            kept = np.isin(row, rows)
            row, sense, count = row[kept], sense[kept], count[kept]
        table, sizes = np.zeros((len(rows), self.n_senses)), self.row_sizes[rows]
        table[rows.searchsorted(row), sense] = count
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
