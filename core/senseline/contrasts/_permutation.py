"""Permutation tests of whether a word's groups differ, in their senses or in their contexts.

Both have one statistic, Σ n ‖a group's mean − the pooled mean‖² over the groups. On senses, each scaled by
1/√(its pooled share), that is Pearson's chi-squared. On points whose squared distances are the Euclidean
distances of the lines' unit vectors it is, but for a constant, the energy distance. With documents, n is an
effective size. That keeps the test's level where one group has longer documents than another, and the
documents are thus not exchangeable.
"""

from collections.abc import Callable

import numpy as np
import scipy  # which loads scipy.stats only at its first use
from scipy import sparse

from senseline.base import Floats, Ints
from senseline.contrasts._sample import Sample
from senseline.contrasts._shares import Shares, few_documents_factor

_LEAST, _MOST = 999, 99_999  # permutations, where it does not stop early
_WORK = 20_000_000  # numbers added in all permutations of one test, unless that leaves too few
_BATCH = 1_000_000  # numbers in memory


def _statistic(means: Floats, sizes: Floats, weights: Floats | float = 1.0) -> Floats:
    """`means` has the shape (…, n_groups, n_columns), and the others broadcast to it."""
    pooled = (sizes * means).sum(axis=-2, keepdims=True) / sizes.sum(axis=-2, keepdims=True)
    return np.asarray((weights * sizes * (means - pooled) ** 2).sum(axis=(-2, -1)))


def _p_value(observed: float, draw: Callable[[int], Floats], work: int) -> float:
    """`draw(n)` gives the statistics of n more permutations, each for `work` additions.

    It stops once enough are as extreme as the data, as Besag and Clifford proposed.
    """
    most, done, extreme = int(np.clip(_WORK // work, _LEAST, _MOST)), 0, 0
    enough = max(most // 50, 100)
    while done < most:
        size = min(max(done, 3 * enough), most - done, max(_BATCH // work, 1))
        hits = np.flatnonzero(draw(size) >= observed * (1 - 1e-9) - 1e-12)
        if extreme + len(hits) >= enough:
            return enough / int(done + hits[enough - extreme - 1] + 1)
        done, extreme = done + size, extreme + len(hits)
    return (extreme + 1) / (most + 1)


def _sums(labels: Ints, rows: Floats, n_labels: int) -> Floats:
    """For each row of `labels`, of shape (n_permutations, len(rows)), the sum of the rows with each label."""
    n = len(labels)
    places = (labels + n_labels * np.arange(n)[:, None]).T.ravel()
    chosen = sparse.csc_array(
        (np.ones(labels.size), places, n * np.arange(len(rows) + 1)), (n * n_labels, len(rows))
    )
    return np.asarray(chosen @ rows).reshape(n, n_labels, -1)


def _correlation(centred: Floats, sums: Floats, lengths: Ints) -> float:
    """Of two lines of one unit, raised where few units show it. It does not depend on the groups."""
    pairs, squares = (lengths * (lengths - 1)).astype(float), (centred**2).sum()
    if not pairs.any() or squares < 1e-12:
        return 0.0
    found = ((sums**2).sum() - squares) / (pairs.sum() * squares / len(centred))
    others = pairs.sum() / lengths[lengths > 1].sum()  # the lines that share a line's unit
    factor = few_documents_factor(pairs.sum() ** 2 / (pairs**2).sum())
    return float(np.clip(((1 + others * max(found, 0)) * factor - 1) / others, 0, 1))


class _Units:
    """What is permuted: the lines of one document in one group.

    A document or speaker that occurs in several groups trades its groups among its own units. All others
    trade theirs with each other. If `weighted`, a unit counts by its precision, so that a long document that
    keeps to one sense weighs no more than a short one, and the two can be exchanged.
    """

    def __init__(self, rows: Floats, groups: Ints, documents: Ints, *, weighted: bool = True) -> None:
        self._n_groups = int(groups.max()) + 1
        keys, units = np.unique(documents * self._n_groups + groups, return_inverse=True)
        owners, labels = np.divmod(keys, self._n_groups)
        strata = np.where(np.bincount(owners)[owners] > 1, owners + 1, 0)
        centred, lengths = rows - rows.mean(axis=0), np.bincount(units)
        sums = _sums(units[None], centred, len(keys))[0]
        variances = lengths + _correlation(centred, sums, lengths) * lengths * (lengths - 1)
        order = np.argsort(strata, kind="stable")
        self._labels, self._strata = labels[order], strata[order]
        weights = (lengths / variances if weighted else np.ones(len(keys)))[:, None]
        self._rows = (weights * np.column_stack([sums, lengths, weights[:, 0] * variances]))[order]
        self.work = self._rows.size

    def _means_and_sizes(self, labels: Ints) -> tuple[Floats, Floats]:
        sums = _sums(labels, self._rows, self._n_groups)
        return sums[..., :-2] / sums[..., -2:-1], sums[..., -2:-1] ** 2 / sums[..., -1:]

    def observed(self) -> tuple[Floats, Floats]:
        means, sizes = self._means_and_sizes(self._labels[None])
        return means[0], sizes[0]

    def draw(self, rng: np.random.Generator, n: int) -> tuple[Floats, Floats]:
        shuffled = np.argsort(self._strata + rng.random((n, len(self._labels))), axis=1)
        return self._means_and_sizes(self._labels[shuffled])


def _closest(share: Floats, shares: Shares) -> Floats:
    """The shares if each group's skipped lines had the senses that it lacks, so that gaps make no finding."""
    skipped = shares.skipped[:, None]
    seen = share * (1 - skipped)
    lacking = (np.average(share, axis=0, weights=shares.counts.sum(axis=1)) - seen).clip(0)
    return np.asarray(seen + skipped * lacking / lacking.sum(axis=1, keepdims=True).clip(1e-12))


def senses_p_value(
    groups: Ints, senses: Ints, sample: Sample, shares: Shares, documents: Ints | None, seed: int
) -> float:
    """Whether the shares differ in the usage behind the groups.

    The statistic of the corrected shares, each on its effective size, is held against permutations of the
    sample's labels. Permuting the predictions too would assume that the groups have the same topics. In
    the permutations a group weighs more if its predictions are worse than those of the others.
    """
    rng, present = np.random.default_rng(seed), np.flatnonzero(shares.counts.any(axis=0))
    if len(present) < 2:
        return 1.0
    counts, share = shares.counts[:, present], shares.unclipped[:, present]
    scale = (counts.sum(axis=0) / counts.sum()) ** -0.5
    if documents is None:
        sizes, work = counts.sum(axis=1, keepdims=True).astype(float), 50 * counts.size
        tables = scipy.stats.random_table(counts.sum(axis=1), counts.sum(axis=0))

        def draw(n: int) -> tuple[Floats, Floats]:
            return tables.rvs(n, method="patefield", random_state=rng) * scale / sizes, sizes
    else:
        known, whole = sample.labelled, bool(sample.drawn.all())  # corrected shares weigh all lines alike
        rows = (senses[known, None] == present) * scale
        units = _Units(rows, groups[known], documents[known], weighted=whole)
        (means, sizes), work = units.observed(), units.work
        share = (means + rows.mean(axis=0)) / scale if whole else share

        def draw(n: int) -> tuple[Floats, Floats]:
            return units.draw(rng, n)

    alike, own = (1 / sizes - saved for saved in shares.saved(present))
    observed = _statistic(_closest(share, shares) * scale, 1 / alike)
    return _p_value(float(observed), lambda n: _statistic(*draw(n), own / alike), work)


def contexts_p_value(groups: Ints, cosines: Floats, documents: Ints | None, seed: int) -> float:
    """Whether the lines' vectors differ between the groups in any way, and not only in their means."""
    rng, distances = np.random.default_rng(seed), np.sqrt((2 - 2 * cosines).clip(0))
    means = distances.mean(axis=0)
    values, axes = np.linalg.eigh(means + means[:, None] - means.mean() - distances)
    units = _Units(
        axes * np.sqrt(values.clip(0)), groups, np.arange(len(groups)) if documents is None else documents
    )
    return _p_value(
        float(_statistic(*units.observed())), lambda n: _statistic(*units.draw(rng, n)), units.work
    )
