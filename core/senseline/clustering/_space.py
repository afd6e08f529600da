"""The unit-length vectors of one word's lines, and what algorithms share about them."""

from collections.abc import Callable, Hashable, Iterator
from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from scipy import sparse

from senseline.base import Floats, Ints, Matrix, Sparse, densify, kernel

T = TypeVar("T")

# The most lines for which a method may hold all n² similarities: 3.2 GB.
QUADRATIC_LIMIT = 20_000
# Up to here the Gram matrix (288 MB) is kept for the next algorithm.
_KEEP_GRAM = 6_000
_BLOCK_CELLS, _BLOCK_ROWS = 1 << 19, 4_096


def unit_rows(matrix: Matrix) -> tuple[Matrix, Ints]:
    """The rows that are not empty, scaled to length 1, and their numbers."""
    # Dividing by the largest entry first keeps squares from overflowing or vanishing.
    if not sparse.issparse(matrix):
        peak = np.abs(matrix).max(axis=1, initial=0.0)
        kept = np.flatnonzero(peak)
        dense = matrix[kept].astype(np.float64, copy=False)
        dense /= peak[kept, None]
        for start in range(0, len(dense), _BLOCK_ROWS):  # in place, as a large word's rows take a gigabyte
            block = dense[start : start + _BLOCK_ROWS]
            block /= np.linalg.norm(block, axis=1, keepdims=True)
        return dense, kept
    rows = sparse.csr_array(matrix, dtype=np.float64, copy=True)
    rows.sum_duplicates()
    rows.eliminate_zeros()
    lengths = np.diff(rows.indptr)
    kept = np.flatnonzero(lengths)
    starts, lengths = rows.indptr[kept], lengths[kept]
    data = rows.data
    if len(kept):
        data = data / np.repeat(np.maximum.reduceat(np.abs(data), starts), lengths)
        data /= np.repeat(np.sqrt(np.add.reduceat(data * data, starts)), lengths)
    indptr = np.append(starts, len(data))
    return sparse.csr_array((data, rows.indices, indptr), shape=(len(kept), rows.shape[1])), kept


class Space:
    """Rows of length 1, of shape (n_lines, n_features), dense or sparse. Similarity is their dot product."""

    def __init__(self, rows: Matrix) -> None:
        self.rows = rows
        self.n: int = rows.shape[0]
        self._shared: dict[Hashable, Any] = {}

    def shared(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Compute something once for all the runs on this space."""
        if key not in self._shared:
            self._shared[key] = compute()
        result: T = self._shared[key]
        return result

    def subset(self, members: Ints) -> "Space":
        part = Space(self.rows[members])
        if "gram" in self._shared:
            part._shared["gram"] = self.gram()[np.ix_(members, members)]
        return part

    @cached_property
    def csr(self) -> tuple[Ints, Ints, Floats, int]:
        """(indptr, indices, data, n_features), in the types that kernels are compiled for."""
        rows, width = self.rows, self.rows.shape[1]
        if sparse.issparse(rows) or np.count_nonzero(rows) <= rows.size / 2:
            return (*_parts(sparse.csr_array(rows)), width)
        # SciPy's conversion would need four times the rows' memory.
        indices = np.tile(np.arange(width, dtype=np.uint32), self.n)
        return (width * np.arange(self.n + 1)).astype(np.uint64), indices, rows.ravel(), width

    @cached_property
    def _columns(self) -> tuple[Ints, Ints, Floats]:
        return _parts(sparse.csc_array(self.rows))

    def similarities(self, start: int, stop: int, first_column: int = 0) -> Floats:
        """Cosines of the lines `start:stop` with the lines from `first_column` on."""
        if "gram" in self._shared:
            return self.gram()[start:stop, first_column:]
        if not sparse.issparse(self.rows):
            return self.rows[start:stop] @ self.rows[first_column:].T
        out = np.zeros((min(stop, self.n) - start, self.n - first_column))
        _sparse_products(*self.csr[:3], *self._columns, start, first_column, out)
        return out

    def blocks(self, *, upper: bool = False) -> Iterator[tuple[int, Floats]]:
        """(first line, its block of cosines), in bounded memory. `upper` starts at the diagonal."""
        step = max(_BLOCK_CELLS // max(self.n, 1), 1 if sparse.issparse(self.rows) else 128)
        for start in range(0, self.n, step):
            yield start, self.similarities(start, start + step, start if upper else 0)

    def gram(self) -> Floats:
        """All cosines, of shape (n_lines, n_lines). Not to be written to."""
        if self.n > _KEEP_GRAM:
            return self.similarities(0, self.n)
        return self.shared("gram", lambda: self.similarities(0, self.n))

    def triangle(self) -> Floats:
        """A fresh copy of the cosines above the diagonal, row by row."""
        if self.n**2 <= _BLOCK_CELLS:
            self.gram()
        out = np.empty(self.n * (self.n - 1) // 2)
        for start, block in self.blocks(upper=True):
            _copy_upper(np.ascontiguousarray(block), start, self.n, out)
        return out

    def sums(self, labels: Ints) -> Matrix:
        """The sum of each cluster's rows, of shape (n_clusters, n_features). Negative labels are skipped."""
        members = np.flatnonzero(labels >= 0)
        shape = (labels.max() + 1, self.n)
        return sparse.csr_array((np.ones(len(members)), (labels[members], members)), shape=shape) @ self.rows

    def to_centroids(self, labels: Ints, lines: Ints) -> Floats:
        """The cosine of each of `lines` with each cluster's centroid, of shape (n_lines, n_clusters)."""
        sums = self.sums(labels)
        lengths = np.sqrt((sums * sums).sum(axis=1))
        return densify(self.rows[lines] @ sums.T / np.maximum(lengths, 1e-300))

    @cached_property
    def mean_cosine(self) -> float:
        """Of two different lines."""
        total = self.rows.sum(axis=0)
        return float(total @ total - self.n) / max(self.n * (self.n - 1), 1)

    @cached_property
    def distinct(self) -> tuple[Ints, Ints]:
        """One line for each different vector, rounding error aside, and which of those each line equals.

        Their order depends on the vectors, and not on the order of the lines.
        """
        probed = self.rows @ np.random.default_rng(0).standard_normal(self.rows.shape[1])
        order = np.argsort(probed)
        starts = np.diff(probed[order], prepend=-np.inf) > 1e-13
        return order[starts], (np.cumsum(starts) - 1)[np.argsort(order)]

    @property
    def n_distinct(self) -> int:
        return len(self.distinct[0])

    @cached_property
    def has_negative_cosine(self) -> bool:
        if self.rows.min() >= 0:
            return False
        return self.n > QUADRATIC_LIMIT or any(block.min() < -1e-12 for _, block in self.blocks(upper=True))

    @cached_property
    def shifted(self) -> "Space":
        """The space whose similarity is (1 + cosine) / 2: the same lines with one constant feature more."""
        ones = np.ones((self.n, 1))
        if sparse.issparse(self.rows):
            return Space(sparse.csr_array(sparse.hstack([self.rows, ones])) / np.sqrt(2))
        return Space(np.hstack([self.rows, ones]) / np.sqrt(2))


def _parts(matrix: Sparse) -> tuple[Ints, Ints, Floats]:
    # Unsigned indices spare every access in a kernel the check for a negative one.
    return matrix.indptr.astype(np.uint64), matrix.indices.astype(np.uint32), matrix.data


@kernel
def _sparse_products(
    indptr: Ints,
    indices: Ints,
    data: Floats,
    column_ptr: Ints,
    column_rows: Ints,
    column_data: Floats,
    start: int,
    first_column: int,
    out: Floats,
) -> None:
    """Accumulate straight into dense rows: function words make nearly every cosine non-zero."""
    offset = np.uint64(first_column)
    for r in range(out.shape[0]):
        row = out[r]
        for p in range(indptr[start + r], indptr[start + r + 1]):
            low, high = column_ptr[indices[p]], column_ptr[indices[p] + 1]
            while high > low and column_rows[high - np.uint64(1)] >= offset:
                high -= np.uint64(1)
                row[column_rows[high] - offset] += data[p] * column_data[high]


@kernel
def _copy_upper(block: Floats, start: int, n: int, out: Floats) -> None:
    for r in range(block.shape[0]):
        i = start + r
        source, target = block[r, r + 1 :], out[i * n - i * (i + 1) // 2 :]
        for j in range(len(source)):
            target[j] = source[j]
