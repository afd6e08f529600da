"""Starting a job: one that a client posts, or one that a request needs for its answer."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from typing import Any

from flask import request

from senseline.base import InputError, Item, Record, Records, storable
from senseline_service.api.jobs._status import require_success, wait_for_end
from senseline_service.http import ApiError, found, owner, services
from senseline_store import (
    ACTIVE,
    Conflict,
    Job,
    StoredRecords,
    Tx,
    check_quota,
    count_active_jobs,
    delete_job,
    get_dataset,
    job_with_key,
    now,
    update_job,
)
from senseline_worker import about
from senseline_worker.jobs import KINDS, VIEW, Draft, Kind
from senseline_worker.scheduler import start

_PATIENCE = 300  # seconds that a request waits for a job that it needs
_MAX_KEY = 255


def client_key() -> str | None:
    key = request.headers.get("Idempotency-Key")
    if key and (len(key) > _MAX_KEY or not storable(key)):
        raise InputError(f"Idempotency-Key may have at most {_MAX_KEY} characters.", field="Idempotency-Key")
    return f"client{owner()}/{key}" if key else None


def check_room(tx: Tx, kind: Kind, key: str | None = None) -> None:
    """A repeat of the request that has this key adds no work."""
    most, alike = (
        services().settings.max_jobs,
        [name for name, x in KINDS.items() if x.derived == kind.derived],
    )
    if count_active_jobs(tx, owner(), alike) >= most and not (key and job_with_key(tx, key)):
        message = (
            f"You have {most:,} jobs queued or running, which is the limit. Wait for some, or cancel them."
        )
        raise ApiError(429, "too_many_jobs", message, {"Retry-After": "10"})
    if not kind.derived:  # what is stored can still be read
        check_quota(tx, owner(), services().settings.quota_mb)


def _start_once(kind: Kind, draft: Draft, key: str | None, **fields: Any) -> Job:
    """Create a job and queue its first units; or return the job that has this key."""
    try:
        with services().db.write() as tx:
            check_room(tx, kind, key)
            if fields.get("dataset_id"):  # no label or deletion may come between its start and its commit
                found(get_dataset(tx, fields["dataset_id"], owner(), lock=True), "dataset")
            job, unit_ids = start(tx, kind, draft, idempotency_key=key, owner=owner(), **fields)
    except Conflict:
        with services().db.read() as tx:
            return found(job_with_key(tx, key) if key else None, "dataset")
    about.set({**about.get({}), job.kind: job.id})
    services().broker.send(unit_ids)
    return job


def _digest(*parts: Any) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()


def start_job(kind: Kind, draft: Draft, body: Any, **fields: Any) -> Job:
    """A repeated Idempotency-Key returns the job that it made."""
    digest = _digest(request.path, body)
    job = _start_once(kind, draft, client_key(), request_digest=digest, **fields)
    if job.request_digest != digest:
        message = "This Idempotency-Key came with a different request before. Use a new key."
        raise ApiError(422, "idempotency_key_reused", message)
    return job


def derive(kind: Kind, draft: Draft, seconds: float, key: str | None = None, **place: str | None) -> Job:
    """The job that computes this, started if need be, after waiting up to `seconds` for its end.

    `place` is its `dataset_id` and any `parent_id`. A failed job is forgotten, so that asking again retries.
    """
    db, key = services().db, key or f"{kind.name}/{_digest(place, draft.spec, draft.labels)}"
    with db.read() as tx:
        job = job_with_key(tx, key)
    job = wait_for_end(job or _start_once(kind, draft, key, **place), seconds)
    if job.status in ("failed", "cancelled"):
        with db.write() as tx:
            delete_job(tx, job.id)
        require_success(job)
    if kind.lifetime and now() - job.updated_at > kind.lifetime / 2:
        with db.write() as tx:
            update_job(tx, job.id)  # it is still in use
    return job


def derived_records(kind: Kind, draft: Draft, **place: str | None) -> Records:
    """For a route that answers at once, though the work behind it grows with the data."""
    if (job := derive(kind, draft, _PATIENCE, None, **place)).status in ACTIVE:
        raise ApiError(503, "not_ready", "A worker has yet to compute this. Ask again.", {"Retry-After": "5"})
    return StoredRecords(services().db, job.id)


def word_views(
    view: str, lemmas: Sequence[str], spec: Item, place: Mapping[str, str | None], labels: int | None = None
) -> list[Record]:
    """A record for each word. `spec` holds all else that they depend on, so a change starts a new job."""
    if not lemmas:
        return []
    draft = Draft({"view": view, "words": list(lemmas), **spec}, len(lemmas), labels)
    return list(derived_records(VIEW, draft, **place).find("view", arrays=True))
