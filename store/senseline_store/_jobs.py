"""Jobs: what clients poll."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import bindparam, delete, func, insert, select, update

from senseline.base import Notice
from senseline_store._database import Tx, new_id
from senseline_store._tables import jobs, now, units

ACTIVE = ("queued", "running")
STATUSES = (*ACTIVE, "succeeded", "failed", "cancelled")

_BY_ID = select(jobs).where(jobs.c.id == bindparam("job"))


@dataclass(frozen=True)
class Job:
    id: str
    kind: str
    dataset_id: str | None
    parent_id: str | None
    spec: dict[str, Any]
    status: str
    stage: str | None
    done: int
    total: int
    warnings: list[Notice]
    error: str | None
    versions: dict[str, Any]
    idempotency_key: str | None
    request_digest: str | None
    created_at: datetime
    started_at: datetime | None
    updated_at: datetime
    finished_at: datetime | None
    owner: str
    message: str | None
    size: int

    @property
    def dataset_version(self) -> int:
        """Of the labels behind its results."""
        return int(self.versions.get("labels", 0))


def add_job(tx: Tx, **fields: Any) -> Job:
    start = {"id": new_id(), "status": "queued", "done": 0, "created_at": now(), "updated_at": now()}
    return Job(**tx.execute(insert(jobs).values(start | fields).returning(jobs)).one()._asdict())


def get_job(tx: Tx, job_id: str, *, lock: bool = False) -> Job | None:
    """Whoever changes a job or its units locks the job first. That one order rules out deadlocks."""
    row = tx.execute(_BY_ID.with_for_update(key_share=True) if lock else _BY_ID, {"job": job_id}).first()
    return Job(*row) if row else None


def job_with_key(tx: Tx, idempotency_key: str) -> Job | None:
    row = tx.execute(select(jobs).where(jobs.c.idempotency_key == idempotency_key)).first()
    return Job(*row) if row else None


def list_jobs(
    tx: Tx, kind: str, owner: str, limit: int, offset: int, **equal: str | None
) -> tuple[list[Job], int]:
    """A page, newest first, and the total. `equal` filters on the columns for which it has a value."""
    where = [
        jobs.c.kind == kind,
        jobs.c.owner == owner,
        *(jobs.c[name] == value for name, value in equal.items() if value),
    ]
    query = (
        select(jobs).where(*where).order_by(jobs.c.created_at.desc(), jobs.c.id).limit(limit).offset(offset)
    )
    total = tx.execute(select(func.count()).where(*where)).scalar_one()
    return [Job(*row) for row in tx.execute(query)], total


def active_job_ids(tx: Tx) -> list[str]:
    return list(
        tx.execute(select(jobs.c.id).where(jobs.c.status.in_(ACTIVE)).order_by(jobs.c.created_at)).scalars()
    )


def count_jobs(tx: Tx) -> dict[tuple[str, str], int]:
    """By kind and status."""
    query = select(jobs.c.kind, jobs.c.status, func.count()).group_by(jobs.c.kind, jobs.c.status)
    return {(kind, status): count for kind, status, count in tx.execute(query)}


def update_job(tx: Tx, job_id: str, **fields: Any) -> None:
    tx.execute(update(jobs).where(jobs.c.id == job_id), {"updated_at": now(), **fields})


def end_job(tx: Tx, job_id: str, status: str, **fields: Any) -> None:
    """Dropping the units is what stops the workers: they find their lease gone."""
    update_job(tx, job_id, status=status, stage=None, message=None, finished_at=now(), **fields)
    tx.execute(delete(units).where(units.c.job_id == job_id))


def reopen_job(tx: Tx, job: Job, **fields: Any) -> Job:
    """It goes through its stages again, and each plans only what is missing."""
    fields = {"status": "queued", "stage": None, "error": None, "finished_at": None} | fields
    update_job(tx, job.id, **fields)
    return replace(job, **fields)


def delete_job(tx: Tx, job_id: str) -> None:
    tx.execute(delete(jobs).where(jobs.c.id == job_id))


def count_active_jobs(tx: Tx, owner: str, kinds: Iterable[str]) -> int:
    query = select(func.count()).where(
        jobs.c.status.in_(ACTIVE), jobs.c.owner == owner, jobs.c.kind.in_(kinds)
    )
    return tx.execute(query).scalar_one()


def add_warnings(tx: Tx, job_id: str, new: Iterable[Notice], replacing: str | None = None) -> None:
    """Each message stands once. Earlier ones with the code `replacing` go. The job must be locked."""
    old = tx.execute(select(jobs.c.warnings).where(jobs.c.id == job_id)).scalar_one()
    warnings = list(dict.fromkeys([*(notice for notice in old if notice.code != replacing), *new]))
    tx.execute(update(jobs).where(jobs.c.id == job_id), {"warnings": warnings})


def set_message(tx: Tx, job_id: str, message: str) -> None:
    """It leaves `updated_at` alone, from which the time left is estimated."""
    tx.execute(update(jobs).where(jobs.c.id == job_id), {"message": message})


def drop_unused_jobs(tx: Tx, kind: str, lifetime: timedelta) -> None:
    unused = (jobs.c.kind == kind, jobs.c.status.not_in(ACTIVE), jobs.c.updated_at < now() - lifetime)
    tx.execute(delete(jobs).where(*unused))
