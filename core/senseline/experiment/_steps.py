"""The steps of an experiment, in their order. The library and the workers both run these."""

import math
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import asdict, astuple, dataclass
from itertools import groupby, product
from typing import Any, Protocol

import numpy as np

from senseline.analysis import MAX_COMPARED
from senseline.base import (
    FAILED,
    Arrays,
    InputError,
    Ints,
    MemoryRecords,
    Notice,
    Record,
    Records,
    progress_bar,
)
from senseline.corpus import Source, WordInfo
from senseline.evaluation import named
from senseline.experiment._analysis import Evidence, analyse
from senseline.experiment._plan import Plan, Task
from senseline.experiment._reader import ResultReader, read_word
from senseline.experiment._separation import Separated
from senseline.experiment._tables import baseline_names
from senseline.experiment._unit import Outcome, WordWork, count_backgrounds, embed_block, prepare_word
from senseline.models.encoders import ModelUnavailableError, download_all, offered

# The arguments of a small part of a step, as JSON.
Piece = list[Any]


class PlacedSource(Source, Protocol):
    def positions_of(self, lemma: str) -> Ints:
        """The place in the file of each of the word's lines."""


@dataclass(frozen=True)
class Step:
    name: str
    help: str
    # What is left to do, each piece with an estimate of its seconds.
    pieces: Callable[[Plan, Records], Iterable[tuple[float, Piece]]]
    run: Callable[[Plan, PlacedSource, Records, list[Piece]], Iterable[Record]]
    # What to record of a piece that keeps crashing, from its cause. With None the experiment fails.
    give_up: Callable[[Piece, str], Iterable[Record]] | None = lambda piece, cause: ()
    split: Callable[[Piece], list[Piece]] = lambda piece: [piece]
    # Whether its smallest pieces are among `Plan.n_steps`.
    counted: bool = False


def _batches(costed: Iterable[tuple[float, Piece]]) -> Iterator[tuple[float, list[Piece]]]:
    """Of about a second each, so that progress can be shown between them."""
    seconds, batch = 0.0, list[Piece]()
    for cost, piece in costed:
        batch.append(piece)
        if (seconds := seconds + cost) >= 1:
            yield seconds, batch
            seconds, batch = 0.0, []
    if batch:
        yield seconds, batch


def run_steps(steps: Iterable[Step], plan: Plan, source: PlacedSource, records: MemoryRecords) -> None:
    """In this process."""
    for step in steps:
        batches = list(_batches(step.pieces(plan, records)))
        with progress_bar(step.help, sum(seconds for seconds, _ in batches)) as bar:
            for seconds, pieces in batches:
                records.save(step.run(plan, source, records, pieces))
                bar.update(seconds)


def open_word(plan: Plan, source: Source, records: Records, lemma: str) -> WordWork:
    return WordWork(plan, source, lemma, read_word(records, lemma)[0])


def _largest_first(plan: Plan, records: Records, *, prepared: bool = True) -> list[WordInfo]:
    ready = ResultReader(records).sizes
    return sorted((w for w in plan.words if (w.lemma in ready) == prepared), key=lambda w: -w.n_occurrences)


def _embedding(number: int, name: str, help: str) -> Step:
    def run(plan: Plan, source: Source, records: Records, blocks: list[Piece]) -> Iterable[Record]:
        for block in blocks:
            embed_block(plan, source, number, *block)
        return ()

    return Step(name, help, lambda plan, _: ((1.0, list(x)) for x in plan.blocks(number)), run, counted=True)


def _plan_prepare(plan: Plan, records: Records) -> Iterator[tuple[float, Piece]]:
    per_line = 5e-3 if any(model.values.get("analyser") == "spacy" for model in plan.models) else 2e-4
    for word in _largest_first(plan, records, prepared=False):
        yield 0.005 + per_line * word.n_occurrences, [word.lemma]


def _prepare(plan: Plan, source: PlacedSource, records: Records, pieces: list[Piece]) -> Iterator[Record]:
    for (lemma,) in pieces:
        word = prepare_word(plan, source, lemma)
        rows, senses = word.lines.rows, word.lines.senses
        data = {
            "n_lines": len(rows),
            "n_labelled": word.lines.n_labelled,
            "sense_names": word.lines.sense_names,
            "baselines": {kind: named(plan.score_names, scores) for kind, scores in word.baselines.items()},
            "analysers": word.analysers,
        }
        arrays = {"rows": rows, "senses": senses, "positions": source.positions_of(lemma)[rows]}
        yield Record("word", lemma, 0, data, {k: x.astype(np.int32) for k, x in arrays.items()}, word.notes)


def _plan_background(plan: Plan, records: Records) -> list[tuple[float, Piece]]:
    """One piece, as most models of a grid share one background."""
    numbers = [number for number, model in enumerate(plan.models, 1) if model.method.background]
    return [(1.0, numbers)] if numbers else []


def _background(plan: Plan, source: Source, records: Records, pieces: list[Piece]) -> Iterable[Record]:
    count_backgrounds(plan, source, *pieces)
    return ()


def _seconds(plan: Plan, task: Task, n: int) -> float:
    runs, times = plan.runs[task.first - 1 : task.last], plan.spec["repeats"] * (1 + plan.spec["stability"])
    each = (
        (1e-8 * n * n if a.method.quadratic else 3e-5 * n)
        * (1 + a.values.get("draws", 0))
        * (1 + 9 * (a.values.get("k") == "auto"))
        for a in (run.algorithm for run in runs)
    )
    pairs = (5e-7 if "nmds" in plan.spec["separability"]["spaces"] else 1e-7) if task.separate else 0
    return float(times * (sum(each) + 5e-4 * len(runs)) + pairs * n * n + 4e-5 * n)


def _plan_cluster(plan: Plan, records: Records) -> Iterator[tuple[float, Piece]]:
    """A piece is a lemma followed by the fields of a `Task`. After a retry, some parts are saved already."""
    saved = {(lemma, run, 0) for lemma, run in records.keys("outcome")}
    saved |= {(lemma, 0, model) for lemma, model in records.keys("separation")}
    for word, task in product(_largest_first(plan, records), plan.tasks):
        steps = task.steps() if saved else []
        missing = [step for step in steps if (word.lemma, step.last, step.separate) not in saved]
        for part in [task] if missing == steps else missing:
            yield _seconds(plan, part, word.n_occurrences), [word.lemma, *astuple(part)]


def _record(found: Outcome | Separated) -> Record:
    if isinstance(found, Separated):
        return Record(
            "separation", found.lemma, found.model, found.summary, found.lines or {}, found.notes, found.error
        )
    if found.labels is None or found.scores is None:
        return Record("outcome", found.lemma, found.run, error=found.error)
    scores = [[None if math.isnan(score) else score for score in repeat] for repeat in found.scores.tolist()]
    arrays: Arrays = {"labels": found.labels.astype(np.min_scalar_type(-int(found.labels.max()) - 2))}
    if found.confidence is not None:
        arrays["confidence"] = found.confidence
    return Record("outcome", found.lemma, found.run, scores, arrays, found.notes)


def _cluster(plan: Plan, source: Source, records: Records, pieces: list[Piece]) -> Iterator[Record]:
    for lemma, group in groupby(pieces, lambda piece: piece[0]):
        work = open_word(plan, source, records, lemma)
        for found in (found for _, *task in group for found in work.do(Task(*task))):
            yield _record(found)
            if isinstance(found, Outcome) and found.verdict:
                yield Record("verdict", lemma, found.run, asdict(found.verdict))


def _give_up_run(piece: Piece, cause: str) -> list[Record]:
    lemma, run, _, model = piece
    return [_record(Separated(model, lemma, [], error=cause) if model else Outcome(run, lemma, error=cause))]


def _plan_cross_validate(plan: Plan, records: Records) -> Iterator[tuple[float, Piece]]:
    for word in _largest_first(plan, records) if plan.spec["supervised"] else ():
        yield 1e-4 * word.n_occurrences * (len(plan.models) + 5), [word.lemma]


def _cross_validate(plan: Plan, source: Source, records: Records, pieces: list[Piece]) -> Iterator[Record]:
    for (lemma,) in pieces:
        if isinstance(found := open_word(plan, source, records, lemma).supervised(), str):
            yield from _no_supervised([lemma], found)
        else:
            yield Record(
                "supervised", lemma, data=named(baseline_names(plan.score_names, "supervised"), found)
            )


def _no_supervised(piece: Piece, cause: str) -> list[Record]:
    notice = Notice(FAILED, f"Failed, so there is no supervised baseline ({cause})")
    return [Record("supervised", piece[0], warnings=[notice], error=cause)]


def _plan_combine(plan: Plan, records: Records) -> Iterator[tuple[float, Piece]]:
    for word in _largest_first(plan, records) if 1 < len(plan.models) <= MAX_COMPARED else ():
        yield 4e-5 * word.n_occurrences * len(plan.models), [word.lemma]


def _combine(plan: Plan, source: Source, records: Records, pieces: list[Piece]) -> Iterator[Record]:
    for (lemma,) in pieces:
        distances = open_word(plan, source, records, lemma).distances()
        yield Record("distances", lemma, arrays={"distances": distances})


def _analyse(plan: Plan, source: Source, records: Records, _: list[Piece]) -> Iterator[Record]:
    results, options = ResultReader(records), plan.spec["separability"]
    means, separability = results.compute_means(), results.separability(options) if options else []
    if not any(item["n_words"] for item in [mean["weighted"] for mean in means.values()] or separability):
        raise InputError(f"Nothing gave a result. {results.warnings()[0]}", code="no_results")
    evidence = Evidence(
        results.sizes,
        results.scores_by_run(),
        separability,
        lambda lemma: results.separated(lemma, lines=True),
        ((x.lemma, x.arrays["distances"]) for x in records.find("distances", arrays=True)),
    )
    yield Record("analysis", data=analyse(plan, evidence))
    yield Record("separability", data=separability)
    yield from (Record("means", number=run, data=by_average) for run, by_average in means.items())


# Taggers and contrasts need these as well.
EMBEDDING_STEPS = (
    _embedding(0, "embed", "Running the neural model"),
    _embedding(1, "embed_sample", "Running the large model"),
    _embedding(2, "embed_unsure", "Running the large model on the doubtful lines"),
)
BACKGROUND = Step("background", "Counting the background", _plan_background, _background)

SCORING_STEPS = (
    *EMBEDDING_STEPS,
    Step(
        "prepare",
        "Reading the lines",
        _plan_prepare,
        _prepare,
        lambda piece, cause: [Record("word", piece[0], error=cause)],
    ),
    BACKGROUND,
    Step(
        "cluster",
        "Clustering and measuring",
        _plan_cluster,
        _cluster,
        _give_up_run,
        split=lambda piece: [[piece[0], *astuple(step)] for step in Task(*piece[1:]).steps()],
        counted=True,
    ),
    Step(
        "cross_validate",
        "Cross-validating a classifier",
        _plan_cross_validate,
        _cross_validate,
        _no_supervised,
    ),
)
ANALYSIS_STEPS = (
    Step("combine", "Comparing the models", _plan_combine, _combine),
    Step("analyse", "Summing up", lambda plan, _: [(1.0, [])], _analyse, give_up=None),
)
# The records that sum up the others, and are out of date once a failed part is tried again.
SUMMARIES = ("analysis", "separability", "means")


def networks_of(plan: Plan) -> list[str]:
    return list(dict.fromkeys(name for model in plan.models for name in model.method.networks(model.values)))


def fetch_networks(plan: Plan, *, in_terminal: bool = False) -> None:
    """Download what is missing, or raise `ModelUnavailableError`. No model ever stands in for another.

    In a grid with other models, the runs of a missing one fail with the cause, and the others go on.
    """
    names = [name for name in networks_of(plan) if name in offered()]
    if plan.spec.get("preset") or len(plan.models) == 1:
        download_all(names, in_terminal=in_terminal)
        return
    for name in names:
        with suppress(ModelUnavailableError):
            download_all([name], in_terminal=in_terminal)
