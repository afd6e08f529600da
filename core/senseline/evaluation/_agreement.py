"""Agreement between annotators."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations
from typing import Any

import numpy as np

from senseline.base import Floats
from senseline.corpus import Occurrence

Labels = tuple[str | None, ...]  # of one line: each annotator's


def labels_of(line: Occurrence, names: Sequence[str]) -> Labels:
    return tuple(line.sense if name == "sense" else line.label_in(name) for name in names)


def is_disputed(labels: Labels) -> bool:
    return len(set(labels) - {None}) > 1


def _differing(counts: Counter[str]) -> float:
    """Ordered pairs of labels that differ."""
    return float(counts.total() ** 2 - sum(count**2 for count in counts.values()))


def _cohen(table: Mapping[tuple[str, str], int]) -> list[float]:
    firsts, seconds = Counter[str](), Counter[str]()
    for (a, b), count in table.items():
        firsts[a] += count
        seconds[b] += count
    n = firsts.total()
    chance = n - sum(firsts[label] * seconds[label] for label in firsts) / n if n else 0.0
    return [sum(count for (a, b), count in table.items() if a != b), chance]


def _sums(patterns: Mapping[Labels, int], raters: int) -> tuple[Floats, list[Counter[tuple[str, str]]]]:
    """Rows of (disagreement, its expectation): observed, Fleiss, Krippendorff, then each pair's Cohen."""
    sums, complete, pairable = np.zeros((3, 2)), Counter[str](), Counter[str]()
    tables: list[Counter[tuple[str, str]]] = [Counter() for _ in combinations(range(raters), 2)]
    for labels, count in patterns.items():
        given = Counter(label for label in labels if label is not None)
        if (m := given.total()) < 2:
            continue
        share = _differing(given) / (m * (m - 1))
        sums[:, 0] += count * share * np.array([1, m == raters, m])
        sums[0, 1] += count
        for label, times in given.items():
            pairable[label] += count * times
            complete[label] += count * times * (m == raters)
        for table, (a, b) in zip(tables, combinations(labels, 2), strict=True):
            if a is not None and b is not None:
                table[a, b] += count
    sums[1, 1] = _differing(complete) / max(complete.total(), 1) / raters
    sums[2, 1] = _differing(pairable) / max(pairable.total() - 1, 1)
    return np.vstack([sums, [_cohen(table) for table in tables]]), tables


def _item(sums: Floats, names: Sequence[str], disputed: int) -> dict[str, Any]:
    observed, fleiss, alpha, *cohen = (
        1 - seen / chance if chance > 1e-9 else None for seen, chance in sums.tolist()
    )
    return {
        "n_lines": int(sums[0, 1]),
        "n_disputed": disputed,
        "observed": observed,
        "cohen_kappa": cohen[0] if len(cohen) == 1 else None,
        "fleiss_kappa": fleiss,
        "krippendorff_alpha": alpha,
        "pairs": [
            {"between": list(pair), "cohen_kappa": k}
            for pair, k in zip(combinations(names, 2), cohen, strict=True)
        ],
    }


def agreement_of(lines: Iterable[Occurrence], names: Sequence[str]) -> dict[str, Any]:
    """Overall figures sum the words' observed and expected disagreements.

    Pooling all labels instead would count it as skill that no one gives a word another word's sense.
    """
    words: dict[str, Counter[Labels]] = {}
    for line in lines:
        words.setdefault(line.lemma, Counter())[labels_of(line, names)] += 1
    items, total = [], _sums({}, len(names))[0]
    for lemma, patterns in words.items():
        sums, tables = _sums(patterns, len(names))
        item = {
            "lemma": lemma,
            **_item(sums, names, sum(n for labels, n in patterns.items() if is_disputed(labels))),
        }
        for pair, table in zip(item["pairs"], tables, strict=True):
            pair["confusion"] = [{"labels": list(cell), "lines": n} for cell, n in sorted(table.items())]
        items.append(item)
        total += sums
    overall = _item(total, names, sum(item["n_disputed"] for item in items))
    return {"items": items, "total": len(items), "overall": overall}
