"""Run a whole experiment in this process."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np

from senseline.analysis import MAX_COMPARED
from senseline.base import InputError, Item, Notice, unknown
from senseline.corpus import Corpus, Dataset, MemorySource
from senseline.evaluation import AVERAGES, rounded
from senseline.experiment._analysis import Evidence, against_ranking, analyse
from senseline.experiment._descriptions import describe
from senseline.experiment._separation import LEVELS, Separated, by_model, detailed
from senseline.experiment._spec import make_plan
from senseline.experiment._tables import Tabulator, WordSize, gather_warnings, ranked
from senseline.experiment._unit import Outcome, WordWork, prepare_word, supervised_failure


class Results:
    """What `run_experiment` returns. Tables are lists of dictionaries, ready for `pandas.DataFrame`.

    `spec` has the defaults filled in. Read `warnings` before you report a number.
    """

    def __init__(
        self, dataset: Dataset, spec: Mapping[str, Any], corpora: Mapping[str, Corpus] | None
    ) -> None:
        self._dataset, self._source = dataset, MemorySource(dataset, corpora)
        plan = self._plan = make_plan(spec, self._source)
        self._words = {word.lemma: prepare_word(plan, self._source, word.lemma) for word in plan.words}
        self._outcomes: dict[int, dict[str, Outcome]] = {run.number: {} for run in plan.runs}
        self._separated: dict[str, list[Separated]] = {lemma: [] for lemma in self._words}
        remarks = []
        for lemma in self._words:
            work = self._work(lemma)
            for found in (found for task in plan.tasks for found in work.do(task)):
                if isinstance(found, Outcome):
                    self._outcomes[found.run][lemma], label = found, plan.runs[found.run - 1].label
                else:
                    self._separated[lemma].append(found)
                    label = plan.models[found.model - 1].label
                remarks.append((label, lemma, found.notes, found.error))
            if plan.spec["supervised"]:
                if isinstance(scores := work.supervised(), str):
                    self._words[lemma].notes.append(supervised_failure(scores))
                else:
                    self._words[lemma].baselines["supervised"] = scores
        sizes = {lemma: WordSize(len(w.lines.rows), w.lines.n_labelled) for lemma, w in self._words.items()}
        self._tabulator = Tabulator(plan.score_names, sizes, len(sizes))
        self.spec: dict[str, Any] = plan.spec
        word_notes = ((lemma, word.notes) for lemma, word in self._words.items())
        self.warnings: list[Notice] = plan.warnings + gather_warnings(word_notes, remarks)

    def _work(self, lemma: str) -> WordWork:
        return WordWork(self._plan, self._source, lemma, self._words[lemma].lines)

    def metrics(self, *, by: str = "run", average: str = "weighted", sort: str = "ari") -> list[Item]:
        """One item for each run, best first; or with `by="word"` one for each run and word."""
        _choose("by", by, ("run", "word"))
        _choose("average", average, AVERAGES)
        _choose("sort", sort, (*self._plan.score_names, "run"))
        items, table = [], self._tabulator
        for run in self._plan.runs:
            outcomes = self._outcomes[run.number].values()
            if by == "word":
                items += [run.as_dict() | table.word_scores(o.lemma, o.scores, o.error) for o in outcomes]
            else:
                scores = {o.lemma: o.scores for o in outcomes if o.scores is not None}
                items.append(run.as_dict() | table.run_scores(scores, average))
        return items if by == "word" else ranked(items, sort)

    def baselines(self, *, average: str = "weighted") -> dict[str, Item]:
        """The scores of `one_cluster`, `singletons` and `random`; and of `supervised`, if the spec asks."""
        _choose("average", average, AVERAGES)
        return self._tabulator.baselines({lemma: w.baselines for lemma, w in self._words.items()}, average)

    def _check_run(self, run: int, repeat: int) -> None:
        _choose("run", run, tuple(self._outcomes))
        if not 1 <= repeat <= self.spec["repeats"]:
            raise InputError(f"repeat must be from 1 to {self.spec['repeats']}.", field="repeat")

    def _id(self, lemma: str, line: int) -> str:
        return self._source.occurrences_of(lemma)[int(self._words[lemma].lines.rows[line])].id

    def assignments(self, run: int, *, repeat: int = 1) -> list[Item]:
        """Each line's `id`, `lemma`, `sense`, `cluster` (or None) and `confidence`, in file order."""
        self._check_run(run, repeat)
        found = {}
        for lemma, word in self._words.items():
            outcome = self._outcomes[run][lemma]
            for i, sense in enumerate(word.lines.senses):
                cluster = -1 if outcome.labels is None else int(outcome.labels[repeat - 1, i])
                found[self._id(lemma, i)] = {
                    "id": self._id(lemma, i),
                    "lemma": lemma,
                    "sense": word.lines.sense_names[sense] if sense >= 0 else None,
                    "cluster": cluster if cluster >= 0 else None,
                    "confidence": rounded(
                        np.nan if outcome.confidence is None else outcome.confidence[repeat - 1, 0, i]
                    ),
                }
        return [found[line.id] for line in self._dataset.occurrences if line.id in found]

    def clusters(self, run: int, *, repeat: int = 1) -> list[Item]:
        """Each cluster of each word: its size, sense mix, key words and typical lines."""
        self._check_run(run, repeat)
        items = []
        for lemma, outcome in sorted(self._outcomes[run].items()):
            if outcome.labels is not None:
                lines, confidence = self._words[lemma].lines, outcome.confidence
                labelled = outcome.labels[repeat - 1], None if confidence is None else confidence[repeat - 1]
                for item in describe(
                    self._plan, self._plan.runs[run - 1], self._source, lemma, lines, *labelled
                ):
                    typical = (self._source.occurrences_of(lemma)[lines.rows[i]] for i in item["typical"])
                    items.append(item | {"typical": [line.text_fields() for line in typical]})
        return items

    def separability(self, *, by: str = "model") -> list[Item]:
        """One item for each model, space and labelling; or also by `word`, `sense` or `occurrence`."""
        _choose("by", by, LEVELS)
        if not self.spec["separability"]:
            raise InputError("Run the experiment with separability=True.", field="separability")
        found, models = [x for word in self._separated.values() for x in word], self._plan.model_items()
        if by == "model":
            return by_model(found, models, self.spec["separability"], len(self._words))
        items = [
            models[separated.model - 1] | item
            for separated in sorted(found, key=lambda separated: (separated.model, separated.lemma))
            for part in range(len(separated.summary))
            for item in detailed(separated, by, part)
        ]
        for item in items if by == "occurrence" else ():
            item["id"] = self._id(item["lemma"], item.pop("line"))
        return items

    @cached_property
    def analysis(self) -> dict[str, Any]:
        """Rankings, intervals, correlations and the conclusion. Computed at first use."""
        scores = (
            (run, {lemma: o.scores for lemma, o in outcomes.items() if o.scores is not None})
            for run, outcomes in self._outcomes.items()
        )
        compared = sorted(self._words) if 1 < len(self._plan.models) <= MAX_COMPARED else []
        distances = ((lemma, self._work(lemma).distances()) for lemma in compared)
        separability = self.separability() if self.spec["separability"] else []
        evidence = Evidence(
            self._tabulator.sizes, scores, separability, self._separated.__getitem__, distances
        )
        return analyse(self._plan, evidence)

    def compare_ranking(self, ranking: Sequence[str | int]) -> list[Item]:
        """How well each measure agrees with your order of some models, best first, by label or number."""
        return list(against_ranking(self.analysis, list(ranking)))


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
