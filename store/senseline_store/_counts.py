"""Counters of what the workers did. They are in SQL, as that is all that the workers share."""

from bisect import bisect_left
from typing import Any

from sqlalchemy import Row, select

from senseline_store._database import Tx, upsert
from senseline_store._tables import unit_counts

BUCKETS = (0.1, 0.25, 0.5, 1, 2.5, 10, 60, 600)  # seconds; stored rows number them, so they must not change


def count_outcome(tx: Tx, stage: str, outcome: str, seconds: float = 0.0, n: int = 1) -> None:
    c, row = unit_counts.c, {"stage": stage, "outcome": outcome, "bucket": bisect_left(BUCKETS, seconds)}
    query = upsert(tx, unit_counts).values(**row, n=n, seconds=seconds)
    tx.execute(
        query.on_conflict_do_update(
            index_elements=list(row), set_={"n": c.n + n, "seconds": c.seconds + seconds}
        )
    )


def all_counts(tx: Tx) -> list[Row[Any]]:
    return list(tx.execute(select(unit_counts)))
