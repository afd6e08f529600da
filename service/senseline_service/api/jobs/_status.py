"""Finding a job, telling how far it is, and waiting for its end."""

import threading
import time
from typing import Any

from cachetools import TTLCache, cached
from marshmallow import fields, validate
from marshmallow.fields import DateTime, Dict, Float, Int, Str

from senseline.base import warning_fields
from senseline_service.http import (
    ApiError,
    Query,
    Warned,
    about,
    found,
    nullable,
    one_of,
    owner,
    record,
    services,
)
from senseline_store import ACTIVE, STATUSES, Database, Job, Tx, active_job_ids, get_job
from senseline_worker.jobs import KINDS

_MOST_WAIT = 600  # seconds


class JobSchema(Warned):
    id = Str()
    name = nullable(Str())
    dataset = nullable(Str())
    dataset_version = nullable(Int(), "The version of the labels behind its results.")
    status = one_of(STATUSES)
    stage = nullable(Str())
    message = nullable(Str(), "What it is doing while it runs, for people to read.")
    progress = record(done=Int(), total=Int())
    seconds_left = nullable(Float(), "An estimate, as of the last progress.")
    spec = about(Dict(), "With the defaults filled in and any preset resolved.")
    versions = Dict()
    error = nullable(Str())
    created_at = DateTime()
    started_at = nullable(DateTime())
    finished_at = nullable(DateTime())


def load_job(tx: Tx, kind: str, job_id: str, *, lock: bool = False) -> Job:
    job = get_job(tx, job_id, lock=lock)
    return found(job if job and (job.kind, job.owner) == (kind, owner()) else None, kind)


def require_success(job: Job) -> None:
    if job.status in ACTIVE:
        raise ApiError(409, "not_ready", f"The {job.kind} has not succeeded yet.", {"Retry-After": "1"})
    if job.status != "succeeded":
        raise ApiError(
            409, "not_succeeded", f"The {job.kind} ended as {job.status}. {job.error or ''}".strip()
        )


def job_item(job: Job) -> dict[str, Any]:
    seconds_left = None
    if job.status == "running" and job.started_at and job.done:
        # As of the last progress, so that the answer and its ETag change only with the job.
        seconds_left = round(
            (job.updated_at - job.started_at).total_seconds() * (job.total / job.done - 1), 1
        )
    times = {name: getattr(job, name) for name in ("created_at", "started_at", "finished_at")}
    return {
        "id": job.id,
        "name": job.spec.get("name"),
        "dataset": job.dataset_id,
        "dataset_version": job.versions.get("labels"),
        "status": job.status,
        "stage": job.stage,
        "message": (job.message or KINDS[job.kind].stage(job.stage).help)
        if job.status == "running" and job.stage
        else None,
        "progress": {"done": job.done, "total": job.total},
        "seconds_left": seconds_left,
        "spec": ({"dataset": job.dataset_id} if job.dataset_id else {}) | job.spec,
        "versions": job.versions,
        **warning_fields(job.warnings),
        "error": job.error,
        **{name: time and time.isoformat() for name, time in times.items()},
    }


class WaitQuery(Query):
    wait = fields.Float(
        load_default=0,
        validate=validate.Range(min=0),
        metadata={
            "description": f"Answer as soon as the job ends, or after so many seconds (at most {_MOST_WAIT})."
        },
    )


@cached(TTLCache(4, ttl=0.02), condition=threading.Condition())
def _active_jobs(db: Database) -> set[str]:
    """The requests that wait share this query."""
    with db.read() as tx:
        return set(active_job_ids(tx))


def wait_for_end(job: Job, seconds: float) -> Job:
    """The job as it is when it ends or the time is up; or at once, if too many requests are waiting."""
    db, places, started = services().db, services().waiting, time.monotonic()
    if not seconds or job.status not in ACTIVE or not places.acquire(blocking=False):
        return job
    try:
        while job.status in ACTIVE and (left := started + min(seconds, _MOST_WAIT) - time.monotonic()) > 0:
            time.sleep(pause := min(0.01 + (time.monotonic() - started) / 100, 0.2, left))
            if pause == left or job.id not in _active_jobs(db):
                with db.read() as tx:
                    job = load_job(tx, job.kind, job.id)
        return job
    finally:
        places.release()
