"""Units of work, their claims and leases, the worker processes that hold them, and counts of outcomes."""

import time
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Row, delete, func, insert, select, true, update

from senseline_store._database import Tx, new_id, upsert
from senseline_store._tables import slots, unit_counts, units

Payload = list[Any]

HEARTBEAT_SECONDS = 2.0
_SLOT_TIMEOUT = 5 * HEARTBEAT_SECONDS

BUCKETS = (0.1, 0.25, 0.5, 1, 2.5, 10, 60, 600)  # seconds; stored rows number them, so they must not change


@dataclass(frozen=True)
class Unit:
    id: int
    job_id: str
    stage: str
    payload: Payload
    status: str
    attempts: int
    token: str | None
    worker: str | None
    since: float | None
    cause: str | None


def add_units(tx: Tx, job_id: str, stage: str, payloads: Sequence[Payload], attempts: int = 0) -> None:
    row = {"job_id": job_id, "stage": stage, "status": "waiting", "attempts": attempts}
    tx.execute(insert(units), [row | {"payload": payload} for payload in payloads])


def has_units(tx: Tx, job_id: str) -> bool:
    return tx.execute(select(units.c.id).where(units.c.job_id == job_id).limit(1)).first() is not None


def release_units(tx: Tx, job_id: str) -> list[int]:
    """Mark the next units as queued; the caller sends their ids after its commit.

    A job keeps one unit in flight for each worker process and one to spare. So no process waits for the
    broker, and a new job finds only one unit of each older one ahead of it.
    """
    mine = units.c.job_id == job_id
    flying = tx.execute(
        select(func.count()).where(mine, units.c.status.in_(("queued", "running")))
    ).scalar_one()
    room = max(live_slots(tx), 1) + 1 - flying
    if room <= 0:
        return []
    query = select(units.c.id).where(mine, units.c.status == "waiting").order_by(units.c.id).limit(room)
    ids = list(tx.execute(query).scalars())
    if ids:
        tx.execute(update(units).where(units.c.id.in_(ids)).values(status="queued", since=time.time()))
    return ids


def is_only_unit(tx: Tx, job_id: str, unit_id: int) -> bool:
    return list(tx.execute(select(units.c.id).where(units.c.job_id == job_id).limit(2)).scalars()) == [
        unit_id
    ]


def job_of_unit(tx: Tx, unit_id: int) -> str | None:
    return tx.execute(select(units.c.job_id).where(units.c.id == unit_id)).scalar()


def claim_unit(tx: Tx, unit_id: int, worker: str) -> Unit | None:
    """None if the unit is done or taken, as it is when a message comes twice."""
    claim = {"status": "running", "token": new_id(), "worker": worker, "since": time.time(), "cause": None}
    query = update(units).where(units.c.id == unit_id, units.c.status == "queued")
    row = tx.execute(query.values(attempts=units.c.attempts + 1, **claim).returning(units)).first()
    return Unit(**row._asdict()) if row else None


def _held(unit: Unit) -> ColumnElement[bool]:
    return (units.c.id == unit.id) & (units.c.token == unit.token)


def renew_lease(tx: Tx, unit: Unit) -> bool:
    return (
        tx.execute(
            update(units).where(_held(unit), units.c.cause.is_(None)).values(since=time.time())
        ).rowcount
        > 0
    )


def remove_unit(tx: Tx, unit: Unit) -> bool:
    """False if the claim has lapsed, in which case its result must not be saved."""
    return tx.execute(delete(units).where(_held(unit))).rowcount > 0


def expire_lease(tx: Tx, unit: Unit, cause: str) -> None:
    tx.execute(update(units).where(_held(unit)).values(since=0.0, cause=func.coalesce(units.c.cause, cause)))


def _hand_back(tx: Tx, where: ColumnElement[bool]) -> None:
    """The attempt does not count, as the unit was not at fault."""
    change = {"status": "waiting", "token": None, "attempts": units.c.attempts - 1}
    tx.execute(update(units).where(units.c.status == "running", where).values(change))


def hand_back_unit(tx: Tx, unit: Unit) -> None:
    _hand_back(tx, _held(unit))


def hand_back_units(tx: Tx, worker: str) -> None:
    """Free the units of a worker that has stopped."""
    _hand_back(tx, units.c.worker.startswith(f"{worker}/", autoescape=True))
    tx.execute(delete(slots).where(slots.c.id.startswith(f"{worker}/", autoescape=True)))


def slots_of(tx: Tx, worker: str) -> dict[str, Unit | None]:
    """A worker's processes, each with the unit that it runs."""
    own = select(slots.c.id).where(slots.c.id.startswith(f"{worker}/", autoescape=True))
    running = select(units).where(
        units.c.status == "running", units.c.worker.startswith(f"{worker}/", autoescape=True)
    )
    return dict.fromkeys(tx.execute(own).scalars()) | {row.worker: Unit(*row) for row in tx.execute(running)}


def drop_slot(tx: Tx, slot: str) -> None:
    tx.execute(delete(slots).where(slots.c.id == slot))


def first_queued_unit(tx: Tx) -> int | None:
    return tx.execute(select(func.min(units.c.id)).where(units.c.status == "queued")).scalar()


def expired_units(tx: Tx, lease_seconds: float) -> list[Unit]:
    query = select(units).where(units.c.status == "running", units.c.since < time.time() - lease_seconds)
    return [Unit(*row) for row in tx.execute(query)]


def lost_units(tx: Tx, seconds: float) -> list[int]:
    """Units that were sent a while ago, although a process is idle. They count as sent again now."""
    counts = count_units(tx)
    if not counts.get("queued") or counts.get("running", 0) >= live_slots(tx):
        return []
    query = update(units).where(units.c.status == "queued", units.c.since < time.time() - seconds)
    return sorted(tx.execute(query.values(since=time.time()).returning(units.c.id)).scalars())


def count_units(tx: Tx) -> dict[str, int]:
    return dict(tx.execute(select(units.c.status, func.count()).group_by(units.c.status)).all())


def beat(tx: Tx, slot: str) -> None:
    seen = {"seen": time.time()}
    tx.execute(
        upsert(tx, slots).values(id=slot, **seen).on_conflict_do_update(index_elements=["id"], set_=seen)
    )


def live_slots(tx: Tx) -> int:
    return tx.execute(select(func.count()).where(slots.c.seen > time.time() - _SLOT_TIMEOUT)).scalar_one()


def drop_dead_slots(tx: Tx) -> None:
    tx.execute(delete(slots).where(slots.c.seen < time.time() - _SLOT_TIMEOUT))


def forget_workers(tx: Tx) -> None:
    """For a starting embedded service: the last one's workers are gone, through no fault of their units."""
    _hand_back(tx, true())
    tx.execute(update(units).values(status="waiting", token=None))
    tx.execute(delete(slots))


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
