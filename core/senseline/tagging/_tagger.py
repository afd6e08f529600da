"""A tagger in this process, and what it shares with sense sets."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from os import PathLike
from typing import Any, ClassVar, Self
from warnings import warn

import numpy as np

from senseline.base import InputError, Item, Items, MemoryRecords, Record, save_records
from senseline.corpus import (
    DATASET_RECORDS,
    Corpus,
    Dataset,
    MemorySource,
    Occurrence,
    Word,
    dataset_records,
    known_lemma,
    line_filter,
    lines_of,
    restore_dataset,
)
from senseline.experiment import Plan, Step, fetch_networks, run_steps
from senseline.export import Entries, save_entries, tagger_html
from senseline.learning import Fitted, Suggestions
from senseline.senses import SenseSet, describe, sense_set_of
from senseline.tagging import _items
from senseline.tagging._encoder import weights_of
from senseline.tagging._new_lines import Lexicon, read_new_lines
from senseline.tagging._spec import expand_tagger, make_tagger_plan
from senseline.tagging._steps import TAGGER_STEPS, Encoded, proposal_in


class Learner:
    """Each word's sense set, learned again when it is next read after a change.

    `dataset` has the present labels and kept senses. The dataset that was given stays as it is.
    """

    _KIND: ClassVar[str]  # of its saved file

    def __init__(
        self, dataset: Dataset, corpora: Mapping[str, Corpus] | None, plan: Plan, records: MemoryRecords
    ) -> None:
        self.dataset, self._records, self._source = dataset, records, MemorySource(dataset, corpora)
        self.weights = [record.lemma for record in records.find("weights")]
        self._encoded = Encoded(plan, self._source, records, self.weights)
        self._learned: dict[str, tuple[SenseSet, Fitted | None]] = {}

    @classmethod
    def _made(
        cls, dataset: Dataset, source: MemorySource, plan: Plan, records: MemoryRecords, steps: Iterable[Step]
    ) -> Self:
        fetch_networks(plan, in_terminal=True)
        records.save(Record("weights", name) for name in weights_of(plan))
        run_steps(steps, plan, source, records)
        return cls(dataset, source.corpora, plan, records)

    @classmethod
    def _restore(cls, records: MemoryRecords, plan_of: Callable[[Any, Any], Plan]) -> Self:
        """No neural model runs until there are new lines or definitions."""
        (dataset, corpora), own = restore_dataset(records), MemoryRecords()
        own.save(record for record in records if record.name not in DATASET_RECORDS)
        return cls(dataset, corpora, plan_of(own.one("plan").data, dataset.info), own)

    def save(self, path: str | PathLike[str]) -> None:
        """Write it, with its lines and their present labels and senses, to one file for `senseline.load`."""
        for lemma in self._words(None):
            self._fit(lemma)  # so that the file has the definitions' vectors
        save_records(self._KIND, [*self._records, *dataset_records(self.dataset, self._source.corpora)], path)

    def _change(self, dataset: Dataset, lemmas: Iterable[str]) -> None:
        self.dataset, self._source = dataset, MemorySource(dataset, self._source.corpora)
        for lemma in lemmas:
            self._learned.pop(lemma, None)

    def _words(self, lemma: str | None) -> list[str]:
        word = known_lemma(lemma, self.dataset.info)
        return [word] if word else list(self.dataset.info.by_lemma)

    @property
    def models(self) -> list[Item]:
        """Those that read the lines."""
        return [model.as_dict() for model in self._encoded.plan.models]

    def _stored(self, lemma: str) -> SenseSet:
        labels = [line.sense for line in self._source.occurrences_of(lemma)]
        return sense_set_of(lemma, self.dataset.info.inventory, labels, proposal_in(self._records, lemma))

    def _fit(self, lemma: str) -> tuple[SenseSet, Fitted | None]:
        if lemma not in self._learned:
            found, is_encoded = self._stored(lemma), self._records.get("features", lemma)
            self._learned[lemma] = self._encoded.learn(found) if is_encoded else (found, None)
        return self._learned[lemma]

    def _suggestions(self, lemma: str | None) -> Iterator[tuple[Suggestions, Sequence[Occurrence]]]:
        return ((self._fit(x)[0].lines, self._source.occurrences_of(x)) for x in self._words(lemma))

    def _chosen_lines(
        self,
        lemma: str | None,
        sense: str | None,
        labelled: bool | None,
        search: str | None,
        variables: Mapping[str, object] | None,
    ) -> Iterator[tuple[SenseSet, int, Occurrence]]:
        """In file order, each with its number in its word."""
        keep = line_filter(self.dataset.info, sense, labelled, search, variables)
        sense, keep = keep.sense, replace(keep, sense=None)
        found: dict[str, tuple[SenseSet, int, Occurrence]] = {}
        for word in self._words(lemma):
            sense_set, lines = self._fit(word)[0], self._source.occurrences_of(word)
            rows = range(len(lines)) if sense is None else sense_set.lines.lines_of(sense).tolist()
            found |= {lines[row].id: (sense_set, row, lines[row]) for row in rows if keep(lines[row])}
        return (found[line.id] for line in self.dataset.occurrences if line.id in found)

    def _entry(self, sense_set: SenseSet) -> Item:
        word = Word(self._source, sense_set.lemma, np.arange(len(sense_set.typicality)))
        return describe(sense_set, word, self._encoded.plan.analyser)

    def entries(self, lemma: str | None = None) -> Entries:
        """Each word's draft entry: its verdict, and its senses with shares, examples and collocates."""
        return Entries(self._entry(self._fit(word)[0]) for word in sorted(self._words(lemma)))

    def write_entries(self, path: str | PathLike[str], *, format: str | None = None) -> None:
        """Write `entries` to a file that ends in .html, .docx, .xml (TEI Lex-0) or .json (DMLex)."""
        save_entries(self.entries(), path, format, self.dataset.info)

    def queue(self, per_word: int = 10, *, lemma: str | None = None) -> Items:
        """Each word's unlabelled lines that are most worth labelling."""
        if per_word < 1:
            raise InputError("per_word must be 1 or more.", field="per_word")
        return Items(
            _items.queue_item(found, place, lines[number])
            for found, lines in self._suggestions(lemma)
            for place, number in enumerate(found.queue[:per_word])
        )

    def suspects(self, lemma: str | None = None) -> Items:
        """The labelled lines, most doubtful first."""
        words = {word: self._fit(word)[0].lines for word in self._words(lemma)}
        return Items(
            _items.suspect_item(words[word], number, self._source.occurrences_of(word)[number])
            for word, number in _items.by_doubt(words)
        )

    def new_senses(self, lemma: str | None = None) -> Items:
        """Groups of similar lines that may fit none of their word's senses."""
        return Items(
            _items.candidate_item(group, [_items.suggestion_item(found, i, lines[i]) for i in numbers])
            for found, lines in self._suggestions(lemma)
            for group, numbers in enumerate(_items.candidate_groups(found))
        )

    def predict(self, occurrences: Iterable[Mapping[str, Any]]) -> Items:
        """Tag new lines, given as for `make_dataset`."""
        plan, info = self._encoded.plan, self.dataset.info
        forms = {record.lemma: record.data for record in self._records.find("feature_map")}
        lines = read_new_lines(lines_of(occurrences), plan, Lexicon(forms, info.language))
        for note in _items.prediction_warnings(plan, info, lines):
            warn(note, stacklevel=2)
        found = {
            lemma: iter(self._predict(lemma, [x for x in lines if x.lemma == lemma], lemma in forms))
            for lemma in {x.lemma for x in lines}
        }
        return Items({"id": line.id, "lemma": line.lemma, **next(found[line.lemma])} for line in lines)

    def _predict(self, lemma: str, lines: list[Occurrence], is_known: bool) -> Iterable[Item]:
        if is_known and (fitted := self._fit(lemma)[1]) and fitted.classifier.senses:
            return _items.predictions(fitted, self._encoded.encoder(lemma).features(lines))
        return [_items.abstention("no_labels" if is_known else "unknown_word") for _ in lines]


class Tagger(Learner):
    """What `fit_tagger` returns. Its methods give what the routes of those names do."""

    _KIND = "tagger"

    @property
    def spec(self) -> Item:
        return self._encoded.plan.spec

    def _repr_html_(self) -> str:
        return tagger_html(self.assignments())

    def _entry(self, sense_set: SenseSet) -> Item:
        return super()._entry(sense_set.by_frequency())

    def label(self, labels: Mapping[str, str | None]) -> None:
        """Give lines senses, by id, and refit. None takes a label off."""
        changed = self.dataset.with_labels(labels)
        pairs = zip(self.dataset.occurrences, changed.occurrences, strict=True)
        self._change(changed, {new.lemma for old, new in pairs if new is not old})

    def assignments(
        self,
        lemma: str | None = None,
        *,
        sense: str | None = None,
        labelled: bool | None = None,
        search: str | None = None,
        variables: Mapping[str, object] | None = None,
    ) -> Items:
        """Every line in file order, with its `sense` if it has a label, and the `suggested` one.

        Lines are chosen as in `Dataset.lines`, but `sense` also finds those for which it is suggested.
        """
        chosen = self._chosen_lines(lemma, sense, labelled, search, variables)
        return Items(_items.suggestion_item(found.lines, row, line) for found, row, line in chosen)


def fit_tagger(dataset: Dataset, model: Any = None, *, corpora: Mapping[str, Corpus] | None = None) -> Tagger:
    """Learn from the dataset's definitions, and its labels. `model` is as for `POST /v1/taggers`."""
    source, records = MemorySource(dataset, corpora), MemoryRecords()
    plan = make_tagger_plan({"model": model}, source)
    records.save([Record("plan", data=plan.spec)])
    return Tagger._made(dataset, source, plan, records, TAGGER_STEPS)


def restore_tagger(records: MemoryRecords) -> Tagger:
    return Tagger._restore(records, expand_tagger)
