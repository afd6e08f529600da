"""The stages of an experiment: embed, prepare, share, cluster, combine, supervise, analyse."""

from dataclasses import astuple
from itertools import groupby

import senseline_store as store
from senseline.analysis import MAX_COMPARED
from senseline.base import Floats
from senseline.corpus import WordInfo
from senseline.evaluation import named
from senseline.experiment import (
    Evidence,
    Outcome,
    Plan,
    Separated,
    Task,
    WordWork,
    analyse,
    baseline_names,
    by_model,
    prepare_word,
    supervised_failure,
)
from senseline_store import Database, Job, Payload, StoredResults, Tx, count_outcome, update_job
from senseline_worker.jobs._plans import EMBED, SHARE, open_plan, plan_of
from senseline_worker.jobs._stage import JobFailedError, Save, Stage, batch, one_each, skip


def open_word(db: Database, job: Job, lemma: str) -> WordWork:
    source, plan = open_plan(db, job)
    with db.read() as tx:
        return WordWork(plan, source, lemma, store.load_word(tx, job.id, lemma))


def _prepared_words(tx: Tx, job: Job) -> list[WordInfo]:
    ready = StoredResults(tx, job.id).sizes
    return sorted((w for w in plan_of(tx, job)[1].words if w.lemma in ready), key=lambda w: -w.n_occurrences)


def _plan_prepare(tx: Tx, job: Job) -> list[Payload]:
    plan = plan_of(tx, job)[1]
    per_line = 5e-3 if any(model.values.get("analyser") == "spacy" for model in plan.models) else 2e-4
    ready = StoredResults(tx, job.id).sizes
    words = sorted(
        (word for word in plan.words if word.lemma not in ready), key=lambda word: -word.n_occurrences
    )
    return batch((0.005 + per_line * word.n_occurrences, word.lemma) for word in words)


def _prepare(db: Database, job: Job, lemmas: Payload) -> Save:
    source, plan = open_plan(db, job)
    words = [(prepare_word(plan, source, lemma), source.positions_of(lemma)) for lemma in lemmas]

    def save(tx: Tx) -> int:
        for word, positions in words:
            store.save_word(tx, job.id, word, positions, plan.score_names)
        return 0

    return save


def _give_up_word(tx: Tx, job: Job, lemmas: Payload, cause: str) -> int:
    store.save_failed_word(tx, job.id, lemmas[0], cause)
    return plan_of(tx, job)[1].steps_per_word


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


def _plan_cluster(tx: Tx, job: Job) -> list[Payload]:
    """A piece is a lemma followed by the fields of a `Task`. After a retry, some steps are saved already."""
    plan, saved = plan_of(tx, job)[1], store.saved_steps(tx, job.id)

    def left(lemma: str, task: Task) -> list[Task]:
        steps = task.steps() if saved else []
        missing = [s for s in steps if (lemma, s.last, s.separate) not in saved]
        return [task] if missing == steps else missing

    return batch(
        (_seconds(plan, part, word.n_occurrences), [word.lemma, *astuple(part)])
        for word in _prepared_words(tx, job)
        for task in plan.tasks
        for part in left(word.lemma, task)
    )


def _save_found(tx: Tx, job: Job, found: list[Outcome | Separated]) -> int:
    store.save_outcomes(tx, job.id, (x for x in found if isinstance(x, Outcome)))
    store.save_separated(tx, job.id, (x for x in found if isinstance(x, Separated)))
    if failed := sum(x.error is not None for x in found):
        count_outcome(tx, "cluster", "run_failed", n=failed)
    return len(found)


def _cluster(db: Database, job: Job, pieces: Payload) -> Save:
    found: list[Outcome | Separated] = []
    for lemma, group in groupby(pieces, lambda piece: piece[0]):
        work = open_word(db, job, lemma)
        found += (x for _, *task in group for x in work.do(Task(*task)))
    return lambda tx: _save_found(tx, job, found)


def _one_step_each(pieces: Payload) -> list[Payload]:
    return [[[lemma, *astuple(step)]] for lemma, *task in pieces for step in Task(*task).steps()]


def _give_up_step(tx: Tx, job: Job, pieces: Payload, cause: str) -> int:
    lemma, run, _, model = pieces[0]
    return _save_found(
        tx, job, [Separated(model, lemma, [], error=cause) if model else Outcome(run, lemma, error=cause)]
    )


def _plan_combine(tx: Tx, job: Job) -> list[Payload]:
    count = len(plan_of(tx, job)[1].models)
    words = _prepared_words(tx, job) if 1 < count <= MAX_COMPARED else []
    return batch((4e-5 * word.n_occurrences * count, word.lemma) for word in words)


def _combine(db: Database, job: Job, lemmas: Payload) -> Save:
    found = {lemma: open_word(db, job, lemma).distances() for lemma in lemmas}

    def save(tx: Tx) -> int:
        for lemma, distances in found.items():
            store.save_distances(tx, job.id, lemma, distances)
        return 0

    return save


def _plan_supervise(tx: Tx, job: Job) -> list[Payload]:
    words, count = (
        _prepared_words(tx, job) if job.spec.get("supervised") else [],
        len(plan_of(tx, job)[1].models),
    )
    return batch((1e-4 * word.n_occurrences * (count + 5), word.lemma) for word in words)


def _supervise(db: Database, job: Job, lemmas: Payload) -> Save:
    found = {lemma: open_word(db, job, lemma).supervised() for lemma in lemmas}
    return lambda tx: sum(_save_supervised(tx, job, [lemma], scores) for lemma, scores in found.items())


def _save_supervised(tx: Tx, job: Job, lemmas: Payload, found: Floats | str) -> int:
    """`found` is the scores, or the cause of their lack."""
    if isinstance(found, str):
        store.save_supervised(tx, job.id, lemmas[0], None, supervised_failure(found))
    else:
        names = baseline_names(plan_of(tx, job)[1].score_names, "supervised")
        store.save_supervised(tx, job.id, lemmas[0], named(names, found), None)
    return 0


def _analyse(db: Database, job: Job, _: Payload) -> Save:
    with db.read() as tx:
        results, plan = StoredResults(tx, job.id), plan_of(tx, job)[1]
        means, warnings, options = results.compute_means(), results.warnings(), plan.spec["separability"]
        separability = (
            by_model(results.separated(), results.models(), options, len(plan.words)) if options else []
        )
        if not any(item["n_words"] for item in [mean["weighted"] for mean in means.values()] or separability):
            raise JobFailedError(f"Nothing gave a result. {warnings[0]}")
        evidence = Evidence(
            results.sizes,
            results.scores_by_run(),
            separability,
            lambda lemma: results.separated(lemma, lines=True),
            results.distances(),
        )
        analysis, versions = analyse(plan, evidence), job.versions | {"analysers": results.analysers()}

    def save(tx: Tx) -> int:
        store.save_means(tx, job.id, means)
        store.save_analysis(tx, job.id, separability, analysis)
        update_job(tx, job.id, warnings=plan.warnings + warnings, versions=versions)
        return 0

    return save


EXPERIMENT = (
    EMBED,
    Stage("prepare", _plan_prepare, _prepare, one_each, _give_up_word),
    SHARE,
    Stage("cluster", _plan_cluster, _cluster, _one_step_each, _give_up_step),
    Stage("combine", _plan_combine, _combine, one_each, skip),
    Stage("supervise", _plan_supervise, _supervise, one_each, _save_supervised),
    Stage("analyse", lambda tx, job: [[]], _analyse),
)
