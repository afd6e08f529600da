"""Agglomerative clustering."""

from dataclasses import replace

import numpy as np

from senseline.base import Ints, densify
from senseline.clustering._criteria import CRITERION, cluster_terms, space_for
from senseline.clustering._method import SHARED, Algorithm, Problem
from senseline.clustering._space import Space
from senseline.clustering._tree import LINKS, build_tree, cut_tree

# Weighting makes no difference to these links when every cluster starts as a single line. For rows of
# length 1, Ward's sum of squares is n − i1.
_SAME_TREE = {"wslink": "slink", "wclink": "clink", "ward": "i1"}


def tree_of(space: Space, link: str) -> Ints:
    def build() -> Ints:
        ones = np.ones(space.n)
        totals = space.shared("totals", lambda: space.rows @ space.rows.sum(axis=0))
        return build_tree(link, space.triangle(), ones, ones, totals)

    return space.shared(("tree", link), build)


def merge_down(space: Space, labels: Ints, k: int) -> Ints:
    """Merge the clusters 0, 1, … by i2 until k are left. Negative labels stay."""
    count = int(labels.max()) + 1
    if count <= k:
        return labels
    members = np.flatnonzero(labels >= 0)
    sums = space.sums(labels)
    pairs = densify(sums @ sums.T)[np.triu_indices(count, 1)]
    merges = build_tree("i2", pairs, *cluster_terms(space.subset(members), labels[members]))
    return np.where(labels >= 0, cut_tree(merges, k)[labels], labels)


def _agglo(problem: Problem, *, criterion: str) -> Ints:
    return cut_tree(tree_of(space_for(problem, criterion), _SAME_TREE.get(criterion, criterion)), problem.k)


AGGLO = Algorithm(
    name="agglo",
    help="Start from single lines and merge the best pair of clusters until k are left.",
    options=(
        replace(
            CRITERION,
            default="upgma",
            choices=(*LINKS, *_SAME_TREE),
            help="A criterion of the whole solution, or a link between two clusters.",
        ),
        *SHARED,
    ),
    run=_agglo,
    random=False,
    quadratic=True,
    nested=True,
)
