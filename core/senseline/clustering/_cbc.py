"""Pantel and Lin's clustering by committee."""

import numpy as np

from senseline.base import Ints, Option, densify
from senseline.clustering._method import AROUND, Algorithm, Problem
from senseline.clustering._neighbours import nearest_neighbours
from senseline.clustering._space import Space
from senseline.clustering._tree import build_tree


def _tightest_group(space: Space, lines: Ints) -> tuple[float, tuple[int, ...]]:
    """Of the clusters that average link forms among `lines`, the best by size × mean cosine."""
    cosines, ones = space.subset(lines).gram(), np.ones(len(lines))
    groups, found = [[i] for i in range(len(lines))], []
    for a, b in build_tree("upgma", cosines[np.triu_indices(len(lines), 1)], ones, ones, ones):
        group = groups[a] = groups[a] + groups[b]
        score = (cosines[np.ix_(group, group)].sum() - len(group)) / (len(group) - 1)
        found.append((round(float(score), 10), tuple(sorted(lines[group].tolist()))))
    return max(found)


def _candidates(space: Space, lines: Ints, neighbours: int) -> list[tuple[int, ...]]:
    near, cosines = nearest_neighbours(space.subset(lines), min(neighbours, len(lines)))
    found = {
        _tightest_group(space, lines[row[c > 0]]) for row, c in zip(near, cosines, strict=True) if c[1:].any()
    }
    return [group for score, group in sorted(found, reverse=True) if score > 0]


def _cbc(problem: Problem, *, neighbours: int, theta1: float | None, theta2: float | None) -> Ints:
    space, residue = problem.space, np.arange(problem.space.n)
    space.gram()
    mean = max(space.mean_cosine, 0.0)
    if theta1 is None:  # a random line's cosine with the centroid of a random group
        theta1 = mean * (neighbours / (1 + (neighbours - 1) * mean)) ** 0.5
    theta2 = mean if theta2 is None else theta2
    centroids = np.empty((0, space.rows.shape[1]))
    while len(residue) > 2:
        before = len(centroids)
        for group in _candidates(space, residue, neighbours):
            centroid = densify(space.rows[list(group)]).sum(axis=0)
            centroid /= np.linalg.norm(centroid)
            if (centroids @ centroid <= theta1 + 1e-12).all():
                centroids = np.vstack([centroids, centroid])
        if len(centroids) == before:
            break
        residue = np.flatnonzero((space.rows @ centroids.T).max(axis=1) < theta2)
    labels: Ints = (
        (space.rows @ centroids.T).argmax(axis=1) if len(centroids) else np.zeros(space.n, np.int64)
    )
    return labels


CBC = Algorithm(
    name="cbc",
    help="Clustering by committee: find tight groups unlike each other, and give each line the nearest.",
    options=(
        Option(
            "neighbours", int, 10, "A candidate is a group among a line's nearest so many.", bounds=(2, 100)
        ),
        Option(
            "theta1",
            float,
            None,
            "The highest cosine between committees. Default: a line's with a random group.",
            bounds=(-1, 1),
        ),
        Option(
            "theta2",
            float,
            None,
            "Lines further than this from all committees may form new ones. Default: the mean cosine.",
            bounds=(-1, 1),
        ),
        *AROUND,
    ),
    run=_cbc,
    random=False,
    quadratic=True,
)
