"""Weightings of a matrix of counts, with a row for each line and a column for each feature."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import sparse

from senseline.base import Floats, Ints, Method, Option, Sparse, registry
from senseline.models._method import Values


class Cells:
    """The non-zero counts `c`, and for each of them its row sum `r` and column sum `f`.

    Sums down a column run over the first `n_lines` rows. In a later row, a feature that those lack is taken
    to be in that row alone.
    """

    def __init__(self, counts: Sparse, n_lines: int) -> None:
        self.n_lines, self._known, self._width = n_lines, slice(counts.indptr[n_lines]), counts.shape[1]
        self.c: Floats = counts.data
        self.row: Ints = np.repeat(np.arange(counts.shape[0]), np.diff(counts.indptr))
        self.column: Ints = counts.indices
        self.r, self.f = self.along_row(self.c), self.down_column(self.c)
        self.total = float(self.c[self._known].sum())

    def along_row(self, values: Floats) -> Floats:
        return np.bincount(self.row, values).astype(float)[self.row]

    def down_column(self, values: Floats) -> Floats:
        columns = self.column[self._known]
        sums = np.bincount(columns, values[self._known], self._width).astype(float)[self.column]
        if len(columns) == len(values):
            return sums
        return np.where(np.bincount(columns, minlength=self._width)[self.column], sums, values)


@dataclass(frozen=True, kw_only=True)
class Weighting(Method):
    weigh: Callable[[Cells], Floats]
    ranks: bool = False


def _tfidf(cells: Cells) -> Floats:
    return cells.c * np.log(cells.n_lines / cells.down_column(np.ones(len(cells.c))))


def _logent(cells: Cells) -> Floats:
    p = cells.c / cells.r
    entropy = cells.along_row(-p * np.log(p))
    # A line with one feature has entropy 0. Any divisor gives it the same direction.
    return np.log(cells.c) / np.where(entropy > 0, entropy, 1.0)


def _lsa(cells: Cells) -> Floats:
    p = cells.c / cells.f
    spread = 1 + cells.down_column(p * np.log(p)) / np.log(max(cells.n_lines, 2))
    # An evenly spread feature must get 0, not rounding error that normalising would blow up.
    return np.log1p(cells.c) * np.where(spread > 1e-9, spread, 0.0)


def _lin(cells: Cells) -> Floats:
    information: Floats = np.log(cells.c * max(cells.total, 1e-300) / (cells.r * cells.f))
    return np.where(information > 1e-12, information, 0.0)


def _pmi(cells: Cells) -> Floats:
    m = np.minimum(cells.r, cells.f)
    discount: Floats = (cells.c / (cells.c + 1)) * (m / (m + 1))
    return _lin(cells) * discount


def _ranks(row: Ints, weights: Floats, size: int) -> Floats:
    """Within each row, 1 for the lowest of the best `size` weights, 2 for the next… Ties share a fate."""
    order = np.lexsort((-weights, row))
    ordered, place = weights[order], np.arange(len(row))
    row_start = np.searchsorted(row, row)
    is_new = (place == row_start) | (ordered != np.roll(ordered, 1))
    kept = (np.maximum.accumulate(place * is_new) - row_start < size) & (ordered > 0)
    level = np.cumsum(is_new)
    levels_kept = np.bincount(row, is_new & kept)[row]
    ranks = np.empty(len(row))
    ranks[order] = np.where(kept, levels_kept - (level - level[row_start]), 0)
    return ranks


WEIGHTINGS = registry(
    Weighting(name="none", help="The count c.", weigh=lambda cells: cells.c),
    Weighting(
        name="binary", help="1 wherever the feature occurs.", weigh=lambda cells: np.ones(len(cells.c))
    ),
    Weighting(name="tfidf", help="c ln(N / df), for N lines of which df have the feature.", weigh=_tfidf),
    Weighting(name="logent", help="ln c over the line's entropy. Counts of one vanish.", weigh=_logent),
    Weighting(
        name="lsa", help="ln(1 + c) (1 + Σ p ln p / ln N), with p = c / f down the column.", weigh=_lsa
    ),
    Weighting(
        name="lin_cos", help="max(0, ln(c T / (r f))), for row sum r, column sum f and total T.", weigh=_lin
    ),
    Weighting(name="pmi", help="lin_cos × c / (c + 1) × m / (m + 1), with m = min(r, f).", weigh=_pmi),
    Weighting(name="rwf_lin", help="The rank of the lin_cos weight within the line.", weigh=_lin, ranks=True),
    Weighting(name="rwf_pmi", help="The rank of the pmi weight within the line.", weigh=_pmi, ranks=True),
)


def weighting_options(default: str) -> tuple[Option, Option]:
    ranked = tuple(name for name, weighting in WEIGHTINGS.items() if weighting.ranks)
    return (
        Option(
            "weighting", str, default, "How counts become weights.", choices=tuple(WEIGHTINGS), headline=True
        ),
        Option(
            "rwf_size",
            int,
            20,
            "The features of a line that a rank weighting keeps. Ties at the cut all stay.",
            bounds=(1, 100_000),
            only_with=("weighting", ranked),
        ),
    )


def weigh(counts: Sparse, values: Values, n_known: int | None = None) -> Sparse:
    """Weights in the layout of `counts`, which holds no zeros or repeated cells. Zero weights stay stored."""
    weighting, cells = WEIGHTINGS[values["weighting"]], Cells(counts, n_known or counts.shape[0])
    weights = weighting.weigh(cells)
    if weighting.ranks:
        weights = _ranks(cells.row, weights, values["rwf_size"])
    return sparse.csr_array((weights, counts.indices, counts.indptr), shape=counts.shape)
