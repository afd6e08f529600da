"""What is known of a word's senses before any label: their definitions, and the lines that they hold."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np
from scipy.special import softmax

from senseline.base import Floats

# These were chosen on the German and SemCor data.
_RIDGE = 1.0
_SHARPNESS = 3.0
# A definition that is near all lines may be the commonest sense's, or merely vague. So much of that counts.
_NEARNESS = 0.3


def definition_weights(features: Floats, cosines: Floats) -> Floats:
    """Of shape (n_definitions, n_features + 1), from the definitions' cosines with the known lines.

    They regress each definition's cosine on the lines' features, which evens it out over similar lines and
    carries it to new ones. The last column is the mean cosine.
    """
    rows, mean = features.astype(float), cosines.mean(axis=1, keepdims=True)
    slopes = np.linalg.solve(rows.T @ rows + _RIDGE * np.eye(rows.shape[1]), rows.T @ (cosines - mean).T)
    return np.column_stack([slopes.T, mean])


@dataclass(frozen=True)
class Prior:
    senses: list[str] = field(default_factory=list)  # those with a definition
    weights: Floats = field(default_factory=lambda: np.empty((0, 1)))  # as `definition_weights` gives them
    same_sense: bool = False  # the features come from that model, which has constants of its own
    seeds: Mapping[str, Floats] = field(default_factory=dict)  # by sense, the features of lines that it holds

    def fit(self, features: Floats) -> Floats:
        """Of shape (n_lines, n_definitions): how much nearer to each than the word's average line is."""
        return features @ self.weights[:, :-1].T if self.senses else np.empty((len(features), 0))

    def chances(self, features: Floats, senses: list[str]) -> Floats:
        """Of shape (n_lines, n_senses). A sense with no definition has none."""
        chances = np.zeros((len(features), len(senses)))
        if self.senses:
            scores = _SHARPNESS * (self.fit(features) + _NEARNESS * self.weights[:, -1])
            chances[:, [senses.index(name) for name in self.senses]] = softmax(scores, axis=1)
        return chances
