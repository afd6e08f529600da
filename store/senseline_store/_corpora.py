"""Background corpora: the uploaded file, and then its tokens or vectors."""

from dataclasses import asdict
from datetime import timedelta
from functools import partial
from itertools import count
from typing import IO

from sqlalchemy import delete, insert, select

from senseline.base import Arrays, dump_notices, load_notices
from senseline.corpus import CorpusInfo
from senseline_store._database import Database, Tx, unpack
from senseline_store._jobs import ACTIVE, delete_job
from senseline_store._tables import artefacts, corpora, jobs, now, uploads

_PIECE = 4 << 20
_ORPHANED = timedelta(hours=6)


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
    """Those of jobs that have ended, and those that never got a job."""
    job = select(jobs.c.id).where(jobs.c.id == uploads.c.job_id)
    orphaned = ~job.exists() & (uploads.c.created_at < now() - _ORPHANED)
    tx.execute(delete(uploads).where(job.where(jobs.c.status.not_in(ACTIVE)).exists() | orphaned))


def save_corpus(tx: Tx, job_id: str, info: CorpusInfo, packed: bytes) -> None:
    tx.execute(
        insert(corpora),
        {"id": job_id, "info": asdict(info) | {"warnings": dump_notices(info.warnings)}, "data": packed},
    )
    drop_upload(tx, job_id)


def corpus_info(tx: Tx, corpus_id: str, owner: str) -> CorpusInfo | None:
    query = select(corpora.c.info).join(jobs).where(jobs.c.id == corpus_id, jobs.c.owner == owner)
    info = tx.execute(query).scalar()
    return CorpusInfo(**info | {"warnings": load_notices(info["warnings"])}) if info else None


def load_corpus(tx: Tx, corpus_id: str) -> Arrays:
    return unpack(tx.execute(select(corpora.c.data).where(corpora.c.id == corpus_id)).scalar_one())


def delete_corpus(tx: Tx, corpus_id: str, owner: str) -> None:
    """With the word vectors that experiments derived from it."""
    if info := corpus_info(tx, corpus_id, owner):
        tx.execute(delete(artefacts).where(artefacts.c.key.startswith(info.digest)))
    drop_upload(tx, corpus_id)
    delete_job(tx, corpus_id)
