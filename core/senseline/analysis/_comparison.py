"""Which of many runs or models wins, and how far to trust that."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from senseline.analysis._effects import Setting, option_effects
from senseline.analysis._resampling import LEVEL, beaten, held_out_scores, mean_intervals, weighted_means
from senseline.base import Floats


def compare(
    names: Sequence[Mapping[str, Any]], key: str, settings: Sequence[Setting], scores: Floats, weights: Floats
) -> dict[str, Any] | None:
    """`scores` has shape (n_words, n_items) and `weights` (n_words, 1). `key` numbers the `names`.

    Words that no item scores are left out, and then the items that lack a word.
    """
    words = ~np.isnan(scores).all(axis=1)
    whole = np.flatnonzero(~np.isnan(scores[words]).any(axis=0)).tolist()
    if not words.any() or not whole:
        return None
    scores, weights, several = scores[words][:, whole], weights[words], words.sum() > 1
    p_values = beaten(scores, weights).tolist() if several else [None] * len(whole)
    columns = (whole, weighted_means(scores, weights).tolist(), mean_intervals(scores, weights), p_values)
    items = [
        {**names[i], "score": mean, "interval": ends, "p": p}
        for i, mean, ends, p in zip(*columns, strict=True)
    ]
    items.sort(key=lambda item: -round(item["score"], 12))
    return {
        "n_words": len(scores),
        "items": items,
        "best_set": [item[key] for item in items if item["p"] is None or item["p"] > LEVEL],
        "held_out": float(np.average(held_out_scores(scores, weights), weights=weights[:, 0]))
        if several
        else None,
        "effects": option_effects([settings[i] for i in whole], scores, weights),
    }
