"""Reading an experiment's scores."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import chain, groupby
from typing import Any

import numpy as np
from sqlalchemy import ColumnElement, Table, func, null, select

from senseline.base import Floats, Item, Notice, load_notices
from senseline.evaluation import AVERAGES
from senseline.experiment import (
    Separated,
    Tabulator,
    WordSize,
    baseline_names,
    gather_warnings,
    missing_result,
)
from senseline_store._database import Tx, unpack
from senseline_store._tables import experiment_words, experiments, results, runs, separations


class StoredResults:
    """Reads one experiment's results, as far as they go, within a transaction."""

    def __init__(self, tx: Tx, job_id: str) -> None:
        self._tx, self._id, c, e = tx, job_id, experiment_words.c, experiments.c
        experiment = tx.execute(select(e.n_runs, e.n_words, e.score_names).where(e.id == job_id)).one()
        query = select(c.lemma, c.n_lines, c.n_labelled, c.details).where(c.experiment_id == job_id)
        words = sorted(tx.execute(query))
        self.n_runs: int = experiment.n_runs
        self.names: list[str] = experiment.score_names
        self.sizes = {
            lemma: WordSize(n_lines, n_labelled) for lemma, n_lines, n_labelled, _ in words if n_lines
        }
        self._details: dict[str, dict[str, Any]] = {lemma: details for lemma, _, _, details in words}
        self._tabulator = Tabulator(self.names, self.sizes, experiment.n_words)

    def _scores(self, data: bytes) -> Floats:
        return np.frombuffer(data, "<f8").reshape(-1, len(self.names))

    def runs(self, first: int = 1, last: int | None = None) -> dict[int, Item]:
        c = runs.c
        query = (
            select(c.run, c.label, c.model, c.algorithm).where(c.experiment_id == self._id).order_by(c.run)
        )
        return {
            row.run: row._asdict()
            for row in self._tx.execute(query.where(c.run.between(first, last or self.n_runs)))
        }

    def scores_by_run(self) -> Iterator[tuple[int, dict[str, Floats]]]:
        c = results.c
        query = select(c.run, c.lemma, c.scores).where(c.experiment_id == self._id, c.scores.is_not(None))
        rows = self._tx.execute(query.order_by(c.run).execution_options(yield_per=5_000))
        for run, group in groupby(rows, lambda row: row[0]):
            yield run, {lemma: self._scores(data) for _, lemma, data in group}

    def compute_means(self, averages: Sequence[str] = AVERAGES) -> dict[int, dict[str, Item]]:
        def means(scores: Mapping[str, Floats]) -> dict[str, Item]:
            return {average: self._tabulator.run_scores(scores, average) for average in averages}

        none = dict.fromkeys(range(1, self.n_runs + 1), means({}))
        return none | {run: means(scores) for run, scores in self.scores_by_run()}

    def by_run(self, average: str) -> list[Item]:
        query = select(runs.c.run, runs.c.means).where(
            runs.c.experiment_id == self._id, runs.c.means.is_not(None)
        )
        means = dict(self._tx.execute(query).all()) or self.compute_means([average])
        return [item | means[run][average] for run, item in self.runs().items()]

    def by_word(
        self, lemma: str | None, run: int | None, limit: int | None, offset: int
    ) -> tuple[Iterator[Item], int]:
        """Items in the order of run and lemma, and their total."""
        c = results.c
        where = [
            c.experiment_id == self._id,
            *([c.lemma == lemma] if lemma else []),
            *([c.run == run] if run else []),
        ]
        total = self._tx.execute(select(func.count()).where(*where)).scalar_one()
        # By code point in both databases, whatever PostgreSQL's locale.
        lemmas = c.lemma if self._tx.dialect.name == "sqlite" else c.lemma.collate("C")
        query = select(c.run, c.lemma, c.scores, c.error).where(*where).order_by(c.run, lemmas)
        described = self.runs()
        rows = self._tx.execute(query.limit(limit).offset(offset).execution_options(yield_per=5_000))
        items = (
            described[run] | self._tabulator.word_scores(lemma, self._scores(data) if data else None, error)
            for run, lemma, data, error in rows
        )
        return items, total

    def baselines(self, average: str, lemma: str | None = None) -> dict[str, Item]:
        by_word = {
            word: {
                kind: np.array([scores[name] for name in baseline_names(self.names, kind)], dtype=float)
                for kind, scores in self._details[word]["baselines"].items()
            }
            for word in self.sizes
            if lemma in (None, word)
        }
        return self._tabulator.baselines(by_word, average)

    def analysers(self) -> list[str]:
        return sorted({name for details in self._details.values() for name in details["analysers"]})

    def warnings(self) -> list[Notice]:
        def remarks(
            table: Table, number: str, items: Iterable[Item]
        ) -> Iterator[tuple[str, str, list[Notice], str | None]]:
            c, labels = table.c, [item["label"] for item in items]
            query = select(c[number], c.lemma, c.notes, c.error).where(c.experiment_id == self._id)
            for n, lemma, notes, error in self._tx.execute(
                query.where(c.notes.is_not(None) | c.error.is_not(None))
            ):
                yield labels[n - 1], lemma, notes or [], error

        of_runs = chain(
            remarks(results, "run", self.runs().values()), remarks(separations, "model", self.models())
        )
        return gather_warnings(
            chain(
                (
                    (x, lemma, None)
                    for lemma, details in self._details.items()
                    for x in load_notices(details["notes"])
                ),
                (
                    (x, lemma, label)
                    for label, lemma, notes, error in of_runs
                    for x in ([missing_result(error)] if error else notes)
                ),
            )
        )

    def models(self) -> list[Item]:
        found: list[Item] = self._own(experiments.c.models)
        return found

    def separability(self) -> list[Item] | None:
        """By model. Like `analysis`, it is there once the experiment has succeeded."""
        found: list[Item] | None = self._own(experiments.c.separability)
        return found

    def analysis(self) -> Item | None:
        found: Item | None = self._own(experiments.c.analysis)
        return found

    def _own(self, column: ColumnElement[Any]) -> Any:
        return self._tx.execute(select(column).where(experiments.c.id == self._id)).scalar_one()

    def separated(
        self, lemma: str | None = None, model: int | None = None, *, lines: bool = False
    ) -> list[Separated]:
        """In the order of model and lemma."""
        c = separations.c
        where = [column == value for column, value in ((c.lemma, lemma), (c.model, model)) if value]
        query = select(c.model, c.lemma, c.summary, c.lines if lines else null())
        rows = self._tx.execute(query.where(c.experiment_id == self._id, *where))
        found = (
            Separated(number, word, summary, data and unpack(data)) for number, word, summary, data in rows
        )
        return sorted(found, key=lambda separated: (separated.model, separated.lemma))

    def distances(self) -> Iterator[tuple[str, Floats]]:
        c = experiment_words.c
        for lemma in self.sizes:
            query = select(c.distances).where(c.experiment_id == self._id, c.lemma == lemma)
            if data := self._tx.execute(query).scalar():
                yield lemma, unpack(data)["distances"]
