"""The criterion functions of Zhao and Karypis, in the form that CLUTO computes.

Cluster r has n lines with sum D_r; D sums all lines; q = D_r·D_r and e = D_r·D. Each criterion is
Σ gain / Σ cost over the clusters (h1, h2) or just Σ gain, with signs such that more is better.
"""

import numpy as np

from senseline.base import Floats, Ints, Notice, Option, inline, kernel
from senseline.clustering._method import Problem
from senseline.clustering._space import Space

CRITERIA = ("i1", "i2", "e1", "g1", "g1p", "h1", "h2")
I1, I2, E1, G1, G1P, H1, H2 = range(7)

CRITERION = Option(
    "criterion", str, "i2", "The function that the solution optimises.", choices=CRITERIA, headline=True
)


@inline
def gain(criterion: int, n: float, q: float, e: float) -> float:
    if criterion == I1 or criterion == H1:
        return q / n
    if criterion == I2 or criterion == H2:
        return float(np.sqrt(max(q, 0.0)))  # opposite vectors can round q to just under zero
    if criterion == E1:
        return -cost(n, q, e)
    if criterion == G1:
        return -e / q
    return -n * n * e / q


@inline
def cost(n: float, q: float, e: float) -> float:
    return float(n * e / np.sqrt(q))


@kernel
def merit(criterion: int, n: Floats, q: Floats, e: Floats) -> float:
    """The criterion of a whole solution, from arrays of shape (n_clusters,)."""
    gains = costs = 0.0
    for r in range(len(n)):
        gains += gain(criterion, n[r], q[r], e[r])
        costs += cost(n[r], q[r], e[r])
    return gains / costs if criterion >= H1 else gains


def cluster_terms(space: Space, labels: Ints) -> tuple[Floats, Floats, Floats]:
    """n, q and e of each cluster."""
    sums = space.sums(labels)
    return np.bincount(labels).astype(float), (sums * sums).sum(axis=1), sums @ sums.sum(axis=0)


def space_for(problem: Problem, criterion: str) -> Space:
    """The space in which `criterion` is defined: those that use e need similarities of zero or more."""
    if criterion in CRITERIA[E1:] and problem.space.has_negative_cosine:
        problem.warn(
            Notice(
                "negative_cosines",
                "Some cosines are negative, so e1, g1, g1p, h1 and h2 use (1 + cosine) / 2",
            )
        )
        return problem.space.shifted
    return problem.space
