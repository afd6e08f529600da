"""The share of each sense in each group of one word, with intervals, and how much the groups differ.

In a group of N lines with predicted probabilities f, of which a random n have labels y,

    share = λ mean_N(f) + mean_n(y − λ f).

This is prediction-powered inference, with λ chosen for the least variance. Its variance is p (1 − p) u, with

    u = (1/n − 1/N) × (the part of the labels' variance left in y − λ f) + 1/(effective number of lines).

The first term comes from drawing the sample out of these lines, and the second from drawing these lines out
of the language. The interval is Wilson's, for a sample of size 1/u.
"""

from dataclasses import dataclass

import numpy as np
from scipy.special import entr, ndtri, stdtrit

from senseline.base import Bools, Floats, Ints
from senseline.contrasts._sample import Sample
from senseline.evaluation import LEVEL

_Z = float(ndtri((1 + LEVEL) / 2))
# A sample with no wrong prediction does not show that there are none. This is added to the sums of squares
# of both the labels and the residuals, as Wilson's interval adds z²/2 to both counts.
_UNSEEN_ERRORS = _Z**2 / 2
# Simulated with six senses: at 1 the test is needlessly cautious, and at 2 it errs in one trial of eight.
_CONCENTRATION = 1.25
_PRIOR = 0.5  # the sum of squares with which a group leans on the others, as its labels may all be the same
# In a hundred lines or fewer, as in SemEval-2020 task 1. Both grow with larger groups.
_RARE, _COMMON = 2, 5
_EXPECTED = 3  # lines; a group where fewer would be expected is too small to show that a sense is absent


@dataclass(frozen=True)
class Shares:
    """Of shape (n_groups, n_senses), unless stated."""

    share: Floats
    low: Floats
    high: Floats
    unclipped: Floats  # the share, which a correction can take below 0
    counts: Ints  # of the sample's labels
    label_squares: Floats  # the sums of squares of y in the sample, about the group's mean
    residual_squares: Floats  # and of y − λ f
    sampling: Floats  # (n_groups,): 1/n − 1/N
    skipped: Floats  # (n_groups,): the part of the sample that has no label
    n_lines: Ints  # (n_groups,)

    def saved(self, senses: Ints) -> tuple[Floats, Floats]:
        """What the predictions take off u for these senses, in a test: if alike in all groups, and as found.

        A test adds up the groups, and so allows for unseen errors once. An allowance in every group and sense
        would outgrow the variance of a statistic with many of them, and leave it no power.
        """
        labels, residuals = self.label_squares[:, senses], self.residual_squares[:, senses]
        # An error shows in two senses, and most likely in those that vary most.
        likelihood = labels.sum(axis=0) ** _CONCENTRATION + 1e-9
        unseen = 2 * _UNSEEN_ERRORS * likelihood / likelihood.sum()
        pooled = (residuals.sum(axis=0) + unseen) / (labels.sum(axis=0) + unseen)
        own = (residuals + _PRIOR * pooled) / (labels + _PRIOR)
        own *= pooled / own.mean(axis=0)
        return self.sampling[:, None] * (1 - pooled), self.sampling[:, None] * (1 - own)


def wilson(share: Floats, u: Floats) -> tuple[Floats, Floats]:
    """The score interval for a sample of size 1/u."""
    centre, scale = share + _Z**2 * u / 2, 1 + _Z**2 * u
    half = _Z * np.sqrt(share * (1 - share) * u + (_Z * u / 2) ** 2)
    return ((centre - half) / scale).clip(0, share), ((centre + half) / scale).clip(share, 1)


def effective_documents(documents: Ints) -> float:
    """Their number if they are equally long, and fewer if a few hold most lines (Kish's formula)."""
    return float(len(documents) ** 2 / (np.bincount(documents) ** 2).sum())


def few_documents_factor(n_documents: float) -> float:
    """By which to raise a variance that was estimated from so many, so that z serves for Student's t."""
    return float(stdtrit(max(n_documents - 1, 1), (1 + LEVEL) / 2) / _Z) ** 2


def _effective_lines(documents: Ints, seen: Ints, y: Floats) -> Floats:
    """For each sense, how many independent lines a group is worth. `seen` has the documents of `y`.

    The correlation within documents comes from the pairs of labelled lines that share one. Where there are
    few pairs it tends to 1, which is one sense for each document. Student's t allows for few documents, as
    in Korn and Graubard's interval for surveys.
    """
    n_lines, n_documents = len(documents), effective_documents(documents)
    if n_documents == n_lines or n_documents < 2:
        return np.full(y.shape[1], n_documents)
    deviations, sums = y - y.mean(axis=0), np.zeros((documents.max() + 1, y.shape[1]))
    np.add.at(sums, seen, deviations)
    pairs = (np.bincount(seen) ** 2).sum() - len(seen)
    products = (sums**2).sum(axis=0) - (deviations**2).sum(axis=0)
    correlation = (products + 1) / (pairs * y.var(axis=0) + 1)
    # Deviations from the sample's own mean understate the variance by the factor 1 − 1/n_documents.
    design_effect = (1 + (n_lines / n_documents - 1) * correlation) / (1 - 1 / n_documents)
    worth = n_lines / (design_effect.clip(1) * few_documents_factor(n_documents))
    return np.asarray(worth.clip(n_documents))


def _weight(groups: Ints, y: Floats, f: Floats) -> float:
    """λ: the slope of the labels on the predictions within groups. One for all senses keeps the sum at 1."""
    means = np.zeros((groups.max() + 1, f.shape[1]))
    np.add.at(means, groups, f)
    centred = f - (means / np.bincount(groups)[:, None])[groups]
    spread = (centred**2).sum()
    return float(np.clip((centred * y).sum() / spread, 0, 1)) if spread > 1e-9 else 0.0


def estimate_shares(
    groups: Ints,
    senses: Ints,
    n_senses: int,
    sample: Sample,
    *,
    predicted: Floats | None = None,
    documents: Ints | None = None,
    usage: bool = True,
) -> Shares:
    """`senses` is read only where the sample has a label, which every group must have.

    `predicted` has shape (n_lines, n_senses), and no row of it may have seen its own line's label. Without
    `usage`, the intervals are about these lines alone. A skipped line counts against a sense in the lower
    bound, and for it in the upper one.
    """
    y = ((senses[:, None] == np.arange(n_senses)) & sample.labelled[:, None]).astype(float)
    f = np.zeros_like(y)
    if predicted is not None:
        f = predicted * _weight(groups[sample.labelled], y[sample.labelled], predicted[sample.labelled])
    found = []
    for group in range(groups.max() + 1):
        members = groups == group
        drawn, known = members & sample.drawn, members & sample.labelled
        n_lines, n, counts = members.sum(), drawn.sum(), y[known].sum(axis=0)
        residuals, skipped = y[known] - f[known], 1 - known.sum() / n
        unclipped = f[members].mean(axis=0) + residuals.mean(axis=0)
        share = unclipped.clip(0) / unclipped.clip(0).sum()
        squares = known.sum() * y[known].var(axis=0), known.sum() * residuals.var(axis=0)
        sampling = 1 / n - 1 / n_lines
        u = sampling * (squares[1] + _UNSEEN_ERRORS) / (squares[0] + _UNSEEN_ERRORS)
        if usage and documents is not None:
            u += 1 / _effective_lines(documents[members], documents[known], y[known])
        elif usage:
            u += 1 / n_lines
        least = f[members].mean(axis=0) - f[drawn].mean(axis=0) + counts / n
        low, high = wilson(least.clip(0, 1), u)[0], wilson((least + skipped).clip(0, 1), u)[1]
        if not usage:  # the labelled lines are certain
            bounds = counts / n_lines, 1 - (known.sum() - counts) / n_lines
            low, high = low.clip(*bounds), high.clip(*bounds)
        low, high = low.clip(max=share), high.clip(share)
        found.append((share, low, high, unclipped, counts.astype(int), *squares, sampling, skipped, n_lines))
    return Shares(*map(np.array, zip(*found, strict=True)))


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
