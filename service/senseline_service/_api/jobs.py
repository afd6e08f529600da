"""What all kinds of job share: starting one, and telling how far it is."""

import hashlib
import json
import platform
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from typing import Any

from flask import Response, jsonify, request

from senseline.base import InputError, storable, warning_fields
from senseline_service._api.context import owner, services
from senseline_service._api.problems import ApiError, found
from senseline_store import (
    ACTIVE,
    Conflict,
    Job,
    Tx,
    add_job,
    count_active_jobs,
    get_dataset,
    get_job,
    job_with_key,
)
from senseline_worker import about
from senseline_worker.scheduler import advance

_MAX_KEY = 255


@cache
def _versions() -> dict[str, Any]:
    packages = ("senseline", "numpy", "scipy", "numba", "scikit-learn", "pymetis")
    return {name: version(name) for name in packages} | {"python": platform.python_version()}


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


def check_room(tx: Tx, key: str | None = None) -> None:
    """A repeat of the request that has this key adds no work."""
    most = services().settings.max_jobs
    if count_active_jobs(tx, owner()) >= most and not (key and job_with_key(tx, key)):
        message = (
            f"You have {most:,} jobs queued or running, which is the limit. Wait for some, or cancel them."
        )
        raise ApiError(429, "too_many_jobs", message, {"Retry-After": "10"})


def client_key() -> str | None:
    key = request.headers.get("Idempotency-Key")
    if key and (len(key) > _MAX_KEY or not storable(key)):
        raise InputError(f"Idempotency-Key may have at most {_MAX_KEY} characters.", field="Idempotency-Key")
    return f"client{owner()}/{key}" if key else None


def start_once(
    key: str | None, set_up: Callable[[Tx, str], None], labels: int | None = None, **fields: Any
) -> Job:
    """Create a job and queue its first units; or return the job that has this key.

    `labels` is the version of the dataset's labels that it uses.
    """
    db, versions = services().db, _versions() | ({} if labels is None else {"labels": labels})
    try:
        with db.write() as tx:
            check_room(tx, key)
            if fields.get("dataset_id"):  # no label or deletion may come between its start and its commit
                found(get_dataset(tx, fields["dataset_id"], owner(), lock=True), "dataset")
            job = add_job(tx, idempotency_key=key, versions=versions, owner=owner(), **fields)
            set_up(tx, job.id)
            unit_ids = advance(tx, job)
    except Conflict:
        with db.read() as tx:
            return found(job_with_key(tx, key) if key else None, "dataset")
    about.set({**about.get({}), job.kind: job.id})
    services().broker.send(unit_ids)
    return job


def start_job(body: Any, set_up: Callable[[Tx, str], None], **fields: Any) -> Job:
    """A repeated Idempotency-Key returns the job that it made."""
    digest = hashlib.sha256(json.dumps([request.path, body], sort_keys=True).encode()).hexdigest()
    job = start_once(client_key(), set_up, request_digest=digest, **fields)
    if job.request_digest != digest:
        message = "This Idempotency-Key came with a different request before. Use a new key."
        raise ApiError(422, "idempotency_key_reused", message)
    return job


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
        "dataset_version": job.versions.get("labels", 0 if job.kind == "experiment" else None),
        "status": job.status,
        "stage": job.stage,
        "progress": {"done": job.done, "total": job.total},
        "seconds_left": seconds_left,
        "spec": ({"dataset": job.dataset_id} if job.dataset_id else {}) | job.spec,
        "versions": job.versions,
        **warning_fields(job.warnings),
        "error": job.error,
        **{name: time and time.isoformat() for name, time in times.items()},
    }


def job_response(job: Job, status: int = 200, location: str | None = None, **extra: Any) -> Response:
    response = jsonify(job_item(job) | extra)
    response.status_code = status
    if location:
        response.location = location
    if job.status in ACTIVE:
        response.headers["Retry-After"] = "1"
    response.add_etag()
    response.make_conditional(request)
    return response
