"""Background corpora: the uploaded file, and then its tokens or vectors."""

from dataclasses import asdict
from datetime import timedelta
from functools import partial
from itertools import count
from typing import IO

from sqlalchemy import delete, func, insert, select

from senseline.base import Arrays, Record, dump_notices, load_notices
from senseline.corpus import CorpusInfo
from senseline_store._database import Database, Tx
from senseline_store._jobs import ACTIVE, Job, get_job
from senseline_store._records import StoredRecords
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


def corpus_record(info: CorpusInfo, arrays: Arrays) -> Record:
    return Record("corpus", data=asdict(info) | {"warnings": dump_notices(info.warnings)}, arrays=arrays)


def corpus_info(tx: Tx, corpus_id: str, owner: str) -> CorpusInfo | None:
    job = get_job(tx, corpus_id)
    found = list(StoredRecords(tx, corpus_id).find("corpus", "")) if job and job.owner == owner else []
    return (
        CorpusInfo(**found[0].data | {"warnings": load_notices(found[0].data["warnings"])}) if found else None
    )


def load_corpus(tx: Tx, corpus_id: str) -> Arrays:
    return StoredRecords(tx, corpus_id).one("corpus").arrays


def forget_corpus(tx: Tx, corpus: Job) -> None:
    """Delete its file, and the word vectors that experiments derived from it."""
    if info := corpus_info(tx, corpus.id, corpus.owner):
        tx.execute(delete(artefacts).where(artefacts.c.key.startswith(info.digest)))
    drop_upload(tx, corpus.id)
