"""What the models say about one word. What depends on no label is computed once."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from senseline.base import Floats, Ints, Item, Record, Records
from senseline.contrasts._permutation import contexts_p_value
from senseline.contrasts._shares import context_distance
from senseline.corpus import Occurrence, Sense, Source, Word
from senseline.experiment import Lines, Outcome, Plan, WordWork, definer_of
from senseline.learning import Prior, learn, mean_cosines
from senseline.senses import seeds_of
from senseline.tagging import Encoder, definitions_for, make_prior

_MOST_COMPARED = 1_000  # lines
NO_CONTEXTS = {"context_distance": None, "context_p_value": None}


@dataclass(frozen=True)
class Given:
    """What is known of a word besides its lines and their labels."""

    senses: Sequence[Sense]  # kept or proposed
    examples: Sequence[Occurrence] = ()  # labelled lines from elsewhere, which the tagger has learned from
    clusters: Callable[[], Sequence[int | None]] | None = None  # of each line, by the experiment's run


def cross_fit(
    features: Floats, senses: Sequence[str | None], prior: Prior | None = None
) -> tuple[list[str], Floats]:
    """The senses, and each line's chances of them. No line sees its own label, so labels may correct them."""
    classifier, labels, held_out = learn(features, senses, prior)
    chances = classifier.probabilities(features)
    chances[labels >= 0] = held_out
    return classifier.senses, np.asarray(chances / chances.sum(axis=1, keepdims=True))


class Evidence:
    """`new` gathers the records that were not stored yet."""

    def __init__(self, plan: Plan, source: Source, records: Records, lemma: str, given: Given) -> None:
        self._plan, self._source, self._records, self._lemma = plan, source, records, lemma
        self._given, self._rows = given, np.arange(source.info.by_lemma[lemma].n_occurrences)
        self.definitions = definitions_for(plan, given.senses) if plan.models else []
        # The senses that can be predicted before any label.
        self.known = {x.name for x in given.senses if x.lines and plan.models}.union(
            x.key for x in self.definitions
        )
        self.new: list[Record] = []

    def _kept(self, name: str, compute: Callable[[], Record]) -> Record:
        if (record := self._records.get(name, self._lemma)) is None:
            self.new.append(record := compute())
        return record

    def _encoded(self) -> tuple[Floats, Prior]:
        """The features of the word's lines and then of the examples, and the prior from the definitions."""
        texts, examples = [repr(replace(x, key="")) for x in self.definitions], self._given.examples
        inputs = [texts, [line.id for line in examples]]
        if (record := self._records.get("features", self._lemma)) is None or record.data != inputs:
            encoder = Encoder(self._plan, self._source, self._lemma)
            arrays = {
                "features": np.vstack(
                    [encoder.own_features(), *([encoder.features(examples)] if examples else [])]
                ),
                "definitions": encoder.prior(self.definitions).weights,
            }
            self.new.append(record := Record("features", self._lemma, data=inputs, arrays=arrays))
        weights = record.arrays["definitions"]
        features, prior = record.arrays["features"], make_prior(self._plan, self.definitions, weights)
        return features, replace(prior, seeds=seeds_of(self._given.senses, features))

    def chances(self, rows: Ints, labels: Sequence[str | None]) -> tuple[list[str], Floats]:
        """As `cross_fit` gives them, for these of the word's lines."""
        if not self._plan.models:  # the run took its clusters from a variable
            clusters = np.unique([name or "" for name in self.clusters()], return_inverse=True)[1]
            return cross_fit(np.asarray(clusters[rows, None] == np.arange(clusters.max() + 1), float), labels)
        taught = [*labels, *(line.sense for line in self._given.examples)]
        if not self.known and not any(taught):
            return [], np.empty((len(rows), 0))
        features, prior = self._encoded()
        senses, chances = cross_fit(np.vstack([features[rows], features[len(self._rows) :]]), taught, prior)
        return senses, chances[: len(rows)]

    def _own_clusters(self) -> list[str | None]:
        """By the plan's one run, with the names that an entry would give them."""
        work = WordWork(
            self._plan, self._source, self._lemma, Lines(self._rows, np.full(len(self._rows), -1), [])
        )
        outcome = next(found for found in work.do(self._plan.tasks[-1]) if isinstance(found, Outcome))
        if outcome.labels is None:
            raise RuntimeError(outcome.error)
        word, labels = Word(self._source, self._lemma, self._rows), outcome.labels[0]
        senses = definer_of(self._plan, self._plan.runs[0], word).senses(labels, "cluster")
        return [senses[number].name if number >= 0 else None for number in labels]

    def clusters(self) -> list[str | None]:
        """Of all the word's lines, by name. They are kept, as their experiment may be deleted."""

        def compute() -> Record:
            if not self._given.clusters:
                return Record("clusters", self._lemma, data=self._own_clusters())
            names = [None if x is None or x < 0 else f"{self._lemma}.{x}" for x in self._given.clusters()]
            return Record("clusters", self._lemma, data=names)

        return list(self._kept("clusters", compute).data)

    def contexts(self, rows: Ints, groups: Ints, places: Ints, documents: Ints | None, seed: int) -> Item:
        """How far apart the groups' vectors are. Of a large word, each group gives its first random lines."""

        def compute() -> Record:
            chosen = np.argsort(places, kind="stable")[:_MOST_COMPARED]
            word = Word(self._source, self._lemma, self._rows)
            matrices = (model.method.build(word, model.values) for model in self._plan.models)
            cosines = mean_cosines(matrices, rows[chosen], rows[chosen])
            has_vector = cosines.diagonal() > 0
            chosen, cosines = chosen[has_vector], cosines[np.ix_(has_vector, has_vector)]
            present, numbers = np.unique(groups[chosen], return_inverse=True)
            if len(present) < 2:
                return Record("contexts", self._lemma, data=NO_CONTEXTS)
            p_value = contexts_p_value(
                numbers, cosines, None if documents is None else documents[chosen], seed
            )
            found = {"context_distance": context_distance(numbers, cosines), "context_p_value": p_value}
            return Record("contexts", self._lemma, data=found)

        return dict(self._kept("contexts", compute).data) if self._plan.models else NO_CONTEXTS
