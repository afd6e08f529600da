"""The supervised reference: each labelled line's sense as a classifier gives it that never saw the line."""

from collections.abc import Callable, Iterable, Sequence

import numpy as np

from senseline.base import Floats, Ints, Matrix
from senseline.learning._classifier import fit
from senseline.learning._feature_map import MOST_KNOWN, FeatureMap, chunks, mean_cosines

FOLDS = 10


def features_of(matrices: Callable[[], Iterable[Matrix]], n_lines: int) -> Floats:
    known = np.arange(0, n_lines, (n_lines - 1) // MOST_KNOWN + 1)
    cosines = mean_cosines(matrices(), known, known)
    feature_map = FeatureMap.of(cosines, n_lines)
    if len(known) == n_lines:
        return feature_map.features(cosines)
    return np.vstack(
        [feature_map.features(mean_cosines(matrices(), known, lines)) for lines in chunks(n_lines)]
    )


def cross_validate(features: Floats, senses: Ints, texts: Sequence[str], seed: int) -> Ints:
    """Lines with equal `texts` share a fold. A line gets −1 if no other fold has a label."""
    labelled, predicted = np.flatnonzero(senses >= 0), np.full(len(senses), -1)
    groups = np.unique(np.array(texts, object), return_inverse=True)[1]
    distinct = np.random.default_rng(seed).permutation(np.unique(groups[labelled]))
    fold_of = np.zeros(groups.max() + 1, int)
    fold_of[distinct] = np.arange(len(distinct)) % FOLDS
    for fold in range(FOLDS):
        test, train = np.flatnonzero(fold_of[groups] == fold), labelled[fold_of[groups[labelled]] != fold]
        if len(test) and len(train):
            seen, labels = np.unique(senses[train], return_inverse=True)
            classifier = fit(features[train], labels, list(map(str, seen)))[0]
            predicted[test] = seen[classifier.probabilities(features[test]).argmax(axis=1)]
    return predicted
