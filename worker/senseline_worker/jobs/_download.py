"""The first stage of a job with neural models: fetch them, or make the default do without."""

from collections.abc import Callable, Iterator
from typing import Any

from senseline.experiment import Piece, fetch_networks, networks_of
from senseline_store import Database, Job, StoredDataset, StoredRecords, Tx, update_job
from senseline_worker.jobs._kind import Draft, Output, Stage
from senseline_worker.jobs._plans import plan_of


def download_stage(
    draft: Callable[[Database, StoredDataset, dict[str, Any]], Draft], first_record: str
) -> Stage:
    """A job that has a `first_record` keeps its models when it is tried again, so its results never mix."""

    def plan(tx: Tx, job: Job) -> list[tuple[float, Piece]]:
        needed = networks_of(plan_of(tx, job)[1]) and not StoredRecords(tx, job.id).count(first_record)
        return [(1.0, [])] if needed else []

    def run(db: Database, job: Job, _: list[Piece]) -> Iterator[Output]:
        with db.read() as tx:
            dataset, plan = plan_of(tx, job)
        if spec := fetch_networks(plan):
            instead = draft(db, dataset, spec)
            yield lambda tx, job: update_job(tx, job.id, spec=instead.spec, total=instead.total)
            # Its other changes to the database were made when the job started.
            yield from (output for output in instead.outputs if not callable(output))

    return Stage("download", "Looking for the model", run, plan, counted=False)
