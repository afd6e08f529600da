"""An experiment. Its stages are the library's steps."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from senseline.experiment import (
    ANALYSIS_STEPS,
    SCORING_STEPS,
    SUMMARIES,
    Piece,
    ResultReader,
    grid_records,
    make_plan,
)
from senseline_store import (
    Database,
    Job,
    StoredDataset,
    StoredRecords,
    StoredSource,
    Tx,
    drop_failures,
    update_job,
)
from senseline_worker.jobs._kind import Draft, Kind, Output
from senseline_worker.jobs._plans import DOWNLOAD, as_stage

*_STAGES, _ANALYSE = map(as_stage, (*SCORING_STEPS, *ANALYSIS_STEPS))


def _draft(db: Database, dataset: StoredDataset, spec: dict[str, Any]) -> Draft:
    plan = make_plan(spec, StoredSource(db, dataset))
    sizes = {"n_runs": len(plan.runs), "n_models": len(plan.models), "n_words": len(plan.words)}
    return Draft(plan.spec, plan.n_steps, dataset.version, [*grid_records(plan), *plan.warnings], sizes)


def _analyse(db: Database, job: Job, pieces: list[Piece]) -> Iterator[Output]:
    yield from _ANALYSE.run(db, job, pieces)
    results = ResultReader(StoredRecords(db, job.id))
    versions = job.versions | {"analysers": results.analysers()}
    yield from results.warnings()
    yield lambda tx, job: update_job(tx, job.id, versions=versions)


def _reopen(tx: Tx, job: Job) -> None:
    """The warnings that sum up its records go with the other summaries. Those reported on the way stay."""
    records = StoredRecords(tx, job.id)
    summed = set(ResultReader(records).warnings())
    drop_failures(tx, job.id, *SUMMARIES)
    done = records.count("outcome") + records.count("separation")
    update_job(tx, job.id, done=done, warnings=[notice for notice in job.warnings if notice not in summed])


EXPERIMENT = Kind(
    "experiment",
    (DOWNLOAD, *_STAGES, replace(_ANALYSE, run=_analyse)),
    _draft,
    reopen=_reopen,
)
