"""A way to split one of a word's senses or clusters, from a tagger's features."""

from collections.abc import Iterator
from datetime import timedelta

import numpy as np

from senseline.base import Record
from senseline.experiment import Piece, ResultReader
from senseline.learning import Suggestions, propose_split
from senseline_store import Database, Job, StoredRecords
from senseline_worker.jobs._kind import Kind, Stage
from senseline_worker.jobs._plans import parent_of
from senseline_worker.jobs._tagger import load_part


def _split(db: Database, job: Job, _: list[Piece]) -> Iterator[Record]:
    spec, lemma = job.spec, job.spec["lemma"]
    with db.read() as tx:
        tagger = parent_of(tx, job)
        arrays, features = (load_part(tx, tagger, lemma, name) for name in ("suggestions", "features"))
        found = Suggestions.from_arrays(arrays)
        if spec["experiment"]:
            (word,) = ResultReader(StoredRecords(tx, spec["experiment"])).clustered(spec["run"], 1, lemma)
            rows = word.lines.rows[word.labels == spec["cluster"]]
        else:
            rows = found.lines_of(spec["sense"])
    for number, part in enumerate(propose_split(features["features"], rows)):
        own = {"positions": arrays["positions"][part], "labelled": np.flatnonzero(found.labels[part] >= 0)}
        yield Record("part", number=number, arrays=own)


SPLIT = Kind(
    "split", (Stage("split", "Looking for two groups", _split),), derived=True, lifetime=timedelta(hours=1)
)
