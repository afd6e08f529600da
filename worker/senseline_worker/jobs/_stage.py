"""What a kind of job declares for each of its stages."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from senseline_store import Database, Job, Payload, Tx

# Writes a unit's result, in the transaction that ends the unit. Returns the progress made.
Save = Callable[[Tx], int]


class JobFailedError(Exception):
    """Raised in any step of a stage, to end the job with this message."""


@dataclass(frozen=True)
class Stage:
    name: str
    # One payload for each unit, once the stage before has ended.
    plan: Callable[[Tx, Job], list[Payload]]
    run: Callable[[Database, Job, Payload], Save]
    # After a crash, the smallest pieces of a payload, so that only the one at fault fails.
    split: Callable[[Payload], list[Payload]] = lambda payload: [payload]
    # Records the cause after the last attempt, and returns the progress. Without it the job fails.
    give_up: Callable[[Tx, Job, Payload, str], int] | None = None
    # Last stages that are planned over and over until none has work, as more may come while they run.
    repeats: bool = False


def batch(pieces: Iterable[tuple[float, object]]) -> list[Payload]:
    """Group pieces, each with its estimated seconds, into units.

    Units are long enough to dwarf their overhead, and short enough that a new job need not wait. They
    shrink towards the end, so that the workers finish together.
    """
    costed = list(pieces)
    units: list[Payload] = []
    left, filled = sum(cost for cost, _ in costed), float("inf")
    for cost, piece in costed:
        if filled + cost > min(max(left / 6, 0.04), 0.5):
            units.append([])
            filled = 0.0
        units[-1].append(piece)
        filled, left = filled + cost, left - cost
    return units


def one_each(payload: Payload) -> list[Payload]:
    return [[piece] for piece in payload]


def skip(tx: Tx, job: Job, payload: Payload, cause: str) -> int:
    """Give up work whose lack the later stages make up for, or report."""
    return 0
