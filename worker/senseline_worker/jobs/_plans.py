"""The plan of an experiment, an induction or a tagger, and the library's steps as stages."""

from collections.abc import Iterable, Iterator
from threading import Lock

from cachetools import LRUCache, cached

from senseline.base import Records
from senseline.experiment import Piece, Plan, Step, expand, fetch_networks, networks_of
from senseline.models import forget_backgrounds
from senseline.tagging import Encoded, expand_induction, expand_tagger
from senseline_store import (
    Database,
    Job,
    StoredDataset,
    StoredRecords,
    StoredSource,
    Tx,
    as_of,
    get_dataset,
    get_job,
    now,
    update_job,
)
from senseline_worker.jobs._kind import JobFailedError, Output, Stage


def dataset_of(tx: Tx, job: Job) -> StoredDataset:
    """With its latest labels."""
    if (dataset := get_dataset(tx, job.dataset_id, job.owner)) is None:
        raise JobFailedError("The dataset was deleted.")
    return dataset


@cached(LRUCache(16), key=lambda tx, job: job.id, lock=Lock())
def plan_of(tx: Tx, job: Job) -> tuple[StoredDataset, Plan]:
    """With the labels that the job started with. The API's threads call it too."""
    dataset = as_of(tx, dataset_of(tx, job), job.dataset_version)
    if job.kind == "induction":
        return dataset, expand_induction(StoredRecords(tx, job.id).one("plan").data, dataset.info)
    return dataset, (expand_tagger if job.kind == "tagger" else expand)(job.spec, dataset.info)


def forget_data() -> None:
    """Drop what this process remembers of datasets and corpora, which may have been deleted."""
    plan_of.cache_clear()
    forget_backgrounds()


def open_plan(db: Database, job: Job) -> tuple[StoredSource, Plan]:
    with db.read() as tx:
        dataset, plan = plan_of(tx, job)
    return StoredSource(db, dataset), plan


def open_encoded(db: Database, job: Job, source: StoredSource) -> Encoded:
    """The words of a tagger or an induction."""
    weights = job.versions.get("weights", ())  # it has none until a word is encoded
    return Encoded(open_plan(db, job)[1], source, StoredRecords(db, job.id), weights)


def parent_of(tx: Tx, job: Job) -> Job:
    if (parent := get_job(tx, job.parent_id or "")) is None:
        raise JobFailedError("The experiment or tagger was deleted.")
    return parent


def open_experiment(db: Database, job: Job) -> tuple[StoredSource, Plan, Records]:
    """The one that `job` is derived from."""
    with db.read() as tx:
        experiment = parent_of(tx, job)
    return *open_plan(db, experiment), StoredRecords(db, experiment.id)


def as_stage(step: Step) -> Stage:
    def plan(tx: Tx, job: Job) -> Iterable[tuple[float, Piece]]:
        return step.pieces(plan_of(tx, job)[1], StoredRecords(tx, job.id))

    def run(db: Database, job: Job, pieces: list[Piece]) -> Iterable[Output]:
        source, plan = open_plan(db, job)
        return step.run(plan, source, StoredRecords(db, job.id), pieces)

    return Stage(step.name, step.help, run, plan, step.give_up, step.split, step.counted)


def _plan(tx: Tx, job: Job) -> list[tuple[float, Piece]]:
    return [(1.0, [])] if networks_of(plan_of(tx, job)[1]) else []


def _run(db: Database, job: Job, _: list[Piece]) -> Iterator[Output]:
    with db.read() as tx:
        plan = plan_of(tx, job)[1]
    fetch_networks(plan)
    # The time left is worked out from the time spent, to which a download does not belong.
    yield lambda tx, job: update_job(tx, job.id, started_at=now())


DOWNLOAD = Stage("download", "Looking for the model", _run, _plan, counted=False, timed=False)
