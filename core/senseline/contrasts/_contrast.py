"""A contrast in this process."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from copy import copy
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from senseline.base import (
    InputError,
    Ints,
    Item,
    Items,
    MemoryRecords,
    Notice,
    progress_bar,
    reporter,
    reporting,
    unknown,
)
from senseline.contrasts._evidence import Given
from senseline.contrasts._paragraph import contrast_methods
from senseline.contrasts._reader import DEFAULT_SAMPLE, ContrastReader
from senseline.contrasts._setup import Setup, make_contrast_spec, models_of_run, set_up
from senseline.contrasts._word import WordContrast
from senseline.corpus import (
    Corpus,
    Dataset,
    MemorySource,
    check_lines,
    known_lemma,
    parse_labels,
    senses_by_id,
)
from senseline.experiment import Results, expand, software_versions
from senseline.export import PLOT_KINDS, contrast_html, save, text_of
from senseline.tagging import Learner


class _Source(MemorySource):
    """With copies of the lines, so that they can be labelled."""

    def __init__(self, dataset: Dataset, corpora: Mapping[str, Corpus] | None) -> None:
        own = copy(dataset)
        self.lines = own.occurrences = [replace(line) for line in dataset.occurrences]
        super().__init__(own, corpora)
        self.by_id, self._positions = {line.id: line for line in self.lines}, defaultdict(list)
        for position, line in enumerate(self.lines):
            self._positions[line.lemma].append(position)

    def positions_of(self, lemma: str) -> Ints:
        return np.array(self._positions[lemma])


class Contrast:
    """What `run_contrast` returns. Its methods give what the routes of those names do.

    `spec` has the defaults filled in. Read `warnings` before you report a number.
    """

    def __init__(
        self,
        dataset: Dataset,
        fields: Mapping[str, Any],
        tagger: Learner | None,
        experiment: Results | None,
        corpora: Mapping[str, Corpus] | None,
    ) -> None:
        named = {"tagger": "given" if tagger else None, "experiment": "given" if experiment else None}
        self.spec = make_contrast_spec({**fields, **named}, dataset.info)
        self._source, self._records = _Source(dataset, corpora), MemoryRecords()
        self._clusters: dict[str, int | None] = {}
        self._senses = {
            lemma: list(dataset.info.inventory.of(lemma).values()) for lemma in dataset.info.by_lemma
        }
        models: Sequence[Item] | None = None
        if tagger:
            models = tagger.models
            self._senses = {lemma: tagger._stored(lemma).senses for lemma in self._senses}
            for item in self._checked(tagger.dataset.lines(), "tagger"):
                self._source.by_id[item["id"]].sense = item["sense"]
        elif experiment:
            self.spec["run"], models = models_of_run(expand(experiment.spec, dataset.info), self.spec["run"])
            items = self._checked(experiment.assignments(self.spec["run"]), "experiment")
            self._clusters = {item["id"]: item["cluster"] for item in items}
        reported: list[Notice] = []
        with reporting(replace(reporter(), warn=reported.append)):
            setup, self.spec["document"], notices = set_up(
                self.spec, self._source, self._source.lines, models, in_terminal=True
            )
        self._notices = [*notices, *reported]
        self._records.save([setup])
        self._setup = Setup.of(setup, dataset.info)
        self._compute(dataset.info.by_lemma)

    def _checked(self, items: list[Item], field: str) -> list[Item]:
        lines = self._source.by_id
        if any(item["id"] not in lines or lines[item["id"]].lemma != item["lemma"] for item in items):
            raise InputError(f"The {field} belongs to another dataset.", field=field)
        return items

    def _given(self, lemma: str) -> Given:
        def clusters() -> list[int | None]:
            return [self._clusters.get(line.id) for line in self._source.occurrences_of(lemma)]

        return Given(self._senses[lemma], clusters=clusters if self.spec["experiment"] else None)

    def _compute(self, lemmas: Collection[str]) -> None:
        with progress_bar("Comparing the groups", len(lemmas)) as bar:
            for lemma in lemmas:
                word = WordContrast(
                    self.spec, self._setup, self._source, self._records, lemma, self._given(lemma)
                )
                self._records.save(word.records())
                bar.update()
        lines = self._source.lines
        self._reader = ContrastReader(
            self.spec, self._records, lambda places: [lines[i] for i in places], self._notices
        )
        self.models: list[str] = self._reader.models
        self.warnings: list[Notice] = self._reader.warnings()

    def _known(self, lemma: str | None) -> str | None:
        return known_lemma(lemma, self._source.info)

    def _repr_html_(self) -> str:
        return contrast_html(
            self.words(), lambda x: text_of(self._reader.plot(x)) if self.shares(x) else "", self.warnings
        )

    def label(self, labels: Mapping[str, str | None]) -> None:
        """Give lines senses, by id, and update the figures. The dataset and any tagger stay as they are."""
        parsed = parse_labels(senses_by_id(labels))
        check_lines(parsed, self._source.by_id)
        for label in parsed:
            self._source.by_id[label.id].sense = label.sense
        self._compute({self._source.by_id[label.id].lemma for label in parsed})

    def words(self) -> Items:
        """Each word's `change`, test, and senses gained, lost or only in one group, most changed first."""
        return Items(self._reader.words())

    def shares(self, lemma: str | None = None) -> Items:
        """The share of each sense for each value, with its interval, `basis` and rate `per_million`."""
        return Items(self._reader.shares(self._known(lemma)))

    def sample(self, size: int = DEFAULT_SAMPLE, lemma: str | None = None) -> Items:
        """So many random lines of each word and value. Their labels correct the shares."""
        return Items(self._reader.sample(size, self._known(lemma))[0])

    def lines(self, lemma: str | None = None, sense: str | None = None, value: str | None = None) -> Items:
        """The lines behind the shares."""
        return Items(self._reader.lines(self._known(lemma), sense, value)[0])

    def methods(self) -> Item:
        """A `paragraph` for a paper on what was done, and the `bibtex` of what it cites."""
        version = software_versions()["senseline"]
        return contrast_methods(self.spec, self._setup, self._source.info, self._reader, version)

    def write_plot(self, path: str | PathLike[str], lemma: str | None = None, *, kind: str = "auto") -> None:
        """Write one word to an .svg file, or all to an .html file. `kind` may be bars or lines."""
        writers, ending = {"svg": self._reader.plot, "html": self._reader.page}, Path(path).suffix[1:].lower()
        if ending not in writers:
            raise unknown("file ending", ending, writers, "path")
        if kind not in PLOT_KINDS:
            raise unknown("kind", kind, PLOT_KINDS, "kind")
        save(writers[ending](self._known(lemma), kind), path)


def run_contrast(
    dataset: Dataset,
    by: str,
    *,
    tagger: Learner | None = None,
    experiment: Results | None = None,
    corpora: Mapping[str, Corpus] | None = None,
    **fields: Any,
) -> Contrast:
    """Compare each word's senses between the values of the variable `by`.

    The keywords are the fields of `POST /v1/contrasts`, such as `bins`, `document` and `run`. With a
    `tagger`, which may also be sense sets, the labels and senses are those that it has now.
    """
    return Contrast(dataset, {"by": by, **fields}, tagger, experiment, corpora)
