"""Propose clusters, and keep apart only those that differ on the scale of a same-sense model.

The number of proposals is bounded, and their separation rests on mean cosines. Neither keeps growing with the
number of lines, as a test of significance would.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from senseline.base import GRAINS, Calibration, Config, Floats, Ints, Option, counted, densify
from senseline.clustering._agglo import tree_of
from senseline.clustering._method import AROUND, MOST_K, Algorithm, K, Problem
from senseline.clustering._run import Vectors
from senseline.clustering._sizes import least_size
from senseline.clustering._space import Space, unit_rows
from senseline.clustering._tree import cut_tree

_PROPOSALS, _LINES_PER_PROPOSAL = 8, 4
# A rare sense has at least so many lines, and such a share of all.
_RARE_SIZE, _RARE_SHARE, _MOST_RARE = 3, 0.005, 3
VERDICTS = ("one_sense", "several", "unclear")
_FEWEST_LINES = 12  # for a verdict

GRAIN = Option(
    "grain",
    str,
    "normal",
    "How readily the preset `auto` splits a word. A finer reading divides the senses of a coarser one.",
    choices=GRAINS,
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


def _separations(space: Space, labels: Ints, calibration: Calibration) -> Floats:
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
    separations: Floats = between / 2 + calibration.silhouette_weight * silhouette
    # Among many lines, a few that stand apart can always be found.
    separations -= calibration.size_penalty / np.minimum(sizes[:, None], sizes)
    np.fill_diagonal(separations, np.inf)
    return separations


def _rare_groups(space: Space, calibration: Calibration) -> list[Ints]:
    """Ward's method prefers large clusters. Average link finds the small ones that lie far from the rest."""
    from scipy.cluster.hierarchy import fcluster, linkage

    groups = fcluster(
        linkage((1 - space.triangle()).clip(0), "average"), calibration.rare_distance, "distance"
    )
    sizes = np.bincount(groups)
    small = np.flatnonzero(
        (sizes >= least_size(space.n, _RARE_SIZE, _RARE_SHARE)) & (sizes * _PROPOSALS <= space.n)
    )
    apart = {group: _separations(space, (groups == group).astype(int), calibration)[0, 1] for group in small}
    best = sorted(apart, key=lambda group: -apart[group])[:_MOST_RARE]
    return [
        np.flatnonzero(groups == group) for group in best if apart[group] >= calibration.thresholds["normal"]
    ]


def _proposals(space: Space, calibration: Calibration, least: int) -> Ints:
    # Centring leaves what sets the word's lines apart from each other.
    rows = space.rows if sparse.issparse(space.rows) else unit_rows(space.rows - space.rows.mean(axis=0))[0]
    count = min(max(min(_PROPOSALS, space.n // _LINES_PER_PROPOSAL), least, 2), space.n)
    labels = cut_tree(tree_of(Space(rows), "i1"), count)
    for number, members in enumerate(_rare_groups(space, calibration), space.n):
        labels[members] = number
    return _numbered(labels)


def _carried(labels: Ints, before: Ints, after: Ints) -> Ints:
    """The labels of a level, for lines whose proposals have changed."""
    return labels[np.unique(before, return_index=True)[1]][after]


def _to_others(space: Space, labels: Ints) -> Floats:
    """Each line's cosine with the centroid of each cluster's other lines."""
    sums, own = space.sums(labels), np.eye(labels.max() + 1)[labels]
    products = densify(space.rows @ sums.T)
    squares = (own * products).sum(axis=0) - own * (2 * products - 1)
    return np.asarray((products - own) / np.sqrt(squares.clip(1e-9)))


def _reassigned(space: Space, found: list[Level], calibration: Calibration) -> Ints:
    """The proposals, once each line has moved to its nearest sense of the normal grain.

    A line that moves joins that sense's nearest proposal, so a finer reading still divides a coarser one.
    """
    first = proposals = found[0].labels
    normal = next((x.labels for x in found if x.separation >= calibration.thresholds["normal"]), None)
    if normal is None:
        return proposals
    sense_of = _carried(normal, first, np.arange(first.max() + 1))
    for _ in range(calibration.reassignments):
        nearest = _to_others(space, sense_of[proposals]).argmax(axis=1)
        within = np.where(sense_of == nearest[:, None], _to_others(space, proposals), -np.inf).argmax(axis=1)
        moved = np.where(nearest == sense_of[proposals], proposals, within)
        if len(np.unique(moved)) > first.max():  # none is left empty
            proposals = moved
    return proposals


def levels(space: Space, calibration: Calibration, least: int = 0) -> list[Level]:
    """From the proposals, which are `least` or more, down to two clusters.

    A repeated line counts once, or it would pass for a sense of its own.
    """

    def merge() -> list[Level]:
        first, copy_of = space.distinct
        lines = space.subset(first)
        labels, found = _proposals(lines, calibration, least), []
        while labels.max() > 0:
            sizes, separations = np.bincount(labels), _separations(lines, labels, calibration)
            if sizes.min() == 1:  # one line is no evidence of a sense
                pair, separation = (sizes.argmin(), separations[sizes.argmin()].argmin()), -np.inf
            else:
                pair, separation = divmod(separations.argmin(), len(sizes)), separations.min()
            found.append(Level(labels, float(separation)))
            labels = _numbered(np.where(labels == pair[0], pair[1], labels))
        if not found:
            return []
        proposals = _reassigned(lines, found, calibration)
        return [Level(_carried(x.labels, found[0].labels, proposals)[copy_of], x.separation) for x in found]

    return space.shared(("levels", least), merge)


def _with_k(problem: Problem, *, grain: str) -> Ints:
    assert problem.calibration
    return next(
        x.labels for x in levels(problem.space, problem.calibration, problem.k) if x.labels.max() < problem.k
    )


def _by_threshold(problem: Problem, *, grain: str) -> Ints:
    calibration = problem.calibration
    assert calibration
    kept = (
        x
        for x in levels(problem.space, calibration)
        if x.separation >= calibration.thresholds[grain] and x.labels.max() < problem.k
    )
    return next((level.labels for level in kept), np.zeros(problem.space.n, np.int64))


SENSE_TREE = Algorithm(
    name="sense_tree",
    help="Propose a few clusters, and merge them until all that are left are clearly different senses, which "
    'may leave one. With k "auto" it needs a same-sense model.',
    options=(GRAIN, K, MOST_K, *AROUND),
    run=_with_k,
    run_auto=_by_threshold,
    random=False,
    quadratic=True,
)


@dataclass(frozen=True)
class Verdict:
    verdict: str  # one of VERDICTS
    reason: str


NO_SCALE = Verdict(
    "unclear",
    "This method cannot tell one sense from several: it also splits the lines of a single sense. "
    "The preset auto can.",
)


def verdict_of(vectors: Vectors, algorithm: Config[Algorithm], seed: int) -> Verdict:
    """From the clearest split in the tree that `sense_tree` cuts, so it is the same for any k and grain."""
    space, calibration = vectors.sample(algorithm.values["sample"], seed)[1], vectors.calibration
    if calibration is None:
        return NO_SCALE
    if space.n_distinct < _FEWEST_LINES:
        lines = counted(space.n_distinct, "different line")
        return Verdict("unclear", f"There is too little to go on: {lines}, where it takes {_FEWEST_LINES}.")
    clearest = max(0.0, *(level.separation for level in levels(space, calibration)))
    needed = calibration.thresholds["normal"]
    measured = f"The clearest split has a separation of {clearest:.2f}"
    if clearest >= needed + calibration.margin:
        return Verdict("several", f"{measured}, well above the {needed:.2f} that marks different senses.")
    if clearest > needed - calibration.margin:
        advice = "Read the lines at a coarser and a finer grain."
        return Verdict(
            "unclear", f"{measured}, close to the {needed:.2f} that marks different senses. {advice}"
        )
    nuance = " A finer grain shows shades of use." * (clearest >= calibration.thresholds["fine"])
    return Verdict(
        "one_sense", f"{measured}, well below the {needed:.2f} that marks different senses.{nuance}"
    )
