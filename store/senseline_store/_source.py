"""The library's `Source` for a stored dataset, and its lines as a stream."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

import numpy as np
from cachetools import LRUCache
from sqlalchemy import select

from senseline.base import Arrays, InputError, Ints, show
from senseline.corpus import CorpusInfo, Occurrence, SourceError
from senseline.experiment import Positions
from senseline_store._corpora import corpus_info, load_corpus
from senseline_store._database import Conflict, Database, Unavailable, pack, unpack, upsert
from senseline_store._datasets import StoredDataset, find_occurrences, occurrences_at, positions_of
from senseline_store._tables import artefacts, datasets

_MOST_KEPT = 300
_CHUNK = 5_000


@contextmanager
def _reachable() -> Iterator[None]:
    try:
        yield
    except (*Unavailable, Conflict) as error:  # a conflict: the dataset was deleted meanwhile
        raise SourceError(str(error)) from error


class StoredSource:
    """It keeps the lines of the last word that was read."""

    def __init__(self, db: Database, dataset: StoredDataset) -> None:
        self._db, self._dataset, self._id, self.info = db, dataset, dataset.id, dataset.info
        self._last: tuple[str, Ints, list[Occurrence]] | None = None
        self._corpora: dict[str, CorpusInfo | None] = {}

    def _lines(self, lemma: str) -> tuple[str, Ints, list[Occurrence]]:
        if self._last is None or self._last[0] != lemma:
            with _reachable(), self._db.read() as tx:
                found = find_occurrences(tx, self._dataset, lambda table: table.c.lemma == lemma)
            if not found:
                raise SourceError("The dataset was deleted.")
            self._last = lemma, np.fromiter(found, np.int32), list(found.values())
        return self._last

    def occurrences_of(self, lemma: str) -> Sequence[Occurrence]:
        return self._lines(lemma)[2]

    def some_occurrences(self, lemma: str, start: int, stop: int) -> Sequence[Occurrence]:
        if self._last and self._last[0] == lemma:
            return self._last[2][start:stop]
        with _reachable(), self._db.read() as tx:
            return occurrences_at(tx, self._dataset, positions_of(tx, self._id, lemma, start, stop))

    def positions_of(self, lemma: str) -> Ints:
        return self._lines(lemma)[1]

    def corpus_info(self, name: str) -> CorpusInfo:
        if name not in self._corpora:
            with _reachable(), self._db.read() as tx:
                self._corpora[name] = corpus_info(tx, name, self._dataset.owner)
        if (info := self._corpora[name]) is None:
            message = (
                f"There is no corpus {show(name)} whose counting has succeeded. GET /v1/corpora lists them."
            )
            raise InputError(message, code="unknown_corpus", field="corpus")
        return info

    def load_corpus(self, name: str) -> Arrays:
        with _reachable():
            return load_corpus(self._db, name)

    def load_artefact(self, key: str) -> Arrays | None:
        """One that another of the owner's datasets has is copied, so that deleting either leaves it whole.

        Other owners' are not used: the time that they save would tell what someone else has uploaded.
        """
        own = artefacts.c.dataset_id == self._id
        with _reachable(), self._db.read() as tx:
            query = select(own, artefacts.c.data).where(artefacts.c.key == key)
            row = (
                tx.execute(query.where(own)).first()
                or tx.execute(
                    query.join(datasets).where(datasets.c.owner == self._dataset.owner).limit(1)
                ).first()
            )
        if row and not row[0]:
            self._save(key, row.data)
        return unpack(row.data) if row else None

    def save_artefact(self, key: str, arrays: Arrays) -> None:
        self._save(key, pack(arrays))

    def _save(self, key: str, data: bytes) -> None:
        with _reachable(), self._db.write() as tx:
            row = {"key": key, "dataset_id": self._id, "data": data}
            tx.execute(upsert(tx, artefacts).on_conflict_do_nothing(), row)


class ForgetfulSource(StoredSource):
    """For lines that are not the dataset's: what is computed from them stays in this object, for a while."""

    def __init__(self, db: Database, dataset: StoredDataset) -> None:
        super().__init__(db, dataset)
        self._kept: LRUCache[str, Arrays | None] = LRUCache(_MOST_KEPT)

    def load_artefact(self, key: str) -> Arrays | None:
        if key not in self._kept:
            self._kept[key] = super().load_artefact(key)
        return self._kept[key]

    def save_artefact(self, key: str, arrays: Arrays) -> None:
        self._kept[key] = arrays


def all_positions(db: Database, dataset: StoredDataset, lemma: str | None) -> Positions:
    if lemma is None:
        return range(dataset.info.n_occurrences)
    with db.read() as tx:
        return positions_of(tx, dataset.id, lemma)


def read_lines(db: Database, dataset: StoredDataset, positions: Positions) -> Iterator[Occurrence]:
    """In the order given and in bounded memory. No transaction stays open while a slow client reads."""
    for start in range(0, len(positions), _CHUNK):
        wanted, order = np.unique(positions[start : start + _CHUNK], return_inverse=True)
        with db.read() as tx:
            lines = occurrences_at(tx, dataset, wanted)
        if len(lines) < len(wanted):
            raise SourceError("The dataset was deleted.")
        yield from (lines[i] for i in order.tolist())


def matching(
    db: Database, dataset: StoredDataset, positions: Positions, keep: Callable[[Occurrence], bool]
) -> Ints:
    """Those of the positions whose lines pass."""
    return np.compress(list(map(keep, read_lines(db, dataset, positions))), np.asarray(positions, np.int32))
