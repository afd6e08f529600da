"""Labels that a guard refused. They change no line, but agreement that left them out would be too high."""

from collections import defaultdict
from collections.abc import Sequence

from sqlalchemy import delete, insert, select

from senseline.corpus import Label
from senseline_store._database import Tx
from senseline_store._datasets import StoredDataset, occurrences_named
from senseline_store._history import BATCH, renames
from senseline_store._tables import refused_labels

_c = refused_labels.c


def forget_refused(tx: Tx, dataset_id: str, annotator: str, positions: Sequence[int]) -> None:
    for start in range(0, len(positions), BATCH):
        some = _c.position.in_(positions[start : start + BATCH])
        tx.execute(delete(refused_labels).where(_c.dataset_id == dataset_id, _c.annotator == annotator, some))


def keep_refused(tx: Tx, dataset: StoredDataset, annotator: str, given: Sequence[Label]) -> None:
    """Until the annotator labels the line again. The caller has locked the dataset."""
    senses = {label.id: label.sense for label in given if label.sense}
    if lines := dict(occurrences_named(tx, dataset, senses).values()):
        rows = [{"position": at, "lemma": x.lemma, "sense": senses[x.id]} for at, x in lines.items()]
        forget_refused(tx, dataset.id, annotator, list(lines))
        shared = {"dataset_id": dataset.id, "annotator": annotator, "version": dataset.version}
        tx.execute(insert(refused_labels).values(shared), rows)


def load_refused(tx: Tx, dataset_id: str) -> dict[int, dict[str, str]]:
    """By position and annotator, under the senses' present names."""
    found: dict[int, dict[str, str]] = defaultdict(dict)
    renamed, query = renames(tx, dataset_id), select(refused_labels).where(_c.dataset_id == dataset_id)
    for row in tx.execute(query.order_by(_c.position, _c.annotator)):
        sense = renamed[row.lemma].meant(row.sense, row.version + 1) or row.sense
        for version, rename in renamed[row.lemma].standing:
            sense = rename.new if version > row.version and sense in rename.old else sense
        found[row.position][row.annotator] = sense
    return dict(found)
