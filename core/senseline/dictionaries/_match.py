"""Which of a dictionary's senses a group of lines has, if any.

It is a logistic regression over the senses and "none of them", fitted once for all words. A probability is
the share of the group's lines that can be expected to have that sense.
"""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy import sparse
from scipy.special import softmax

from senseline.base import Floats, Ints
from senseline.dictionaries._comparison import Comparison
from senseline.dictionaries._senses import DictionarySense

# `python -m benchmarks.quality fit_match` writes it.
WEIGHTS = Path(__file__).with_name("match.json")
_SHARPNESS = 14.0  # of a first guess at each line's sense
# The cosine of two definitions that say much the same.
_ALIKE = {"same_sense": 0.88, "same_sense_large": 0.85}
_SURE = 0.5
_MISSING, _MISSING_BESIDE_BEST = 0.2, 0.35  # a probability, and its ratio to the confidence
_NOT_IN_WORDNET = 0.3  # a wordnet has so many senses that it seldom lacks one


@dataclass(frozen=True)
class Match:
    ranked: list[tuple[DictionarySense, float]]  # each with its probability, the likeliest first
    missing: float  # the probability of a sense that the dictionary lacks
    confidence: float  # that of the first sense, or of one that says much the same

    @property
    def sense(self) -> DictionarySense | None:
        """None, rather than a likely wrong one."""
        return self.ranked[0][0] if self.confidence >= _SURE and not self.is_missing else None

    @property
    def is_missing(self) -> bool:
        if any(sense.in_wordnet for sense, _ in self.ranked[:1]):
            return self.missing >= _NOT_IN_WORDNET and self.confidence < _SURE
        return self.missing >= max(_MISSING, _MISSING_BESIDE_BEST * self.confidence)


@cache
def _weights(model: str) -> dict[str, float]:
    return dict(json.loads(WEIGHTS.read_bytes())[model])


def signals(comparison: Comparison, labels: Ints) -> dict[str, Floats]:
    """Each can be broadcast to (n_groups, n_senses). The labels are 0, 1, …, or −1."""
    cosines, senses, rows = comparison.cosines, comparison.senses, np.flatnonzero(labels >= 0)
    members = sparse.csr_array((np.ones(len(rows)), (labels[rows], rows)), (labels.max() + 1, len(labels)))
    size, n_senses = members.sum(axis=1)[:, None].clip(1), len(senses)
    length = np.linalg.norm(members @ comparison.vectors, axis=1, keepdims=True).clip(1e-9)
    near = members @ cosines / length
    nearer = near - near.mean(axis=1, keepdims=True)
    usual = cosines.sum(axis=0) / max(float(np.linalg.norm(comparison.vectors.sum(axis=0))), 1e-9)
    in_wordnet = np.array([x.in_wordnet for x in senses])
    rank = np.log1p([x.rank or 0 for x in senses])
    frequency, share = rank * in_wordnet, size / len(labels)
    guesses = softmax(_SHARPNESS * cosines - frequency, axis=1)
    taken = (guesses.sum(axis=0) - members @ guesses + 1 / n_senses) / (len(labels) - size + 1) - 1 / n_senses
    alike = (comparison.between.sum() - n_senses) / max(n_senses * (n_senses - 1), 1)
    # Those that are equal for all senses only weigh them against "none of them".
    return {
        "cosine": near,
        "cosine, above the others'": nearer,
        "that, for many lines": nearer * (1 - size**-0.5),
        "that, for many texts": nearer * (1 - comparison.n_texts**-0.5),
        "that, among many senses": nearer * np.log(n_senses),
        "cosine with all lines": usual - usual.mean(),
        "cosine, below the nearest lines'": members @ cosines / size - np.quantile(cosines, 0.9, axis=0),
        "cosine, above the farthest lines'": members @ cosines / size - np.quantile(cosines, 0.1, axis=0),
        "taken by other lines": taken * (size > 1),
        "rank by frequency": frequency,
        "that, by the group's share": frequency * share,
        "that, for a small group": frequency * np.log(share) * (size > 1),
        "that, in a long entry": frequency * np.log(n_senses),
        "rank by an editor": rank * ~in_wordnet,
        "texts": np.log(comparison.n_texts),
        "constant": np.ones(1),
        "in a wordnet": in_wordnet * 1.0,
        "senses": np.log([n_senses]),
        "one sense": np.array([n_senses == 1.0]),
        "senses alike": np.array([alike]),
        "lines alike": length / size,
        "few lines": size**-0.5,
        "share": share,
    }


def probabilities(comparison: Comparison, labels: Ints, weights: dict[str, float] | None = None) -> Floats:
    """Of shape (n_groups, n_senses + 1). The last column is for a sense that the dictionary lacks."""
    weights = weights or _weights(comparison.model)
    odds = sum(weights[name] * values for name, values in signals(comparison, labels).items())
    return np.asarray(softmax(np.pad(odds, ((0, 0), (0, 1))), axis=1))


def line_probabilities(comparison: Comparison) -> Floats:
    """As `probabilities`, with each line a group of its own."""
    return probabilities(comparison, np.arange(len(comparison.cosines)))


def matches_of(comparison: Comparison, chances: Floats) -> list[Match]:
    alike, found = comparison.between >= _ALIKE[comparison.model], []
    for own, missing in zip(chances[:, :-1], chances[:, -1].tolist(), strict=True):
        order = np.argsort(-own, kind="stable")
        ranked = [(comparison.senses[number], float(own[number])) for number in order]
        found.append(Match(ranked, missing, float(own @ alike[order[0]])))
    return found


def match(
    comparison: Comparison, labels: Ints, parts_of_speech: Sequence[str | None] | None = None
) -> list[Match]:
    """For each group of lines. `labels` are 0, 1, …, or −1, and `parts_of_speech` are the groups'."""
    parts = list(parts_of_speech or [None] * (labels.max(initial=-1) + 1))
    found = [Match([], 1.0, 0.0)] * len(parts)
    for part in set(parts):
        groups = [number for number, own in enumerate(parts) if own == part]
        rows = np.flatnonzero(np.isin(labels, groups) | ((labels < 0) & (len(groups) == len(parts))))
        fitting = [
            i
            for i, x in enumerate(comparison.senses)
            if None in (part, x.part_of_speech) or x.part_of_speech == part
        ]
        if fitting and (labels[rows] >= 0).any():
            own = comparison.of_lines(rows).of_senses(fitting)
            numbered = np.where(labels[rows] < 0, -1, np.searchsorted(groups, labels[rows]))
            for group, matched in zip(groups, matches_of(own, probabilities(own, numbered)), strict=False):
                found[group] = matched
    return found
