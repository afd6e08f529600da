"""Mend what crashes and lost messages leave behind. Any number of reconcilers may run at once."""

from senseline_store._corpora import drop_unused_uploads
from senseline_store._database import Database
from senseline_store._datasets import drop_abandoned_uploads
from senseline_store._jobs import ACTIVE, active_job_ids, get_job
from senseline_store._predictions import drop_abandoned_questions
from senseline_store._units import drop_dead_slots, expired_units, lost_units
from senseline_worker._broker import Broker
from senseline_worker._engine import advance, retry

_LOST_AFTER = 3.0  # seconds


def reconcile(db: Database, broker: Broker, lease_seconds: float) -> None:
    with db.read() as tx:
        expired, active = expired_units(tx, lease_seconds), active_job_ids(tx)
    for unit in expired:
        broker.send(retry(db, unit, unit.cause or "its worker fell silent"))
    for job_id in active:
        with db.write() as tx:
            job = get_job(tx, job_id, lock=True)
            ids = advance(tx, job) if job and job.status in ACTIVE else []
        broker.send(ids)
    with db.write() as tx:
        drop_dead_slots(tx)
        drop_abandoned_uploads(tx)
        drop_unused_uploads(tx)
        drop_abandoned_questions(tx)
        ids = lost_units(tx, _LOST_AFTER)
    broker.send(ids)
