"""Move jobs through their stages. Every step locks the job and returns the unit ids to send after it."""

import logging
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial

from senseline.corpus import SourceError
from senseline_store import (
    ACTIVE,
    Database,
    Job,
    Tx,
    Unavailable,
    Unit,
    add_units,
    claim_unit,
    count_outcome,
    end_job,
    get_job,
    hand_back_unit,
    has_units,
    is_transient,
    job_of_unit,
    mark_changed,
    now,
    release_units,
    remove_unit,
    reopen_job,
    update_job,
)
from senseline_worker._logs import logging_about
from senseline_worker.jobs import CORPUS, EXPERIMENT, PROJECTION, TAGGER, JobFailedError, Stage

MAX_ATTEMPTS = 3
KINDS: dict[str, tuple[Stage, ...]] = {
    "experiment": EXPERIMENT,
    "corpus": CORPUS,
    "projection": PROJECTION,
    "tagger": TAGGER,
}

_log = logging.getLogger("senseline")


def stage_of(job: Job, unit: Unit) -> Stage:
    return next(stage for stage in KINDS[job.kind] if stage.name == unit.stage)


def advance(tx: Tx, job: Job) -> list[int]:
    """Start the next stage if this one has ended, or end the job. The caller has locked the job."""
    if not has_units(tx, job.id):
        stages = KINDS[job.kind]
        passed = [stage.name for stage in stages].index(job.stage) if job.stage else -1
        try:
            for stage in (stage for i, stage in enumerate(stages) if i > passed or stage.repeats):
                if payloads := stage.plan(tx, job):
                    add_units(tx, job.id, stage.name, payloads)
                    update_job(tx, job.id, stage=stage.name)
                    break
            else:
                end_job(tx, job.id, "succeeded", done=job.total)
                _log.info("The %s succeeded", job.kind, extra={job.kind: job.id})
        except JobFailedError as error:
            _fail(tx, job, error)
    return release_units(tx, job.id)


def refit(tx: Tx, tagger: Job, lemmas: Collection[str]) -> list[int]:
    """Tell a tagger, which the caller has locked, that the labels of these words have changed."""
    mark_changed(tx, tagger.id, lemmas)
    return advance(tx, reopen_job(tx, tagger, stage="chart")) if tagger.status == "succeeded" else []


def claim(db: Database, unit_id: int, worker: str) -> tuple[Job, Unit] | None:
    with db.write() as tx:
        job = get_job(tx, job_of_unit(tx, unit_id) or "", lock=True)
        unit = claim_unit(tx, unit_id, worker) if job else None
        if job is None or unit is None:
            return None
        if job.status == "queued":
            update_job(tx, job.id, status="running", started_at=now())
        return job, unit


def work(db: Database, job: Job, unit: Unit) -> list[int]:
    """Run a claimed unit and save what comes of it."""
    with logging_about(**{job.kind: job.id}, stage=unit.stage):
        try:
            save = stage_of(job, unit).run(db, job, unit.payload)
            return _end_unit(db, unit, "done", lambda tx, _: save(tx))
        except JobFailedError as error:
            return _end_unit(db, unit, "failed", partial(_raise, error))
        except Exception as error:
            if is_transient(error.__cause__ if isinstance(error, SourceError) else error):
                return _postpone(db, unit)
            _log.warning("A unit raised an error", exc_info=True)
            return retry(db, unit, f"{type(error).__name__}: {error}".partition("\n")[0])


def _postpone(db: Database, unit: Unit) -> list[int]:
    """The database is down or full. However long that lasts, it costs the unit no attempt."""
    _log.warning("A unit waits for the database")
    while True:
        time.sleep(1)
        with suppress(*Unavailable), db.write() as tx:
            hand_back_unit(tx, unit)
            return []


def _raise(error: JobFailedError, tx: Tx, job: Job) -> int:
    raise error


def _fail(tx: Tx, job: Job, error: JobFailedError) -> None:
    end_job(tx, job.id, "failed", error=str(error))
    _log.error("The %s failed: %s", job.kind, error, extra={job.kind: job.id})


def retry(db: Database, unit: Unit, cause: str) -> list[int]:
    """Try a unit again in its smallest pieces, or give it up after its last attempt."""

    def again(tx: Tx, job: Job) -> int:
        stage = stage_of(job, unit)
        pieces = stage.split(unit.payload)
        _log.warning("Attempt %d at a unit failed: %s", unit.attempts, cause, extra={job.kind: job.id})
        if len(pieces) > 1 or unit.attempts < MAX_ATTEMPTS:
            add_units(tx, job.id, stage.name, pieces, min(unit.attempts, MAX_ATTEMPTS - 1))
            return 0
        if stage.give_up is None:
            raise JobFailedError(f"The stage {stage.name} failed {MAX_ATTEMPTS} times: {cause}")
        return stage.give_up(tx, job, unit.payload, f"{cause}, in {MAX_ATTEMPTS} attempts")

    return _end_unit(db, unit, "failed", again)


def _end_unit(db: Database, unit: Unit, outcome: str, write: Callable[[Tx, Job], int]) -> list[int]:
    seconds = time.time() - unit.since if outcome == "done" and unit.since else 0.0
    with db.write() as tx:
        job, next_ids = get_job(tx, unit.job_id, lock=True), []
        if job is None or job.status not in ACTIVE or not remove_unit(tx, unit):
            return []
        try:
            update_job(tx, job.id, done=min(job.done + write(tx, job), job.total))
            next_ids = advance(tx, job)
        except JobFailedError as error:
            _fail(tx, job, error)
        count_outcome(tx, unit.stage, outcome, seconds)  # last, as all workers write to these few rows
        return next_ids
