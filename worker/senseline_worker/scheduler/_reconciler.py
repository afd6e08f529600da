"""Mend what crashes and lost messages leave behind. Any number of reconcilers may run at once."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from senseline_store import (
    ACTIVE,
    Database,
    active_job_ids,
    drop_abandoned_requests,
    drop_abandoned_uploads,
    drop_dead_slots,
    drop_unused_jobs,
    drop_unused_uploads,
    end_job,
    expired_units,
    get_job,
    is_transient,
    lost_units,
)
from senseline_worker.jobs import KINDS
from senseline_worker.scheduler._lifecycle import advance
from senseline_worker.scheduler._units import retry

_LOST_AFTER = 3.0  # seconds

_log = logging.getLogger("senseline")


@contextmanager
def _alone(db: Database, job_id: str) -> Iterator[None]:
    """A job that cannot be advanced fails, and does not hold up the others."""
    try:
        yield
    except Exception as error:
        if is_transient(error):
            raise
        _log.exception("A job could not be advanced", extra={"job": job_id})
        with db.write() as tx:
            cause = f"{type(error).__name__}: {error}".partition("\n")[0]
            end_job(tx, job_id, "failed", error=f"Its next step could not be planned ({cause}).")


def reconcile(db: Database, send: Callable[[list[int]], None], lease_seconds: float) -> None:
    with db.read() as tx:
        expired, active = expired_units(tx, lease_seconds), active_job_ids(tx)
    for unit in expired:
        with _alone(db, unit.job_id):
            send(retry(db, unit, unit.cause or "its worker fell silent"))
    for job_id in active:
        with _alone(db, job_id):
            with db.write() as tx:
                job = get_job(tx, job_id, lock=True)
                ids = advance(tx, job) if job and job.status in ACTIVE else []
            send(ids)
    with db.write() as tx:
        drop_dead_slots(tx)
        dropped = drop_abandoned_uploads(tx)
        drop_unused_uploads(tx)
        drop_abandoned_requests(tx)
        for kind in KINDS.values():
            if kind.lifetime:
                drop_unused_jobs(tx, kind.name, kind.lifetime)
        ids = lost_units(tx, _LOST_AFTER)
    send(ids)
    if dropped:
        db.scrub()
