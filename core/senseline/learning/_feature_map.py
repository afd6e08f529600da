"""Features for a classifier: how a line's similarities to the known lines differ from the average line's.

Two lines are close here when they resemble the same other lines, so that unlabelled lines shape the space
and a few labels reach a whole cluster. Nothing here depends on a label.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from senseline.base import Arrays, Floats, Ints, Matrix, densify
from senseline.clustering import Space, unit_rows, weight_in_a_mean

MOST_KNOWN = 2_048  # lines
_SHARPNESS = 2.0
_NOVELTY = 0.4  # chosen so that confidences fit held-out lines of Senseval-2 and the Dutch data
_MOST_FEATURES = 400
_MOST_CELLS = 20_000_000  # lines × features of one word


def mean_cosines(matrices: Iterable[Matrix], known: Ints, lines: Ints) -> Floats:
    """Of `lines` with `known`, as in `joined`; the models' weights come from the known lines alone."""
    total, own, other = np.zeros((len(lines), len(known))), np.zeros(len(lines)), np.zeros(len(known))
    for matrix in matrices:
        (rows, i), (columns, j) = unit_rows(matrix[lines]), unit_rows(matrix[known])
        weight = weight_in_a_mean(Space(columns))
        total[np.ix_(i, j)] += weight * densify(rows @ columns.T)
        own[i] += weight
        other[j] += weight
    cosines: Floats = total / np.sqrt(np.outer(own, other).clip(1e-300))
    return cosines


def chunks(n_lines: int) -> Sequence[Ints]:
    """So many lines' cosines fit in memory at once."""
    return np.split(np.arange(n_lines), range(2 * MOST_KNOWN, n_lines, 2 * MOST_KNOWN))


@dataclass(frozen=True)
class FeatureMap:
    scale: Floats  # (): a line at the mean cosine is e^−sharpness as similar as a twin
    centre: Floats  # (n_known,)
    axes: Floats  # (n_known, n_features)

    @classmethod
    def of(cls, cosines: Floats, n_lines: int) -> "FeatureMap":
        """From the known lines' cosines with each other. A word of more lines gets fewer features."""
        n = len(cosines)
        mean = (cosines.sum() - cosines.trace()) / max(n * (n - 1), 1)
        scale = np.array(_SHARPNESS / max(1 - mean, 1e-3))
        similarities = np.exp(scale * (cosines - 1))
        centre = similarities.mean(axis=0)
        values, vectors = np.linalg.eigh(similarities - centre - centre[:, None] + centre.mean())
        most = int(np.clip(_MOST_CELLS // n_lines, 32, _MOST_FEATURES))
        return cls(scale, centre, vectors[:, -most:][:, values[-most:] > 1e-9].astype(np.float32))

    def features(self, cosines: Floats) -> Floats:
        """Rows of length 1 for known lines, and shorter the less a line resembles any of them.

        A known line's similarity to itself takes up part of its length. A new line lacks that, and scaled to
        1 would seem surer than any known one.
        """
        similarities = np.exp(self.scale * (cosines - 1))
        rows = (similarities - self.centre) @ self.axes
        unseen = _NOVELTY * (1 - similarities.max(axis=1)) * (self.axes.shape[1] / len(self.centre)) ** 0.5
        lengths = np.hypot(np.linalg.norm(rows, axis=1), unseen)[:, None]
        usable = (lengths > 1e-6) & cosines.any(axis=1, keepdims=True)
        unit: Floats = np.where(usable, rows / lengths.clip(1e-6), 0.0).astype(np.float32)
        return unit

    def to_arrays(self) -> Arrays:
        return dict(vars(self))
