"""Corpora: the uploaded file, and then the records of its texts, tokens or vectors."""

from collections.abc import Iterable
from contextlib import nullcontext
from datetime import timedelta
from functools import partial
from itertools import count
from typing import IO

from sqlalchemy import delete, func, insert, select

from senseline.base import Arrays, Record
from senseline.corpus import CorpusInfo
from senseline.indexing import Index, corpus_of
from senseline_store._database import Database, Tx
from senseline_store._jobs import ACTIVE, Job, get_job
from senseline_store._records import StoredRecords, pack_records, save_records
from senseline_store._tables import artefacts, jobs, now, uploads

_PIECE = 4 << 20
_KEPT, _SILENT = timedelta(hours=6), timedelta(seconds=90)


def save_upload(db: Database, job_id: str, stream: IO[bytes]) -> None:
    """Workers share no disk with the API, so the file travels through the database."""
    stream.seek(0)
    for position, data in enumerate(iter(partial(stream.read, _PIECE), b"")):
        with db.write() as tx:
            tx.execute(
                insert(uploads), {"job_id": job_id, "position": position, "created_at": now(), "data": data}
            )


def copy_upload(db: Database, job_id: str, out: IO[bytes]) -> None:
    for position in count():
        with db.read() as tx:
            query = select(uploads.c.data).where(uploads.c.job_id == job_id, uploads.c.position == position)
            if (data := tx.execute(query).scalar()) is None:
                return
        out.write(data)


def drop_upload(tx: Tx, job_id: str) -> None:
    tx.execute(delete(uploads).where(uploads.c.job_id == job_id))


def drop_unused_uploads(tx: Tx) -> None:
    """The file of a job that failed or was cancelled stays for a while, so that it can be tried again."""
    needed = select(jobs.c.id).where(jobs.c.id == uploads.c.job_id, jobs.c.status.in_(ACTIVE)).exists()
    old = select(uploads.c.job_id).where(uploads.c.created_at < now() - _KEPT, ~needed)
    # The API was killed before it could start the job.
    broken = (
        select(uploads.c.job_id).where(uploads.c.job_id.not_in(select(jobs.c.id))).group_by(uploads.c.job_id)
    )
    broken = broken.having(func.max(uploads.c.created_at) < now() - _SILENT)
    tx.execute(delete(uploads).where(uploads.c.job_id.in_(old) | uploads.c.job_id.in_(broken)))


def save_early(db: Database | Tx, job_id: str, found: Iterable[Record]) -> None:
    """Apart from the end of a unit: for records that are too many to hold, or that belong to another job."""
    packed = pack_records(job_id, found)
    with db.write() if isinstance(db, Database) else nullcontext(db) as tx:
        if get_job(tx, job_id, lock=True):
            save_records(tx, packed, replacing=True)


def corpus_info(tx: Tx, corpus_id: str, owner: str) -> CorpusInfo | None:
    job = get_job(tx, corpus_id)
    return corpus_of(StoredRecords(tx, corpus_id)) if job and job.owner == owner else None


def load_corpus(db: Database, corpus_id: str) -> Arrays:
    """As a background. Texts are counted for that once."""
    stored = StoredRecords(db, corpus_id)
    if arrays := (stored.get("background") or stored.one("corpus")).arrays:
        return arrays
    counted = Record("background", arrays=Index(stored).background().to_arrays())
    save_early(db, corpus_id, [counted])
    return counted.arrays


def forget_corpus(tx: Tx, corpus: Job) -> None:
    """Delete its file, and the word vectors that experiments derived from it."""
    if info := corpus_info(tx, corpus.id, corpus.owner):
        tx.execute(delete(artefacts).where(artefacts.c.key.startswith(info.digest)))
    drop_upload(tx, corpus.id)
