"""Ridge regression from features to senses, with confidences from leaving each label out."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from scipy.special import log_softmax

from senseline.base import Floats, Ints
from senseline.learning._prior import Prior

# These were chosen on Senseval-2 and the Dutch data.
_RIDGE = 0.5
_BIAS = 0.2  # the square of the constant feature
_SLOPE = 5.5  # of the log-odds in the scores, before any label speaks
_SLOPE_SPREAD = 0.15  # the prior deviation of its logarithm

# And these on the German and SemCor data.
_SAME_SENSE_BIAS = 0.6
_PRIOR = 0.6  # the score of a sense whose definition alone fits

_MOST_CALIBRATING = 2_000


def _with_bias(features: Floats, prior: Prior) -> Floats:
    """A short row gets the sense that its direction gives, with less confidence."""
    bias = _SAME_SENSE_BIAS if prior.same_sense else _BIAS
    return np.column_stack([features, bias**0.5 * np.linalg.norm(features, axis=1).clip(0.1)])


def _log_odds(scores: Floats, slope: float) -> Floats:
    """A last column, with the score 0, stands for a sense that has no label yet."""
    out: Floats = log_softmax(np.column_stack([slope * scores, np.zeros(len(scores))]), axis=1)
    return out


@dataclass(frozen=True)
class Classifier:
    senses: list[str]
    weights: Floats  # (n_features + 1, n_senses)
    slope: float
    prior: Prior = field(default_factory=Prior)

    def scores(self, features: Floats) -> Floats:
        learned = _with_bias(features, self.prior) @ self.weights
        return learned + _PRIOR * self.prior.chances(features, self.senses)

    def probabilities(self, features: Floats) -> Floats:
        """Of shape (n_lines, n_senses). What a row lacks to 1 is for senses not yet seen."""
        return np.exp(_log_odds(self.scores(features), self.slope))[:, :-1]


def fit(
    features: Floats, labels: Ints, senses: Sequence[str], prior: Prior | None = None
) -> tuple[Classifier, Floats]:
    """The classifier, and each line's probabilities if all labels but its own were known.

    The regression learns what the labels add to the prior's scores.
    With the hat matrix H, the held-out scores are exact: (Hy − h y) / (1 − h), for h on its diagonal.
    """
    prior = prior or Prior()
    rows, lines = _with_bias(features, prior), np.arange(len(labels))
    expected = _PRIOR * prior.chances(features, list(senses))
    residuals = -expected
    residuals[lines, labels] += 1
    gram, moments = rows.T @ rows + _RIDGE * np.eye(rows.shape[1]), rows.T @ residuals
    for name, seeds in prior.seeds.items():
        own, weight = _with_bias(seeds, prior), 1 / len(seeds)  # together they count as one label
        gram += weight * own.T @ own
        moments += weight * own.T @ (np.equal(senses, name) - _PRIOR * prior.chances(seeds, list(senses)))
    solved = np.asarray(np.linalg.solve(gram, np.hstack([moments, rows.T])), float)
    weights, leverage = (
        solved[:, : len(senses)],
        (rows * solved[:, len(senses) :].T).sum(axis=1, keepdims=True),
    )
    held_out = expected + (rows @ weights - leverage * residuals) / (1 - leverage)
    step = len(labels) // _MOST_CALIBRATING + 1
    known = (np.bincount(labels, minlength=len(senses)) > 1) | np.isin(senses, [*prior.senses, *prior.seeds])
    truth = np.where(known[labels], labels, len(senses))[::step]

    def loss(slope: float) -> float:
        penalty = (np.log(slope / _SLOPE) / _SLOPE_SPREAD) ** 2 / 2
        return float(penalty - _log_odds(held_out[::step], slope)[np.arange(len(truth)), truth].sum())

    slope = float(min(_SLOPE * np.geomspace(1 / 4, 4, 41), key=loss))
    return Classifier(list(senses), weights, slope, prior), np.exp(_log_odds(held_out, slope))[:, :-1]
