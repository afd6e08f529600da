"""A job's life: start, advance through its stages, retry and delete.

Each function needs the job locked, and returns the ids of the units to send after the commit.
"""

import logging
from collections.abc import Collection, Iterable
from typing import Any

from senseline.base import Notice, Record
from senseline.experiment import Piece, software_versions
from senseline_store import (
    Job,
    Payload,
    Tx,
    add_job,
    add_units,
    add_warnings,
    delete_job,
    end_job,
    has_units,
    mark_changed,
    pack_records,
    release_units,
    reopen_job,
    save_records,
    update_job,
)
from senseline_worker.jobs import KINDS, Draft, JobFailedError, Kind, Output, Write

_log = logging.getLogger("senseline")


def saver(job_id: str, outputs: Iterable[Output]) -> Write:
    """Computes and packs the outputs now, so that saving them holds the lock briefly."""
    found = list(outputs)
    packed = pack_records(job_id, (x for x in found if isinstance(x, Record)))

    def save(tx: Tx, job: Job) -> None:
        save_records(tx, packed, replacing=any(stage.repeats for stage in KINDS[job.kind].stages))
        if notices := [x for x in found if isinstance(x, Notice)]:
            add_warnings(tx, job.id, notices)
        for write in found:
            if callable(write):
                write(tx, job)

    return save


def start(tx: Tx, kind: Kind, draft: Draft, **fields: Any) -> tuple[Job, list[int]]:
    versions = software_versions() | ({} if draft.labels is None else {"labels": draft.labels})
    job = add_job(
        tx,
        kind=kind.name,
        spec=draft.spec,
        total=draft.total,
        warnings=draft.warnings,
        versions=versions,
        **fields,
    )
    saver(job.id, draft.outputs)(tx, job)
    return job, advance(tx, job)


def _batch(pieces: Iterable[tuple[float, Piece]]) -> list[Payload]:
    """Group pieces, each with its estimated seconds, into units.

    Units are long enough to dwarf their overhead, and short enough that a new job need not wait. They
    shrink towards the end, so that the workers finish together.
    """
    costed = list(pieces)
    units: list[Payload] = []
    left, filled = sum(cost for cost, _ in costed), float("inf")
    for cost, piece in costed:
        if filled + cost > min(max(left / 6, 0.04), 0.5):
            units.append([])
            filled = 0.0
        units[-1].append(piece)
        filled, left = filled + cost, left - cost
    return units


def advance(tx: Tx, job: Job) -> list[int]:
    """Start the next stage if this one has ended, or end the job."""
    if not has_units(tx, job.id):
        kind = KINDS[job.kind]
        passed = kind.stages.index(kind.stage(job.stage)) if job.stage else -1
        try:
            for stage in (stage for i, stage in enumerate(kind.stages) if i > passed or stage.repeats):
                if payloads := _batch(stage.plan(tx, job)):
                    add_units(tx, job.id, stage.name, payloads)
                    update_job(tx, job.id, stage=stage.name)
                    break
            else:
                kind.finish(tx, job)
                end_job(tx, job.id, "succeeded", done=job.total)
                _log.info("The %s succeeded", job.kind, extra={job.kind: job.id})
        except JobFailedError as error:
            fail(tx, job, str(error))
    return release_units(tx, job.id)


def fail(tx: Tx, job: Job, cause: str) -> None:
    end_job(tx, job.id, "failed", error=cause)
    _log.error("The %s failed: %s", job.kind, cause, extra={job.kind: job.id})


def reopen(tx: Tx, job: Job) -> list[int]:
    """Run again what failed or was cancelled."""
    KINDS[job.kind].reopen(tx, job)
    return advance(tx, reopen_job(tx, job))


def refit(tx: Tx, tagger: Job, lemmas: Collection[str]) -> list[int]:
    """Tell a tagger that the labels of these words have changed. Only its repeating stages run."""
    mark_changed(tx, tagger.id, lemmas)
    last = KINDS[tagger.kind].stages[-1].name
    return advance(tx, reopen_job(tx, tagger, stage=last)) if tagger.status == "succeeded" else []


def remove(tx: Tx, job: Job) -> None:
    KINDS[job.kind].delete(tx, job)
    delete_job(tx, job.id)
