"""Repeated bisection and direct k-way clustering by a criterion, after Zhao and Karypis."""

from dataclasses import dataclass

import numpy as np

from senseline.base import Floats, Ints, Option
from senseline.clustering._criteria import CRITERIA, CRITERION, merit, space_for
from senseline.clustering._method import SHARED, Algorithm, Problem
from senseline.clustering._refine import Lines, products_with_total, take_lines
from senseline.clustering._rows import seed_kernels
from senseline.clustering._space import Space
from senseline.clustering._trials import divide, settle

# Past this size a regrouping costs as much as all the bisections, and the Gram matrix leaves the cache.
_SMALL = 2_000


def lines_of(space: Space, *, gram: bool) -> Lines:
    if not gram:
        return Lines(np.empty((0, 0)), *space.csr, np.zeros(space.n))
    return Lines(
        space.gram(), np.empty(0, np.uint64), np.empty(0, np.uint32), np.empty(0), 0, np.zeros(space.n)
    )


@dataclass
class _Cluster:
    members: Ints
    terms: Floats  # n, q, e
    halves: "list[_Cluster] | None" = None


class _Search:
    """The lines of one problem in random order, with the steps that the three algorithms combine."""

    def __init__(self, problem: Problem, criterion: str, trials: int, passes: int) -> None:
        space = space_for(problem, criterion)
        self.criterion, self.trials, self.passes = CRITERIA.index(criterion), trials, passes
        self.order = np.random.default_rng(problem.seed).permutation(space.n)
        # A trial costs about n² with the Gram matrix and 30 times the rows' size without.
        gram = space.n <= _SMALL and space.n**2 < 30 * space.rows.size
        self.lines = take_lines(lines_of(space, gram=gram), self.order)
        self.totals = products_with_total(self.lines)
        seed_kernels(problem.seed)

    def divide(self, members: Ints, k: int) -> tuple[Ints, Floats]:
        return divide(self.lines, members, k, self.criterion, self.trials, self.passes)

    def _halves(self, members: Ints) -> list[_Cluster]:
        sides, terms = self.divide(members, 2)
        terms[2] = np.bincount(sides, self.totals[members])
        return [_Cluster(members[sides == side], terms[:, side]) for side in (0, 1)]

    def bisect(self, k: int) -> Ints:
        """Split, k − 1 times, the cluster whose bisection leaves the whole solution best."""
        clusters = self._halves(np.arange(len(self.order)))
        while len(clusters) < k:
            clusters = self._split_best(clusters)
        labels = np.empty(len(self.order), np.int64)
        for r, cluster in enumerate(clusters):
            labels[cluster.members] = r
        return labels

    def _split_best(self, clusters: list[_Cluster]) -> list[_Cluster]:
        terms = np.array([c.terms for c in clusters] + [np.zeros(3)]).T.copy()
        n, q, e = terms
        best, chosen = -np.inf, 0
        for r, cluster in enumerate(clusters):
            if len(cluster.members) > 1:
                cluster.halves = cluster.halves or self._halves(cluster.members)
                terms[:, r], terms[:, -1] = cluster.halves[0].terms, cluster.halves[1].terms
                value = merit(self.criterion, n, q, e)
                terms[:, r] = cluster.terms
                if value > best:
                    best, chosen = value, r
        return clusters[:chosen] + clusters[chosen + 1 :] + (clusters[chosen].halves or [])

    def in_line_order(self, labels: Ints) -> Ints:
        out = np.empty_like(labels)
        out[self.order] = labels
        return out


def _rb(problem: Problem, *, criterion: str, trials: int, passes: int) -> Ints:
    search = _Search(problem, criterion, trials, passes)
    return search.in_line_order(search.bisect(problem.k))


def _rbr(problem: Problem, *, criterion: str, trials: int, passes: int, regroups: int) -> Ints:
    search, k = _Search(problem, criterion, trials, passes), problem.k
    tries = regroups if problem.space.n <= _SMALL else 0
    labels = settle(search.lines, search.totals, search.bisect(k), k, search.criterion, passes, tries)
    return search.in_line_order(labels)


def _direct(problem: Problem, *, criterion: str, trials: int, passes: int) -> Ints:
    search = _Search(problem, criterion, trials, passes)
    return search.in_line_order(search.divide(search.order, problem.k)[0])


_TRIALS = (
    CRITERION,
    Option("trials", int, 10, "Random starts; the best one is kept.", bounds=(1, 1_000)),
    Option("passes", int, 10, "The most passes over the lines in one trial.", bounds=(1, 1_000)),
)
_REGROUPS = Option(
    "regroups",
    int,
    5,
    f"For words of up to {_SMALL:,} lines, tries for each cluster at splitting it and merging two others. "
    "0 gives CLUTO's procedure.",
    bounds=(0, 100),
)

RB = Algorithm(
    name="rb",
    help="Repeated bisection: split the cluster whose best bisection leaves the whole solution best.",
    options=(*_TRIALS, *SHARED),
    run=_rb,
)
RBR = Algorithm(
    name="rbr",
    help="Repeated bisection, then refinement of all clusters until no single move helps.",
    options=(*_TRIALS, _REGROUPS, *SHARED),
    run=_rbr,
)
DIRECT = Algorithm(
    name="direct",
    help="Start from k random lines and move one line at a time to where the criterion gains most.",
    options=(*_TRIALS, *SHARED),
    run=_direct,
)
