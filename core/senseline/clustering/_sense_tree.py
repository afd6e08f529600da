"""Propose clusters, and keep apart only those that differ on the scale of the model `same_sense`.

The number of proposals is bounded, and their separation rests on mean cosines. Neither grows with the number
of lines, so more lines do not mean more senses.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage

from senseline.base import Floats, Ints, Option, densify
from senseline.clustering._agglo import tree_of
from senseline.clustering._method import AROUND, MOST_K, Algorithm, K, Problem
from senseline.clustering._sizes import least_size
from senseline.clustering._space import Space, unit_rows
from senseline.clustering._tree import cut_tree

# All of these were chosen on words that the adapter was not trained on.
THRESHOLDS = {"coarse": 0.30, "normal": 0.255, "fine": 0.19}  # the least separation of two senses
_CONTRAST_WEIGHT = 0.25
_PROPOSALS, _LINES_PER_PROPOSAL = 8, 4
# A rare sense is a group within this mean distance, of at least so many lines and such a share of all.
_RARE_DISTANCE, _RARE_SIZE, _RARE_SHARE, _MOST_RARE = 0.4, 3, 0.005, 3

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


def _numbered(labels: Ints) -> Ints:
    return np.unique(labels, return_inverse=True)[1]


def _separations(space: Space, labels: Ints) -> Floats:
    """Of each two clusters: half their mean distance, plus a term for how much less it is within them.

    The distance is on the learnt scale. The second term, a silhouette, needs no scale, and so still speaks
    for a rare word whose senses the encoder hardly knows.
    """
    sizes, sums = np.bincount(labels), space.sums(labels)
    products = densify(sums @ sums.T)
    between, own = 1 - products / np.outer(sizes, sizes), products.diagonal() - sizes
    # A few lines are alike by chance, so a cluster's mean gets one more line's worth of all clusters' mean.
    within = 1 - (own / sizes + own.sum() / max((sizes * (sizes - 1)).sum(), 1)) / sizes
    silhouette = (between - np.maximum(within[:, None], within)) / (between + 0.02)
    separations: Floats = between / 2 + _CONTRAST_WEIGHT * silhouette
    np.fill_diagonal(separations, np.inf)
    return separations


def _rare_groups(space: Space) -> list[Ints]:
    """Ward's method prefers large clusters. Average link finds the small ones that lie far from the rest."""
    groups = fcluster(linkage((1 - space.triangle()).clip(0), "average"), _RARE_DISTANCE, "distance")
    sizes = np.bincount(groups)
    small = np.flatnonzero(
        (sizes >= least_size(space.n, _RARE_SIZE, _RARE_SHARE)) & (sizes * _PROPOSALS <= space.n)
    )
    apart = {group: _separations(space, (groups == group).astype(int))[0, 1] for group in small}
    best = sorted(apart, key=lambda group: -apart[group])[:_MOST_RARE]
    return [np.flatnonzero(groups == group) for group in best if apart[group] >= THRESHOLDS["normal"]]


def _proposals(space: Space, least: int) -> Ints:
    # Centring leaves what sets the word's lines apart from each other.
    rows = space.rows if sparse.issparse(space.rows) else unit_rows(space.rows - space.rows.mean(axis=0))[0]
    count = min(max(min(_PROPOSALS, space.n // _LINES_PER_PROPOSAL), least, 2), space.n)
    labels = cut_tree(tree_of(Space(rows), "i1"), count)
    for number, members in enumerate(_rare_groups(space), space.n):
        labels[members] = number
    return _numbered(labels)


def levels(space: Space, least: int = 0) -> list[Level]:
    """From the proposals, which are `least` or more, down to two clusters.

    A repeated line counts once, or it would pass for a sense of its own.
    """

    def merge() -> list[Level]:
        first, copy_of = space.distinct
        lines = space.subset(first)
        labels, found = _proposals(lines, least), []
        while labels.max() > 0:
            sizes, separations = np.bincount(labels), _separations(lines, labels)
            if sizes.min() == 1:  # one line is no evidence of a sense
                pair, separation = (sizes.argmin(), separations[sizes.argmin()].argmin()), -np.inf
            else:
                pair, separation = divmod(separations.argmin(), len(sizes)), separations.min()
            found.append(Level(labels[copy_of], float(separation)))
            labels = _numbered(np.where(labels == pair[0], pair[1], labels))
        return found

    return space.shared(("levels", least), merge)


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
