"""The agreement between a dataset's label columns, at one version of its labels."""

from collections.abc import Iterator
from datetime import timedelta

import numpy as np

from senseline.base import Record
from senseline.corpus import Occurrence, adjudicated, with_views
from senseline.evaluation import agreement_of, is_disputed, labels_of
from senseline.experiment import Piece
from senseline_store import Database, Job, all_positions, as_of, read_lines
from senseline_worker.jobs._kind import Kind, Stage
from senseline_worker.jobs._plans import dataset_of


def _compare(db: Database, job: Job, _: list[Piece]) -> Iterator[Record]:
    with db.read() as tx:
        dataset = as_of(tx, dataset_of(tx, job), job.dataset_version)
    names, positions, disputed = job.spec["between"], all_positions(db, dataset, job.spec["lemma"]), []
    refused, agreed, unsettled = dict(job.spec.get("refused", ())), [], []

    def lines() -> Iterator[Occurrence]:
        for position, stored in zip(positions, read_lines(db, dataset, positions), strict=True):
            line = with_views(stored, refused[position]) if position in refused else stored
            if is_disputed(labels_of(line, names)):
                disputed.append(position)
                unsettled.append(line.sense is None)
            elif adjudicated(line, names):
                agreed.append(position)
            yield line

    found = agreement_of(lines(), names)
    arrays = {"disputed": disputed, "agreed": agreed, "unsettled": sum(unsettled)}
    yield Record("agreement", data=found, arrays={name: np.array(x, np.int32) for name, x in arrays.items()})


# Every new label makes it out of date, so it is not kept for long.
AGREEMENT = Kind(
    "agreement",
    (Stage("compare", "Comparing the labels", _compare),),
    derived=True,
    lifetime=timedelta(hours=1),
)
