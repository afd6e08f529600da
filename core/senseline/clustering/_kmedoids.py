"""Partitioning around medoids, with the swap search of Schubert and Rousseeuw's FastPAM1."""

import numpy as np

from senseline.base import Floats, Ints, kernel
from senseline.clustering._method import SHARED, Algorithm, Problem


@kernel
def pam(gram: Floats, medoids: Ints) -> Ints:
    """Make the best swap of a medoid for a line, in place, until none helps. Returns the labels.

    Swapping medoid r for line c gains `common[c] + own[r, c]`. Both are sums over the lines, and a
    swap changes the nearest two medoids of only some lines, so only those lines' terms are replaced.
    """
    n, k = len(gram), len(medoids)
    labels, first, second = np.full(n, -1, np.int64), np.zeros(n), np.zeros(n)
    common, own = np.zeros(n), np.zeros((k, n))
    while True:
        for i in range(n):
            label, best, runner_up = 0, -np.inf, -np.inf
            for r in range(k):
                value = gram[i, medoids[r]]  # as the sums read it, or rounding could make swaps cycle
                if value > best or (value == best and medoids[r] == i):
                    label, best, runner_up = r, value, best
                elif value > runner_up:
                    runner_up = value
            if label == labels[i] and best == first[i] and runner_up == second[i]:
                continue
            row, old_best, old_runner_up = gram[i], first[i], second[i]
            if labels[i] >= 0:
                target = own[labels[i]]
                for c in range(n):
                    common[c] -= max(row[c] - old_best, 0.0)
                    target[c] -= min(max(row[c], old_runner_up) - old_best, 0.0)
            target = own[label]
            for c in range(n):
                common[c] += max(row[c] - best, 0.0)
                target[c] += min(max(row[c], runner_up) - best, 0.0)
            labels[i], first[i], second[i] = label, best, runner_up
        top, out, into = 1e-12 * n, -1, -1  # the margin is above the rounding error of the sums
        for r in range(k):
            for c in range(n):
                if common[c] + own[r, c] > top:
                    top, out, into = common[c] + own[r, c], r, c
        if out < 0:
            return labels
        medoids[out] = into


def _kmedoids(problem: Problem) -> Ints:
    start = np.random.default_rng(problem.seed).choice(problem.space.n, problem.k, replace=False)
    return pam(problem.space.gram(), start)


KMEDOIDS = Algorithm(
    name="kmedoids",
    help="Partitioning around medoids (PAM) from random lines.",
    options=SHARED,
    run=_kmedoids,
    quadratic=True,
)
