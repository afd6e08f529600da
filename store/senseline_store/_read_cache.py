"""Reads that clients repeat, such as polls, answered from memory for as long as nothing is written."""

import threading
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from cachetools import LRUCache

from senseline_store._database import Database

T = TypeVar("T")

_MOST_KEPT = 256


class ReadCache:
    """It is never out of date: SQLite tells a connection whether any other, in any process, has committed.

    PostgreSQL has no such counter, so there every read is a transaction.
    """

    def __init__(self, db: Database) -> None:
        self._db, self._version = db, 0
        self._begun = self._checked = 0  # the numbers of the last look at the version to begin, and to end
        self._kept: LRUCache[Hashable, Any] = LRUCache(_MOST_KEPT)
        # SQLite gives up the GIL at every call, and many threads that do so at once mostly wait for it.
        self._turn = threading.Lock()

    def get(self, read: Callable[..., T], *arguments: Hashable) -> T:
        """`read(tx, *arguments)`. Its result is shared, and must not be changed."""
        if not self._db.is_sqlite:
            return self._read(read, *arguments)
        before = self._begun
        with self._turn:
            if self._checked <= before:  # a look that began after this call serves it too
                self._drop_if_changed()
            if (key := (read, *arguments)) not in self._kept:
                self._kept[key] = self._read(read, *arguments)
            found: T = self._kept[key]
            return found

    def _drop_if_changed(self) -> None:
        self._begun += 1
        if (version := self._db.data_version()) != self._version:
            self._kept.clear()
        self._version, self._checked = version, self._begun

    def _read(self, read: Callable[..., T], *arguments: Hashable) -> T:
        with self._db.read() as tx:
            return read(tx, *arguments)
