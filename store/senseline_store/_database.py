"""Connections, transactions and migrations, for SQLite and PostgreSQL."""

import io
import json
import secrets
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from sqlalchemy import (
    Connection,
    Table,
    create_engine,
    event,
    exc,
    inspect,
    make_url,
    text,
)
from sqlalchemy.dialects import postgresql, sqlite

from senseline.base import Arrays

Tx = Connection
# The database is down, locked or full: worth another try, unlike a fault in a statement.
# PostgreSQL reports a spent disk quota as an internal error.
Unavailable = (exc.OperationalError, exc.InterfaceError, exc.InternalError, exc.TimeoutError)
Conflict = exc.IntegrityError

_LEAST_SQLITE = (3, 35)  # for RETURNING
_MIGRATION_LOCK = 0x5E45E
# PostgreSQL's states for a misused transaction, a statement past its limits, and corrupt data.
_LASTING = ("2", "54", "XX001", "XX002")
# SQLite's errors that waiting, or freeing space, can end.
_PASSING = ("BUSY", "LOCKED", "FULL", "IOERR", "CANTOPEN", "NOMEM", "PROTOCOL", "INTERRUPT")
_BUSY_SECONDS = 60
# The most connections of one process. The limit in docker-compose.yml is reckoned from them.
API_CONNECTIONS, WORKER_CONNECTIONS = 30, 4


class UnknownSchemaError(Exception):
    pass


def is_transient(error: BaseException | None) -> bool:
    """Whether the database is only out of reach."""
    original = getattr(error, "orig", None)
    if name := getattr(original, "sqlite_errorname", None):
        return bool(name.removeprefix("SQLITE_").startswith(_PASSING))
    return isinstance(error, Unavailable) and not (getattr(original, "sqlstate", None) or "").startswith(
        _LASTING
    )


def is_full(error: BaseException) -> bool:
    original = getattr(error, "orig", None)
    code = getattr(original, "sqlite_errorname", None) or getattr(original, "sqlstate", None)
    return code in ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE", "53100")


class Database:
    def __init__(self, url: str, connections: int = WORKER_CONNECTIONS) -> None:
        address = make_url(url)
        if address.drivername in ("postgres", "postgresql"):
            address = address.set(drivername="postgresql+psycopg")
        self.is_sqlite = address.get_backend_name() == "sqlite"
        if self.is_sqlite and sqlite3.sqlite_version_info < _LEAST_SQLITE:
            raise OSError(
                f"This Python has SQLite {sqlite3.sqlite_version}, and Senseline needs 3.35 or later. "
                "Install a newer Python, or run Senseline through uvx --managed-python."
            )
        connections = API_CONNECTIONS if self.is_sqlite else connections  # a file has no limit
        self.engine = create_engine(
            address,
            json_serializer=partial(json.dumps, ensure_ascii=False, allow_nan=False, separators=(",", ":")),
            connect_args={"timeout": _BUSY_SECONDS} if self.is_sqlite else {"connect_timeout": 5},
            pool_pre_ping=not self.is_sqlite,
            pool_size=(kept := max(connections // 3, 2)),
            max_overflow=connections - kept,
            hide_parameters=True,  # they are users' text
        )
        self._scrubbing, self._scrub_due = threading.Lock(), False
        if self.is_sqlite:
            event.listen(self.engine, "connect", _set_up_sqlite)

    def exists(self) -> bool:
        """Whether Senseline has set it up. Asking creates nothing."""
        if self.is_sqlite and not Path(self.engine.url.database or "").is_file():
            return False
        with self.read() as tx:
            return inspect(tx).has_table("alembic_version")

    def read(self) -> AbstractContextManager[Tx]:
        """A transaction that sees one state of the database."""
        return self._transaction("BEGIN", "REPEATABLE READ")

    def write(self) -> AbstractContextManager[Tx]:
        # SQLite fails at once, without waiting, where a reading transaction later needs the write lock.
        return self._transaction("BEGIN IMMEDIATE", "READ COMMITTED")

    @contextmanager
    def _transaction(self, begin: str, isolation: str) -> Iterator[Tx]:
        with self.engine.connect() as connection:
            if not self.is_sqlite:
                connection.execution_options(isolation_level=isolation)
            with connection.begin():
                if self.is_sqlite:
                    connection.exec_driver_sql(begin)
                yield connection

    def migrate(self, revision: str = "head") -> None:
        """Bring the schema up to date. Safe to call from several processes at once."""
        from alembic import command
        from alembic.config import Config
        from alembic.util import CommandError

        config = Config()
        config.set_main_option(
            "script_location", str(Path(__file__).parent / "_migrations").replace("%", "%%")
        )
        with self.write() as tx:
            if not self.is_sqlite:
                tx.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
            config.attributes["connection"] = tx
            try:
                command.upgrade(config, revision)
            except CommandError as error:
                raise UnknownSchemaError(
                    f"A later version of Senseline wrote this database ({error})."
                ) from None

    def scrub(self) -> None:
        """After a deletion. SQLite has overwritten the rows, but its log still holds their earlier pages.

        The log cannot be emptied while a reader such as a backup needs it, and waiting for that would stop
        every writer. So it is tried again in the background.
        """
        if self.is_sqlite and not self._empty_log():
            with self._scrubbing:
                if not self._scrub_due:
                    self._scrub_due = True
                    (timer := threading.Timer(0.5, self._scrub_again)).daemon = True
                    timer.start()

    def _scrub_again(self) -> None:
        self._scrub_due = False
        self.scrub()

    def _empty_log(self) -> bool:
        with suppress(*Unavailable), self.engine.connect() as connection:
            connection.exec_driver_sql("PRAGMA busy_timeout = 50")
            try:
                return not connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").one().busy
            finally:
                connection.exec_driver_sql(f"PRAGMA busy_timeout = {1_000 * _BUSY_SECONDS}")
        return False

    def close(self) -> None:
        self.engine.dispose()


def _set_up_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None  # `_transaction` says BEGIN itself
    # Only a new file takes this setting, and on any other it would wait for the write lock.
    if not connection.execute("PRAGMA page_count").fetchone()[0]:
        connection.execute("PRAGMA auto_vacuum = INCREMENTAL")
    for pragma in ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")


def upsert(tx: Tx, table: Table) -> postgresql.Insert | sqlite.Insert:
    """An INSERT that can take an ON CONFLICT clause."""
    return (sqlite if tx.dialect.name == "sqlite" else postgresql).insert(table)  # type: ignore[no-any-return]


def new_id() -> str:
    return secrets.token_hex(8)


def pack(arrays: Arrays) -> bytes:
    buffer = io.BytesIO()
    np.savez(buffer, allow_pickle=False, **arrays)
    return buffer.getvalue()


def unpack(data: bytes) -> Arrays:
    with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
        return dict(arrays)
