"""Lines of one word, old or new, to the features that its classifier reads."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from senseline.base import Floats, InputError, show
from senseline.corpus import Excerpt, Extended, Occurrence, Sense, Source, Word, stem_of
from senseline.dictionaries import DictionarySense, compare, line_probabilities
from senseline.experiment import Plan
from senseline.learning import (
    MOST_KNOWN,
    FeatureMap,
    Prior,
    chunks,
    definition_weights,
    matched_weights,
    mean_cosines,
)
from senseline.models import BLOCK, Model
from senseline.senses import as_dictionary


def _known_lines(source: Source, lemma: str) -> Word:
    """The whole word; or of a large one evenly spaced blocks, whose neural vectors are stored already."""
    n = source.info.by_lemma[lemma].n_occurrences
    if n <= MOST_KNOWN:
        return Word(source, lemma, np.arange(n))
    starts = BLOCK * np.linspace(0, n // BLOCK - 1, MOST_KNOWN // BLOCK).astype(int)
    lines = [x for start in starts.tolist() for x in source.some_occurrences(lemma, start, start + BLOCK)]
    return Excerpt(source, lemma, lines)


def _same_sense_model(plan: Plan) -> Model | None:
    return plan.models[0].method if [bool(x.method.calibration) for x in plan.models] == [True] else None


def make_prior(plan: Plan, defined: Sequence[DictionarySense] = (), weights: Floats | None = None) -> Prior:
    """`weights` has a row for each of the senses."""
    prior = Prior(same_sense=bool(_same_sense_model(plan)))
    return prior if weights is None else replace(prior, senses=[x.key for x in defined], weights=weights)


def weights_of(plan: Plan) -> list[str]:
    """The neural weights that its models would use here and now."""
    return sorted({name for model in plan.models for name in model.method.weights(model.values)})


def require_weights(plan: Plan, recorded: Sequence[str]) -> None:
    """A tagger's features fit only the weights that made them."""
    if recorded and sorted(recorded) != (present := weights_of(plan)):
        raise InputError(
            f"This tagger was made with {'; '.join(recorded)}, but this machine has {'; '.join(present)}. "
            "Name a folder with the same weights in SENSELINE_MODELS, or make a new tagger.",
            code="other_weights",
        )


def reads_definitions(plan: Plan) -> bool:
    return all(model.method.name != "vectors" for model in plan.models)


def definitions_for(plan: Plan, senses: Iterable[Sense]) -> list[DictionarySense]:
    """Lines say more than definitions, so no model runs while all defined senses hold lines."""
    defined = [sense for sense in senses if sense.definition and reads_definitions(plan)]
    return [] if all(x.lines for x in defined) else as_dictionary(defined)


def definitions_key(feature_map: FeatureMap, texts: Sequence[str]) -> str:
    """Of the artefact with their weights."""
    return hashlib.sha256(feature_map.axes.tobytes() + json.dumps(list(texts)).encode()).hexdigest()


class Encoder:
    """Without a `feature_map`, it makes one. With one, `weights` are those of the models that made it."""

    def __init__(
        self,
        plan: Plan,
        source: Source,
        lemma: str,
        feature_map: FeatureMap | None = None,
        weights: Sequence[str] = (),
    ) -> None:
        self._plan, self._models, self._source, self._weights = plan, plan.models, source, weights
        self._word = _known_lines(source, lemma)
        self.feature_map = feature_map or FeatureMap.of(
            self._cosines(self._word, 0), source.info.by_lemma[lemma].n_occurrences
        )
        self._word.reopened = True

    def _cosines(self, word: Word, first: int) -> Floats:
        require_weights(self._plan, self._weights)
        self._weights = ()  # once is enough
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

    def prior(self, defined: Sequence[DictionarySense]) -> Prior:
        """By the calibrated match, unless the model has none or the tagger has stored plain weights."""
        if not defined:
            return make_prior(self._plan)
        texts, model = sorted({x.definition for x in defined}), _same_sense_model(self._plan)
        arrays = self._source.load_artefact(key := definitions_key(self.feature_map, texts))
        if arrays is None and model:
            return replace(make_prior(self._plan, defined, self._matched(model, defined)), matched=True)
        if arrays is None:
            self._source.save_artefact(key, arrays := {"weights": self._plain(texts)})
        return make_prior(
            self._plan, defined, arrays["weights"][[texts.index(x.definition) for x in defined]]
        )

    def _matched(self, model: Model, defined: Sequence[DictionarySense]) -> Floats:
        key = definitions_key(self.feature_map, [repr(replace(x, key="")) for x in defined])
        if (arrays := self._source.load_artefact(key)) is None:
            features = self.feature_map.features(self._cosines(self._word, 0))
            chances = line_probabilities(compare(self._word, model, defined))
            self._source.save_artefact(key, arrays := {"weights": matched_weights(features, chances)})
        return arrays["weights"]

    def _plain(self, texts: Sequence[str]) -> Floats:
        """A model reads a definition as it would a dictionary's line: "word: text"."""
        lemma, n = self._word.lemma, self._word.n_known
        lines = [Occurrence("", lemma, None, "", stem_of(lemma), f": {text}") for text in texts]
        cosines = self._cosines(Extended(self._word, lines), 0)
        return self.feature_map.scale * definition_weights(
            self.feature_map.features(cosines[:n]), cosines[n:]
        )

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
