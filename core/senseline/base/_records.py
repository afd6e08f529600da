"""What a job has found so far. The library keeps it in memory and the service in SQL, in the same form."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from senseline.base._arrays import Arrays
from senseline.base._reporting import Notice

ALL = slice(None)


@dataclass(frozen=True)
class Record:
    """One piece of a result. It replaces any earlier one with the same name, lemma and number."""

    name: str  # what it holds, such as "outcome"
    lemma: str = ""  # the word that it is about, if any
    number: int = 0  # the run or model that it is about, if any
    data: Any = None  # JSON
    arrays: Arrays = field(default_factory=dict)  # the large part, which is loaded only when asked for
    warnings: Sequence[Notice] = ()
    error: str | None = None  # why it has no data; a retry computes such records again


class Records(Protocol):
    def find(
        self,
        name: str,
        lemma: str | None = None,
        number: int | None = None,
        *,
        arrays: bool = False,
        page: slice = ALL,
    ) -> Iterator[Record]:
        """In the order of number and lemma."""

    def keys(self, name: str) -> set[tuple[str, int]]:
        """The lemma and number of each."""

    def flagged(self) -> Iterator[Record]:
        """Those with warnings or an error."""

    def get(self, name: str, lemma: str = "", number: int = 0) -> Record | None:
        """With its arrays."""
        found = list(self.find(name, lemma, number, arrays=True))
        return found[0] if found else None

    def one(self, name: str, lemma: str = "", number: int = 0) -> Record:
        """One that must exist."""
        if (record := self.get(name, lemma, number)) is None:
            raise MissingRecordError(name)
        return record


class MissingRecordError(LookupError):
    """Its job was deleted meanwhile."""


class MemoryRecords(Records):
    def __init__(self) -> None:
        self._stored: dict[str, dict[str, dict[int, Record]]] = defaultdict(lambda: defaultdict(dict))

    def save(self, records: Iterable[Record]) -> None:
        for record in records:
            self._stored[record.name][record.lemma][record.number] = record

    def drop(self, name: str) -> None:
        self._stored.pop(name, None)

    def find(
        self,
        name: str,
        lemma: str | None = None,
        number: int | None = None,
        *,
        arrays: bool = False,
        page: slice = ALL,
    ) -> Iterator[Record]:
        words = self._stored[name].values() if lemma is None else [self._stored[name].get(lemma, {})]
        found = (word[n] for word in words for n in (word if number is None else word.keys() & {number}))
        return iter(sorted(found, key=lambda record: (record.number, record.lemma))[page])

    def __iter__(self) -> Iterator[Record]:
        return (record for name in list(self._stored) for record in self.find(name))

    def keys(self, name: str) -> set[tuple[str, int]]:
        return {(record.lemma, record.number) for record in self.find(name)}

    def flagged(self) -> Iterator[Record]:
        return (x for x in self if x.warnings or x.error)
