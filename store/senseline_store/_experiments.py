"""Writing an experiment's runs, words and results."""

import zlib
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
from sqlalchemy import bindparam, delete, func, insert, select, update

from senseline.base import FAILED, Floats, Ints, Item, Notice, dump_notices, load_notices
from senseline.evaluation import named
from senseline.experiment import Lines, Outcome, Plan, Prepared, Separated, missing_result
from senseline_store._database import Tx, pack, unpack
from senseline_store._tables import experiment_words, experiments, results, runs, separations


def add_experiment(tx: Tx, job_id: str, plan: Plan) -> None:
    sizes = {"n_words": len(plan.words), "n_runs": len(plan.runs), "models": plan.model_items()}
    tx.execute(insert(experiments).values(id=job_id, score_names=plan.score_names, **sizes))
    if plan.runs:
        tx.execute(insert(runs), [{"experiment_id": job_id, **run.as_dict()} for run in plan.runs])


def save_word(tx: Tx, job_id: str, word: Prepared, positions: Ints, names: Sequence[str]) -> None:
    """`positions` has the place in the file of each of the word's lines, chosen or not."""
    lines = word.lines
    details = {
        "sense_names": lines.sense_names,
        "baselines": {kind: named(names, scores) for kind, scores in word.baselines.items()},
        "analysers": word.analysers,
        "notes": dump_notices(word.notes),
    }
    arrays = {"rows": lines.rows, "senses": lines.senses, "positions": positions[lines.rows]}
    row = {"n_lines": len(lines.rows), "n_labelled": lines.n_labelled, "details": details}
    packed = pack({name: array.astype(np.int32) for name, array in arrays.items()})
    tx.execute(
        insert(experiment_words), {"experiment_id": job_id, "lemma": word.lemma, "lines": packed, **row}
    )


def save_failed_word(tx: Tx, job_id: str, lemma: str, cause: str) -> None:
    details = {"baselines": {}, "analysers": [], "notes": dump_notices([missing_result(cause)])}
    row = {"experiment_id": job_id, "lemma": lemma, "n_lines": 0, "n_labelled": 0, "details": details}
    tx.execute(insert(experiment_words), row)


def load_word(tx: Tx, job_id: str, lemma: str) -> Lines:
    c = experiment_words.c
    row = tx.execute(select(c.details, c.lines).where(c.experiment_id == job_id, c.lemma == lemma)).one()
    arrays = unpack(row.lines)
    return Lines(arrays["rows"], arrays["senses"], row.details["sense_names"])


def save_outcomes(tx: Tx, job_id: str, outcomes: Iterable[Outcome]) -> None:
    rows = [
        {
            "experiment_id": job_id,
            "run": outcome.run,
            "lemma": outcome.lemma,
            "scores": None if outcome.scores is None else outcome.scores.astype("<f8").tobytes(),
            "labels": None
            if outcome.labels is None
            else zlib.compress(outcome.labels.astype("<i4").tobytes(), 1),
            "firmness": None if outcome.confidence is None else outcome.confidence.astype("<f2").tobytes(),
            "notes": outcome.notes or None,
            "error": outcome.error,
        }
        for outcome in outcomes
    ]
    if rows:
        tx.execute(insert(results), rows)


def save_means(tx: Tx, job_id: str, means: Mapping[int, Mapping[str, Item]]) -> None:
    if means:
        query = update(runs).where(runs.c.experiment_id == job_id, runs.c.run == bindparam("number"))
        tx.execute(query, [{"number": run, "means": by_average} for run, by_average in means.items()])


def save_separated(tx: Tx, job_id: str, found: Iterable[Separated]) -> None:
    rows = [
        {**vars(x), "experiment_id": job_id, "notes": x.notes or None, "lines": x.lines and pack(x.lines)}
        for x in found
    ]
    if rows:
        tx.execute(insert(separations), rows)


def save_distances(tx: Tx, job_id: str, lemma: str, distances: Floats) -> None:
    c = experiment_words.c
    query = update(experiment_words).where(c.experiment_id == job_id, c.lemma == lemma)
    tx.execute(query, {"distances": pack({"distances": distances})})


def save_supervised(tx: Tx, job_id: str, lemma: str, scores: Item | None, note: Notice | None) -> None:
    c = experiment_words.c
    where = (c.experiment_id == job_id) & (c.lemma == lemma)
    details = tx.execute(select(c.details).where(where)).scalar_one()
    kept = [earlier for earlier in load_notices(details["notes"]) if earlier.code != FAILED]
    details["notes"] = dump_notices([*kept, note] if note else kept)
    details["baselines"] |= {"supervised": scores} if scores else {}
    tx.execute(update(experiment_words).where(where), {"details": details})


def saved_steps(tx: Tx, job_id: str) -> set[tuple[str, int, int]]:
    """(lemma, run, 0) for each result, and (lemma, 0, model) for each separability."""
    r, s = results.c, separations.c
    runs_done = tx.execute(select(r.lemma, r.run).where(r.experiment_id == job_id))
    measured = tx.execute(select(s.lemma, s.model).where(s.experiment_id == job_id))
    return {(lemma, run, 0) for lemma, run in runs_done} | {(lemma, 0, model) for lemma, model in measured}


def drop_failures(tx: Tx, job_id: str) -> int:
    """And all that was summed up from the rest. Returns the number of steps that stand."""
    c = experiment_words.c
    tx.execute(delete(experiment_words).where(c.experiment_id == job_id, c.lines.is_(None)))
    standing = 0
    for table in (results, separations):
        tx.execute(delete(table).where(table.c.experiment_id == job_id, table.c.error.is_not(None)))
        standing += tx.execute(select(func.count()).where(table.c.experiment_id == job_id)).scalar_one()
    tx.execute(update(runs).where(runs.c.experiment_id == job_id), {"means": None})
    tx.execute(
        update(experiments).where(experiments.c.id == job_id), {"separability": None, "analysis": None}
    )
    return standing


def save_analysis(tx: Tx, job_id: str, separability: list[Item], analysis: Item) -> None:
    query = update(experiments).where(experiments.c.id == job_id)
    tx.execute(query, {"separability": separability, "analysis": analysis})
