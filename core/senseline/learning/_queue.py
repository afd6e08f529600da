"""The order in which to label a word's lines."""

import numpy as np

from senseline.base import Floats, Ints
from senseline.clustering import pam

REASONS = ("typical", "uncertain", "novel")
_TYPICAL = 10  # labels of a word, before the classifier's doubts count
_COVERING = 50
_MOST_CANDIDATES = 1_000
_NOVEL = 0.4  # cosine


def _cover(cosines: Floats, nearest: Floats, weights: Floats, count: int, taken: list[int]) -> list[int]:
    """Greedily add the line that most raises Σ weight × (cosine with the nearest chosen line)."""
    chosen, nearest = list(taken), np.column_stack([nearest, cosines[:, taken]]).max(axis=1)
    gains = weights @ (cosines - nearest[:, None]).clip(0)
    while len(chosen) < min(count, len(cosines)):
        gains[chosen] = -np.inf
        chosen.append(best := int(gains.round(9).argmax()))
        moved = np.flatnonzero(cosines[best] > nearest)
        gains -= weights[moved] @ (
            np.minimum(cosines[moved], cosines[best, moved, None]) - nearest[moved, None]
        ).clip(0)
        nearest[moved] = cosines[best, moved]
    return chosen


def order_queue(
    features: Floats, unlabelled: Ints, labelled: Floats, confidence: Floats
) -> tuple[Ints, Ints]:
    """All of `unlabelled`, most worth labelling first, and for each an index into `REASONS`.

    `labelled` has the features of the labelled lines. Medoids fill those up to ten. Next come the lines that
    best stand for the others, each weighted by the classifier's doubt about it; and last the least confident.
    """
    candidates = unlabelled[:: len(unlabelled) // (_MOST_CANDIDATES + 1) + 1]
    rows = features[candidates].astype(float)
    cosines, nearest = rows @ rows.T, np.full(len(rows), -1.0)
    for start in range(0, len(labelled), _MOST_CANDIDATES):
        nearest = np.maximum(nearest, (rows @ labelled[start : start + _MOST_CANDIDATES].T).max(axis=1))
    typical = np.array(_cover(cosines, nearest, np.ones(len(rows)), _TYPICAL - len(labelled), []), np.int64)
    if 1 < len(typical) < len(rows):
        sizes = np.bincount(
            pam(np.maximum(cosines, nearest[:, None]), typical),
            cosines[:, typical].max(axis=1) > nearest,
            len(typical),
        )
        typical = typical[np.argsort(-sizes, kind="stable")]
    chosen = _cover(cosines, nearest, 1 - confidence[candidates], _COVERING, typical.tolist())
    rest = np.setdiff1d(unlabelled, candidates[chosen])
    order = np.append(candidates[chosen], rest[np.argsort(confidence[rest], kind="stable")])
    reasons = np.full(len(order), REASONS.index("uncertain"), np.int8)
    for place, line in enumerate(chosen):
        if place < len(typical):
            reasons[place] = REASONS.index("typical")
        elif cosines[line, chosen[:place]].max(initial=nearest[line]) < _NOVEL:
            reasons[place] = REASONS.index("novel")
    return order, reasons
