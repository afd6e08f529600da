"""The chance that a line has a sense that is neither labelled nor defined, and such lines in groups."""

import json
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit

from senseline.base import Floats, Ints
from senseline.learning._classifier import Classifier

# `python -m benchmarks.quality fit_fits_none` writes it.
COEFFICIENTS = Path(__file__).with_name("fits_none.json")
CANDIDATE = 0.3  # the least `fits_none` of a line that is listed for a new sense
_MOST_CANDIDATES = 500
_MOST_COMPARED = 1_000  # labelled lines
_LEAST_ALIKE = 0.05  # the mean cosine in a group; that of all a word's lines is 0
_CHUNK = 4_096


@cache
def _coefficients(same_sense: bool) -> Floats:
    return np.array(json.loads(COEFFICIENTS.read_bytes())["same_sense" if same_sense else "other"])


def _nearness(features: Floats, labelled: Floats) -> Floats:
    """Each line's mean and greatest cosine with the labelled lines."""
    found = np.zeros((len(features), 2))
    for start in range(0, len(features) * bool(len(labelled)), _CHUNK):
        cosines = features[start : start + _CHUNK] @ labelled.T
        found[start : start + _CHUNK] = np.column_stack([cosines.mean(axis=1), cosines.max(axis=1)])
    return found


@dataclass(frozen=True)
class Novelty:
    """A logistic regression, fitted once for all words, on how far a line is from labels and definitions."""

    labelled: Floats  # features
    counts: Ints  # of each of the classifier's senses' labels
    overall: Floats  # of the word's lines: how unevenly the labels cover them, and how closely

    @classmethod
    def of(cls, features: Floats, labels: Ints, n_senses: int) -> "Novelty":
        known, others = np.flatnonzero(labels >= 0), np.flatnonzero(labels < 0)
        if len(known) > _MOST_COMPARED:  # the rarest senses keep all their lines
            ranks = np.empty(len(known), int)
            for sense in np.unique(labels[known]):
                own = np.flatnonzero(labels[known] == sense)
                ranks[own] = np.arange(len(own))
            kept = known[np.argsort(ranks, kind="stable")[:_MOST_COMPARED]]
        else:
            kept = known
        if len(others) < 2:  # half of the labelled lines stand in for lines to come
            near = _nearness(features[kept[1::2]], features[kept[::2]])
        else:
            near = _nearness(features[others[:: len(others) // _CHUNK + 1]], features[kept])
        overall = np.array([near[:, 0].std(), near[:, 1].mean()] if len(near) else [0.0, 0.0])
        return cls(features[kept].astype(np.float32), np.bincount(labels[known], minlength=n_senses), overall)

    def signals(self, classifier: Classifier, features: Floats) -> Floats:
        """Each counts in three ways: with no label, with any, and more so the more labels there are."""
        prior, n = classifier.prior, int(self.counts.sum())
        fit, chances = prior.fit(features), prior.chances(features, classifier.senses)
        of_word = [
            1,
            *self.overall,
            np.log((np.count_nonzero(self.counts == 1) + 0.5) / (n + 1)) / 4,  # after Good and Turing
            bool(prior.senses),
            1 / len(classifier.senses),
        ]
        of_line = [
            _nearness(features, self.labelled),
            classifier.scores(features).max(axis=1),
            fit.max(axis=1) if prior.senses else np.zeros(len(features)),
            chances[:, self.counts == 0].sum(axis=1),  # a defined sense that awaits its first label
        ]
        signals = np.column_stack([np.tile(of_word, (len(features), 1)), *of_line])
        return np.hstack([signals * weight for weight in (n == 0, n > 0, n / (n + 5))])

    def fits_none(self, classifier: Classifier, features: Floats) -> Floats:
        if classifier.prior.matched and not self.counts.any():
            return classifier.prior.fits_none(features)
        weights = _coefficients(classifier.prior.same_sense)
        starts = range(0, len(features), _CHUNK)
        odds = (self.signals(classifier, features[start : start + _CHUNK]) @ weights for start in starts)
        return np.asarray(expit(np.concatenate([np.empty(0), *odds])))


def group_candidates(features: Floats, fits_none: Floats) -> Ints:
    """Each line's group by average link, or −1. Groups are numbered by their sums of `fits_none`."""
    from scipy.cluster.hierarchy import fcluster, linkage

    groups, chosen = np.full(len(features), -1, np.int32), np.flatnonzero(fits_none >= CANDIDATE)
    chosen = chosen[np.argsort(-fits_none[chosen], kind="stable")[:_MOST_CANDIDATES]]
    found = np.zeros(len(chosen), int)
    if len(chosen) > 1:
        distances = (1 - features[chosen] @ features[chosen].T)[np.triu_indices(len(chosen), 1)]
        found = fcluster(linkage(distances.clip(0), "average"), 1 - _LEAST_ALIKE, "distance") - 1
    groups[chosen] = np.argsort(np.argsort(-np.bincount(found, fits_none[chosen]), kind="stable"))[found]
    return groups
