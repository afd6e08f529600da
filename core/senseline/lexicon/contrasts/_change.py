"""How much a word differs between its groups, and which senses it gained or lost."""

import numpy as np
from scipy.special import entr

from senseline.base import Bools, Floats, Ints
from senseline.lexicon.contrasts._shares import Shares

# In a hundred lines or fewer, as in SemEval-2020 task 1. Both grow with larger groups.
_RARE, _COMMON = 2, 5
_EXPECTED = 3  # lines; a group where fewer would be expected is too small to show that a sense is absent


def _mean_over_pairs(distances: Floats, sizes: Ints) -> float:
    """Each pair of groups weighs as much as it has pairs of lines."""
    pairs = np.outer(sizes, sizes) * (1 - np.eye(len(sizes)))
    return float((pairs * distances).sum() / pairs.sum())


def context_distance(groups: Ints, cosines: Floats) -> float:
    """The mean cosine distance between two lines of different groups (APD)."""
    return max(float(1 - cosines[groups[:, None] != groups].mean()), 0.0)


def share_distance(shares: Shares) -> float:
    """The Jensen–Shannon distance between the groups' shares, from 0 to 1 for no sense in common."""
    own = entr(shares.share).sum(axis=1)
    mixed = np.array([entr((row + shares.share) / 2).sum(axis=1) for row in shares.share])
    return _mean_over_pairs(np.sqrt((mixed - (own + own[:, None]) / 2).clip(0) / np.log(2)), shares.n_lines)


def only_in(shares: Shares, group: int, other: int) -> Bools:
    """The senses that are well attested in one group, and all but absent from the other."""
    here, there = shares.share[group], shares.share[other]
    seen = shares.counts.sum(axis=1)
    return np.asarray(
        (here * min(seen[group], 100) >= _COMMON - 1e-9)
        & (there * min(shares.n_lines[other], 100) <= _RARE + 1e-9)
        & (here * seen[other] >= _EXPECTED)
        & (here >= 2 * there)
    )
