"""Whether a clustering survives the loss of some lines. It needs no labels."""

import math

import numpy as np

from senseline.base import Config, Ints
from senseline.clustering import Algorithm, Count, Vectors, run_algorithm
from senseline.evaluation._contingency import Contingency
from senseline.evaluation._measures import MEASURES

_KEPT = 0.8


def stability(
    vectors: Vectors, algorithm: Config[Algorithm], k: Count, labels: Ints, seed: int, draws: int
) -> float:
    """The mean ARI between `labels` and the same algorithm's clusters of a random 80% of the lines."""
    if not draws or vectors.space.n < 5:
        return math.nan
    rng, scores = np.random.default_rng(seed), []
    for _ in range(draws):
        members = np.sort(rng.choice(vectors.space.n, int(_KEPT * vectors.space.n), replace=False))
        again = run_algorithm(vectors.subset(members), algorithm, k, int(rng.integers(2**31)), lambda _: None)
        whole = labels[vectors.kept[members]]
        if (clustered := whole >= 0).any():
            table = Contingency(np.unique(whole[clustered], return_inverse=True)[1], again[clustered])
            scores.append(MEASURES["ari"].compute(table))
    return float(np.mean(scores)) if scores else math.nan
