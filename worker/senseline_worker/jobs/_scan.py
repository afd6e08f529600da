"""A scan. Its stages are the library's steps, and its parent is its corpus."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from senseline.base import FAILED
from senseline.experiment import Piece
from senseline.indexing import Index
from senseline.scanning import SCAN_STEPS, ScanReader, ScanStep, Work, progress_of
from senseline_store import Database, Job, StoredRecords, Tx, add_warnings, live_slots, save_early, update_job
from senseline_worker.jobs._kind import JobFailedError, Kind, Output, Stage

_PIECES_PER_WORKER = 8  # in one round. A promising word is read further in the next


def open_scan(db: Database | Tx, job: Job) -> Work:
    corpus = job.parent_id or ""
    index = Index(StoredRecords(db, corpus))
    return Work(job.spec, index, StoredRecords(db, job.id), partial(save_early, db, corpus))


def _stage(step: ScanStep) -> Stage:
    def plan(tx: Tx, job: Job) -> list[tuple[float, Piece]]:
        return [(1.0, [piece]) for piece in step.left(job.spec, StoredRecords(tx, job.id))]

    def run(db: Database, job: Job, pieces: list[Piece]) -> Iterator[Output]:
        for (piece,) in pieces:
            for record in step.run(open_scan(db, job), piece):
                yield record
                yield from record.warnings

    give_up = step.give_up
    return Stage(
        step.name,
        step.help,
        run,
        plan,
        (lambda piece, cause: give_up(piece[0], cause)) if give_up else None,
        counted=False,
        timed=step.name != "download",
    )


def _plan_round(tx: Tx, job: Job) -> list[tuple[float, Piece]]:
    progress = progress_of(job.spec, StoredRecords(tx, job.id))
    if progress.next:
        update_job(tx, job.id, done=progress.done, total=progress.done + progress.left)
    return [(1.0, [lemma]) for lemma in progress.next[: _PIECES_PER_WORKER * max(live_slots(tx), 1)]]


def _finish(tx: Tx, job: Job) -> None:
    reader = ScanReader(open_scan(tx, job))
    add_warnings(tx, job.id, reader.warnings())
    if not reader.counts()["n_read"] and (failed := [x for x in reader.warnings() if x.code == FAILED]):
        raise JobFailedError(f"No word could be read. {failed[0]}")
    update_job(tx, job.id, versions=job.versions | {"weights": [reader.work.records.one("weights").data]})


*_EARLY, _READ = map(_stage, SCAN_STEPS)

SCAN = Kind("scan", (*_EARLY, replace(_READ, plan=_plan_round, counted=True, repeats=True)), finish=_finish)
