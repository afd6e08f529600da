"""Requests that wait for a job. They share one query, and leave the other requests their threads."""

import threading
import time

from cachetools import TTLCache, cached
from marshmallow import fields, validate

from senseline_service.api.jobs._status import load_job
from senseline_service.http import Query, services
from senseline_store import ACTIVE, Database, Job, active_job_ids

_LONGEST = 600  # seconds


class WaitQuery(Query):
    wait = fields.Float(
        load_default=0,
        validate=validate.Range(min=0),
        metadata={
            "description": f"Answer as soon as the job ends, or after so many seconds (at most {_LONGEST})."
        },
    )


@cached(TTLCache(4, ttl=0.02), condition=threading.Condition())
def _active_jobs(db: Database) -> set[str]:
    with db.read() as tx:
        return set(active_job_ids(tx))


def wait_for_end(job: Job, seconds: float) -> Job:
    """The job as it is when it ends or the time is up; or at once, if too many requests are waiting."""
    db, places, started = services().db, services().waiting, time.monotonic()
    if not seconds or job.status not in ACTIVE or not places.acquire(blocking=False):
        return job
    try:
        while job.status in ACTIVE and (left := started + min(seconds, _LONGEST) - time.monotonic()) > 0:
            time.sleep(pause := min(0.01 + (time.monotonic() - started) / 100, 0.2, left))
            if pause == left or job.id not in _active_jobs(db):
                with db.read() as tx:
                    job = load_job(tx, job.kind, job.id)
        return job
    finally:
        places.release()
