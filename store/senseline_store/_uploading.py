"""Storing a dataset as it is read, and clearing away an upload that never ended."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import timedelta
from typing import Any

from sqlalchemy import delete, insert, update

from senseline.base import InputError
from senseline.corpus import Reading
from senseline_store._database import Database, Tx, Unavailable, new_id
from senseline_store._datasets import StoredDataset, delete_dataset
from senseline_store._storage import check_quota
from senseline_store._tables import datasets, now, occurrences

_BATCH = 5_000
_BATCH_CHARACTERS = 8 << 20
_EXTRAS = ("variables", "analyses", "vector", "cells")
_HEARTBEAT = 5  # seconds
_ABANDONED = timedelta(seconds=90)


def _batches(dataset_id: str, reading: Reading) -> Iterator[tuple[list[dict[str, Any]], int]]:
    """Each with about how many characters it has."""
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
        texts = (
            line.left,
            line.target,
            line.right,
            *line.variables.values(),
            *line.analyses.values(),
            *line.cells.values(),
        )
        characters += sum(map(len, texts)) + 20 * len(line.vector or ())
        if len(batch) == _BATCH or characters > _BATCH_CHARACTERS:
            yield batch, characters
            batch, characters = [], 0
    if batch:
        yield batch, characters


@contextmanager
def _heartbeat(db: Database, dataset_id: str) -> Iterator[None]:
    """Texts can be read for minutes before they give a line."""
    over = threading.Event()

    def beat() -> None:
        while not over.wait(_HEARTBEAT):
            with suppress(*Unavailable), db.write() as tx:
                mine = (datasets.c.id == dataset_id) & ~datasets.c.ready
                tx.execute(update(datasets).where(mine).values(created_at=now()))

    threading.Thread(target=beat, daemon=True).start()
    try:
        yield
    finally:
        over.set()


def _update(tx: Tx, dataset_id: str, **values: Any) -> None:
    if not tx.execute(update(datasets).where(datasets.c.id == dataset_id).values(values)).rowcount:
        raise InputError("The upload stalled, and was cleared away. Send it again.", code="upload_stalled")


def add_dataset(db: Database, reading: Reading, owner: str, quota_mb: int = 0) -> StoredDataset:
    """Store a stream of occurrences, or nothing. Short transactions let workers write in between."""
    dataset_id, created_at = new_id(), now()
    with db.write() as tx:
        check_quota(tx, owner, quota_mb)
        tx.execute(insert(datasets).values(id=dataset_id, ready=False, created_at=created_at, owner=owner))
    try:
        with _heartbeat(db, dataset_id):
            for batch, size in _batches(dataset_id, reading):
                with db.write() as tx:
                    _update(tx, dataset_id, size=datasets.c.size + size)
                    check_quota(tx, owner, quota_mb)
                    tx.execute(insert(occurrences), batch)
            info = reading.info()
            with db.write() as tx:
                _update(tx, dataset_id, ready=True, info=info.to_dict(), created_at=created_at)
    except BaseException:
        with suppress(*Unavailable), db.write() as tx:  # else `drop_abandoned_uploads` does it
            delete_dataset(tx, dataset_id)
        raise
    return StoredDataset(dataset_id, info, created_at, 0, owner)


def drop_abandoned_uploads(tx: Tx, silence: timedelta = _ABANDONED) -> bool:
    """Whether there were any. A dataset whose deletion broke off counts as one."""
    silent = datasets.c.created_at <= now() - silence
    return tx.execute(delete(datasets).where(~datasets.c.ready, silent)).rowcount > 0
