"""Lines of one word, old or new, to the features that its classifier reads."""

from collections.abc import Sequence

import numpy as np

from senseline.base import Floats, InputError, show
from senseline.corpus import Excerpt, Extended, Occurrence, Source, Word
from senseline.experiment import Plan
from senseline.learning import MOST_KNOWN, FeatureMap, chunks, mean_cosines
from senseline.models import BLOCK


def _known_lines(source: Source, lemma: str) -> Word:
    """The whole word; or of a large one evenly spaced blocks, whose neural vectors are stored already."""
    n = source.info.by_lemma[lemma].n_occurrences
    if n <= MOST_KNOWN:
        return Word(source, lemma, np.arange(n))
    starts = BLOCK * np.linspace(0, n // BLOCK - 1, MOST_KNOWN // BLOCK).astype(int)
    lines = [x for start in starts.tolist() for x in source.some_occurrences(lemma, start, start + BLOCK)]
    return Excerpt(source, lemma, lines)


class Encoder:
    """Without a `feature_map`, it makes one."""

    def __init__(self, plan: Plan, source: Source, lemma: str, feature_map: FeatureMap | None = None) -> None:
        self._models, self._source, self._word = plan.models, source, _known_lines(source, lemma)
        self.feature_map = feature_map or FeatureMap.of(
            self._cosines(self._word, 0), source.info.by_lemma[lemma].n_occurrences
        )

    def _cosines(self, word: Word, first: int) -> Floats:
        matrices = (model.method.build(word, model.values) for model in self._models)
        return mean_cosines(matrices, np.arange(word.n_known), np.arange(first, len(word.rows)))

    def own_features(self) -> Floats:
        """Of all the word's lines."""
        if not isinstance(self._word, Excerpt):
            return self.feature_map.features(self._cosines(self._word, 0))
        lines = self._source.occurrences_of(self._word.lemma)
        return np.vstack([self.features(lines[rows[0] : rows[-1] + 1]) for rows in chunks(len(lines))])

    def features(self, lines: Sequence[Occurrence]) -> Floats:
        """A line's do not depend on the lines that come with it."""
        if any(model.method.name == "vectors" for model in self._models):
            self._check_vectors(lines)
        return self.feature_map.features(self._cosines(Extended(self._word, lines), self._word.n_known))

    def _check_vectors(self, lines: Sequence[Occurrence]) -> None:
        def kind(line: Occurrence) -> str:
            return (
                "an object"
                if isinstance(line.vector, dict)
                else f"a list of {len(line.vector or ())} numbers"
            )

        wanted = next((kind(line) for line in self._word.all_lines if line.vector), None)
        if wanted and any(line.vector and kind(line) != wanted for line in lines):
            raise InputError(f"A vector of {show(self._word.lemma)} must be {wanted}.", field="occurrences")
