"""Claim a unit, run it and save what comes of it. Each function returns the unit ids to send next."""

import logging
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import partial

from senseline.base import InputError, Notice, Record, Reporter, reporting
from senseline.corpus import SourceError
from senseline.experiment import Piece
from senseline.models.encoders import ModelUnavailableError
from senseline_store import (
    ACTIVE,
    Database,
    Job,
    Tx,
    Unavailable,
    Unit,
    add_units,
    add_warnings,
    claim_unit,
    count_outcome,
    get_job,
    hand_back_unit,
    is_transient,
    job_of_unit,
    now,
    remove_unit,
    renew_lease,
    set_message,
    update_job,
)
from senseline_worker._logs import logging_about
from senseline_worker.jobs import KINDS, JobFailedError, Output, Stage, Write
from senseline_worker.scheduler._lifecycle import advance, fail, saver

_MESSAGE_DELAY = 0.25  # seconds; of the messages within it only the last is written
_LONGEST_MESSAGE = 200  # characters

MAX_ATTEMPTS = 3

_log = logging.getLogger("senseline")


def _status_reporter(db: Database, unit: Unit) -> Reporter:
    """What a running unit reports goes into its job's status, for as long as it holds its lease."""
    latest: list[str] = []
    warned: set[Notice] = set()
    lock = threading.Lock()

    def write(change: Callable[[Tx], None]) -> None:
        with db.write() as tx:
            if get_job(tx, unit.job_id, lock=True) and renew_lease(tx, unit):
                change(tx)

    def flush() -> None:
        with lock:
            message = latest.pop()
        with suppress(*Unavailable):
            write(lambda tx: set_message(tx, unit.job_id, message))

    def progress(message: str) -> None:
        with lock:
            if not latest:
                threading.Timer(_MESSAGE_DELAY, flush).start()
            latest[:] = [message[:_LONGEST_MESSAGE]]

    def warn(notice: Notice) -> None:
        if notice not in warned:
            try:
                write(lambda tx: add_warnings(tx, unit.job_id, [notice]))
            except Unavailable as error:  # so that no run takes it for a failure of its own
                raise SourceError(str(error)) from error
            warned.add(notice)

    return Reporter(progress, warn)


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
    """Run a claimed unit."""
    stage = KINDS[job.kind].stage(unit.stage)
    with logging_about(**{job.kind: job.id}, stage=unit.stage), reporting(_status_reporter(db, unit)):
        try:
            return _end_unit(db, unit, "done", _completion(stage, unit, stage.run(db, job, unit.payload)))
        except Exception as error:
            # Bad input is as bad the next time. A stage that can give a piece up goes on without it.
            if isinstance(error, JobFailedError) or (
                isinstance(error, InputError | ModelUnavailableError) and not stage.give_up
            ):
                return _end_unit(db, unit, "failed", partial(_raise, str(error)))
            if is_transient(error.__cause__ if isinstance(error, SourceError) else error):
                return _postpone(db, unit)
            _log.warning("A unit raised an error", exc_info=True)
            return retry(db, unit, f"{type(error).__name__}: {error}".partition("\n")[0])


def _parts(stage: Stage, unit: Unit) -> list[Piece]:
    return [part for piece in unit.payload for part in stage.split(piece)]


def _completion(stage: Stage, unit: Unit, outputs: Iterable[Output]) -> Write:
    found = list(outputs)
    save, steps = saver(unit.job_id, found), len(_parts(stage, unit)) if stage.counted else 0

    def complete(tx: Tx, job: Job) -> None:
        save(tx, job)
        update_job(tx, job.id, done=min(job.done + steps, job.total), message=None)
        if failed := sum(isinstance(x, Record) and x.error is not None for x in found):
            count_outcome(tx, stage.name, "run_failed", n=failed)

    return complete


def _postpone(db: Database, unit: Unit) -> list[int]:
    """The database is down or full. However long that lasts, it costs the unit no attempt."""
    _log.warning("A unit waits for the database")
    while True:
        time.sleep(1)
        try:
            with db.write() as tx:
                hand_back_unit(tx, unit)
            return []
        except Unavailable as error:
            if not is_transient(error):
                raise


def _raise(cause: str, tx: Tx, job: Job) -> None:
    raise JobFailedError(cause)


def retry(db: Database, unit: Unit, cause: str) -> list[int]:
    """Try a unit again in its smallest parts, or give it up after its last attempt."""

    def again(tx: Tx, job: Job) -> None:
        stage = KINDS[job.kind].stage(unit.stage)
        parts = _parts(stage, unit)
        _log.warning("Attempt %d at a unit failed: %s", unit.attempts, cause, extra={job.kind: job.id})
        if len(parts) > 1 or unit.attempts < MAX_ATTEMPTS:
            add_units(
                tx, job.id, stage.name, [[part] for part in parts], min(unit.attempts, MAX_ATTEMPTS - 1)
            )
            update_job(tx, job.id, message=None)
        elif stage.give_up:
            _completion(stage, unit, stage.give_up(parts[0], f"{cause}, in {MAX_ATTEMPTS} attempts"))(tx, job)
        else:
            raise JobFailedError(f"The stage {stage.name} failed {MAX_ATTEMPTS} times: {cause}")

    return _end_unit(db, unit, "failed", again)


def _end_unit(db: Database, unit: Unit, outcome: str, write: Write) -> list[int]:
    seconds = time.time() - unit.since if outcome == "done" and unit.since else 0.0
    with db.write() as tx:
        job, next_ids = get_job(tx, unit.job_id, lock=True), []
        if job is None or job.status not in ACTIVE or not remove_unit(tx, unit):
            return []
        try:
            write(tx, job)
            next_ids = advance(tx, job)
        except JobFailedError as error:
            fail(tx, job, str(error))
        count_outcome(tx, unit.stage, outcome, seconds)  # last, as all workers write to these few rows
        return next_ids
