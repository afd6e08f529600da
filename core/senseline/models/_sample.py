"""Which lines of a large word the large encoder reads, and what stands in for its vectors of the others."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from senseline.base import Floats, Ints

SAMPLE = 384  # lines
UNSURE_SHARE = 0.05  # of a word's lines, at most
_LARGE_SHARE = 0.6  # of a cosine; the rest is the quick encoder's
_OUTLYING, _CANDIDATES = 64, 1_024  # lines of the sample, and the outliers that they are chosen from
_NEAREST = 3
_NEARLY_REPEATED = 0.95  # cosine
_SHARPNESS, _RIDGE = 2.0, 0.05  # of the regression
_SMOOTHING = 8  # lines
_DOUBT_SHARPNESS, _LEAST_DOUBT = 25.0, 0.06
_CHUNK = 4_096


def unit(rows: NDArray[Any]) -> Floats:
    """In 64 bits. An empty row stays empty."""
    rows = rows.astype(float)
    return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-12))


def side_by_side(quick: Floats, large: Floats) -> Floats:
    """From unit vectors, so that a cosine is a weighted mean of the two encoders' cosines."""
    return np.hstack([(1 - _LARGE_SHARE) ** 0.5 * quick, _LARGE_SHARE**0.5 * large])


def _nearness(cosines: Floats) -> Floats:
    return np.asarray(np.partition(cosines, -_NEAREST, axis=1)[:, -_NEAREST:].mean(axis=1))


def choose_sample(quick: NDArray[Any], shuffled: Ints) -> Ints:
    """Random lines, and then outliers that resemble each other, as those of a rare sense do.

    `shuffled` numbers the different lines in a random order.
    """
    if len(shuffled) <= SAMPLE:
        return shuffled
    chosen, rest = np.split(shuffled, [SAMPLE - _OUTLYING])
    random = unit(quick[chosen])
    parts = np.split(rest, range(_CHUNK, len(rest), _CHUNK))
    to_sample = np.concatenate([_nearness(unit(quick[part]) @ random.T) for part in parts])
    farthest = np.argsort(to_sample, kind="stable")[:_CANDIDATES]
    rows = unit(quick[rest[farthest]])
    cosines = rows @ rows.T
    to_others = _nearness(np.where(cosines < _NEARLY_REPEATED, cosines, 0))
    best = np.argsort(to_sample[farthest] - to_others, kind="stable")[:_OUTLYING]
    return np.append(chosen, rest[farthest[best]])


@dataclass(frozen=True)
class Sample:
    """Unit vectors of both encoders, for the lines that both have read."""

    quick: Floats
    large: Floats

    @cached_property
    def _spans(self) -> tuple[Floats, Floats]:
        return np.linalg.qr(self.quick.T)[0], np.linalg.qr(self.large.T)[0]

    def _similarities(self, quick: Floats) -> Floats:
        return np.asarray(np.exp(_SHARPNESS * (quick @ self.quick.T - 1)))

    @cached_property
    def _regression(self) -> tuple[Floats, Floats]:
        own, kernel = self.projected(self.large), self._similarities(self.quick)
        mean = own.mean(axis=0)
        return mean, np.linalg.solve(kernel + _RIDGE * np.eye(len(kernel)), own - mean)

    def projected(self, large: Floats) -> Floats:
        """Fewer dimensions, with the same cosine to each line of the sample."""
        return large @ self._spans[1]

    def predicted(self, quick: Floats) -> Floats:
        """What `projected` would give, by kernel ridge regression."""
        mean, weights = self._regression
        return np.asarray((mean + self._similarities(quick) @ weights) * quick.any(axis=1, keepdims=True))

    def joined(self, quick: Floats, projected: Floats) -> Floats:
        """Side by side, at length 1.

        A projection or a prediction is shorter than 1, and scaling it up would make its line seem more
        typical than it is. The missing length goes instead where it changes no cosine with the sample.
        """
        beyond = quick - quick @ self._spans[0] @ self._spans[0].T
        size, missing = (beyond**2).sum(axis=1), (1 - (projected**2).sum(axis=1)).clip(0)
        stretch = np.where(
            size > 1e-9, np.sqrt(1 + missing * _LARGE_SHARE / (1 - _LARGE_SHARE) / size.clip(1e-9)) - 1, 0
        )
        return side_by_side(quick + stretch[:, None] * beyond, projected)

    @cached_property
    def _smoothed(self) -> Floats:
        """Each line's mean with its nearest ones: what is left is its sense, without its own details."""
        cosines = self.quick @ self.quick.T + self.large @ self.large.T
        nearest = np.argsort(-cosines, axis=1, kind="stable")[:, :_SMOOTHING]
        return np.asarray(self.projected(self.large)[nearest].mean(axis=1))

    def doubt(self, quick: Floats) -> Floats:
        """How much the large encoder tells apart the lines that the quick one finds nearest to each line."""
        weights, vectors = softmax(_DOUBT_SHARPNESS * quick @ self.quick.T, axis=1), self._smoothed
        variance = weights @ (vectors**2).sum(axis=1) - ((weights @ vectors) ** 2).sum(axis=1)
        return np.asarray(variance * quick.any(axis=1))

    def least_doubt(self, quick: NDArray[Any]) -> float:
        """Above which the large encoder reads a line as well, from all the lines of the word."""
        parts = np.split(quick, range(_CHUNK, len(quick), _CHUNK))
        doubts = np.sort(np.concatenate([self.doubt(unit(part)) for part in parts]))
        # Rounding error must not decide for the very line that sets the limit.
        return max(float(doubts[-1 - int(UNSURE_SHARE * len(doubts))]) + 1e-9, _LEAST_DOUBT)
