"""Spherical k-means."""

import numpy as np

from senseline.base import Floats, Ints, Option, kernel
from senseline.clustering._method import SHARED, Algorithm, Problem
from senseline.clustering._partitional import lines_of
from senseline.clustering._rows import add, dots, pilot_size, seed_kernels, settled_moves
from senseline.clustering._space import Space
from senseline.clustering._trials import nearest_start, random_start

_MAX_PASSES = 300


@kernel
def lloyd(indptr: Ints, indices: Ints, data: Floats, width: int, labels: Ints, k: int) -> float:
    """Improve `labels` in place. Returns the sum of each line's cosine with its centroid."""
    lines, wanted = len(labels), np.empty(len(labels), np.int64)
    sums, product, sizes = np.zeros((width, k)), np.empty(k), np.zeros(k, np.int64)
    for i in range(lines):
        add(indptr, indices, data, i, sums, labels[i], 1.0)
        sizes[labels[i]] += 1
    fit = 0.0
    for _ in range(_MAX_PASSES):
        scale = np.zeros(k)
        for feature in range(width):
            for r in range(k):
                scale[r] += sums[feature, r] * sums[feature, r]
        for r in range(k):
            scale[r] = 1.0 / max(np.sqrt(scale[r]), 1e-150)
        fit = 0.0
        for i in range(lines):
            dots(indptr, indices, data, i, sums, product)
            nearest = labels[i]
            for r in range(k):
                if product[r] * scale[r] > product[nearest] * scale[nearest] + 1e-12:
                    nearest = r
            wanted[i] = nearest
            fit += product[nearest] * scale[nearest]
        moves = 0
        for i in range(lines):
            if wanted[i] != labels[i] and sizes[labels[i]] > 1:
                add(indptr, indices, data, i, sums, labels[i], -1.0)
                add(indptr, indices, data, i, sums, wanted[i], 1.0)
                sizes[labels[i]] -= 1
                sizes[wanted[i]] += 1
                labels[i] = wanted[i]
                moves += 1
        if moves <= settled_moves(lines):
            break
    return fit


def _best_start(space: Space, k: int, trials: int, rng: np.random.Generator) -> Ints:
    lines, size = lines_of(space, gram=False), pilot_size(space.n, k, space.n)
    if size < space.n:
        pilot = np.sort(rng.choice(space.n, size, replace=False))
        starts = iter([nearest_start(lines, pilot, _best_start(space.subset(pilot), k, trials, rng), k)])
    else:
        starts = (random_start(lines, k) for _ in range(trials))
    return max(starts, key=lambda labels: lloyd(*space.csr, labels, k))


def _kmeans(problem: Problem, *, trials: int) -> Ints:
    seed_kernels(problem.seed)
    return _best_start(problem.space, problem.k, trials, np.random.default_rng(problem.seed))


KMEANS = Algorithm(
    name="kmeans",
    help="Spherical k-means from random lines.",
    options=(Option("trials", int, 1, "Random starts; the best one is kept.", bounds=(1, 1_000)), *SHARED),
    run=_kmeans,
)
