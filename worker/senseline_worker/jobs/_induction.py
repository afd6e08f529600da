"""An induction. Its stages are the library's steps, and its proposals are its records."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from senseline.base import InputError, Record, show
from senseline.corpus import parse_text
from senseline.experiment import Piece, ResultReader
from senseline.tagging import (
    INDUCTION_STEPS,
    adopted,
    expand_induction,
    induction_warnings,
    make_induction_plan,
    weights_of,
)
from senseline_store import (
    Database,
    Job,
    StoredDataset,
    StoredRecords,
    StoredSource,
    Tx,
    add_warnings,
    get_job,
    update_job,
)
from senseline_worker.jobs._kind import Draft, JobFailedError, Kind, Output
from senseline_worker.jobs._plans import DOWNLOAD, as_stage, open_plan

*_STAGES, _INDUCE = map(as_stage, INDUCTION_STEPS)


def _experiment(db: Database, dataset: StoredDataset, id_: Any) -> Job:
    with db.read() as tx:
        job = get_job(tx, parse_text(id_, "experiment") or "")
    if job is None or (job.kind, job.dataset_id, job.status) != ("experiment", dataset.id, "succeeded"):
        message = f"The dataset has no experiment {show(id_)} that has succeeded."
        raise InputError(message, code="unknown_experiment", field="experiment")
    return job


def _draft(db: Database, dataset: StoredDataset, given: dict[str, Any]) -> Draft:
    experiment = _experiment(db, dataset, given["experiment"]) if given.get("experiment") else None
    spec, stored = make_induction_plan(
        given, StoredSource(db, dataset), experiment.spec if experiment else None
    )
    plan = expand_induction(stored, dataset.info)
    runs = adopted(ResultReader(StoredRecords(db, experiment.id)), spec["run"], plan) if experiment else ()
    outputs: list[Output] = [Record("plan", data=stored), *runs, *plan.warnings]
    return Draft(spec, len(plan.words) + plan.n_blocks, dataset.version, outputs)


def _induce(db: Database, job: Job, pieces: list[Piece]) -> Iterator[Output]:
    yield from _INDUCE.run(db, job, pieces)
    weights = weights_of(open_plan(db, job)[1])
    yield lambda tx, job: update_job(tx, job.id, versions={"weights": weights} | job.versions)


def _finish(tx: Tx, job: Job) -> None:
    try:
        add_warnings(tx, job.id, induction_warnings(StoredRecords(tx, job.id)))
    except InputError as error:
        raise JobFailedError(str(error)) from None


INDUCTION = Kind("induction", (DOWNLOAD, *_STAGES, replace(_INDUCE, run=_induce)), _draft, _finish)
