"""The random sample whose labels correct the shares, and telling it from other labels.

Each line has a random rank that depends on the seed and its id alone, so it is fixed before anyone looks. A
sample of size n is the n first lines of each group. Nothing about it is stored: the labels show its size.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from scipy.special import chdtri, xlogy

from senseline.base import Bools, Floats, Ints, derive_seed

LEAST_SAMPLE = 5  # lines of each group
MOST_SKIPPED = 0.2  # of a group's sample
_CHANCE = 1e-5  # that other labels fall on the first lines as thickly


def random_ranks(seed: int, lemma: str, ids: Iterable[str]) -> Ints:
    return np.array([derive_seed(seed, "contrast", lemma, id_) for id_ in ids], np.int32)


def places_in_groups(groups: Ints, ranks: Ints) -> Ints:
    """Each line's place in the random order of its group, from 0."""
    order = np.lexsort((ranks, groups))
    places = np.empty(len(groups), int)
    places[order] = np.arange(len(groups)) - np.searchsorted(groups[order], groups[order])
    return places


@dataclass(frozen=True)
class Sample:
    drawn: Bools
    labelled: Bools  # the drawn lines that have a label; the others were skipped

    def is_whole(self, groups: Ints) -> bool:
        """Whether so few lines lack a label that predictions have nothing to add."""
        return _few_missing(groups, self.labelled)


def _few_missing(groups: Ints, labelled: Bools) -> bool:
    return bool((np.bincount(groups, ~labelled) <= MOST_SKIPPED * np.bincount(groups)).all())


def _log_likelihood(hits: Ints, trials: Ints) -> Floats:
    rate = hits / np.maximum(trials, 1)
    return np.asarray(xlogy(hits, rate) + xlogy(trials - hits, 1 - rate))


def _drawn_size(groups: Ints, places: Ints, labelled: Bools) -> int | None:
    """The place at which the rate of labels drops in all groups, if chance cannot explain the drop."""
    sizes = np.arange(LEAST_SAMPLE, np.bincount(groups).max())
    evidence, possible, exact = np.zeros(len(sizes)), np.ones(len(sizes), bool), np.ones(len(sizes), bool)
    for group in range(groups.max() + 1):
        members = groups == group
        counts = np.cumsum(labelled[members][np.argsort(places[members])])
        n, total, n_lines = sizes.clip(max=len(counts)), counts[-1], np.array(len(counts))
        first = counts[n - 1]
        gain = _log_likelihood(first, n) + _log_likelihood(total - first, n_lines - n)
        evidence += np.where(first * n_lines > total * n, gain - _log_likelihood(total, n_lines), 0)
        possible &= (n - first <= MOST_SKIPPED * n) & (first >= n.clip(max=LEAST_SAMPLE))
        exact &= (first == n) & (first == total)
    possible &= exact | (2 * evidence > chdtri(groups.max() + 1, _CHANCE))
    return int(sizes[possible][evidence[possible].argmax()]) if possible.any() else None


def find_sample(groups: Ints, places: Ints, labelled: Bools, *, all_random: bool = False) -> Sample | None:
    """The labelled sample of a word, if it has one. Groups are numbered from 0, and none is empty.

    Labels on nearly all lines count as a sample of all lines, with the others skipped. With `all_random`,
    the user has drawn the labelled lines at random.
    """
    if all_random:
        enough = np.bincount(groups, labelled) >= np.bincount(groups).clip(max=LEAST_SAMPLE)
        return Sample(labelled, labelled) if enough.all() else None
    if size := _drawn_size(groups, places, labelled):
        return Sample(places < size, labelled & (places < size))
    return Sample(np.ones(len(groups), bool), labelled) if _few_missing(groups, labelled) else None
