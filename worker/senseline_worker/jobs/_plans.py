"""The plan of an experiment or a tagger, and the two stages that both need for their models."""

from threading import Lock

from cachetools import LRUCache, cached

from senseline.experiment import Plan, count_backgrounds, embed_block, expand
from senseline.models import forget_backgrounds
from senseline.tagging import expand_tagger
from senseline_store import Database, Job, Payload, StoredDataset, StoredSource, Tx, as_of, get_dataset
from senseline_worker.jobs._stage import JobFailedError, Save, Stage, skip


def dataset_of(tx: Tx, job: Job) -> StoredDataset:
    """With its latest labels."""
    if (dataset := get_dataset(tx, job.dataset_id, job.owner)) is None:
        raise JobFailedError("The dataset was deleted.")
    return dataset


@cached(LRUCache(16), key=lambda tx, job: job.id, lock=Lock())  # the API's threads plan too
def plan_of(tx: Tx, job: Job) -> tuple[StoredDataset, Plan]:
    """A job's spec never changes, so a process expands it once. The labels are those that it started with."""
    dataset = as_of(tx, dataset_of(tx, job), job.dataset_version)
    return dataset, (expand_tagger if job.kind == "tagger" else expand)(job.spec, dataset.info)


def forget_data() -> None:
    """Drop what this process remembers of datasets and corpora, which may have been deleted."""
    plan_of.cache_clear()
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
    numbers = [
        number for number, model in enumerate(plan_of(tx, job)[1].models, 1) if model.method.background
    ]
    return [numbers] if numbers else []


def _share(db: Database, job: Job, numbers: Payload) -> Save:
    source, plan = open_plan(db, job)
    count_backgrounds(plan, source, numbers)
    return lambda tx: 0


EMBED = Stage("embed", _plan_embed, _embed, give_up=lambda *_: 1)
SHARE = Stage("share", _plan_share, _share, give_up=skip)
