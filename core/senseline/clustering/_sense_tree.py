"""Propose clusters, and keep apart only those that differ on the scale of the model `same_sense`.

Ward's method proposes a few clusters. Their separation rests on mean cosines, which do not grow with the
number of lines, so more lines do not mean more senses.
"""

from dataclasses import dataclass

import numpy as np

from senseline.base import Floats, Ints, Option, densify
from senseline.clustering._agglo import tree_of
from senseline.clustering._method import AROUND, MOST_K, Algorithm, K, Problem
from senseline.clustering._space import Space
from senseline.clustering._tree import cut_tree

# The least separation of two senses. These were chosen on words that the adapter was not trained on.
THRESHOLDS = {"coarse": 0.27, "normal": 0.22, "fine": 0.16}
_PROPOSALS = 8
_LINES_PER_PROPOSAL = 3

GRAIN = Option(
    "grain",
    str,
    "normal",
    "How readily the preset `auto` splits a word. A finer reading divides the senses of a coarser one.",
    choices=tuple(THRESHOLDS),
    readout=True,
    only_with=MOST_K.only_with,
)


@dataclass(frozen=True)
class Level:
    """A partition, and how far apart the two of its clusters are that are merged next."""

    labels: Ints  # 0, 1, …
    separation: float


def _separations(sums: Floats, sizes: Ints) -> Floats:
    """(1 − x + w − x) / 2, for the mean cosines x between two clusters and w within them."""
    products = sums @ sums.T
    between, pairs = products / np.outer(sizes, sizes), sizes * (sizes - 1)
    own = products.diagonal() - sizes
    # A few lines are alike by chance, so a cluster's w is drawn towards that of all clusters.
    within = (own / sizes + own.sum() / max(pairs.sum(), 1)) / sizes
    separations: Floats = (1 - 2 * between + (within[:, None] + within) / 2) / 2
    np.fill_diagonal(separations, np.inf)
    return separations


def levels(space: Space, least: int = 0) -> list[Level]:
    """From the proposals, which are `least` or more, down to two clusters."""
    count = min(max(min(_PROPOSALS, space.n // _LINES_PER_PROPOSAL), least, 2), space.n_distinct)

    def merge() -> list[Level]:
        labels, found = np.unique(cut_tree(tree_of(space, "i1"), count), return_inverse=True)[1], []
        while labels.max() > 0:
            sizes = np.bincount(labels)
            separations = _separations(densify(space.sums(labels)), sizes)
            if sizes.min() == 1:  # one line is no evidence of a sense
                pair, separation = (sizes.argmin(), separations[sizes.argmin()].argmin()), -np.inf
            else:
                pair, separation = divmod(separations.argmin(), len(sizes)), separations.min()
            found.append(Level(labels, float(separation)))
            labels = np.unique(np.where(labels == pair[0], pair[1], labels), return_inverse=True)[1]
        return found

    return space.shared(("levels", count), merge)


def _with_k(problem: Problem, *, grain: str) -> Ints:
    return next(x.labels for x in levels(problem.space, problem.k) if x.labels.max() < problem.k)


def _by_threshold(problem: Problem, *, grain: str) -> Ints:
    kept = (
        x for x in levels(problem.space) if x.separation >= THRESHOLDS[grain] and x.labels.max() < problem.k
    )
    return next((level.labels for level in kept), np.zeros(problem.space.n, np.int64))


SENSE_TREE = Algorithm(
    name="sense_tree",
    help="Propose a few clusters, and merge them until all that are left are clearly different senses, which "
    'may leave one. With k "auto" it needs the model `same_sense`.',
    options=(GRAIN, K, MOST_K, *AROUND),
    run=_with_k,
    run_auto=_by_threshold,
    random=False,
    quadratic=True,
)
