"""Min-cut partitioning of the graph of mutual nearest neighbours."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from senseline.base import UNCLUSTERED, Ints, Notice, Option, Sparse
from senseline.clustering._agglo import merge_down
from senseline.clustering._bisection import bisect, has_metis
from senseline.clustering._method import SHARED, Algorithm, Problem
from senseline.clustering._neighbours import MOST_EXACT, nearest_neighbours
from senseline.clustering._space import Space

_WEIGHT_SCALE = 10_000  # METIS takes integer weights
_SPECTRAL = Notice(
    "spectral_cuts", "pymetis is not installed, so graph cut by a spectral method, not by METIS"
)
_APPROXIMATE = Notice(
    "approximate_neighbours", f"Above {MOST_EXACT:,} lines, graph finds approximate neighbours"
)


def mutual_graph(space: Space, neighbours: int) -> Sparse:
    """Cosines between lines of which each is among the other's nearest."""
    lines, cosines = nearest_neighbours(space, min(neighbours, space.n))
    found = cosines > 0
    indptr = np.append(0, np.cumsum(found.sum(axis=1)))
    edges = sparse.csr_array((cosines[found], lines[found], indptr), shape=(space.n, space.n))
    edges.sort_indices()
    return edges.minimum(edges.T)


@dataclass
class _Part:
    members: Ints
    cut: tuple[float, Ints] | None = None  # its best bisection: the normalised cut, and each member's side


def _graph(problem: Problem, *, neighbours: int, min_component: int) -> Ints:
    from scipy.sparse.csgraph import connected_components

    space = problem.space
    if not has_metis():
        problem.warn(_SPECTRAL)
    if space.n > MOST_EXACT:
        problem.warn(_APPROXIMATE)
    edges = space.shared(("graph", neighbours), lambda: mutual_graph(space, neighbours))
    component = connected_components(edges, directed=False)[1]
    large = np.flatnonzero(np.bincount(component) >= min_component)
    parts = [_Part(np.flatnonzero(component == c)) for c in large]
    weights = np.ceil(edges.data * _WEIGHT_SCALE).astype(np.int64)
    graph = (edges.indptr.astype(np.int64), edges.indices.astype(np.int64), weights)
    while 0 < len(parts) < problem.k:
        cuts = [part.cut or bisect(graph, part.members, problem.seed) for part in parts]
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
