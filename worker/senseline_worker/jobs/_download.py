"""The first stage of a job with neural models: fetch them, or fail with the cause."""

from collections.abc import Iterator

from senseline.experiment import Piece, fetch_networks, networks_of
from senseline_store import Database, Job, Tx, now, update_job
from senseline_worker.jobs._kind import Output, Stage
from senseline_worker.jobs._plans import plan_of


def _plan(tx: Tx, job: Job) -> list[tuple[float, Piece]]:
    return [(1.0, [])] if networks_of(plan_of(tx, job)[1]) else []


def _run(db: Database, job: Job, _: list[Piece]) -> Iterator[Output]:
    with db.read() as tx:
        plan = plan_of(tx, job)[1]
    fetch_networks(plan)
    # The time left is worked out from the time spent, to which a download does not belong.
    yield lambda tx, job: update_job(tx, job.id, started_at=now())


DOWNLOAD = Stage("download", "Looking for the model", _run, _plan, counted=False, timed=False)
