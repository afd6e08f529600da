"""A background corpus: count the uploaded file."""

from collections.abc import Iterator
from tempfile import TemporaryFile

from senseline.corpus import count_corpus
from senseline.experiment import Piece
from senseline_store import (
    Database,
    Job,
    Tx,
    copy_upload,
    corpus_info,
    corpus_record,
    drop_upload,
    forget_corpus,
)
from senseline_worker.jobs._kind import JobFailedError, Kind, Output, Stage


def _plan(tx: Tx, job: Job) -> list[tuple[float, Piece]]:
    return [] if corpus_info(tx, job.id, job.owner) else [(1.0, [])]


def _count(db: Database, job: Job, _: list[Piece]) -> Iterator[Output]:
    options = {name: value for name, value in job.spec.items() if name != "file"}
    with TemporaryFile() as file:
        copy_upload(db, job.id, file)
        if not file.tell():
            raise JobFailedError("The file is empty, or is no longer kept. Upload it again.")
        info, arrays = count_corpus((job.spec["file"], file), options)
    yield corpus_record(info, arrays)
    yield from info.warnings
    yield lambda tx, job: drop_upload(tx, job.id)


CORPUS = Kind(
    "corpus",
    (Stage("count", "Counting the corpus", _count, _plan),),
    reopen=lambda tx, job: None,
    delete=forget_corpus,
)
