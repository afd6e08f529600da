"""A tagger in this process."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from typing import Any
from warnings import warn

from senseline.base import InputError, Item
from senseline.corpus import Corpus, Dataset, MemorySource, Occurrence, parse_labels, unknown_line
from senseline.experiment import with_networks_fetched
from senseline.export import save_entries
from senseline.learning import Fitted, Prior, Suggestions, suggest
from senseline.tagging import _items
from senseline.tagging._encoder import Encoder, make_prior, reads_definitions
from senseline.tagging._entries import entry_of_tagger
from senseline.tagging._new_lines import Lexicon, count_forms, read_new_lines
from senseline.tagging._spec import make_tagger_plan


class Tagger:
    """What `fit_tagger` returns. Its methods give what the routes of those names do."""

    def __init__(self, dataset: Dataset, model: Any, corpora: Mapping[str, Corpus] | None) -> None:
        self._source = source = MemorySource(dataset, corpora)
        self._info, self._plan = (
            dataset.info,
            with_networks_fetched(make_tagger_plan({"model": model}, source), source, make_tagger_plan),
        )
        self.spec: dict[str, Any] = self._plan.spec
        self._by_id = {line.id: replace(line) for line in dataset.occurrences}
        self._lines = {
            lemma: [self._by_id[x.id] for x in source.occurrences_of(lemma)] for lemma in self._info.by_lemma
        }
        self._encoders = {lemma: Encoder(self._plan, source, lemma) for lemma in self._lines}
        self._features = {lemma: encoder.own_features() for lemma, encoder in self._encoders.items()}
        self._lexicon = Lexicon(
            {k: count_forms(lines) for k, lines in self._lines.items()}, self._info.language
        )
        self._priors = {lemma: self._prior(lemma) for lemma in self._lines}
        self._fitted: dict[str, Fitted] = {}
        self._suggestions: dict[str, Suggestions] = {}
        self._fit(self._lines)

    def _prior(self, lemma: str) -> Prior:
        given = self._info.inventory.definitions(lemma) if reads_definitions(self._plan) else {}
        return make_prior(self._plan, given, self._encoders[lemma].definitions(list(given.values())))

    def _fit(self, lemmas: Iterable[str]) -> None:
        for lemma in lemmas:
            senses = [line.sense for line in self._lines[lemma]]
            self._fitted[lemma], self._suggestions[lemma] = suggest(
                self._features[lemma], senses, len(senses), self._priors[lemma]
            )

    def label(self, labels: Mapping[str, str | None]) -> None:
        """Give lines senses, by id, and refit. None takes a label off. The dataset itself stays as it is."""
        parsed = parse_labels([{"id": id_, "sense": sense} for id_, sense in labels.items()])
        if missing := [label.id for label in parsed if label.id not in self._by_id]:
            raise unknown_line(missing[0])
        for label in parsed:
            self._info.relabel(self._by_id[label.id], label.sense, None, {})
        self._fit({self._by_id[label.id].lemma for label in parsed})

    def queue(self, per_word: int = 10) -> list[Item]:
        """Each word's unlabelled lines that are most worth labelling."""
        if per_word < 1:
            raise InputError("per_word must be 1 or more.", field="per_word")
        return [
            _items.queue_item(suggestions, place, self._lines[lemma][number])
            for lemma, suggestions in self._suggestions.items()
            for place, number in enumerate(suggestions.queue[:per_word])
        ]

    def suspects(self) -> list[Item]:
        """The labelled lines, most doubtful first."""
        return [
            _items.suspect_item(self._suggestions[lemma], number, self._lines[lemma][number])
            for lemma, number in _items.by_doubt(self._suggestions)
        ]

    def assignments(self) -> list[Item]:
        """Every line in file order, with its `sense` if it has a label, and the `suggested` one."""
        found = {
            line.id: _items.suggestion_item(self._suggestions[lemma], number, line)
            for lemma, lines in self._lines.items()
            for number, line in enumerate(lines)
        }
        return [found[id_] for id_ in self._by_id]

    def entries(self) -> list[Item]:
        """Each word's draft entry: its verdict, and its senses with shares, examples and collocates."""
        return [
            entry_of_tagger(self._plan, self._source, lemma, self._suggestions[lemma], self._features[lemma])
            for lemma in sorted(self._lines)
        ]

    def write_entries(self, path: str | PathLike[str], *, format: str | None = None) -> None:
        """Write `entries` to a file that ends in .html, .docx, .xml (TEI Lex-0) or .json (DMLex)."""
        save_entries(self.entries(), path, format, self._info)

    def new_senses(self) -> list[Item]:
        """Groups of similar lines that may fit none of their word's senses."""
        return [
            _items.candidate_item(
                group, [_items.suggestion_item(found, i, self._lines[lemma][i]) for i in numbers]
            )
            for lemma, found in self._suggestions.items()
            for group, numbers in enumerate(_items.candidate_groups(found))
        ]

    def predict(self, occurrences: Iterable[Mapping[str, Any]]) -> list[Item]:
        """Tag new lines, given as for `make_dataset`."""
        lines = read_new_lines(list(occurrences), self._plan, self._lexicon)
        for note in _items.prediction_warnings(self._plan, self._info, lines):
            warn(note, stacklevel=2)
        found = {
            lemma: iter(self._predict(lemma, [x for x in lines if x.lemma == lemma]))
            for lemma in {x.lemma for x in lines}
        }
        return [{"id": line.id, "lemma": line.lemma, **next(found[line.lemma])} for line in lines]

    def _predict(self, lemma: str, lines: list[Occurrence]) -> Iterable[Item]:
        if lemma not in self._lines or not self._suggestions[lemma].senses:
            return [_items.abstention("no_labels" if lemma in self._lines else "unknown_word") for _ in lines]
        return _items.predictions(self._fitted[lemma], self._encoders[lemma].features(lines))


def fit_tagger(dataset: Dataset, model: Any = None, *, corpora: Mapping[str, Corpus] | None = None) -> Tagger:
    """Learn from the dataset's definitions, and its labels. `model` is as for `POST /v1/taggers`."""
    return Tagger(dataset, model, corpora)
