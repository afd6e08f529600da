"""An analysis in a few plain sentences."""

import json
from collections.abc import Iterator, Mapping
from typing import Any

from senseline.base import counted

_NAMES = {"ari": "ARI", "knn_quality": "kNN quality"}
FEWEST_WORDS = 7  # the smallest possible p-value is 4 / 2^words


def _span(ends: list[float] | None) -> str:
    return f" (95% interval {ends[0]:.3f} to {ends[1]:.3f})" if ends else ""


def conclude(noun: str, found: Mapping[str, Any]) -> Iterator[str]:
    """`found` is a comparison of runs or models."""
    best, count, measure = found["items"][0], len(found["items"]), _NAMES[found["measure"]]
    score = f"{measure} {best['score']:.3f}{_span(best['interval'])}"
    opening = (
        f"The best of {counted(count, noun)} is {best['label']}, with {score}"
        if count > 1
        else f"The {noun} has {score}"
    )
    yield f"{opening}; chance gives {found['chance']:.3f}."
    if best["interval"] and best["interval"][0] <= found["chance"]:
        yield "That interval includes chance."
    if 1 < found["n_words"] < FEWEST_WORDS:
        yield f"With only {found['n_words']} words, intervals are too narrow."
    if found["n_words"] == 1:
        yield (
            "With one word the scores describe these lines only. They have no interval, and cannot show "
            f"that a {noun} would do better on other words."
        )
    elif count > 1:
        rivals = len(found["best_set"]) - 1
        if found["n_words"] < FEWEST_WORDS:
            yield f"Telling {noun}s apart takes {FEWEST_WORDS} words."
        elif rivals == count - 1:
            yield f"The words give no evidence that any {noun} is better than another."
        elif rivals:
            yield f"Of the other {counted(count - 1, noun)}, {rivals:,} cannot be told from the best."
        else:
            yield f"It is better than every other {noun}."
        held = found["held_out"]
        yield f"On a new word, expect {held:.3f} from the {noun} that is best on the others."
    for effect in found["effects"][:1]:
        high, low = effect["values"][0], effect["values"][-1]
        first, last = (json.dumps(value["value"], ensure_ascii=False).strip('"') for value in (high, low))
        option, gap = effect["option"].replace(".", "'s "), high["effect"] - low["effect"]
        yield f"The {option} matters most: {first} is {gap:.3f} above {last}."
