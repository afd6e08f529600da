"""Min-cut partitioning of the graph of mutual nearest neighbours."""

from dataclasses import dataclass

import numpy as np
import pymetis
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from senseline.base import UNCLUSTERED, Floats, Ints, Notice, Option, Sparse, kernel
from senseline.clustering._agglo import merge_down
from senseline.clustering._method import SHARED, Algorithm, Problem
from senseline.clustering._space import Space

# METIS takes integer weights, and imbalance in thousandths: one part may hold 70% of the lines.
_WEIGHT_SCALE = 10_000
_IMBALANCE = 400
_TRIES = 3


@kernel
def _keep_nearest(block: Floats, start: int, lines: Ints, cosines: Floats) -> None:
    """Fill each row of `lines` and `cosines` with the largest positive cosines. Earlier lines win ties."""
    last = lines.shape[1] - 1
    for r in range(block.shape[0]):
        row, best_lines, best = block[r], lines[start + r], cosines[start + r]
        floor = 0.0
        for j in range(len(row)):
            if row[j] > floor and j != start + r:
                place = last
                while place > 0 and best[place - 1] < row[j]:
                    best[place], best_lines[place] = best[place - 1], best_lines[place - 1]
                    place -= 1
                best[place], best_lines[place] = row[j], j
                floor = best[last]


def nearest_neighbours(space: Space, count: int) -> tuple[Ints, Floats]:
    """Each line's nearest lines and their cosines, of shape (n_lines, count); cosine 0 marks a gap."""
    lines, cosines = np.zeros((space.n, count), np.int64), np.zeros((space.n, count))
    for start, block in space.blocks():
        _keep_nearest(block, start, lines, cosines)
    return lines, cosines


def mutual_graph(space: Space, neighbours: int) -> Sparse:
    """Cosines between lines of which each is among the other's nearest."""
    lines, cosines = nearest_neighbours(space, min(neighbours, space.n))
    found = cosines > 0
    indptr = np.append(0, np.cumsum(found.sum(axis=1)))
    edges = sparse.csr_array((cosines[found], lines[found], indptr), shape=(space.n, space.n))
    edges.sort_indices()
    return edges.minimum(edges.T)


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


@dataclass
class _Part:
    members: Ints
    cut: tuple[float, Ints] | None = None  # its best bisection: the normalised cut, and each member's side


def _bisect(graph: tuple[Ints, Ints, Ints], members: Ints, seed: int) -> tuple[float, Ints]:
    indptr, indices, weights = _subgraph(*graph, members)
    if not len(indices):
        return np.inf, np.zeros(len(members), np.int64)
    adjacency, cuts = pymetis.CSRAdjacency(indptr, indices), []
    for attempt in range(_TRIES):
        options = pymetis.Options(seed=seed ^ attempt, ufactor=_IMBALANCE)
        side = np.array(pymetis.part_graph(2, adjacency, eweights=weights, options=options)[1], np.int64)
        cuts.append((_loosen(indptr, indices, weights, side), side))
    return min(cuts, key=lambda cut: cut[0])


def _graph(problem: Problem, *, neighbours: int, min_component: int) -> Ints:
    space = problem.space
    edges = space.shared(("graph", neighbours), lambda: mutual_graph(space, neighbours))
    component = connected_components(edges, directed=False)[1]
    large = np.flatnonzero(np.bincount(component) >= min_component)
    parts = [_Part(np.flatnonzero(component == c)) for c in large]
    weights = np.ceil(edges.data * _WEIGHT_SCALE).astype(np.int64)
    graph = (edges.indptr.astype(np.int64), edges.indices.astype(np.int64), weights)
    while 0 < len(parts) < problem.k:
        cuts = [part.cut or _bisect(graph, part.members, problem.seed) for part in parts]
        for part, cut in zip(parts, cuts, strict=True):
            part.cut = cut
        best = min(range(len(parts)), key=lambda r: cuts[r][0])
        if cuts[best][0] == np.inf:
            problem.warn(
                Notice(
                    "fewer_clusters", "The neighbour graph cannot be cut into k parts, so graph returns fewer"
                )
            )
            break
        members = parts.pop(best).members
        parts += [_Part(members[cuts[best][1] == side]) for side in (0, 1)]
    labels = np.full(space.n, UNCLUSTERED)
    for r, part in enumerate(parts):
        labels[part.members] = r
    if (labels == UNCLUSTERED).any():
        problem.warn(
            Notice(
                "unclustered_lines",
                f"graph leaves lines unclustered that are in components of under {min_component}",
            )
        )
    return merge_down(space, labels, problem.k)


GRAPH = Algorithm(
    name="graph",
    help="Recursive min-cut bisection of the graph of mutual nearest neighbours.",
    options=(
        Option("neighbours", int, 40, "Join two lines if each is among so many nearest.", bounds=(1, 200)),
        Option("min_component", int, 5, "Smaller components are left unclustered.", bounds=(1, 1_000)),
        *SHARED,
    ),
    run=_graph,
)
