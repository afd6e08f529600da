"""All that a word's labels and definitions say about its lines."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from senseline.base import Arrays, Floats, Ints, pack_texts, unpack_texts
from senseline.learning._classifier import Classifier, fit
from senseline.learning._novelty import Novelty, group_candidates
from senseline.learning._prior import Prior
from senseline.learning._queue import REASONS, order_queue

_ERROR_RATE = 0.05  # of labels, as assumed before looking at any line
_STAND_INS = 5  # of the lines that a sense holds, which `Novelty` takes for labelled ones


def _numbered(senses: Sequence[str | None], names: Sequence[str]) -> Ints:
    numbers: dict[str | None, int] = {None: -1} | {name: number for number, name in enumerate(names)}
    return np.array([numbers[sense] for sense in senses], np.int32)


@dataclass(frozen=True)
class Suggestions:
    """The first six arrays have an entry for each line. A labelled line's suggestion ignores its label."""

    labels: Ints  # into `senses`, or −1
    suggested: Ints  # likewise
    confidence: Floats
    doubt: Floats  # the chance that the label is wrong
    fits_none: Floats  # the chance of a sense that is not in `senses`; NaN if that is not known
    groups: Ints  # of the lines that may have such a sense, or −1
    queue: Ints  # the unlabelled lines
    reasons: Ints  # for each of those
    senses: list[str]

    @classmethod
    def given(cls, labels: Sequence[str | None], suggested: Sequence[str | None]) -> "Suggestions":
        """With no classifier behind them, and so with no confidence."""
        names, n = sorted({name for name in (*labels, *suggested) if name is not None}), len(labels)
        own, others = _numbered(labels, names), _numbered(suggested, names)
        unknown, queue = np.full(n, np.nan), np.flatnonzero(own < 0)
        reasons = np.full(len(queue), REASONS.index("uncertain"))
        return cls(own, others, unknown, np.zeros(n), unknown, np.full(n, -1), queue, reasons, names)

    def sense(self, number: int) -> str | None:
        return self.senses[number] if number >= 0 else None

    def lines_of(self, sense: str) -> Ints:
        """Those that have it as their label, or else as their suggestion."""
        number = self.senses.index(sense) if sense in self.senses else len(self.senses)
        return np.flatnonzero(np.where(self.labels >= 0, self.labels, self.suggested) == number)

    def to_arrays(self) -> Arrays:
        return vars(self) | {"senses": pack_texts(self.senses)}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Suggestions":
        parts: dict[str, Any] = {name: arrays[name] for name in cls.__dataclass_fields__}
        return cls(**parts | {"senses": unpack_texts(arrays["senses"])})


@dataclass(frozen=True)
class Fitted:
    """What tags a word's new lines."""

    classifier: Classifier
    novelty: Novelty

    @classmethod
    def of(cls, features: Floats, senses: Sequence[str | None], prior: Prior) -> "Fitted":
        classifier, labels, _ = learn(features, senses, prior)
        return cls(classifier, _novelty(features, labels, classifier))


def _novelty(features: Floats, labels: Ints, classifier: Classifier) -> Novelty:
    for name, seeds in classifier.prior.seeds.items():
        central = seeds[np.argsort(-seeds @ seeds.mean(axis=0), kind="stable")]
        stand_ins = central[np.unique(np.linspace(0, 0.7 * len(seeds), _STAND_INS).astype(int))]
        features = np.vstack([features, stand_ins])
        labels = np.append(labels, np.full(len(stand_ins), classifier.senses.index(name)))
    return Novelty.of(features, labels, len(classifier.senses))


def learn(
    features: Floats, senses: Sequence[str | None], prior: Prior | None = None
) -> tuple[Classifier, Ints, Floats]:
    """The classifier, each line's sense number or −1, and the labelled lines' held-out probabilities."""
    prior = prior or Prior()
    names = sorted({sense for sense in senses if sense is not None}.union(prior.senses, prior.seeds))
    labels = _numbered(senses, names)
    classifier, held_out = fit(features[labels >= 0], labels[labels >= 0], names, prior)
    return classifier, labels, held_out


def suggest(
    features: Floats, senses: Sequence[str | None], n_lines: int, prior: Prior | None = None
) -> tuple[Fitted, Suggestions]:
    """Rows after the first `n_lines` are examples from elsewhere. They teach, and get no suggestion."""
    classifier, labels, held_out = learn(features, senses, prior)
    novelty, fits_none = _novelty(features, labels, classifier), np.full(len(labels), np.nan)
    known, unlabelled = np.flatnonzero(labels >= 0), np.flatnonzero(labels < 0)
    suggested, confidence, doubt = np.full(len(labels), -1, np.int32), *np.zeros((2, len(labels)))
    if classifier.senses:
        fits_none = np.where(labels < 0, novelty.fits_none(classifier, features), 0.0)
        chances = np.empty((len(labels), len(classifier.senses)))
        chances[known], chances[unlabelled] = held_out, classifier.probabilities(features[unlabelled])
        suggested, confidence = chances.argmax(axis=1).astype(np.int32), chances.max(axis=1)
        # By Bayes, if a slip gives any other sense equally often.
        own = chances[known, labels[known]]
        slip = _ERROR_RATE * (held_out.sum(axis=1) - own).clip(0) / max(len(classifier.senses) - 1, 1)
        doubt[known] = slip / (slip + (1 - _ERROR_RATE) * own)
    queue, reasons = order_queue(features, unlabelled, features[known], confidence)
    each = (labels[:n_lines], suggested[:n_lines], confidence[:n_lines], doubt[:n_lines], fits_none[:n_lines])
    groups = group_candidates(features[:n_lines], fits_none[:n_lines])
    return Fitted(classifier, novelty), Suggestions(*each, groups, queue, reasons, classifier.senses)
