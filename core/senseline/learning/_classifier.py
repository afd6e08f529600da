"""Ridge regression from features to senses, with confidences from leaving each label out."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import log_softmax

from senseline.base import Arrays, Floats, Ints, pack_texts, unpack_texts

# These were chosen on Senseval-2 and the Dutch data.
_RIDGE = 0.5
_BIAS = 0.2  # the square of the constant feature
_SLOPE = 5.5  # of the log-odds in the scores, before any label speaks
_SLOPE_SPREAD = 0.15  # the prior deviation of its logarithm

_MOST_CALIBRATING = 2_000


def _with_bias(features: Floats) -> Floats:
    """A short row gets the sense that its direction gives, with less confidence."""
    return np.column_stack([features, _BIAS**0.5 * np.linalg.norm(features, axis=1).clip(0.1)])


def _log_odds(scores: Floats, slope: float) -> Floats:
    """A last column, with the score 0, stands for a sense that has no label yet."""
    out: Floats = log_softmax(np.column_stack([slope * scores, np.zeros(len(scores))]), axis=1)
    return out


@dataclass(frozen=True)
class Classifier:
    senses: list[str]
    weights: Floats  # (n_features + 1, n_senses)
    slope: float

    def probabilities(self, features: Floats) -> Floats:
        """Of shape (n_lines, n_senses). What a row lacks to 1 is for senses not yet seen."""
        return np.exp(_log_odds(_with_bias(features) @ self.weights, self.slope))[:, :-1]

    def to_arrays(self) -> Arrays:
        return {"senses": pack_texts(self.senses), "weights": self.weights, "slope": np.array(self.slope)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Classifier":
        return cls(unpack_texts(arrays["senses"]), arrays["weights"], float(arrays["slope"]))


def fit(features: Floats, labels: Ints, senses: Sequence[str]) -> tuple[Classifier, Floats]:
    """The classifier, and each line's probabilities if all labels but its own were known.

    With the hat matrix H, the held-out scores are exact: (Hy − h y) / (1 − h), for h on its diagonal.
    """
    rows, lines = _with_bias(features), np.arange(len(labels))
    solved = np.linalg.solve(rows.T @ rows + _RIDGE * np.eye(rows.shape[1]), rows.T).T
    weights = np.zeros((len(senses), rows.shape[1]))
    np.add.at(weights, labels, solved)
    leverage, held_out = (rows * solved).sum(axis=1), rows @ weights.T
    held_out[lines, labels] -= leverage
    held_out /= 1 - leverage[:, None]
    step = len(labels) // _MOST_CALIBRATING + 1
    truth = np.where(np.bincount(labels)[labels] > 1, labels, len(senses))[::step]

    def loss(slope: float) -> float:
        prior = (np.log(slope / _SLOPE) / _SLOPE_SPREAD) ** 2 / 2
        return float(prior - _log_odds(held_out[::step], slope)[np.arange(len(truth)), truth].sum())

    slope = float(min(_SLOPE * np.geomspace(1 / 4, 4, 41), key=loss))
    return Classifier(list(senses), weights.T, slope), np.exp(_log_odds(held_out, slope))[:, :-1]
