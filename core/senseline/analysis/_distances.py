"""How differently models arrange the same lines, and the few models that stand for a grid."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from senseline.analysis._correlations import ranks
from senseline.base import Floats, Ints
from senseline.clustering import Vectors, pam
from senseline.evaluation import nonmetric_scaling

MAX_COMPARED = 500  # models
_MOST_LINES = 400
_MOST_MEDOIDS = 6


def compared_lines(n_lines: int, seed: int) -> Ints:
    return np.sort(np.random.default_rng(seed).permutation(n_lines)[:_MOST_LINES])


def rank_profile(vectors: Vectors, lines: Ints) -> Floats:
    """ln(1 + ln rank) of each line as a neighbour of each other one; NaN for lines that the model lacks."""
    covered = np.isin(lines, vectors.kept)
    distances = -vectors.space.subset(np.searchsorted(vectors.kept, lines[covered])).gram()
    np.fill_diagonal(distances, -2)  # a line is its own first neighbour, even among its duplicates
    profile = np.full((len(lines), len(lines)), np.nan, np.float32)
    profile[np.ix_(covered, covered)] = np.log1p(np.log(ranks(distances)))
    return profile  # type: ignore[return-value]


def model_distances(profiles: Sequence[Floats]) -> Floats:
    """The mean Euclidean distance between a line's two profiles, over the lines that both models cover."""
    covered = np.array([~np.isnan(profile.diagonal()) for profile in profiles], float)
    total = np.zeros((len(profiles), len(profiles)))
    for line in range(covered.shape[1]):
        rows = np.array([profile[line] for profile in profiles], float)
        known = (~np.isnan(rows)).astype(float)
        rows[known == 0] = 0
        squares = (rows * rows) @ known.T
        total += np.sqrt(np.maximum(squares + squares.T - 2 * rows @ rows.T, 0))
    with np.errstate(invalid="ignore"):
        distances: Floats = np.round(total / (covered @ covered.T), 6)  # what lies below is rounding error
    return distances


def model_map(distances: Floats) -> dict[str, Any]:
    """Medoids, each model's nearest one, and a point for each model. Models are numbered from 0."""
    filled = np.where(np.isnan(distances), np.nan_to_num(distances).max(), distances)
    np.fill_diagonal(filled, 0)
    chosen: list[int] = []
    nearest = np.full(len(filled), np.inf)
    while len(chosen) < min(_MOST_MEDOIDS, round(len(filled) ** 0.5)) and nearest.max() > 0:  # PAM's BUILD
        chosen.append(int(np.minimum(filled, nearest).sum(axis=1).argmin()))
        nearest = np.minimum(nearest, filled[chosen[-1]])
    medoids = np.array(chosen)
    groups = pam(-filled, medoids) if len(medoids) > 1 else np.zeros(len(filled), np.int64)
    points, stress = nonmetric_scaling(filled)
    return {"medoid_of": medoids[groups].tolist(), "points": points.tolist(), "stress": stress}
