"""Whether a sense's share differs between groups of documents, and the lead that this makes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import fdtrc, xlogy

from senseline.base import Bools, Ints, Item
from senseline.models import SAME_SENSE
from senseline.scanning._sample import Sample
from senseline.scanning._work import Work
from senseline.senses import same_sense_between

_LEAST_UNITS = 3  # that have a sense, on the side where it is commoner
_LEAST_DIFFERENCE = 0.1
_ONE_SENSE = 0.5  # from this chance that their lines share a sense, two clusters count as topics of one
_MOST_P = 0.01
# After each block of lines, the p-value below which another block is worth reading.
_PROMISING = (0.1, 0.03, 0.005)


class Difference(NamedTuple):
    p_value: float
    size: float  # the share on the side, less that off it


def _log_likelihood(hits: float, n: float) -> float:
    return float(xlogy(hits, hits / n) + xlogy(n - hits, 1 - hits / n))


def difference(member: Bools, side: Bools, units: Ints) -> Difference:
    """The likelihood ratio, divided by the design effect of lines that share a unit (Rao and Scott 1984).

    It is read as F, with the units' degrees of freedom. Permutations could not reach the p-values that
    thousands of words call for.
    """
    if side.all() or not side.any():
        return Difference(1.0, 0.0)
    size = float(member[side].mean() - member[~side].mean())
    side = side == (size > 0)
    ratio, effect = -_log_likelihood(member.sum(), len(member)), 1.0
    for own in (side, ~side):
        numbers, share = np.unique(units[own], return_inverse=True)[1], member[own].mean()
        ratio += _log_likelihood(member[own].sum(), own.sum())
        if 0 < share < 1 and (n_units := numbers.max() + 1) > 1:
            spread = np.square(np.bincount(numbers, member[own] - share)).sum() * n_units / (n_units - 1)
            effect = max(effect, spread / (own.sum() * share * (1 - share)))
    enough = len(set(units[side & member])) >= _LEAST_UNITS and len(set(units[~side])) >= _LEAST_UNITS
    p_value = fdtrc(1, len(set(units)) - 2, max(2 * ratio, 0) / effect) if enough else 1.0
    return Difference(float(p_value), size)


def _families(sample: Sample, labels: Ints) -> Iterator[tuple[list[int], float]]:
    """Clusters that differ only in topic are joined. Each family comes with how unlike the others it is."""
    from scipy.cluster.hierarchy import fcluster, linkage

    present, numbered = np.unique(labels[labels >= 0], return_inverse=True)
    if len(present) < 2:
        return
    assert SAME_SENSE.calibration
    apart = 1 - same_sense_between(sample.vectors[labels >= 0], numbered, SAME_SENSE.calibration)
    family = fcluster(linkage(apart[np.triu_indices(len(apart), 1)], "average"), 1 - _ONE_SENSE, "distance")
    for number in range(1, family.max() + 1) if family.max() > 1 else ():
        own = family == number
        yield present[own].tolist(), float(apart[own][:, ~own].min())


def _tests(work: Work, sample: Sample, labels: Ints) -> Iterator[tuple[list[int], float, Difference, Bools]]:
    """Each family's clearest difference, and the lines of the side where it is commoner.

    A p-value is multiplied by the word's number of tests.
    """
    families, splits, used = list(_families(sample, labels)), work.setup.arrays["splits"], labels >= 0
    n_tests, units = len(splits) * (len(families) if len(families) > 2 else 1), np.array(sample.draw.units)
    for members, apart in families:
        member, sides = np.isin(labels, members), splits[:, sample.groups]
        tests = [difference(member[used], side[used], units[used]) for side in sides]
        p_value, size = tests[best := tests.index(min(tests))]
        if abs(size) >= _LEAST_DIFFERENCE:
            yield (
                members,
                apart,
                Difference(min(p_value * n_tests, 1.0), abs(size)),
                sides[best] == (size > 0),
            )


def _shares(work: Work, sample: Sample, member: Bools) -> Iterator[Item]:
    for number, (group, weight) in enumerate(
        zip(work.setup.data["groups"], sample.draw.weights, strict=True)
    ):
        own = member[sample.groups == number]
        yield {
            "value": group["value"],
            "n_lines": len(own),
            "share": float(own.mean()) if len(own) else None,
            "per_million": float(1e6 * own.sum() * weight / max(group["n_tokens"], 1)),
        }


def judge_by_variable(work: Work, sample: Sample, n_blocks: int, n_candidates: int) -> Item | bool:
    """The lead, or else whether to read more lines.

    About one word passes by chance among all that were ranked. They all count, as the ranking saw the groups.
    """
    threshold = min(1 / n_candidates, _MOST_P)
    p_value = min(
        (test.p_value for _, _, test, _ in _tests(work, sample, sample.clusters("fine"))), default=1.0
    )
    can_go_on = n_blocks <= len(_PROMISING) and not sample.draw.is_complete
    if p_value > threshold or (can_go_on and n_blocks == 1):  # one block gives rough shares and poor names
        return can_go_on and p_value < _PROMISING[n_blocks - 1]
    senses, labels = sample.senses()
    if not (tests := [x for x in _tests(work, sample, labels) if x[2].p_value <= threshold]):
        return can_go_on and n_blocks < len(_PROMISING)
    values, items = [group["value"] for group in work.setup.data["groups"]], []
    for members, apart, (p_value, size), side in tests:
        for member, sense in ((labels == number, senses[number]) for number in members):
            own_size = member[side].mean() - member[~side].mean()
            if own_size >= min(size / len(members), _LEAST_DIFFERENCE):
                sides = np.flatnonzero(member & side), np.flatnonzero(member & ~side)
                item = sample.described(
                    sense, np.flatnonzero(member), sides, lambda x: values[sample.groups[x]]
                )
                figures = {
                    "score": size * apart,
                    "p_value": p_value,
                    "groups": list(_shares(work, sample, member)),
                }
                # First comes the sense that one side all but lacks.
                items.append((member[~side].mean() / member[side].mean(), item | figures))
    return {"senses": [item for _, item in sorted(items, key=lambda pair: pair[0])]}
