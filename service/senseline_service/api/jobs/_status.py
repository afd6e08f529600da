"""Finding a job, and telling how far it is."""

from typing import Any

from senseline.base import warning_fields
from senseline_service.http import ApiError, found, owner
from senseline_store import ACTIVE, Job, Tx, get_job
from senseline_worker.jobs import KINDS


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
        "dataset_version": job.versions.get("labels", 0 if job.kind == "experiment" else None),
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
