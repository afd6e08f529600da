"""Means over words and repeats."""

import math
from collections.abc import Sequence

import numpy as np

from senseline.base import Floats
from senseline.evaluation._measures import DESCRIPTORS

AVERAGES = ("weighted", "macro")


def mean_defined(values: Floats, weights: Floats | float = 1.0) -> Floats:
    """The mean along the first axis of the values that are not NaN; NaN where there are none."""
    weights = np.where(np.isnan(values), 0.0, weights)
    total = weights.sum(axis=0)
    out: Floats = np.full(total.shape, np.nan)
    np.divide((np.nan_to_num(values) * weights).sum(axis=0), total, out=out, where=total > 0)
    return out


def over_words(
    names: Sequence[str], scores: Floats, n_lines: Floats, n_labelled: Floats, average: str
) -> Floats:
    """(n_words, n_repeats, n_scores) to (n_repeats, n_scores).

    `weighted` weighs a word by its labelled lines, or by all its lines for the scores that need no labels.
    """
    if average == "macro":
        return mean_defined(scores)
    needs_none = [name in (*DESCRIPTORS, "stability") for name in names]
    weights = np.where(needs_none, n_lines[:, None], n_labelled[:, None])
    return mean_defined(scores, weights[:, None, :])


def named(names: Sequence[str], values: Floats) -> dict[str, float | None]:
    """NaN becomes None, and rounding error around zero becomes zero."""
    tidy = (None if math.isnan(v) else v if abs(v) > 1e-12 else 0.0 for v in values.tolist())
    return dict(zip(names, tidy, strict=True))


def rounded(value: float) -> float | None:
    """A confidence, which is kept with three significant digits."""
    return None if math.isnan(value) else round(float(value), 3)


def over_repeats(names: Sequence[str], scores: Floats) -> dict[str, object]:
    """The mean of each score; with several repeats also `sd`, their sample standard deviations."""
    if len(scores) == 1:
        return {**named(names, scores[0])}
    return {**named(names, mean_defined(scores)), "sd": named(names, scores.std(axis=0, ddof=1))}
