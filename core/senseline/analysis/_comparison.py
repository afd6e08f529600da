"""Which of many runs or models wins, how far to trust that, and what each option does."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from senseline.analysis._correlations import ranks
from senseline.analysis._resampling import LEVEL, beaten, held_out_scores, mean_intervals, weighted_means
from senseline.base import Floats

Setting = Mapping[str, Any]  # the options of a run or model, such as {"model.window": 5}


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


def option_effects(settings: Sequence[Setting], scores: Floats, weights: Floats) -> list[dict[str, Any]]:
    """For each value of each option: how far it lies from the mean of the items that differ in nothing else.

    Comparing plain means would credit an option with the blocks of the grid that it happens to appear in.
    """
    spelled = [{name: json.dumps(value) for name, value in setting.items()} for setting in settings]
    effects = []
    for option in dict.fromkeys(name for setting in spelled for name in setting):
        if len({setting[option] for setting in spelled if option in setting}) < 2:
            continue
        groups = defaultdict(list)
        for item, setting in enumerate(spelled):
            if option in setting:
                groups[tuple(pair for pair in setting.items() if not _goes_with(pair[0], option))].append(
                    item
                )
        by_value: dict[str, list[int]] = defaultdict(list)
        deviations = np.zeros_like(scores)
        for group in groups.values():
            if len({spelled[item][option] for item in group}) > 1:
                deviations[:, group] = scores[:, group] - scores[:, group].mean(axis=1, keepdims=True)
                for item in group:
                    by_value[spelled[item][option]].append(item)
        if by_value:
            means, gaps = (
                np.array([x[:, i].mean(axis=1) for i in by_value.values()]).T for x in (scores, deviations)
            )
            columns = (
                weighted_means(means, weights),
                weighted_means(gaps, weights),
                mean_intervals(gaps, weights),
            )
            values = [
                {
                    "value": json.loads(value),
                    "n": len(items),
                    "mean": float(mean),
                    "effect": float(gap),
                    "interval": ends,
                }
                for (value, items), mean, gap, ends in zip(by_value.items(), *columns, strict=True)
            ]
            effects.append({"option": option, "values": sorted(values, key=lambda value: -value["effect"])})
    return sorted(effects, key=lambda effect: effect["values"][-1]["effect"] - effect["values"][0]["effect"])


def _goes_with(name: str, option: str) -> bool:
    """Another type of model or algorithm has other options."""
    return name == option or (option.endswith(".type") and name.startswith(option.removesuffix("type")))


def rank_sums(names: Sequence[object], purity: Floats, pair_f1: Floats, key: str) -> list[dict[str, Any]]:
    """Rank the runs by each measure, then average over the runs that share a name. Lowest sum first."""
    places, groups = ranks(-np.nan_to_num(np.array([purity, pair_f1]))), defaultdict(list)
    for run, name in enumerate(names):
        if name is not None:
            groups[name].append(run)
    means = {name: places[:, runs].mean(axis=1).tolist() for name, runs in groups.items()}
    rows = [
        {key: name, "purity_rank": a, "pair_f1_rank": b, "rank_sum": a + b} for name, (a, b) in means.items()
    ]
    return sorted(rows, key=lambda row: row["rank_sum"])
