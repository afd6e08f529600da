"""What a kind of job declares: its spec, its stages, and what they leave behind."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any

from senseline.base import Item, Notice, Record
from senseline.experiment import Piece
from senseline_store import Database, Job, StoredDataset, Tx, drop_failures, update_job

# A change to the database, made while the job is locked.
Write = Callable[[Tx, Job], None]
# What a stage gives. All that a unit gives is saved in the transaction that ends the unit, or none of it.
Output = Record | Notice | Write


class JobFailedError(Exception):
    """Raised anywhere in a stage, to end the job with this message."""


@dataclass(frozen=True)
class Stage:
    name: str
    help: str  # the job's `message` meanwhile
    run: Callable[[Database, Job, list[Piece]], Iterable[Output]]
    # What is left to do once the stage before has ended: pieces, each with an estimate of its seconds.
    plan: Callable[[Tx, Job], Iterable[tuple[float, Piece]]] = lambda tx, job: [(1.0, [])]
    # What to save of a piece that keeps failing, from its cause. With None the job fails.
    give_up: Callable[[Piece, str], Iterable[Output]] | None = None
    # After a crash, the smallest parts of a piece, so that only the one at fault fails.
    split: Callable[[Piece], list[Piece]] = lambda piece: [piece]
    counted: bool = True  # whether each smallest part adds one to the job's progress
    timed: bool = True  # whether the time limit of a unit applies; a download takes what the line needs
    # Last stages that are planned over and over until none has work, as more may come while they run.
    repeats: bool = False


@dataclass(frozen=True)
class Draft:
    """A job that has not started yet."""

    spec: dict[str, Any]  # valid, with the defaults filled in
    total: int = 1  # of its progress
    labels: int | None = None  # the version of the dataset's labels that it keeps to
    outputs: Sequence[Output] = ()  # saved as it starts
    preview: Item = field(default_factory=dict)  # what a dry run tells of it

    @property
    def warnings(self) -> list[Notice]:
        return [output for output in self.outputs if isinstance(output, Notice)]


def _nothing(tx: Tx, job: Job) -> None:
    pass


def start_over(tx: Tx, job: Job) -> None:
    drop_failures(tx, job.id)
    update_job(tx, job.id, done=0, warnings=[])


@dataclass(frozen=True)
class Kind:
    name: str
    stages: tuple[Stage, ...]
    # Checks a spec that a user posted for a dataset, or raises `InputError`.
    draft: Callable[[Database, StoredDataset, dict[str, Any]], Draft] | None = None
    finish: Write = _nothing  # once no stage has work left
    reopen: Write = start_over  # before a retry plans the stages again
    delete: Write = _nothing  # for what it has outside its records
    derived: bool = False  # a request starts it to answer a question; it has a limit of its own
    lifetime: timedelta | None = None  # it is deleted once it has not been used for so long

    def stage(self, name: str) -> Stage:
        return next(stage for stage in self.stages if stage.name == name)
