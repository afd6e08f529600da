"""Kruskal's nonmetric multidimensional scaling, into two dimensions."""

import numpy as np

from senseline.base import Floats, Ints, kernel

MAX_SCALED = 5_000  # points
_MOST_STEPS = 100
_TOLERANCE = 1e-3  # of the stress, gained in one step
TIE = 1e-10  # distances this close differ only by rounding


def classical_scaling(distances: Floats) -> Floats:
    from scipy.sparse.linalg import eigsh

    n, squares = len(distances), distances**2
    centred = (squares.mean(axis=0) + squares.mean(axis=1, keepdims=True) - squares.mean() - squares) / 2
    if n <= 300:
        # Asked for only the largest, LAPACK can return none where many are equal, as for orthogonal lines.
        sizes, axes = (part[..., -2:] for part in np.linalg.eigh(centred))
    else:
        sizes, axes = eigsh(centred, 2, which="LA", v0=np.random.default_rng(0).random(n), tol=1e-9)
    return np.ascontiguousarray((axes * np.sqrt(np.maximum(sizes, 0)))[:, ::-1])


@kernel
def _mean_lengths(points: Floats, first: Ints, second: Ints, starts: Ints, lengths: Floats) -> Floats:
    """Fill in each pair's length, and return the mean of each group of tied pairs."""
    means = np.empty(len(starts) - 1)
    for group in range(len(means)):
        total = 0.0
        for p in range(starts[group], starts[group + 1]):
            a, b = first[p], second[p]
            lengths[p] = np.sqrt((points[a, 0] - points[b, 0]) ** 2 + (points[a, 1] - points[b, 1]) ** 2)
            total += lengths[p]
        means[group] = total / (starts[group + 1] - starts[group])
    return means


@kernel
def _guttman(
    points: Floats, first: Ints, second: Ints, starts: Ints, lengths: Floats, fitted: Floats
) -> tuple[Floats, float]:
    """The points after one step of SMACOF, and the stress before it."""
    moved, misfit, size = np.zeros_like(points), 0.0, 0.0
    for group in range(len(fitted)):
        for p in range(starts[group], starts[group + 1]):
            misfit += (lengths[p] - fitted[group]) ** 2
            size += lengths[p] ** 2
            if lengths[p] > 1e-12:
                a, b, ratio = first[p], second[p], fitted[group] / lengths[p]
                for axis in range(2):
                    push = ratio * (points[a, axis] - points[b, axis])
                    moved[a, axis] += push
                    moved[b, axis] -= push
    return moved, float(np.sqrt(misfit / size))


def nonmetric_scaling(distances: Floats) -> tuple[Floats, float]:
    """Points of shape (n, 2), from a classical start, and their stress-1. Equal distances stay equal."""
    from scipy.optimize import isotonic_regression

    n = len(distances)
    if n < 2 or distances.max() < TIE:
        return np.zeros((n, 2)), 0.0
    first, second = (side.astype(np.uint16) for side in np.triu_indices(n, 1))
    order = np.argsort(distances[first, second])
    first, second = first[order], second[order]
    starts = np.flatnonzero(np.diff(distances[first, second], prepend=-np.inf, append=np.inf) > TIE)
    sizes, lengths = np.diff(starts).astype(float), np.empty(len(first))
    moved, before = classical_scaling(distances), np.inf
    for _ in range(_MOST_STEPS):
        points = moved / np.sqrt((moved**2).sum() / n)
        fitted = isotonic_regression(_mean_lengths(points, first, second, starts, lengths), weights=sizes).x
        moved, stress = _guttman(points, first, second, starts, lengths, fitted)
        if before - stress <= _TOLERANCE * stress:
            break
        before = stress
    return points, stress
