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
    n_words, undecided = found["n_words"], count > 1 and len(found["best_set"]) == count
    if undecided:
        yield f"These data cannot tell the {counted(count, noun)} apart."
        yield (
            f"That takes at least {FEWEST_WORDS} labelled words, and usually many more, but there "
            f"{'is one' if n_words == 1 else f'are {n_words}'}. More lines of the same words do not help."
            if n_words < FEWEST_WORDS
            else f"More labelled words than these {n_words:,} may do so, or fewer {noun}s, chosen beforehand."
        )
        opening = f"The first is {best['label']}, with"
    else:
        opening = (
            f"The best of {counted(count, noun)} is {best['label']}, with" if count > 1 else f"The {noun} has"
        )
    yield f"{opening} {score}; chance gives {found['chance']:.3f}."
    if best["interval"] and best["interval"][0] <= found["chance"]:
        yield "That interval includes chance."
    if 1 < n_words < FEWEST_WORDS:
        yield "With so few words, intervals are too narrow."
    if n_words == 1:
        yield "With one word the scores describe these lines only, and have no interval."
    elif count > 1:
        if len(found["best_set"]) == 1:
            yield f"It is better than every other {noun}."
        elif not undecided:
            rivals = len(found["best_set"]) - 1
            yield f"Of the other {counted(count - 1, noun)}, {rivals:,} cannot be told from the best."
        yield f"On a new word, expect {found['held_out']:.3f} from the {noun} that is best on the others."
    for effect in found["effects"][:1]:
        high, low = effect["values"][0], effect["values"][-1]
        first, last = (json.dumps(value["value"], ensure_ascii=False).strip('"') for value in (high, low))
        option, gap = effect["option"].replace(".", "'s "), high["effect"] - low["effect"]
        yield f"On these words the {option} matters most: {first} is {gap:.3f} above {last}."
