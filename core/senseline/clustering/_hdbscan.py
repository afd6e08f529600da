"""HDBSCAN, from scikit-learn."""

import numpy as np

from senseline.base import Ints, Notice, Option
from senseline.clustering._method import AROUND, Algorithm, Problem


def _hdbscan(problem: Problem, *, min_cluster_size: int, min_samples: int, noise: str) -> Ints:
    from sklearn.cluster import HDBSCAN  # slow to import

    space, labels = problem.space, np.full(problem.space.n, -1)
    if space.n >= max(min_cluster_size, min_samples):
        distances = np.maximum(1 - space.gram(), 0).round(12)
        found = HDBSCAN(min_cluster_size, min_samples, metric="precomputed", copy=False)
        labels = np.maximum(found.fit_predict(np.minimum(distances, distances.T)), -1)
    if labels.max() < 0:  # it never selects the root of its tree
        return np.zeros(space.n, np.int64)
    if len(strays := np.flatnonzero(labels < 0)) and noise == "assign":
        labels[strays] = space.to_centroids(labels, strays).argmax(axis=1)
    elif len(strays):
        problem.warn(Notice("unclustered_lines", "hdbscan leaves its noise unclustered"))
    return labels


HDBSCAN = Algorithm(
    name="hdbscan",
    help="Clusters are dense regions. Where it finds none, all lines are one cluster.",
    options=(
        Option("min_cluster_size", int, 5, "The fewest lines in a dense region.", bounds=(2, 10_000)),
        Option(
            "min_samples",
            int,
            3,
            "Density is judged by so many lines, the line's own included.",
            bounds=(1, 1_000),
        ),
        Option(
            "noise",
            str,
            "assign",
            "Other lines get the nearest centroid, or stay unclustered.",
            choices=("assign", "keep"),
        ),
        *AROUND,
    ),
    run=_hdbscan,
    random=False,
    quadratic=True,
)
