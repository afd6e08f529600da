"""A tagger in this process."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from os import PathLike
from typing import Any
from warnings import warn

from senseline.base import Floats, InputError, Item, Items, Record, Records, progress_bar, save_records
from senseline.corpus import (
    Corpus,
    Dataset,
    MemorySource,
    Occurrence,
    check_lines,
    dataset_records,
    known_lemma,
    line_filter,
    lines_of,
    parse_labels,
    restore_dataset,
    senses_by_id,
)
from senseline.experiment import EMBEDDING_STEPS, Plan, embed_block, fetch_networks
from senseline.export import Entries, save_entries, tagger_html
from senseline.learning import FeatureMap, Fitted, Prior, Suggestions, suggest
from senseline.tagging import _items
from senseline.tagging._encoder import Encoder, make_prior, reads_definitions, require_weights, weights_of
from senseline.tagging._entries import entry_of_tagger
from senseline.tagging._new_lines import Lexicon, count_forms, read_new_lines
from senseline.tagging._spec import expand_tagger, make_tagger_plan


class Tagger:
    """What `fit_tagger` returns. Its methods give what the routes of those names do."""

    def __init__(self, dataset: Dataset, model: Any, corpora: Mapping[str, Corpus] | None) -> None:
        source = MemorySource(dataset, corpora)
        plan = make_tagger_plan({"model": model}, source)
        fetch_networks(plan, in_terminal=True)
        self._set_up(dataset, source, plan)
        self.weights: list[str] = weights_of(plan)
        with progress_bar("Reading the lines", plan.n_blocks + len(self._lines)) as bar:
            for number in range(len(EMBEDDING_STEPS)):
                for block in plan.blocks(number):
                    embed_block(plan, source, number, *block)
                    bar.update()
            for lemma in self._lines:
                self._encoders[lemma] = Encoder(plan, source, lemma)
                self._features[lemma] = self._encoders[lemma].own_features()
                self._priors[lemma] = self._prior(lemma)
                self._fit([lemma])
                bar.update()

    def _set_up(self, dataset: Dataset, source: MemorySource, plan: Plan) -> None:
        self._dataset, self._source, self._info, self._plan = dataset, source, dataset.info, plan
        self.spec: dict[str, Any] = plan.spec
        self._by_id = {line.id: replace(line) for line in dataset.occurrences}
        self._lines = {
            lemma: [self._by_id[x.id] for x in source.occurrences_of(lemma)] for lemma in self._info.by_lemma
        }
        self._lexicon = Lexicon(
            {k: count_forms(lines) for k, lines in self._lines.items()}, self._info.language
        )
        self._encoders: dict[str, Encoder] = {}
        self._features: dict[str, Floats] = {}
        self._priors: dict[str, Prior] = {}
        self._fitted: dict[str, Fitted] = {}
        self._suggestions: dict[str, Suggestions] = {}

    def save(self, path: str | PathLike[str]) -> None:
        """Write the tagger, with its lines and their present labels, to one file for `senseline.load`."""
        labels = {
            x.id: x.sense
            for old in self._dataset.occurrences
            if (x := self._by_id[old.id]).sense != old.sense
        }
        records = [Record("tagger", data={"spec": self.spec, "labels": labels})]
        records += [Record("weights", name) for name in self.weights]
        for lemma, encoder in self._encoders.items():
            records += [
                Record("feature_map", lemma, arrays=encoder.feature_map.to_arrays()),
                Record("features", lemma, arrays={"features": self._features[lemma]}),
                Record("prior", lemma, arrays=self._priors[lemma].to_arrays()),
            ]
        save_records("tagger", [*records, *dataset_records(self._dataset, self._source.corpora)], path)

    @classmethod
    def _restore(cls, records: Records) -> "Tagger":
        """No neural model runs until there are new lines."""
        self, own, (dataset, corpora) = cls.__new__(cls), records.one("tagger").data, restore_dataset(records)
        self._set_up(dataset, MemorySource(dataset, corpora), expand_tagger(own["spec"], dataset.info))
        self.weights = [record.lemma for record in records.find("weights")]
        for id_, sense in own["labels"].items():
            self._info.relabel(self._by_id[id_], sense, None, {})
        for lemma in self._lines:
            feature_map = FeatureMap(**records.one("feature_map", lemma).arrays)
            self._encoders[lemma] = Encoder(self._plan, self._source, lemma, feature_map)
            self._features[lemma] = records.one("features", lemma).arrays["features"]
            self._priors[lemma] = Prior.from_arrays(records.one("prior", lemma).arrays)
        self._fit(self._lines)
        return self

    def _repr_html_(self) -> str:
        return tagger_html(self.assignments())

    def definitions(self, lemma: str) -> dict[str, str]:
        """The word's definitions, by sense."""
        return self._info.inventory.definitions(lemma)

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
        parsed = parse_labels(senses_by_id(labels))
        check_lines(parsed, self._by_id)
        for label in parsed:
            self._info.relabel(self._by_id[label.id], label.sense, None, {})
        self._fit({self._by_id[label.id].lemma for label in parsed})

    def queue(self, per_word: int = 10) -> Items:
        """Each word's unlabelled lines that are most worth labelling."""
        if per_word < 1:
            raise InputError("per_word must be 1 or more.", field="per_word")
        return Items(
            _items.queue_item(suggestions, place, self._lines[lemma][number])
            for lemma, suggestions in self._suggestions.items()
            for place, number in enumerate(suggestions.queue[:per_word])
        )

    def suspects(self) -> Items:
        """The labelled lines, most doubtful first."""
        return Items(
            _items.suspect_item(self._suggestions[lemma], number, self._lines[lemma][number])
            for lemma, number in _items.by_doubt(self._suggestions)
        )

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
        word, keep = (
            known_lemma(lemma, self._info),
            line_filter(self._info, None, labelled, search, variables),
        )
        wanted = line_filter(self._info, sense).sense
        found = {
            line.id: _items.suggestion_item(self._suggestions[lemma], number, line)
            for lemma, lines in self._lines.items()
            for number, line in enumerate(lines)
            if word in (None, lemma) and keep(line)
        }
        items = (found[id_] for id_ in self._by_id if id_ in found)
        return Items(x for x in items if wanted in (None, x["sense"] or x["suggested"]))

    def entries(self) -> Entries:
        """Each word's draft entry: its verdict, and its senses with shares, examples and collocates."""
        return Entries(
            entry_of_tagger(self._plan, self._source, lemma, self._suggestions[lemma], self._features[lemma])
            for lemma in sorted(self._lines)
        )

    def write_entries(self, path: str | PathLike[str], *, format: str | None = None) -> None:
        """Write `entries` to a file that ends in .html, .docx, .xml (TEI Lex-0) or .json (DMLex)."""
        save_entries(self.entries(), path, format, self._info)

    def new_senses(self) -> Items:
        """Groups of similar lines that may fit none of their word's senses."""
        return Items(
            _items.candidate_item(
                group, [_items.suggestion_item(found, i, self._lines[lemma][i]) for i in numbers]
            )
            for lemma, found in self._suggestions.items()
            for group, numbers in enumerate(_items.candidate_groups(found))
        )

    def predict(self, occurrences: Iterable[Mapping[str, Any]]) -> Items:
        """Tag new lines, given as for `make_dataset`."""
        lines = read_new_lines(lines_of(occurrences), self._plan, self._lexicon)
        require_weights(self._plan, self.weights)
        for note in _items.prediction_warnings(self._plan, self._info, lines):
            warn(note, stacklevel=2)
        found = {
            lemma: iter(self._predict(lemma, [x for x in lines if x.lemma == lemma]))
            for lemma in {x.lemma for x in lines}
        }
        return Items({"id": line.id, "lemma": line.lemma, **next(found[line.lemma])} for line in lines)

    def _predict(self, lemma: str, lines: list[Occurrence]) -> Iterable[Item]:
        if lemma not in self._lines or not self._suggestions[lemma].senses:
            return [_items.abstention("no_labels" if lemma in self._lines else "unknown_word") for _ in lines]
        return _items.predictions(self._fitted[lemma], self._encoders[lemma].features(lines))


def fit_tagger(dataset: Dataset, model: Any = None, *, corpora: Mapping[str, Corpus] | None = None) -> Tagger:
    """Learn from the dataset's definitions, and its labels. `model` is as for `POST /v1/taggers`."""
    return Tagger(dataset, model, corpora)
