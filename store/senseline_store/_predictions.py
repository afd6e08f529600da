"""Requests to the warm worker, and its replies."""

import time
from dataclasses import dataclass
from typing import Any

from sqlalchemy import delete, func, insert, select, update

from senseline_store._database import Tx, new_id
from senseline_store._tables import predictions

_c = predictions.c
_GRACE = 10  # seconds after its deadline, by when a request that still lives has removed its row


@dataclass(frozen=True)
class PredictionRequest:
    tagger_id: str
    deadline: float
    lines: list[dict[str, Any]]


def add_request(tx: Tx, request: PredictionRequest) -> str:
    tx.execute(insert(predictions), {"id": (id_ := new_id()), "claimed": False, **vars(request)})
    return id_


def count_requests(tx: Tx) -> int:
    return tx.execute(select(func.count()).where(_c.deadline > time.time())).scalar_one()


def unclaimed_requests(tx: Tx) -> list[str]:
    return list(tx.execute(select(_c.id).where(~_c.claimed, _c.deadline > time.time())).scalars())


def claim_request(tx: Tx, request_id: str) -> PredictionRequest | None:
    query = update(predictions).where(_c.id == request_id, ~_c.claimed).values(claimed=True)
    row = tx.execute(query.returning(_c.tagger_id, _c.deadline, _c.lines)).first()
    return PredictionRequest(*row) if row else None


def free_requests(tx: Tx) -> None:
    """After a warm worker has ended. Answering one twice does no harm."""
    tx.execute(update(predictions).values(claimed=False))


def save_reply(tx: Tx, request_id: str, reply: dict[str, Any]) -> None:
    tx.execute(update(predictions).where(_c.id == request_id), {"reply": reply})


def poll_reply(tx: Tx, request_id: str) -> tuple[bool, dict[str, Any] | None] | None:
    """(claimed, reply), or None once the tagger is deleted."""
    row = tx.execute(select(_c.claimed, _c.reply).where(_c.id == request_id)).first()
    return row and (row.claimed, row.reply)


def drop_request(tx: Tx, request_id: str) -> None:
    tx.execute(delete(predictions).where(_c.id == request_id))


def drop_abandoned_requests(tx: Tx) -> None:
    tx.execute(delete(predictions).where(_c.deadline < time.time() - _GRACE))
