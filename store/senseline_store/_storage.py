"""How much is stored: quotas, the bound on artefacts, and deleting on a disk that is full."""

import shutil
from contextlib import suppress
from pathlib import Path

from sqlalchemy import delete, func, select, tuple_, update

from senseline.base import InputError
from senseline_store._database import Database, Tx, Unavailable
from senseline_store._jobs import ACTIVE
from senseline_store._tables import artefacts, datasets, jobs, labels, now, occurrences, records, uploads

_RESERVE = 32 << 20  # bytes
_ROWS_AT_ONCE = {records: 8, artefacts: 8, labels: 2_000, occurrences: 2_000}
_PAGES_AT_ONCE = 500


def check_quota(tx: Tx, owner: str, quota_mb: int) -> None:
    """It counts lines, results and waiting corpora. Artefacts have a bound of their own."""
    if not quota_mb:
        return
    sums = [select(func.sum(table.c.size)).where(table.c.owner == owner) for table in (datasets, jobs)]
    waiting = select(func.sum(func.length(uploads.c.data))).join(jobs, jobs.c.id == uploads.c.job_id)
    if (
        sum(tx.execute(x).scalar() or 0 for x in (*sums, waiting.where(jobs.c.owner == owner)))
        > quota_mb << 20
    ):
        message = (
            f"Your data would pass the quota of {quota_mb:,} MB. Delete datasets, corpora or experiments."
        )
        raise InputError(message, code="quota_exceeded")


def evict_artefacts(db: Database, most_mb: int) -> None:
    """Those of the datasets that were used longest ago, but not while a job may need them."""
    sizes = select(artefacts.c.dataset_id, func.sum(func.length(artefacts.c.data))).group_by(
        artefacts.c.dataset_id
    )
    with db.read() as tx:
        held = dict(tx.execute(sizes).all())
        if (excess := sum(held.values()) - (most_mb << 20)) <= 0:
            return
        used = dict(
            tx.execute(
                select(jobs.c.dataset_id, func.max(jobs.c.updated_at)).group_by(jobs.c.dataset_id)
            ).all()
        )
    for id_ in sorted(held, key=lambda id_: (id_ in used, used.get(id_, now()))):
        busy = select(jobs.c.id).where(jobs.c.dataset_id == id_, jobs.c.status.in_(ACTIVE)).exists()
        with db.write() as tx:
            if tx.execute(delete(artefacts).where(artefacts.c.dataset_id == id_, ~busy)).rowcount:
                excess -= held[id_]
        if excess <= 0:
            return


def _reserve(db: Database) -> Path | None:
    return Path(f"{db.engine.url.database}-reserve") if db.is_sqlite else None


def keep_reserve(db: Database) -> None:
    """Deleting writes to SQLite's log, so some room is kept for that in a file beside it.

    It never takes the last room on a disk, which the log needs for every other write.
    """
    if (path := _reserve(db)) and not path.exists() and shutil.disk_usage(path.parent).free > 2 * _RESERVE:
        try:
            path.write_bytes(bytes(_RESERVE))
        except OSError:
            with suppress(OSError):
                path.unlink()


def release_reserve(db: Database) -> bool:
    """False where the database is not ours to make room for."""
    if path := _reserve(db):
        path.unlink(missing_ok=True)
    return path is not None


def delete_piecemeal(db: Database, dataset_id: str) -> None:
    """For a full disk: the log is emptied after every few rows, so it never needs much room."""
    own = jobs.c.dataset_id == dataset_id
    with db.write() as tx:
        tx.execute(update(datasets).where(datasets.c.id == dataset_id).values(ready=False, created_at=now()))
        tx.execute(update(jobs).where(own).values(status="cancelled"))
    for table, count in _ROWS_AT_ONCE.items():
        mine = (
            table.c.job_id.in_(select(jobs.c.id).where(own))
            if table is records
            else table.c.dataset_id == dataset_id
        )
        some = delete(table).where(
            tuple_(*table.primary_key).in_(select(*table.primary_key).where(mine).limit(count))
        )
        more = True
        while more:
            db.scrub()
            with db.write() as tx:
                more = tx.execute(some).rowcount > 0
    with db.write() as tx:
        tx.execute(delete(datasets).where(datasets.c.id == dataset_id))
    with suppress(*Unavailable):  # the dataset is gone, whether or not its room goes back
        _shrink(db)


def _shrink(db: Database) -> None:
    """Give SQLite's free pages back to the disk. A file that was made without auto_vacuum keeps them."""
    with db.read() as tx:
        shrinks = db.is_sqlite and tx.exec_driver_sql("PRAGMA auto_vacuum").scalar_one()
        pages = tx.exec_driver_sql("PRAGMA freelist_count").scalar_one() if shrinks else 0
    for _ in range(0, pages, _PAGES_AT_ONCE):
        db.scrub()
        with db.write() as tx:
            for _ in range(_PAGES_AT_ONCE):  # the driver takes only a statement's first step, of one page
                tx.exec_driver_sql("PRAGMA incremental_vacuum(1)")
