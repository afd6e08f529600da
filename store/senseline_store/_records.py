"""The one store for the results of every kind of job."""

from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from typing import Any

from sqlalchemy import ColumnElement, Row, Select, delete, func, null, select, update

from senseline.base import ALL, Record, Records
from senseline_store._database import Database, Tx, pack, unpack, upsert
from senseline_store._tables import jobs, records

_c = records.c
_CONTENT = ("warnings", "error", "data", "arrays")
_BATCH = 2_000


def pack_records(job_id: str, found: Iterable[Record]) -> list[dict[str, Any]]:
    """Apart from `save_records`, so that the slow part needs no lock."""
    return [
        {
            **vars(x),
            "job_id": job_id,
            "warnings": list(x.warnings) or None,
            "arrays": pack(x.arrays) if x.arrays else None,
        }
        for x in found
    ]


def save_records(tx: Tx, packed: list[dict[str, Any]], *, replacing: bool = False) -> None:
    """With `replacing`, some may be there already, and the job's size must not count them twice."""
    if packed:
        job_id, added = packed[0]["job_id"], sum(len(x["arrays"] or b"") for x in packed)
        for x in packed if replacing else ():
            same = _matching(x["name"], x["lemma"], x["number"])
            added -= (
                tx.execute(select(func.length(_c.arrays)).where(_c.job_id == job_id, *same)).scalar() or 0
            )
        tx.execute(update(jobs).where(jobs.c.id == job_id).values(size=jobs.c.size + added))
        query = upsert(tx, records)
        replaced = {name: query.excluded[name] for name in _CONTENT}
        tx.execute(query.on_conflict_do_update(index_elements=records.primary_key, set_=replaced), packed)


def drop_failures(tx: Tx, job_id: str, *also: str) -> None:
    """The records with an error, and all those with the names `also`."""
    tx.execute(delete(records).where(_c.job_id == job_id, _c.error.is_not(None) | _c.name.in_(also)))


def drop_records(tx: Tx, job_id: str, name: str) -> None:
    own = _c.job_id == job_id, _c.name == name
    freed = tx.execute(select(func.sum(func.length(_c.arrays))).where(*own)).scalar() or 0
    tx.execute(update(jobs).where(jobs.c.id == job_id).values(size=jobs.c.size - freed))
    tx.execute(delete(records).where(*own))


class StoredRecords(Records):
    """Within a transaction, all reads see one state. With a `Database`, each read has its own."""

    def __init__(self, db: Database | Tx, job_id: str) -> None:
        self._db, self._mine = db, _c.job_id == job_id

    def _rows(self, query: Select[*tuple[Any, ...]]) -> Iterator[Row[*tuple[Any, ...]]]:
        with self._db.read() if isinstance(self._db, Database) else nullcontext(self._db) as tx:
            yield from tx.execute(query.where(self._mine))

    def _read(self, query: Select[*tuple[Any, ...]]) -> Iterator[Record]:
        for name, lemma, number, data, warnings, error, arrays in self._rows(query):
            yield Record(name, lemma, number, data, unpack(arrays) if arrays else {}, warnings or (), error)

    def find(
        self,
        name: str,
        lemma: str | None = None,
        number: int | None = None,
        *,
        arrays: bool = False,
        page: slice = ALL,
    ) -> Iterator[Record]:
        query = select(
            _c.name, _c.lemma, _c.number, _c.data, _c.warnings, _c.error, _c.arrays if arrays else null()
        )
        query = query.where(*_matching(name, lemma, number)).order_by(_c.number, _c.lemma)
        if lemma is None:  # there may be millions
            query = query.execution_options(yield_per=_BATCH)
        return self._read(query if page == ALL else query.slice(page.start, page.stop))

    def keys(self, name: str) -> set[tuple[str, int]]:
        return {
            (row.lemma, row.number) for row in self._rows(select(_c.lemma, _c.number).where(_c.name == name))
        }

    def flagged(self) -> Iterator[Record]:
        query = select(_c.name, _c.lemma, _c.number, null(), _c.warnings, _c.error, null().label("arrays"))
        return self._read(query.where(_c.warnings.is_not(None) | _c.error.is_not(None)))

    def count(self, name: str, lemma: str | None = None, number: int | None = None) -> int:
        ((count,),) = self._rows(select(func.count()).where(*_matching(name, lemma, number)))
        return int(count)


def _matching(name: str, lemma: str | None, number: int | None) -> list[ColumnElement[bool]]:
    wanted = ((_c.name, name), (_c.lemma, lemma), (_c.number, number))
    return [column == value for column, value in wanted if value is not None]
