"""The work on one word. Workers and the in-memory runner call the same functions."""

import logging
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from senseline.analysis import compared_lines, model_distances, project, rank_profile
from senseline.base import UNCLUSTERED, Arrays, Config, Floats, Ints, Notice, derive_seed
from senseline.clustering import (
    COVERED,
    SENSE_TREE,
    Vectors,
    Verdict,
    by_size,
    confidence_and_fit,
    joined,
    run_algorithm,
    uses_k,
    verdict_of,
)
from senseline.corpus import Source, SourceError, Word, text_key
from senseline.evaluation import Scorer, baselines, stability
from senseline.experiment._plan import Plan, Run, Task
from senseline.experiment._selection import Lines
from senseline.experiment._separation import Labelling, Separated, separate
from senseline.learning import cross_validate, features_of
from senseline.models import SAME_SENSE, Model

_log = logging.getLogger("senseline")


@dataclass(frozen=True)
class Prepared:
    """What all runs on one word share."""

    lemma: str
    lines: Lines
    baselines: dict[str, Floats]
    analysers: list[str]
    notes: list[Notice]


@dataclass(frozen=True)
class Outcome:
    """One run on one word. It has labels and scores, or else an error."""

    run: int
    lemma: str
    labels: Ints | None = None  # (n_repeats, n_lines)
    scores: Floats | None = None  # (n_repeats, n_scores)
    confidence: Floats | None = None  # (n_repeats, 2, n_lines): with the fit; None without vectors
    notes: list[Notice] = field(default_factory=list)
    error: str | None = None
    verdict: Verdict | None = None  # only where the run can tell one sense from several


def _cause(error: Exception) -> str:
    if isinstance(error, SourceError):
        raise error
    _log.error("A run failed", exc_info=error)
    return f"{type(error).__name__}: {error}"


@contextmanager
def _best_effort() -> Iterator[None]:
    """What fails here fails again in the model's own runs, which report the cause."""
    try:
        yield
    except Exception as error:
        _cause(error)


def prepare_word(plan: Plan, source: Source, lemma: str) -> Prepared:
    lines, notes = plan.selection.apply(source.occurrences_of(lemma))
    word = Word(source, lemma, lines.rows)
    for model in plan.models:
        with _best_effort():
            model.method.prepare(word, model.values)
    if len(lines.sense_names) == 1:
        notes.append(
            Notice(
                "one_sense",
                "With one gold sense ari, ami, nmi and v_measure are undefined, "
                "and their means skip the word",
            )
        )
    elif not lines.sense_names and any(map(plan.selection.senses_of, plan.words)):
        notes.append(Notice("unlabelled_word", "No line has a sense, so the means skip the word"))
    if 0 < lines.n_labelled < COVERED * len(lines.rows):
        message = "Only some lines have a sense, and the scores rest on those alone (see n_labelled)"
        notes.append(Notice("partly_labelled", message))
    used, notes = sorted(word.used), sorted({*notes, *word.notes})
    if "text" in source.info.contents:
        word.contexts(plan.analyser)
    seed = derive_seed(plan.spec["seed"], lemma, "baseline")
    found = baselines(Scorer(lines.senses, plan.spec["beta"]), len(lines.rows), _random_ks(plan, lines), seed)
    no_stability = [np.nan] * bool(plan.spec["stability"])
    return Prepared(
        lemma, lines, {name: np.append(x, no_stability) for name, x in found.items()}, used, notes
    )


def _random_ks(plan: Plan, lines: Lines) -> dict[str, int]:
    """A random baseline for each k of the grid: `random` for the first, `random(k=…)` for others."""
    ks = list(dict.fromkeys(a.values["k"] for a in plan.algorithms if uses_k(a))) or ["gold"]
    return {
        f"random(k={k})" if i else "random": k if isinstance(k, int) else max(len(lines.sense_names), 1)
        for i, k in enumerate(ks)
    }


def embed_block(plan: Plan, source: Source, number: int, lemma: str, model_number: int, piece: int) -> None:
    """Store the slow part of a model for some of a word's lines, in its pass of that number."""
    model = plan.models[model_number - 1]
    with _best_effort():
        model.method.passes[number].embed(Word(source, lemma, np.arange(0)), model.values, piece)


def count_backgrounds(plan: Plan, source: Source, numbers: Iterable[int]) -> None:
    """Store what these models need of the whole dataset or of a corpus."""
    word = Word(source, plan.words[0].lemma, np.arange(plan.words[0].n_occurrences))
    for model in (plan.models[number - 1] for number in numbers):
        with _best_effort():
            if model.method.background:
                model.method.background(word, model.values)


class WordWork:
    """Builds each model's vectors once for all that needs them. A failure costs only what it touches."""

    def __init__(self, plan: Plan, source: Source, lemma: str, lines: Lines) -> None:
        self._plan, self._source, self._lemma, self._lines = plan, source, lemma, lines
        self._word, self._score = Word(source, lemma, lines.rows), Scorer(lines.senses, plan.spec["beta"])
        self._last: tuple[Sequence[Config[Model]], Vectors | Exception, set[Notice]] | None = None

    def vectors(self, models: Sequence[Config[Model]]) -> tuple[Vectors, set[Notice]]:
        """With notes on them."""
        if self._last is None or self._last[0] != models:
            self._last, notes = None, self._word.notes
            notes.clear()
            try:
                each = [self._build(model) for model in models]
                self._last = models, each[0] if len(each) == 1 else joined(each), notes.copy()
            except Exception as error:
                self._last = models, error, set()
        if isinstance(self._last[1], Exception):
            raise self._last[1]
        return self._last[1], self._last[2].copy()

    def _build(self, model: Config[Model]) -> Vectors:
        method, word = model.method, self._word
        sampled = method.sampled(word, model.values) if method.sampled else None
        # With a warning, any other model is judged on the quick model's scale.
        return Vectors(
            method.build(word, model.values), method.calibration or SAME_SENSE.calibration, sampled
        )

    def do(self, task: Task) -> Iterator[Outcome | Separated]:
        for run in self._plan.runs[task.first - 1 : task.last]:
            try:
                yield self._run(run)
            except Exception as error:
                yield Outcome(run.number, self._lemma, error=_cause(error))
        if task.separate:
            try:
                vectors, notes = self.vectors((self._plan.models[task.separate - 1],))
                summary, arrays = separate(vectors, self._labellings, self._plan.spec["separability"])
                yield Separated(task.separate, self._lemma, summary, arrays, sorted(notes))
            except Exception as error:
                yield Separated(task.separate, self._lemma, [], error=_cause(error))

    def distances(self) -> Floats:
        """Between the models, of shape (n_models, n_models); NaN where two share no line."""
        lines = compared_lines(len(self._lines.rows), derive_seed(self._plan.spec["seed"], self._lemma))
        profiles = [np.full((len(lines), len(lines)), np.nan)] * len(self._plan.models)
        for i, model in enumerate(self._plan.models):
            with _best_effort():
                profiles[i] = rank_profile(self.vectors((model,))[0], lines)
        return model_distances(profiles)

    def supervised(self) -> Floats | str:
        """The scores and the accuracy of a cross-validated classifier on all the models; or why it failed."""
        try:
            features = features_of(
                lambda: (model.method.build(self._word, model.values) for model in self._plan.models),
                len(self._lines.rows),
            )
            texts = [text_key(self._word.all_lines[row]) for row in self._lines.rows]
            senses, seed = self._lines.senses, derive_seed(self._plan.spec["seed"], self._lemma, "folds")
            predicted = cross_validate(features, senses, texts, seed)
        except Exception as error:
            return _cause(error)
        accuracy = (predicted == senses)[senses >= 0].mean() if self._lines.n_labelled else np.nan
        return np.array([*self._score(predicted), *[np.nan] * bool(self._plan.spec["stability"]), accuracy])

    def view(self, number: int, method: str) -> Arrays:
        """A projection under one model, or for 0 under all, with the weights of the context words."""
        models = tuple(self._plan.models[number - 1 : number] if number else self._plan.models)
        self._word.reopened = True
        found = project(self.vectors(models)[0], method)
        if len(models) == 1 and (weigh := models[0].method.token_weights):
            found |= dict(zip(("line", "chunk", "weight"), weigh(self._word, models[0].values), strict=True))
        return found

    def _variable(self, name: str) -> Labelling:
        occurrences = self._source.occurrences_of(self._lemma)
        values = [occurrences[row].label_in(name) for row in self._lines.rows]
        names = sorted({value for value in values if value is not None})
        numbers: dict[str | None, int] = {None: UNCLUSTERED} | {value: i for i, value in enumerate(names)}
        return np.array([numbers[value] for value in values]), names

    @cached_property
    def _labellings(self) -> dict[str, Labelling]:
        senses = self._lines.senses, self._lines.sense_names
        against = self._plan.spec["separability"]["against"]
        return {name: senses if name == "sense" else self._variable(name) for name in against}

    def _run(self, run: Run) -> Outcome:
        spec, confidence, verdict = self._plan.spec, None, None
        if run.models:
            vectors, notes = self.vectors(run.models)
            labels, stable = zip(*self._cluster(vectors, run, notes), strict=True)
            if run.algorithm.method is SENSE_TREE and run.models[0].method.calibration:
                verdict = verdict_of(vectors, run.algorithm, self._seed(run, 0))
            confidence = np.full((len(labels), 2, vectors.n_lines), np.nan)
            confidence[:, :, vectors.kept] = [
                confidence_and_fit(vectors.space, x[vectors.kept]) for x in labels
            ]
        else:
            variable = run.algorithm.values["variable"]
            labels, stable = (by_size(self._variable(variable)[0]),), (np.nan,)
            notes = (
                {Notice("unclustered_lines", f"Lines with no value for {variable} are unclustered")}
                if labels[0].min() < 0
                else set()
            )
        scores = np.array([self._score(found) for found in labels])
        if spec["stability"]:
            scores = np.column_stack([scores, stable])
        each = np.arange(spec["repeats"]) % len(labels)
        confidence = None if confidence is None else confidence[each].astype(np.float16)
        return Outcome(
            run.number,
            self._lemma,
            np.array(labels)[each],
            scores[each],
            confidence,
            sorted(notes),
            verdict=verdict,
        )

    def _seed(self, run: Run, repeat: int) -> int:
        identities = (*(model.identity for model in run.models), run.algorithm.identity)
        return derive_seed(self._plan.spec["seed"], self._lemma, *identities, repeat)

    def _cluster(self, vectors: Vectors, run: Run, notes: set[Notice]) -> Iterator[tuple[Ints, float]]:
        """The labels and the stability of each repeat that can differ."""
        algorithm, spec = run.algorithm, self._plan.spec
        k = algorithm.values["k"] if uses_k(algorithm) else None
        if k == "covered":
            k = "gold" if self._lines.n_labelled >= COVERED * len(self._lines.rows) else "auto"
        if k == "gold" and not (k := len(self._lines.sense_names)):
            notes.add(Notice("k_chosen", 'No line has a sense to count, so k is "auto" in place of "gold"'))
            k = "auto"
        if len(vectors.kept) < vectors.n_lines:
            notes.add(
                Notice(
                    "empty_vectors",
                    "Lines with an empty vector are unclustered, which lowers coverage and the scores",
                )
            )
        for repeat in range(
            spec["repeats"] if algorithm.method.random or algorithm.values["sample"] or k == "auto" else 1
        ):
            seed = self._seed(run, repeat)
            labels = run_algorithm(vectors, algorithm, k, seed, notes.add)
            yield labels, stability(vectors, algorithm, k, labels, seed, spec["stability"])
