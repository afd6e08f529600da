"""What the cosines of a same-sense model mean."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.special import expit

from senseline.base._arrays import Floats

GRAINS = ("coarse", "normal", "fine")


@dataclass(frozen=True)
class Calibration:
    """Each model has one beside its weights, chosen on words that it was not trained on."""

    slope: float
    even: float  # the cosine at which two lines are as likely to share a sense as not
    thresholds: Mapping[str, float]  # by grain: the least separation of two senses
    margin: float  # on each side of the normal threshold, within which a verdict is unclear
    silhouette_weight: float  # in a separation
    size_penalty: float  # taken off a separation, divided by the lines of the smaller cluster
    reassignments: int  # how often each line moves to its nearest sense after the cut
    rare_distance: float  # the greatest mean distance within a rare sense

    @classmethod
    def read(cls, path: Path) -> "Calibration":
        return cls(**json.loads(path.read_bytes()))

    def probability(self, cosines: Floats) -> Floats:
        """That two lines of one word share a sense."""
        return np.asarray(expit(self.slope * (np.asarray(cosines) - self.even)))
