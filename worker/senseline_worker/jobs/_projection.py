"""One word's lines as points, under one of an experiment's models."""

from collections.abc import Iterator

from senseline.base import Record
from senseline.experiment import Piece, open_word
from senseline_store import Database, Job
from senseline_worker.jobs._kind import Kind, Stage
from senseline_worker.jobs._plans import open_experiment


def _project(db: Database, job: Job, _: list[Piece]) -> Iterator[Record]:
    source, plan, records = open_experiment(db, job)
    work = open_word(plan, source, records, job.spec["lemma"])
    yield Record("projection", arrays=work.view(job.spec["model"], job.spec["method"]))


PROJECTION = Kind("projection", (Stage("project", "Placing the lines", _project),), derived=True)
