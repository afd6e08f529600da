"""What the models say about one word. None of it depends on a label, so each part is computed once."""

from collections.abc import Callable
from functools import cached_property

import numpy as np

from senseline.base import Floats, Ints, Item, Matrix, Record, Records
from senseline.corpus import Source, Word
from senseline.experiment import Lines, Outcome, Plan, WordWork
from senseline.learning import features_of, mean_cosines
from senseline.lexicon.contrasts import context_distance, contexts_p_value

_MOST_COMPARED = 1_000  # lines
NO_CONTEXTS = {"context_distance": None, "context_p_value": None}


class Evidence:
    """`new` gathers the records that were not stored yet."""

    def __init__(self, plan: Plan, source: Source, records: Records, lemma: str) -> None:
        self._plan, self._source, self._records, self._lemma = plan, source, records, lemma
        self._rows = np.arange(source.info.by_lemma[lemma].n_occurrences)
        self.new: list[Record] = []

    def kept(self, name: str, compute: Callable[[], Record]) -> Record:
        if (record := self._records.get(name, self._lemma)) is None:
            self.new.append(record := compute())
        return record

    @cached_property
    def _matrices(self) -> list[Matrix]:
        word = Word(self._source, self._lemma, self._rows)
        return [model.method.build(word, model.values) for model in self._plan.models]

    def features(self) -> Floats:
        """For a classifier, of all the word's lines."""

        def compute() -> Record:
            found = features_of(lambda: self._matrices, len(self._rows))
            return Record("features", self._lemma, arrays={"features": found})

        return self.kept("features", compute).arrays["features"]

    def clusters(self) -> Ints:
        """Of all the word's lines, by the plan's one run."""
        work = WordWork(
            self._plan, self._source, self._lemma, Lines(self._rows, np.full(len(self._rows), -1), [])
        )
        outcome = next(found for found in work.do(self._plan.tasks[-1]) if isinstance(found, Outcome))
        if outcome.labels is None:
            raise RuntimeError(outcome.error)
        return np.asarray(outcome.labels[0])

    def contexts(self, rows: Ints, groups: Ints, places: Ints, documents: Ints | None, seed: int) -> Item:
        """How far apart the groups' vectors are. Of a large word, each group gives its first random lines."""

        def compute() -> Record:
            chosen = np.argsort(places, kind="stable")[:_MOST_COMPARED]
            cosines = mean_cosines(self._matrices, rows[chosen], rows[chosen])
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

        return dict(self.kept("contexts", compute).data) if self._plan.models else NO_CONTEXTS
