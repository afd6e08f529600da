"""Cutting a graph in two: by METIS, or by a spectral method on the systems that pymetis has no wheel for."""

from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec

import numpy as np
from scipy import sparse

from senseline.base import Ints, kernel

_LARGEST_SIDE = 0.7  # of the lines
_TRIES = 3
_MOST_DENSE = 200  # lines


@cache
def has_metis() -> bool:
    return find_spec("pymetis") is not None


@kernel
def _subgraph(indptr: Ints, indices: Ints, weights: Ints, members: Ints) -> tuple[Ints, Ints, Ints]:
    place = np.full(len(indptr) - 1, -1, np.int64)
    most = 0
    for new in range(len(members)):
        place[members[new]] = new
        most += indptr[members[new] + 1] - indptr[members[new]]
    starts, ends, kept = (
        np.zeros(len(members) + 1, np.int64),
        np.empty(most, np.int64),
        np.empty(most, np.int64),
    )
    filled = 0
    for new in range(len(members)):
        for p in range(indptr[members[new]], indptr[members[new] + 1]):
            if place[indices[p]] >= 0:
                ends[filled], kept[filled] = place[indices[p]], weights[p]
                filled += 1
        starts[new + 1] = filled
    return starts, ends[:filled], kept[:filled]


@kernel
def _loosen(indptr: Ints, indices: Ints, weights: Ints, side: Ints) -> float:
    """Move single lines across while that lowers the normalised cut, cut / vol₀ + cut / vol₁. Returns it."""
    n = len(side)
    degree, across, volume = np.zeros(n), np.zeros(n), np.zeros(2)
    cut = 0.0
    for i in range(n):
        for p in range(indptr[i], indptr[i + 1]):
            degree[i] += weights[p]
            across[i] += weights[p] * (side[indices[p]] != side[i])
        volume[side[i]] += degree[i]
        cut += across[i] / 2.0
    if volume[0] == 0.0 or volume[1] == 0.0:
        return np.inf
    best, moved = cut / volume[0] + cut / volume[1], True
    while moved:
        moved = False
        for i in range(n):
            new_cut = cut + degree[i] - 2.0 * across[i]
            left, joined = volume[side[i]] - degree[i], volume[1 - side[i]] + degree[i]
            if left > 0.0 and new_cut / left + new_cut / joined < best - 1e-12:
                best, cut, moved = new_cut / left + new_cut / joined, new_cut, True
                volume[side[i]], volume[1 - side[i]] = left, joined
                side[i], across[i] = 1 - side[i], degree[i] - across[i]
                for p in range(indptr[i], indptr[i + 1]):
                    across[indices[p]] += weights[p] if side[indices[p]] != side[i] else -weights[p]
    return float(best)


def _by_metis(indptr: Ints, indices: Ints, weights: Ints, seed: int) -> Iterator[Ints]:
    import pymetis

    adjacency = pymetis.CSRAdjacency(indptr, indices)
    for attempt in range(_TRIES):
        # METIS takes the imbalance in thousandths.
        options = pymetis.Options(seed=seed ^ attempt, ufactor=round(2_000 * _LARGEST_SIDE - 1_000))
        yield np.array(pymetis.part_graph(2, adjacency, eweights=weights, options=options)[1], np.int64)


def _by_spectrum(indptr: Ints, indices: Ints, weights: Ints, seed: int) -> Iterator[Ints]:
    """After Shi and Malik: the best normalised cut along each of the leading eigenvectors."""
    from scipy.sparse.linalg import eigsh

    n = len(indptr) - 1
    graph = sparse.csr_array((weights.astype(float), indices, indptr), shape=(n, n))
    degrees = graph.sum(axis=1).clip(1e-9)
    scale = sparse.diags_array(degrees**-0.5)
    if n <= _MOST_DENSE:
        vectors = np.linalg.eigh((scale @ graph @ scale).toarray())[1][:, -_TRIES - 1 :]
    else:
        start = np.random.default_rng(seed).random(n)
        vectors = eigsh(scale @ graph @ scale, _TRIES + 1, which="LA", v0=start, tol=1e-4)[1]
    sizes = np.arange(1, n)
    for vector in (scale @ vectors).T:
        order = np.argsort(vector, kind="stable")
        volumes = np.cumsum(degrees[order])[:-1]
        cuts = volumes - 2 * np.cumsum(sparse.tril(graph[order][:, order]).sum(axis=1))[:-1]
        balanced = np.maximum(sizes, n - sizes) <= np.ceil(_LARGEST_SIDE * n)
        costs = np.where(balanced, cuts / volumes + cuts / (degrees.sum() - volumes).clip(1e-9), np.inf)
        yield (np.argsort(order) > costs.argmin()).astype(np.int64)


def bisect(graph: tuple[Ints, Ints, Ints], members: Ints, seed: int) -> tuple[float, Ints]:
    """The lowest normalised cut that was found among `members`, and each one's side."""
    part = _subgraph(*graph, members)
    if not len(part[1]):
        return np.inf, np.zeros(len(members), np.int64)
    sides = (_by_metis if has_metis() else _by_spectrum)(*part, seed)
    return min(((_loosen(*part, side), side) for side in sides), key=lambda cut: cut[0])
