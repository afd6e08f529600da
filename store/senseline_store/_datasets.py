"""Datasets and their occurrences."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Any

import numpy as np
from sqlalchemy import ColumnElement, Row, Table, delete, func, insert, select, update

from senseline.base import Ints
from senseline.corpus import DatasetInfo, Occurrence, Reading
from senseline_store._database import Database, Tx, Unavailable, new_id
from senseline_store._tables import changes, datasets, jobs, labels, now, occurrences

_BATCH = 5_000
_BATCH_CHARACTERS = 8 << 20
_EXTRAS = ("variables", "analyses", "vector", "cells")
_ABANDONED = timedelta(hours=6)


@dataclass(frozen=True)
class StoredDataset:
    id: str
    info: DatasetInfo
    created_at: datetime
    version: int
    owner: str


def add_dataset(db: Database, reading: Reading, owner: str) -> StoredDataset:
    """Store a stream of occurrences, or nothing. Short transactions let workers write in between."""
    dataset_id, created_at = new_id(), now()
    with db.write() as tx:
        tx.execute(insert(datasets).values(id=dataset_id, ready=False, created_at=created_at, owner=owner))
    try:
        for batch in _batches(dataset_id, reading):
            with db.write() as tx:
                tx.execute(insert(occurrences), batch)
        info = reading.info()
        with db.write() as tx:
            tx.execute(
                update(datasets).where(datasets.c.id == dataset_id).values(ready=True, info=info.to_dict())
            )
    except BaseException:
        with suppress(*Unavailable), db.write() as tx:  # else `drop_abandoned_uploads` does it
            delete_dataset(tx, dataset_id)
        raise
    return StoredDataset(dataset_id, info, created_at, 0, owner)


def _batches(dataset_id: str, reading: Reading) -> Iterator[list[dict[str, Any]]]:
    batch, characters = [], 0
    for position, line in enumerate(reading):
        extras = {name: value for name in _EXTRAS if (value := getattr(line, name))}
        batch.append(
            {
                "dataset_id": dataset_id,
                "position": position,
                "id": line.id,
                "lemma": line.lemma,
                "sense": line.sense,
                "left_text": line.left,
                "target": line.target,
                "right_text": line.right,
                "extras": extras or None,
            }
        )
        characters += len(line.left) + len(line.right) + 20 * len(line.vector or ())
        if len(batch) == _BATCH or characters > _BATCH_CHARACTERS:
            yield batch
            batch, characters = [], 0
    if batch:
        yield batch


def _stored(row: Row[Any]) -> StoredDataset:
    return StoredDataset(row.id, DatasetInfo.from_dict(row.info), row.created_at, row.version, row.owner)


def get_dataset(tx: Tx, dataset_id: str | None, owner: str, *, lock: bool = False) -> StoredDataset | None:
    """Whoever locks a dataset and its jobs locks the dataset first."""
    query = select(datasets).where(datasets.c.id == dataset_id, datasets.c.owner == owner, datasets.c.ready)
    row = tx.execute(query.with_for_update(key_share=True) if lock else query).first()
    return _stored(row) if row else None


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
    query = select(datasets).where(where).order_by(datasets.c.created_at.desc(), datasets.c.id)
    total = tx.execute(select(func.count()).where(where)).scalar_one()
    return [_stored(row) for row in tx.execute(query.limit(limit).offset(offset))], total


def rename_dataset(tx: Tx, dataset: StoredDataset, name: str) -> StoredDataset:
    """The caller has locked it."""
    info = replace(dataset.info, name=name)
    tx.execute(update(datasets).where(datasets.c.id == dataset.id), {"info": info.to_dict()})
    return replace(dataset, info=info)


def delete_dataset(tx: Tx, dataset_id: str) -> None:
    """With everything that was computed from it. A saving worker holds its job, and finishes first."""
    tx.execute(select(jobs.c.id).where(jobs.c.dataset_id == dataset_id).order_by(jobs.c.id).with_for_update())
    tx.execute(delete(datasets).where(datasets.c.id == dataset_id))


def drop_abandoned_uploads(tx: Tx) -> None:
    tx.execute(delete(datasets).where(~datasets.c.ready, datasets.c.created_at < now() - _ABANDONED))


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


def positions_of(tx: Tx, dataset_id: str, lemma: str, start: int = 0, stop: int | None = None) -> Ints:
    c = occurrences.c
    query = select(c.position).where(c.dataset_id == dataset_id, c.lemma == lemma).order_by(c.position)
    query = query if stop is None else query.slice(start, stop)
    return np.fromiter(tx.execute(query.execution_options(yield_per=10_000)).scalars(), np.int32)
