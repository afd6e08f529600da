"""Run a whole experiment in this process."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from os import PathLike
from typing import Any

from senseline.base import (
    InputError,
    Item,
    Items,
    MemoryRecords,
    Notice,
    Record,
    reporter,
    reporting,
    save_records,
    unknown,
)
from senseline.corpus import (
    DATASET_RECORDS,
    Corpus,
    Dataset,
    MemorySource,
    Occurrence,
    as_label,
    dataset_records,
    known_lemma,
    line_filter,
    restore_dataset,
    senses_by_id,
)
from senseline.evaluation import AVERAGES
from senseline.experiment._analysis import against_ranking
from senseline.experiment._assignments import Assignments, Descriptions, Positions
from senseline.experiment._crosstab import Crosstab, crosstab
from senseline.experiment._entries import describe_word, entry_of_run, run_notes
from senseline.experiment._files import metrics_table
from senseline.experiment._paragraph import methods_of
from senseline.experiment._reader import ResultReader, grid_records
from senseline.experiment._record import data_record, software_versions
from senseline.experiment._sample import Sample
from senseline.experiment._separation import LEVELS
from senseline.experiment._spec import expand, make_plan
from senseline.experiment._steps import ANALYSIS_STEPS, SCORING_STEPS, fetch_networks, run_steps
from senseline.experiment._tables import ranked
from senseline.export import Entries, format_of, key_file, runs_html, save, save_entries, table_file

_SHOWN_ENTRIES = 10


class Results:
    """What `run_experiment` returns. Tables are lists of dictionaries, with `to_pandas` and `to_polars`.

    `spec` has the defaults filled in. Read `warnings` before you report a number.
    """

    def __init__(
        self, dataset: Dataset, spec: Mapping[str, Any], corpora: Mapping[str, Corpus] | None
    ) -> None:
        self._dataset, self._source, self._records = dataset, MemorySource(dataset, corpora), MemoryRecords()
        reported: list[Notice] = []
        with reporting(replace(reporter(), warn=reported.append)):
            self._plan = make_plan(spec, self._source)
            fetch_networks(self._plan, in_terminal=True)
            self._records.save(grid_records(self._plan))
            run_steps(SCORING_STEPS, self._plan, self._source, self._records)
        self._reader = ResultReader(self._records)
        self.spec: dict[str, Any] = self._plan.spec
        self.warnings = list(dict.fromkeys([*self._plan.warnings, *reported, *self._reader.warnings()]))
        self._versions = software_versions() | {"analysers": self._reader.analysers()}

    def save(self, path: str | PathLike[str]) -> None:
        """Write the results, with their lines and vectors, to one file for `senseline.load`."""
        own = Record(
            "experiment", data={"spec": self.spec, "versions": self._versions}, warnings=self.warnings
        )
        save_records(
            "results", [own, *dataset_records(self._dataset, self._source.corpora), *self._records], path
        )

    @classmethod
    def _restore(cls, records: MemoryRecords) -> "Results":
        self, own = cls.__new__(cls), records.one("experiment")
        self._dataset, corpora = restore_dataset(records)
        self._source, self._records = MemorySource(self._dataset, corpora), MemoryRecords()
        self._records.save(x for x in records if x is not own and x.name not in DATASET_RECORDS)
        self.spec, self._versions, self.warnings = own.data["spec"], own.data["versions"], list(own.warnings)
        self._plan, self._reader = expand(self.spec, self._dataset.info), ResultReader(self._records)
        return self

    def _repr_html_(self) -> str:
        if not self._plan.runs:
            return self.separability()._repr_html_()
        table = runs_html(self.metrics(), self.baselines(), self.warnings)
        return table + (
            self._entries(1, 1, _SHOWN_ENTRIES)._repr_html_() if len(self._plan.runs) == 1 else ""
        )

    def _read(self, positions: Positions) -> list[Occurrence]:
        return [self._dataset.occurrences[position] for position in positions]

    def metrics(self, *, by: str = "run", average: str = "weighted", sort: str = "ari") -> Items:
        """One item for each run, best first; or with `by="word"` one for each run and word."""
        _choose("by", by, ("run", "word"))
        _choose("average", average, AVERAGES)
        _choose("sort", sort, (*self._plan.score_names, "run"))
        if by == "run":
            return Items(ranked(self._reader.by_run(average), sort))
        places = {word.lemma: place for place, word in enumerate(self._plan.words)}
        return Items(sorted(self._reader.by_word(), key=lambda item: (item["run"], places[item["lemma"]])))

    def baselines(self, *, average: str = "weighted") -> dict[str, Item]:
        """The scores of `one_cluster`, `singletons` and `random`; and of `supervised`, if the spec asks."""
        _choose("average", average, AVERAGES)
        return self._reader.baselines(average)

    def _crosstab(self, measure: str | None, model: str | None, average: str) -> Crosstab:
        _choose("average", average, AVERAGES)
        return crosstab(self._plan, self._reader, measure, model, average)

    def table(
        self, measure: str | None = None, *, model: str | None = None, average: str = "weighted"
    ) -> Items:
        """A row for each algorithm, and a column for each weighting or model. The default measure is ari.

        With `model`, the name of one such column, the columns are Broda and Mazur's five measures.
        """
        return Items(self._crosstab(measure, model, average).rows)

    def write_table(
        self,
        path: str | PathLike[str],
        measure: str | None = None,
        *,
        model: str | None = None,
        average: str = "weighted",
    ) -> None:
        """Write `table` to a file that ends in .csv, .tsv, .xlsx, .md or .tex."""
        save(table_file(self._crosstab(measure, model, average).table(self.warnings), format_of(path)), path)

    def methods(self) -> Item:
        """A `paragraph` for a paper on what was run, and the `bibtex` of what it cites."""
        return methods_of(self._plan, self._dataset.info, self._reader, self._versions, self.warnings)

    def record(self) -> Item:
        """The spec, the data's checksums and the versions. As JSON, `senseline run --spec` repeats it."""
        return {"spec": self.spec, "versions": self._versions, "data": data_record(self._dataset.info)}

    def _assignments(self, run: int, repeat: int, lemma: str | None = None) -> Assignments:
        _choose("run", run, tuple(self._reader.runs))
        if not 1 <= repeat <= self.spec["repeats"]:
            raise InputError(f"repeat must be from 1 to {self.spec['repeats']}.", field="repeat")
        word = known_lemma(lemma, self._dataset.info)
        return Assignments(self._reader.clustered(run, repeat, word), self._read)

    def _describe(self, run: int, found: Assignments) -> Descriptions:
        plan = self._plan
        return {
            word.lemma: describe_word(plan, plan.runs[run - 1], self._source, word) for word in found.words
        }

    def assignments(
        self,
        run: int = 1,
        *,
        repeat: int = 1,
        lemma: str | None = None,
        sense: str | None = None,
        cluster: int | None = None,
        labelled: bool | None = None,
        search: str | None = None,
        variables: Mapping[str, object] | None = None,
        text: bool = False,
    ) -> Items:
        """Each line's `id`, `lemma`, `sense`, `cluster` (or None) and `confidence`, in file order.

        Lines are chosen as in `Dataset.lines`, and by `cluster`. With `text`, they have their text too.
        """
        keep = line_filter(self._dataset.info, sense, labelled, search, variables)
        chosen = self._assignments(run, repeat, lemma).select(cluster, keep)
        return Items((line.text_fields() if text else {}) | item for line, item in chosen.items())

    def clusters(self, run: int = 1, *, repeat: int = 1) -> Items:
        """Each cluster of each word: its size, sense mix, key words and typical lines."""
        found = self._assignments(run, repeat)
        return Items(found.clusters(self._describe(run, found))[0])

    def verdicts(self, run: int = 1) -> Items:
        """Each word's `verdict` (`one_sense`, `several` or `unclear`), and the `reason` for it."""
        _choose("run", run, tuple(self._reader.runs))
        return Items(self._reader.verdicts(run))

    def entries(self, run: int = 1, *, repeat: int = 1) -> Entries:
        """Each word's draft entry: its verdict, and its senses with shares, examples and collocates."""
        return self._entries(run, repeat, None)

    def _entries(self, run: int, repeat: int, most: int | None) -> Entries:
        words, plan = self._assignments(run, repeat).words[:most], self._plan
        return Entries(entry_of_run(plan, plan.runs[run - 1], self._source, word) for word in words)

    def write_entries(
        self, run: int, path: str | PathLike[str], *, format: str | None = None, repeat: int = 1
    ) -> None:
        """Write `entries` to a file that ends in .html, .docx, .xml (TEI Lex-0) or .json (DMLex)."""
        entries = self.entries(run, repeat=repeat)
        save_entries(entries, path, format, self._dataset.info, run_notes(self._plan, run, self.warnings))

    def _sample(self, run: int, size: int, seed: int, repeat: int) -> Sample:
        if size < 1 or seed < 0:
            raise InputError(
                "size must be 1 or more, and seed 0 or more.", field="size" if size < 1 else "seed"
            )
        return Sample(self._assignments(run, repeat).words, self._read, size, seed)

    def sample(self, run: int, *, size: int = 200, seed: int = 0, repeat: int = 1) -> Items:
        """About `size` random lines to label, with at least two of each cluster."""
        return Items(self._sample(run, size, seed, repeat).items())

    def purity(
        self, run: int, labels: Mapping[str, str | None], *, size: int = 200, seed: int = 0, repeat: int = 1
    ) -> Item:
        """The run's purity and its interval, from senses by id for the lines of the same `sample`."""
        sample = self._sample(run, size, seed, repeat)
        given = {str(x["id"]): None if x["sense"] is None else str(x["sense"]) for x in senses_by_id(labels)}
        sample.lines = [
            replace(line, sense=as_label(given[line.id])) if line.id in given else line
            for line in sample.lines
        ]
        return sample.purity(self.spec["merge_senses"])

    def separability(self, *, by: str = "model") -> Items:
        """One item for each model, space and labelling; or also by `word`, `sense` or `occurrence`."""
        _choose("by", by, LEVELS)
        if not self.spec["separability"]:
            raise InputError("Run the experiment with separability=True.", field="separability")
        if by == "model":
            return Items(self._reader.separability(self.spec["separability"]))
        return Items(self._reader.separability_in_detail(by, self._read)[0])

    @cached_property
    def analysis(self) -> dict[str, Any]:
        """Rankings, intervals, correlations and the conclusion. Computed at first use."""
        run_steps(ANALYSIS_STEPS, self._plan, self._source, self._records)
        return dict(self._records.one("analysis").data)

    def compare_ranking(self, ranking: Sequence[str | int]) -> Items:
        """How well each measure agrees with your order of some models, best first, by label or number."""
        return Items(against_ranking(self.analysis, list(ranking)))

    def write_metrics(
        self, path: str | PathLike[str], *, by: str = "run", average: str = "weighted", sort: str = "ari"
    ) -> None:
        """Write `metrics` to a file that ends in .csv, .tsv, .xlsx, .md or .tex."""
        items, format = self.metrics(by=by, average=average, sort=sort), format_of(path)
        baselines = self.baselines(average=average) if by == "run" else {}
        table = metrics_table(
            self.spec,
            items,
            self._plan.score_names,
            baselines,
            by=by,
            average=average,
            format=format,
            warnings=self.warnings,
        )
        save(table_file(table, format), path)

    def write_assignments(self, run: int, path: str | PathLike[str], *, repeat: int = 1) -> None:
        """Write the dataset's own table with the run's clusters added; or, to a .key file, SemEval's key."""
        found, format, info = self._assignments(run, repeat), format_of(path, "key"), self._dataset.info
        if format == "key":
            save(key_file("assignments", found.key()), path)
        else:
            table = found.table(info, range(info.n_occurrences), self._describe(run, found))
            save(table_file(table, format), path)


def _choose(field: str, value: object, choices: tuple[object, ...]) -> None:
    if value not in choices:
        raise unknown(field, value, choices, field)


def run_experiment(
    dataset: Dataset,
    spec: Mapping[str, Any] | None = None,
    *,
    corpora: Mapping[str, Corpus] | None = None,
    **fields: Any,
) -> Results:
    """Run a spec, as `POST /v1/experiments` takes it less `dataset`. Its fields may also be keywords.

    A model's option `corpus` names one of `corpora`.
    """
    return Results(dataset, {**(spec or {}), **fields}, corpora)
