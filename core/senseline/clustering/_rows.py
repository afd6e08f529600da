"""Compiled steps on sparse rows, shared by the algorithms that keep one vector per cluster.

`sums` has shape (n_features, n_clusters), so that one feature's entries share a cache line.
"""

import numpy as np

from senseline.base import Floats, Ints, inline, kernel

# Past this many lines, iterating stops once a pass moves fewer than one line in a thousand.
_EXACT_LINES = 5_000
_TOLERANCE = 0.001
_PILOT_LINES = 10_000
_PILOT_OF_BISECTION = 1_000


@kernel
def pilot_size(n: int, k: int, of_word: int) -> int:
    """Of n lines, those on which random starts compete. In a large word only the winner goes on to all."""
    least = _PILOT_LINES if of_word <= _PILOT_LINES or k > 2 else _PILOT_OF_BISECTION
    return min(max(least, n // 3, 100 * k), n)


@inline
def settled_moves(n: int) -> int:
    """The number of moves in a pass at which `n` lines count as converged."""
    return 0 if n <= _EXACT_LINES else int(n * _TOLERANCE)


@inline
def dots(indptr: Ints, indices: Ints, data: Floats, i: int, sums: Floats, out: Floats) -> None:
    """out[r] = line i · sums[:, r]."""
    k = len(out)
    if k == 2:  # bisections do most of the work, and two accumulators stay in registers
        first = second = 0.0
        for p in range(indptr[i], indptr[i + 1]):
            first += data[p] * sums[indices[p], 0]
            second += data[p] * sums[indices[p], 1]
        out[0], out[1] = first, second
        return
    for r in range(k):
        out[r] = 0.0
    for p in range(indptr[i], indptr[i + 1]):
        value, feature = data[p], indices[p]
        for r in range(k):
            out[r] += value * sums[feature, r]


@inline
def add(indptr: Ints, indices: Ints, data: Floats, i: int, sums: Floats, r: int, weight: float) -> None:
    """sums[:, r] += weight × line i."""
    for p in range(indptr[i], indptr[i + 1]):
        sums[indices[p], r] += weight * data[p]


@inline
def below(n: int) -> int:
    """A random integer under n, from the generator that the calling kernel seeded."""
    return int(np.random.random() * n)  # noqa: NPY002


@inline
def shuffle(items: Ints, count: int) -> None:
    """Bring `count` random items to the front, in random order."""
    for i in range(count):
        j = i + below(len(items) - i)
        items[i], items[j] = items[j], items[i]


@kernel
def take_rows(
    indptr: Ints, indices: Ints, data: Floats, n_features: int, members: Ints, min_lines: int
) -> tuple[Ints, Ints, Floats, int, Floats]:
    """The rows `members`, with only the features that `min_lines` of them have, renumbered.

    Last comes each row's squared length in the features left out.
    """
    seen = np.zeros(n_features, np.int64)
    total = 0
    for i in members:
        for p in range(indptr[i], indptr[i + 1]):
            seen[indices[p]] += 1
            total += 1
    width = 0
    for feature in range(n_features):
        if seen[feature] >= min_lines:
            seen[feature] = width
            width += 1
        else:
            seen[feature] = -1
    new_indptr = np.zeros(len(members) + 1, np.uint64)
    new_indices, new_data = np.empty(total, np.uint32), np.empty(total)
    private = np.zeros(len(members))
    filled = 0
    for row in range(len(members)):
        for p in range(indptr[members[row]], indptr[members[row] + 1]):
            if seen[indices[p]] < 0:
                private[row] += data[p] * data[p]
            else:
                new_indices[filled], new_data[filled] = seen[indices[p]], data[p]
                filled += 1
        new_indptr[row + 1] = filled
    return new_indptr, new_indices, new_data, width, private


@kernel
def seed_kernels(seed: int) -> None:
    """Seed this thread's compiled generator, which is apart from NumPy's."""
    np.random.seed(seed)  # noqa: NPY002
