"""What is known of a word's senses before any label: their definitions, and the lines that they hold."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from scipy.special import expit, logsumexp, softmax

from senseline.base import Floats

# These were chosen on the German and SemCor data.
_RIDGE, _MATCHED_RIDGE = 1.0, 0.1
_SHARPNESS = 3.0
# A definition that is near all lines may be the commonest sense's, or merely vague. So much of that counts.
_NEARNESS = 0.3


def definition_weights(features: Floats, cosines: Floats, ridge: float = _RIDGE) -> Floats:
    """Of shape (n_definitions, n_features + 1), from the definitions' cosines with the known lines.

    They regress each definition's cosine on the lines' features, which evens it out over similar lines and
    carries it to new ones. The last column is the mean cosine.
    """
    rows, mean = features.astype(float), cosines.mean(axis=1, keepdims=True)
    slopes = np.linalg.solve(rows.T @ rows + ridge * np.eye(rows.shape[1]), rows.T @ (cosines - mean).T)
    return np.column_stack([slopes.T, mean])


def matched_weights(features: Floats, chances: Floats) -> Floats:
    """With these, a `Prior` gives the known lines about these chances, the last of which is of no sense."""
    weights = definition_weights(features, np.log(chances[:, :-1] / chances[:, -1:]).T, _MATCHED_RIDGE)
    weights[:, -1] /= _NEARNESS
    return weights / _SHARPNESS


@dataclass(frozen=True)
class Prior:
    senses: list[str] = field(default_factory=list)  # those with a definition
    weights: Floats = field(default_factory=lambda: np.empty((0, 1)))  # as `definition_weights` gives them
    same_sense: bool = False  # the features come from that model, which has constants of its own
    seeds: Mapping[str, Floats] = field(default_factory=dict)  # by sense, the features of lines that it holds
    matched: bool = False  # the weights are `matched_weights`, so they also tell when no sense fits

    def fit(self, features: Floats) -> Floats:
        """Of shape (n_lines, n_definitions): how much nearer to each than the word's average line is."""
        return features @ self.weights[:, :-1].T if self.senses else np.empty((len(features), 0))

    def _scores(self, features: Floats) -> Floats:
        return _SHARPNESS * (self.fit(features) + _NEARNESS * self.weights[:, -1])

    def fits_none(self, features: Floats) -> Floats:
        return np.asarray(expit(-logsumexp(self._scores(features), axis=1)))

    def chances(self, features: Floats, senses: list[str]) -> Floats:
        """Of shape (n_lines, n_senses). A sense with no definition has none."""
        chances = np.zeros((len(features), len(senses)))
        if self.senses:
            chances[:, [senses.index(name) for name in self.senses]] = softmax(self._scores(features), axis=1)
        return chances
