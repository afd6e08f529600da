"""Estimate a clustering's purity from labels for a stratified sample of its lines."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import betaincinv

from senseline.base import Ints, derive_seed

LEVEL = 0.95
_LEAST = 2  # lines of each cluster
_SPLITS = 100


@dataclass(frozen=True)
class Stratum:
    size: int
    senses: Sequence[str | None]  # of its sampled lines


def draw(lemma: str, clusters: Ints, share: float, seed: int) -> dict[int, Ints]:
    """The sampled lines of each of a word's clusters. A larger share keeps the lines of a smaller one."""
    order = np.random.default_rng(derive_seed(seed, lemma, "sample")).permutation(len(clusters))
    order = order[np.argsort(clusters[order], kind="stable")]
    members = np.split(order, np.flatnonzero(np.diff(clusters[order])) + 1)
    return {int(clusters[m[0]]): m[: max(math.ceil(share * len(m) - 1e-9), _LEAST)] for m in members}


def _shares(senses: Sequence[str | None]) -> tuple[int, float]:
    """The count of the commonest sense; and the share of a random half that the other half's vote gets right.

    The first flatters the cluster and the second wrongs it, so its purity lies between them on average.
    Leaving out one line at a time would flatter too, whenever one sense leads by chance.
    """
    counts = np.unique([sense for sense in senses if sense is not None], return_counts=True)[1]
    if len(counts) < 2 or counts.max() < 2:
        return int(counts.max(initial=0)), counts.sum() / len(senses) if counts.max(initial=0) > 1 else 0.0
    votes = np.random.default_rng(0).multivariate_hypergeometric(counts, counts.sum() // 2, _SPLITS)
    winners = votes == votes.max(axis=1, keepdims=True)
    right = ((counts - votes) * winners).sum(axis=1) / winners.sum(axis=1) / (counts - votes).sum(axis=1)
    return int(counts.max()), float(right.mean() * counts.sum() / len(senses))


def _bound(share: float, n: float, tail: float) -> float:
    """Clopper and Pearson's, for an effective sample size."""
    a, b = (share * n, (1 - share) * n + 1) if tail < 0.5 else (share * n + 1, (1 - share) * n)
    return float(betaincinv(a, b, tail)) if min(a, b) > 1e-9 else float(tail > 0.5)


def estimate_purity(strata: Sequence[Stratum]) -> tuple[float | None, list[float]]:
    """The estimate, once every sampled line has a sense, and its interval.

    A sampled line with no sense counts against the lower bound and for the upper one.
    """
    size = np.array([stratum.size for stratum in strata], float)
    n = np.array([len(stratum.senses) for stratum in strata], float)
    missing = np.array([list(stratum.senses).count(None) for stratum in strata])
    top, held_out = np.array([_shares(stratum.senses) for stratum in strata]).T
    unseen = size - n
    weights = unseen / max(unseen.sum(), 1)
    low, high = float(weights @ held_out), float(weights @ ((top + missing) / n))
    # Kish's effective size. The unseen lines vary by themselves too, which the factor size / unseen adds.
    effective = 1 / max(float((weights**2 / n * size / unseen.clip(1)).sum()), 1e-12)

    def purity(seen: float, share: float) -> float:
        return float((seen + unseen.sum() * share) / size.sum())

    interval = [
        purity(top.sum(), _bound(low, effective, (1 - LEVEL) / 2)),
        purity((top + missing).sum(), _bound(min(high, 1), effective, (1 + LEVEL) / 2)),
    ]
    return None if missing.any() else purity(top.sum(), (low + high) / 2), interval
