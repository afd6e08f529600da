"""Predictions that may be corrected by labels, because none has seen its own line's label."""

from collections.abc import Sequence

import numpy as np

from senseline.base import Floats
from senseline.learning import learn


def cross_fit(features: Floats, senses: Sequence[str | None]) -> Floats:
    """Of shape (n_lines, n_senses), for the senses in sorted order. Each row sums to 1."""
    classifier, labels, held_out = learn(features, senses)
    chances = classifier.probabilities(features)
    chances[labels >= 0] = held_out
    return np.asarray(chances / chances.sum(axis=1, keepdims=True))
