"""Mend what crashes and lost messages leave behind. Any number of reconcilers may run at once."""

from collections.abc import Callable

from senseline_store import (
    ACTIVE,
    Database,
    active_job_ids,
    drop_abandoned_requests,
    drop_abandoned_uploads,
    drop_dead_slots,
    drop_unused_jobs,
    drop_unused_uploads,
    expired_units,
    get_job,
    lost_units,
)
from senseline_worker.jobs import KINDS
from senseline_worker.scheduler._lifecycle import advance
from senseline_worker.scheduler._units import retry

_LOST_AFTER = 3.0  # seconds


def reconcile(db: Database, send: Callable[[list[int]], None], lease_seconds: float) -> None:
    with db.read() as tx:
        expired, active = expired_units(tx, lease_seconds), active_job_ids(tx)
    for unit in expired:
        send(retry(db, unit, unit.cause or "its worker fell silent"))
    for job_id in active:
        with db.write() as tx:
            job = get_job(tx, job_id, lock=True)
            ids = advance(tx, job) if job and job.status in ACTIVE else []
        send(ids)
    with db.write() as tx:
        drop_dead_slots(tx)
        drop_abandoned_uploads(tx)
        drop_unused_uploads(tx)
        drop_abandoned_requests(tx)
        for kind in KINDS.values():
            if kind.lifetime:
                drop_unused_jobs(tx, kind.name, kind.lifetime)
        ids = lost_units(tx, _LOST_AFTER)
    send(ids)
