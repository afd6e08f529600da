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
_MOST_P = 0.01
# After each block of lines, the p-value below which another block is worth reading.
_PROMISING = (0.1, 0.02, 0.004)
# The model's chance that lines of two clusters differ in sense. Below it, they may differ only in topic.
_TWO_SENSES, _CLEARLY_TWO = 0.5, 0.7
# Where few words' neighbours differ at all, topics explain no word's. So less is asked of one that stands
# out: from each z on, this p-value will do, and so will clusters that are only so far apart.
_STANDING_OUT = (12.0, 0.1, 0.15), (6.0, 0.1, 0.25), (3.5, 0.01, 0.25)
_HIGH_Z, _FEW = 6.0, 0.05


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


class _Found(NamedTuple):
    p_value: float  # multiplied by the word's number of tests
    score: float
    apart: float
    labels: Ints
    cluster: int
    side: Bools  # the lines among which it is commoner


def _differing(work: Work, sample: Sample, least_apart: float) -> list[_Found]:
    """Each cluster's clearest difference, at the coarsest reading that has the cluster."""
    assert SAME_SENSE.calibration
    used, seen, found = sample.common, set[bytes](), list[_Found]()
    sides, units = work.setup.arrays["splits"][:, sample.groups], np.array(sample.draw.units)[used]
    for labels, _ in sample.readings():
        apart = 1 - same_sense_between(sample.vectors, labels, SAME_SENSE.calibration)
        np.fill_diagonal(apart, 1)
        for cluster, nearest in enumerate(apart.min(axis=1).tolist()):
            if nearest >= least_apart and (member := labels[used] == cluster).tobytes() not in seen:
                seen.add(member.tobytes())
                tests = [difference(member, side[used], units) for side in sides]
                p_value, size = tests[best := tests.index(min(tests))]
                if abs(size) >= _LEAST_DIFFERENCE:
                    side = sides[best] == (size > 0)
                    found.append(_Found(p_value, abs(size) * nearest, nearest, labels, cluster, side))
    n_tests = len(sides) * max(len(seen) - 1, 1)  # the two clusters of the first reading are one test
    return [x._replace(p_value=min(x.p_value * n_tests, 1.0)) for x in found]


def _demands(work: Work, lemma: str) -> tuple[float, float]:
    """The greatest p-value of a lead, and how far apart its clusters must be.

    About one word passes by chance among all that were ranked. They all count, as the ranking saw the groups.
    """
    z_scores = {x["lemma"]: x.get("z", 0.0) for x in work.records.one("candidates").data}
    if sum(z >= _HIGH_Z for z in z_scores.values()) < _FEW * len(z_scores):
        for least, p_value, apart in _STANDING_OUT:
            if z_scores[lemma] >= least:
                return p_value, apart
    return min(1 / len(z_scores), _MOST_P), _TWO_SENSES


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


def _lead(work: Work, sample: Sample, found: _Found) -> Item:
    """The cluster that differs, and the one that differs most the other way."""
    labels, side, sizes = found.labels, found.side, np.bincount(found.labels + 1)[1:]
    shares = [np.bincount(labels[own] + 1, minlength=len(sizes) + 1)[1:] / own.sum() for own in (side, ~side)]
    other = int(np.where(np.arange(len(sizes)) == found.cluster, -1, shares[1] - shares[0]).argmax())
    reason = f"A scan divided these lines, as their shares differ by {work.spec['by']}. Read them to see why."
    verdict = {"verdict": "several" if found.apart >= _CLEARLY_TWO else "unclear", "reason": reason}
    senses, numbers = sample.senses(clusters := {"labels": labels.tolist(), "verdict": verdict})
    values, items = [group["value"] for group in work.setup.data["groups"]], []
    # First comes the sense that one side all but lacks.
    for cluster in sorted((found.cluster, other), key=lambda x: min(y[x] for y in shares) / sizes[x]):
        rows = np.flatnonzero(member := labels == cluster)
        own = side == (shares[0][cluster] > shares[1][cluster])
        sense, sides = (
            senses[np.bincount(numbers[rows].clip(0)).argmax()],
            (rows[own[rows]], rows[~own[rows]]),
        )
        items.append(
            sample.described(sense, rows, sides, lambda row: values[sample.groups[row]])
            | {"score": found.score, "p_value": found.p_value, "groups": list(_shares(work, sample, member))}
        )
    return {"senses": items, "clusters": clusters}


def judge_by_variable(work: Work, sample: Sample, n_blocks: int) -> Item | bool:
    """The lead, or else whether to read more lines."""
    most_p, least_apart = _demands(work, sample.word.lemma)
    found = _differing(work, sample, least_apart)
    if passed := [x for x in found if x.p_value <= most_p]:
        return _lead(work, sample, max(passed, key=lambda x: x.score))
    if n_blocks > len(_PROMISING) or sample.draw.is_complete:
        return False
    return least_apart < _TWO_SENSES or any(x.p_value < _PROMISING[n_blocks - 1] for x in found)
