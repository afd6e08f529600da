"""The plan of an experiment or a tagger, and the two stages that both need for their models."""

from collections.abc import Hashable
from threading import Lock
from typing import Any

from senseline.corpus._word import recent
from senseline.experiment._plan import Plan
from senseline.experiment._spec import expand
from senseline.experiment._unit import embed_block, share_models
from senseline.models._second_order import forget_backgrounds
from senseline.tagging._spec import expand_tagger
from senseline_store._database import Database, Tx
from senseline_store._datasets import StoredDataset, as_of, get_dataset
from senseline_store._jobs import Job
from senseline_store._source import StoredSource
from senseline_store._units import Payload
from senseline_worker._stage import JobFailedError, Save, Stage, skip

_plans: dict[Hashable, Any] = {}
_plans_lock = Lock()  # the API's threads plan too


def dataset_of(tx: Tx, job: Job) -> StoredDataset:
    """With its latest labels."""
    if (dataset := get_dataset(tx, job.dataset_id, job.owner)) is None:
        raise JobFailedError("The dataset was deleted.")
    return dataset


def plan_of(tx: Tx, job: Job) -> tuple[StoredDataset, Plan]:
    """A job's spec never changes, so a process expands it once. The labels are those that it started with."""

    def load() -> tuple[StoredDataset, Plan]:
        dataset = as_of(tx, dataset_of(tx, job), job.dataset_version)
        return dataset, (expand_tagger if job.kind == "tagger" else expand)(job.spec, dataset.info)

    with _plans_lock:
        return recent(_plans, 16, job.id, load)


def forget_data() -> None:
    """Drop what this process remembers of datasets and corpora, which may have been deleted."""
    with _plans_lock:
        _plans.clear()
    forget_backgrounds()


def open_plan(db: Database, job: Job) -> tuple[StoredSource, Plan]:
    with db.read() as tx:
        dataset, plan = plan_of(tx, job)
    return StoredSource(db, dataset), plan


def _plan_embed(tx: Tx, job: Job) -> list[Payload]:
    return [list(block) for block in plan_of(tx, job)[1].blocks()]


def _embed(db: Database, job: Job, block: Payload) -> Save:
    source, plan = open_plan(db, job)
    embed_block(plan, source, *block)
    return lambda tx: 1


def _plan_share(tx: Tx, job: Job) -> list[Payload]:
    """One unit, as most models of a grid share one background."""
    numbers = [number for number, model in enumerate(plan_of(tx, job)[1].models, 1) if model.method.share]
    return [numbers] if numbers else []


def _share(db: Database, job: Job, numbers: Payload) -> Save:
    source, plan = open_plan(db, job)
    share_models(plan, source, numbers)
    return lambda tx: 0


EMBED = Stage("embed", _plan_embed, _embed, give_up=lambda *_: 1)
SHARE = Stage("share", _plan_share, _share, give_up=skip)
