"""Datasets and their occurrences."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from threading import Lock
from typing import Any

import numpy as np
from cachetools import LRUCache, TTLCache, cached
from sqlalchemy import ColumnElement, Row, Table, Text, cast, delete, func, select, update

from senseline.base import Ints
from senseline.corpus import DatasetInfo, Inventory, Occurrence
from senseline_store._database import Tx, upsert
from senseline_store._tables import changes, datasets, jobs, labels, occurrences, words

_BATCH = 5_000
_DATASETS = select(
    *datasets.c["id", "created_at", "version", "owner"], cast(datasets.c.info, Text).label("info")
)


@dataclass(frozen=True)
class StoredDataset:
    id: str
    info: DatasetInfo
    created_at: datetime
    version: int
    owner: str
    changed: Mapping[str, int] = field(default_factory=dict)  # by lemma, the version of its last change


@cached(TTLCache(8, ttl=30), lock=Lock())
def _uploaded(stored: str) -> DatasetInfo:
    """A job reads its dataset again for every word, and parsing takes time in the number of words."""
    return DatasetInfo.from_dict(json.loads(stored))


@cached(TTLCache(8, ttl=30), lock=Lock())
def _info(stored: str, changed: tuple[tuple[str, int, str, str], ...]) -> DatasetInfo:
    info, counts = _uploaded(stored), {lemma: json.loads(own) for lemma, _, own, _ in changed}
    found = [replace(x, senses=counts[x.lemma]) if x.lemma in counts else x for x in info.words]
    senses = {lemma: json.loads(own) for lemma, _, _, own in changed}
    return replace(info, words=found, inventory=Inventory().with_rows(senses))


def _stored(tx: Tx, row: Row[*tuple[Any, ...]]) -> StoredDataset:
    c = words.c
    query = select(c.lemma, c.version, cast(c.labels, Text), cast(c.senses, Text)).where(
        c.dataset_id == row.id
    )
    changed: tuple[Any, ...] = tuple(sorted(map(tuple, tx.execute(query)))) if row.version else ()
    versions = {lemma: version for lemma, version, _, _ in changed}
    return StoredDataset(row.id, _info(row.info, changed), row.created_at, row.version, row.owner, versions)


def save_info(tx: Tx, dataset_id: str, info: DatasetInfo) -> None:
    """What is not about single words."""
    stored = replace(info, inventory=Inventory()).to_dict()
    tx.execute(update(datasets).where(datasets.c.id == dataset_id), {"info": stored})


def save_words(tx: Tx, dataset: StoredDataset, lemmas: Iterable[str]) -> None:
    """And the dataset's version."""
    info, query = dataset.info, upsert(tx, words).values(dataset_id=dataset.id, version=dataset.version)
    replaced = {name: query.excluded[name] for name in ("version", "labels", "senses")}
    if rows := [
        {"lemma": x, "labels": info.by_lemma[x].senses, "senses": info.inventory.rows.get(x, [])}
        for x in lemmas
    ]:
        tx.execute(query.on_conflict_do_update(index_elements=words.primary_key, set_=replaced), rows)
    tx.execute(update(datasets).where(datasets.c.id == dataset.id), {"version": dataset.version})


def get_dataset(tx: Tx, dataset_id: str | None, owner: str, *, lock: bool = False) -> StoredDataset | None:
    """Whoever locks a dataset and its jobs locks the dataset first."""
    query = _DATASETS.where(datasets.c.id == dataset_id, datasets.c.owner == owner, datasets.c.ready)
    row = tx.execute(query.with_for_update(key_share=True) if lock else query).first()
    return _stored(tx, row) if row else None


def as_of(tx: Tx, dataset: StoredDataset, version: int) -> StoredDataset:
    """With the labels and the inventory that it had at an earlier version."""
    if version == dataset.version:
        return dataset
    c = labels.c
    later = select(c.lemma, c.sense, c.previous).where(c.dataset_id == dataset.id, c.version > version)
    info, c = dataset.info.relabelled(tx.execute(later)), changes.c
    earlier = select(c.inventory).where(
        c.dataset_id == dataset.id, c.version > version, c.inventory.is_not(None)
    )
    for rows in tx.execute(earlier.order_by(c.version.desc())).scalars():
        info = replace(info, inventory=info.inventory.with_rows(rows))
    return replace(dataset, info=info, version=version)


def list_datasets(tx: Tx, owner: str, limit: int, offset: int) -> tuple[list[StoredDataset], int]:
    """A page, newest first, and the total."""
    where = datasets.c.ready & (datasets.c.owner == owner)
    query = _DATASETS.where(where).order_by(datasets.c.created_at.desc(), datasets.c.id)
    total = tx.execute(select(func.count()).where(where)).scalar_one()
    return [_stored(tx, row) for row in tx.execute(query.limit(limit).offset(offset)).all()], total


def rename_dataset(tx: Tx, dataset: StoredDataset, name: str) -> StoredDataset:
    """The caller has locked it."""
    save_info(tx, dataset.id, info := replace(dataset.info, name=name))
    return replace(dataset, info=info)


def delete_dataset(tx: Tx, dataset_id: str) -> None:
    """With everything that was computed from it. A saving worker holds its job, and finishes first."""
    tx.execute(select(jobs.c.id).where(jobs.c.dataset_id == dataset_id).order_by(jobs.c.id).with_for_update())
    tx.execute(delete(datasets).where(datasets.c.id == dataset_id))


def find_occurrences(
    tx: Tx, dataset: StoredDataset, where: Callable[[Table], ColumnElement[bool]]
) -> dict[int, Occurrence]:
    """By position, with their labels at the dataset's version. `where` may use lemma and position."""
    c = occurrences.c
    query = select(c.position, c.extras, c.id, c.lemma, c.sense, c.left_text, c.target, c.right_text)
    rows = tx.execute(query.where(c.dataset_id == dataset.id, where(occurrences)).order_by(c.position))
    lines = {position: Occurrence(*fields, **extras or {}) for position, extras, *fields in rows}
    if dataset.version and lines:
        c = labels.c
        log = select(c.position, c.sense, c.annotator, c.outcome).order_by(c.version)
        log = log.where(c.dataset_id == dataset.id, c.version <= dataset.version, where(labels))
        for position, sense, who, outcome in tx.execute(log):
            done = outcome or {"by": sense and who, "views": {who: sense} if who else {}}
            dataset.info.relabel(lines[position], sense, done["by"], done["views"])
    return lines


def occurrences_at(tx: Tx, dataset: StoredDataset, positions: Sequence[int] | Ints) -> list[Occurrence]:
    """At most about 10,000 lines, by their ascending places in the file."""
    if not len(positions):
        return []
    first, last = int(positions[0]), int(positions[-1])

    def where(table: Table) -> ColumnElement[bool]:
        column, unbroken = table.c.position, last - first + 1 == len(positions)
        return column.between(first, last) if unbroken else column.in_([int(p) for p in positions])

    return list(find_occurrences(tx, dataset, where).values())


def occurrences_named(
    tx: Tx, dataset: StoredDataset, ids: Iterable[str]
) -> dict[str, tuple[int, Occurrence]]:
    """Those of the ids that exist, each with its position."""
    c, wanted, found = occurrences.c, list(ids), {}
    for start in range(0, len(wanted), _BATCH):
        query = select(c.position).where(c.dataset_id == dataset.id, c.id.in_(wanted[start : start + _BATCH]))
        positions = sorted(tx.execute(query).scalars())
        for position, line in zip(positions, occurrences_at(tx, dataset, positions), strict=True):
            found[line.id] = position, line
    return found


def senses_of(tx: Tx, dataset: StoredDataset, lemma: str) -> dict[int, str | None]:
    """By position, in file order. It reads no text."""
    c = occurrences.c
    query = select(c.position, c.sense).where(c.dataset_id == dataset.id, c.lemma == lemma)
    return dict(tx.execute(query.order_by(c.position)).all()) | senses_given(tx, dataset, lemma)


def senses_given(tx: Tx, dataset: StoredDataset, lemma: str, after: int = 0) -> dict[int, str | None]:
    """By position, the latest sense of each line that has had a label since the version `after`."""
    c = labels.c
    log = select(c.position, c.sense).where(c.dataset_id == dataset.id, c.lemma == lemma)
    return dict(
        tx.execute(log.where(c.version.between(after + 1, dataset.version)).order_by(c.version)).all()
    )


@cached(LRUCache(5_000_000, lambda found: len(found) + 1_000), key=lambda tx, *word: word, lock=Lock())
def _positions(tx: Tx, dataset_id: str, lemma: str) -> Ints:
    c = occurrences.c
    query = select(c.position).where(c.dataset_id == dataset_id, c.lemma == lemma).order_by(c.position)
    found = np.fromiter(tx.execute(query.execution_options(yield_per=10_000)).scalars(), np.int32)
    found.flags.writeable = False
    return found


def positions_of(tx: Tx, dataset_id: str, lemma: str, start: int = 0, stop: int | None = None) -> Ints:
    """They never change, so a page or a block of a large word need not count the lines before it again."""
    return _positions(tx, dataset_id, lemma)[start:stop]
