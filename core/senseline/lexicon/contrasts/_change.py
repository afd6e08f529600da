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


def _lacking(share: Floats, seen: Ints, n_lines: Ints, group: int) -> Bools:
    """Of shape (n_groups, n_senses): which groups all but lack a sense that is well attested in `group`."""
    here = share[group]
    return np.asarray(
        (here * min(seen[group], 100) >= _COMMON - 1e-9)
        & (share * n_lines.clip(max=100)[:, None] <= _RARE + 1e-9)
        & (here * seen[:, None] >= _EXPECTED)
        & (here >= 2 * share)
    )


def only_in(shares: Shares, group: int, other: int) -> Bools:
    """The senses that are well attested in one group, and all but absent from the other."""
    return np.asarray(_lacking(shares.share, shares.counts.sum(axis=1), shares.n_lines, group)[other])


def only_in_one(share: Floats, seen: Ints, n_lines: Ints) -> Ints:
    """For each sense, the group that has it while all others lack it, or −1. `seen` lines were counted."""
    homes = np.full(share.shape[1], -1)
    for group in set(share.argmax(axis=0).tolist()) if len(share) > 1 else ():
        homes[_lacking(share, seen, n_lines, group).sum(axis=0) == len(share) - 1] = group
    return homes
