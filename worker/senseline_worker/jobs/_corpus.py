"""A corpus: read the uploaded file into blocks of text, and index those."""

from collections.abc import Iterator
from itertools import islice
from tempfile import TemporaryFile

from senseline.base import parse_options, reporter
from senseline.corpus import open_texts
from senseline.experiment import Piece
from senseline.indexing import (
    CORPUS_OPTIONS,
    INDEX_STEPS,
    SPENT,
    Contents,
    IndexStep,
    corpus_of,
    store_texts,
    text_options,
)
from senseline_store import (
    Database,
    Job,
    StoredRecords,
    Tx,
    copy_upload,
    drop_records,
    drop_upload,
    forget_corpus,
    now,
    save_early,
    update_job,
)
from senseline_worker.jobs._kind import JobFailedError, Kind, Output, Stage

_SAVED_AT_ONCE = 200  # blocks


def _plan_reading(tx: Tx, job: Job) -> list[tuple[float, Piece]]:
    records = StoredRecords(tx, job.id)
    return [] if Contents.of(records) or corpus_of(records) else [(1.0, [])]


def _read(db: Database, job: Job, _: list[Piece]) -> Iterator[Output]:
    options = parse_options(CORPUS_OPTIONS, {name: x for name, x in job.spec.items() if name != "file"})
    with TemporaryFile() as file:
        copy_upload(db, job.id, file)
        if not file.tell():
            raise JobFailedError("The file is empty, or is no longer kept. Upload it again.")
        texts = open_texts(source := (job.spec["file"], file), text_options(options))
        texts.on_progress = lambda share: reporter().progress(f"Reading the texts: {share:.0%}")
        stream = store_texts(texts, source, options)
        while batch := list(islice(stream, _SAVED_AT_ONCE)):
            save_early(db, job.id, (x for x in batch if x.name == "block"))
            for record in (x for x in batch if x.name != "block"):
                yield record
                yield from record.warnings
    yield _start_indexing


def _start_indexing(tx: Tx, job: Job) -> None:
    """The time left is worked out from the steps that follow, whose number is known only now."""
    drop_upload(tx, job.id)
    if contents := Contents.of(StoredRecords(tx, job.id)):
        update_job(tx, job.id, total=sum(step.size(contents) for step in INDEX_STEPS), started_at=now())


def _stage(step: IndexStep) -> Stage:
    def plan(tx: Tx, job: Job) -> list[tuple[float, Piece]]:
        contents = Contents.of(records := StoredRecords(tx, job.id))
        return [(1.0, [number]) for number in step.left(records, contents)] if contents else []

    def run(db: Database, job: Job, pieces: list[Piece]) -> Iterator[Output]:
        records = StoredRecords(db, job.id)
        for (number,) in pieces:
            yield from step.run(records, Contents(**records.one("contents").data), number)

    return Stage(step.name, step.help, run, plan)


CORPUS = Kind(
    "corpus",
    (
        Stage("count", "Reading the texts", _read, _plan_reading, counted=False),
        *map(_stage, INDEX_STEPS),
    ),
    finish=lambda tx, job: drop_records(tx, job.id, SPENT),
    reopen=lambda tx, job: None,
    delete=forget_corpus,
)
