"""An experiment's records as tables, as far as they go.

| Record | For each | Holds |
| --- | --- | --- |
| grid | | the sizes, the models and the names of the scores, as they were at the start |
| run | run | its label, model and algorithm |
| word | word | the chosen lines, their senses and the baselines |
| outcome | word, run | each repeat's scores, labels and confidence |
| verdict | word, run | one sense or several, where the run can tell |
| separation | word, model | the separability of the senses |
| supervised, distances | word | a classifier's scores; the distances between the models |
| means | run | the scores over all words |
| separability, analysis | | the models' scores; the rankings |
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import asdict
from functools import cached_property
from itertools import groupby, islice
from typing import Any

import numpy as np

from senseline.base import ALL, FAILED, UNCLUSTERED, Floats, Ints, Item, Notice, Record, Records
from senseline.clustering import NO_SCALE, Verdict
from senseline.evaluation import AVERAGES
from senseline.experiment._assignments import ClusteredWord, Read
from senseline.experiment._plan import Plan
from senseline.experiment._selection import Lines
from senseline.experiment._separation import Separated, by_model, count_detailed, detailed
from senseline.experiment._tables import Tabulator, WordSize, baseline_names, gather_warnings


def grid_records(plan: Plan) -> Iterator[Record]:
    """They keep an old experiment readable when a later version has other measures or labels."""
    sizes = {"n_words": len(plan.words), "n_runs": len(plan.runs)}
    yield Record("grid", data=sizes | {"models": plan.model_items(), "score_names": plan.score_names})
    yield from (Record("run", number=run.number, data=run.as_dict()) for run in plan.runs)


def read_word(records: Records, lemma: str) -> tuple[Lines, Ints]:
    """The chosen lines, and their places in the file."""
    word = records.one("word", lemma)
    return Lines(word.arrays["rows"], word.arrays["senses"], word.data["sense_names"]), word.arrays[
        "positions"
    ]


def _scores(outcome: Record) -> Floats | None:
    return None if outcome.error else np.array(outcome.data, float)


class ResultReader:
    def __init__(self, records: Records) -> None:
        self.records, grid = records, records.one("grid").data
        self.n_words: int = grid["n_words"]
        self.n_runs: int = grid["n_runs"]
        self.models: list[Item] = grid["models"]
        self.names: list[str] = grid["score_names"]

    @cached_property
    def _words(self) -> dict[str, Item]:
        return {word.lemma: word.data for word in self.records.find("word") if not word.error}

    @cached_property
    def sizes(self) -> dict[str, WordSize]:
        """Of the words that were prepared, by lemma."""
        return {lemma: WordSize(word["n_lines"], word["n_labelled"]) for lemma, word in self._words.items()}

    @cached_property
    def runs(self) -> dict[int, Item]:
        return {run.number: run.data for run in self.records.find("run")}

    @cached_property
    def _tabulator(self) -> Tabulator:
        return Tabulator(self.names, self.sizes, self.n_words)

    def scores_by_run(self) -> Iterator[tuple[int, dict[str, Floats]]]:
        for run, outcomes in groupby(self.records.find("outcome"), lambda outcome: outcome.number):
            yield run, {x.lemma: scores for x in outcomes if (scores := _scores(x)) is not None}

    def compute_means(self, averages: Sequence[str] = AVERAGES) -> dict[int, dict[str, Item]]:
        def means(scores: Mapping[str, Floats]) -> dict[str, Item]:
            return {average: self._tabulator.run_scores(scores, average) for average in averages}

        none = dict.fromkeys(range(1, self.n_runs + 1), means({}))
        return none | {run: means(scores) for run, scores in self.scores_by_run()}

    def by_run(self, average: str) -> list[Item]:
        means = {x.number: x.data for x in self.records.find("means")} or self.compute_means([average])
        return [item | means[run][average] for run, item in self.runs.items()]

    def by_word(self, lemma: str | None = None, run: int | None = None, page: slice = ALL) -> Iterator[Item]:
        """In the order of run and lemma."""
        runs, tabulator = self.runs, self._tabulator
        for outcome in self.records.find("outcome", lemma, run, page=page):
            yield runs[outcome.number] | tabulator.word_scores(outcome.lemma, _scores(outcome), outcome.error)

    def baselines(self, average: str, lemma: str | None = None) -> dict[str, Item]:
        supervised = {x.lemma: {"supervised": x.data} for x in self.records.find("supervised") if not x.error}
        by_word = {
            word: {
                kind: np.array([scores[name] for name in baseline_names(self.names, kind)], float)
                for kind, scores in (data["baselines"] | supervised.get(word, {})).items()
            }
            for word, data in self._words.items()
            if lemma in (None, word)
        }
        return self._tabulator.baselines(by_word, average)

    def analysers(self) -> list[str]:
        return sorted({name for word in self._words.values() for name in word["analysers"]})

    def warnings(self) -> list[Notice]:
        labels = {("outcome", number): run["label"] for number, run in self.runs.items()}
        labels |= {("separation", model["model_number"]): model["label"] for model in self.models}
        return gather_warnings(
            (notice, x.lemma, labels.get((x.name, x.number)))
            for x in self.records.flagged()
            for notice in x.warnings or [Notice(FAILED, f"Failed, and missing from the means ({x.error})")]
        )

    def separated(
        self, lemma: str | None = None, model: int | None = None, *, lines: bool = False
    ) -> list[Separated]:
        """In the order of model and lemma."""
        found = self.records.find("separation", lemma, model, arrays=lines)
        return [Separated(x.number, x.lemma, x.data, x.arrays or None) for x in found]

    def separability(self, options: Mapping[str, Any], lemma: str | None = None) -> list[Item]:
        """By model, over all words or for one."""
        if not lemma and (summed := self.records.get("separability")):
            return list(summed.data)
        return by_model(self.separated(lemma), self.models, options, 1 if lemma else self.n_words)

    def separability_in_detail(
        self,
        by: str,
        read: Read,
        lemma: str | None = None,
        model: int | None = None,
        wanted: Callable[[Item], bool] = lambda part: True,
        skip: int = 0,
    ) -> tuple[Iterator[Item], int]:
        """By word, sense or occurrence, for the spaces and labellings that are `wanted`; and the total."""
        parts = [
            (separated, number, count_detailed(part, by))
            for separated in self.separated(lemma, model)
            for number, part in enumerate(separated.summary)
            if wanted(part)
        ]

        def items(skip: int) -> Iterator[Item]:
            for separated, number, count in parts:
                if skip < count:
                    ids = []
                    if by == "occurrence":
                        (separated,) = self.separated(separated.lemma, separated.model, lines=True)
                        ids = [line.id for line in read(read_word(self.records, separated.lemma)[1])]
                    for item in islice(detailed(separated, by, number), skip, None):
                        line = {"id": ids[item.pop("line")]} if ids else {}
                        yield self.models[separated.model - 1] | line | item
                skip = max(skip - count, 0)

        return items(skip), sum(count for _, _, count in parts)

    def _verdicts(self, run: int, lemma: str | None) -> dict[str, Verdict]:
        found = {
            x.lemma: Verdict("unclear", f"Clustering this word failed ({x.error}).") if x.error else NO_SCALE
            for x in self.records.find("outcome", lemma, run)
        }
        return found | {x.lemma: Verdict(**x.data) for x in self.records.find("verdict", lemma, run)}

    def verdicts(self, run: int, lemma: str | None = None) -> list[Item]:
        """Of the words that the run has finished, or failed on, in the order of their lemmas."""
        return [{"lemma": word, **asdict(verdict)} for word, verdict in self._verdicts(run, lemma).items()]

    def clustered(self, run: int, repeat: int, lemma: str | None = None) -> list[ClusteredWord]:
        """The words that the run has finished, or failed on, in the order of their lemmas."""
        words, verdicts = [], self._verdicts(run, lemma)
        for outcome in list(self.records.find("outcome", lemma, run, arrays=True)):
            lines, positions = read_word(self.records, outcome.lemma)
            own = {name: array[repeat - 1] for name, array in outcome.arrays.items()}
            labels = own.get("labels", np.full(len(positions), UNCLUSTERED)).astype(np.int32)
            words.append(
                ClusteredWord(
                    outcome.lemma,
                    lines,
                    positions,
                    labels,
                    own.get("confidence"),
                    not own,
                    verdicts[outcome.lemma],
                )
            )
        return words
