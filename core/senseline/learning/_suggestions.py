"""All that a word's labels say about its lines."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from senseline.base import Arrays, Floats, Ints, pack_texts, unpack_texts
from senseline.learning._classifier import Classifier, fit
from senseline.learning._queue import order_queue

_ERROR_RATE = 0.05  # of labels, as assumed before looking at any line


@dataclass(frozen=True)
class Suggestions:
    """The first four arrays have an entry for each line. A labelled line gets its own without its label."""

    labels: Ints  # into `senses`, or −1
    suggested: Ints  # likewise
    confidence: Floats
    doubt: Floats  # the chance that the label is wrong
    queue: Ints  # the unlabelled lines
    reasons: Ints  # for each of those
    senses: list[str]

    def sense(self, number: int) -> str | None:
        return self.senses[number] if number >= 0 else None

    def to_arrays(self) -> Arrays:
        return vars(self) | {"senses": pack_texts(self.senses)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Suggestions":
        parts: dict[str, Any] = {name: arrays[name] for name in cls.__dataclass_fields__}
        return cls(**parts | {"senses": unpack_texts(arrays["senses"])})


def learn(features: Floats, senses: Sequence[str | None]) -> tuple[Classifier, Ints, Floats]:
    """The classifier, each line's sense number or −1, and the labelled lines' held-out probabilities."""
    names = sorted({sense for sense in senses if sense is not None})
    numbers: dict[str | None, int] = {None: -1} | {name: number for number, name in enumerate(names)}
    labels = np.array([numbers[sense] for sense in senses], np.int32)
    classifier, held_out = fit(features[labels >= 0], labels[labels >= 0], names)
    return classifier, labels, held_out


def suggest(features: Floats, senses: Sequence[str | None], n_lines: int) -> tuple[Classifier, Suggestions]:
    """Rows after the first `n_lines` are examples from elsewhere. They teach, and get no suggestion."""
    classifier, labels, held_out = learn(features, senses)
    known, unlabelled = np.flatnonzero(labels >= 0), np.flatnonzero(labels < 0)
    suggested, confidence, doubt = np.full(len(labels), -1, np.int32), *np.zeros((2, len(labels)))
    if len(known):
        chances = np.empty((len(labels), len(classifier.senses)))
        chances[known], chances[unlabelled] = held_out, classifier.probabilities(features[unlabelled])
        suggested, confidence = chances.argmax(axis=1).astype(np.int32), chances.max(axis=1)
        # By Bayes, if a slip gives any other sense equally often.
        own = chances[known, labels[known]]
        slip = _ERROR_RATE * (held_out.sum(axis=1) - own).clip(0) / max(len(classifier.senses) - 1, 1)
        doubt[known] = slip / (slip + (1 - _ERROR_RATE) * own)
    queue, reasons = order_queue(features, unlabelled, features[known], confidence)
    each = (labels[:n_lines], suggested[:n_lines], confidence[:n_lines], doubt[:n_lines])
    return classifier, Suggestions(*each, queue, reasons, classifier.senses)
