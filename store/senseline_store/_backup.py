"""Backups. One is an SQLite file whatever the database, so it also moves data between the two kinds."""

import shutil
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path
from urllib.parse import quote

from sqlalchemy import LargeBinary, Table, exc, func, insert, inspect, select

from senseline_store._database import Database, Tx
from senseline_store._tables import jobs, metadata, predictions, slots, units
from senseline_store._units import forget_workers

_BATCH_BYTES = 16 << 20
_BATCH_ROWS = 5_000


class BackupError(Exception):
    pass


def _copy(source: Tx, target: Tx, table: Table) -> int:
    # A unit gets a new id, or PostgreSQL's sequence would hand out those of the copy again.
    query = select(*(column for column in table.c if column is not units.c.id))
    query = (
        query.order_by(jobs.c.parent_id.is_not(None)) if table is jobs else query.order_by(*table.primary_key)
    )
    large = any(isinstance(column.type, LargeBinary) for column in table.c)
    batch, size, count = [], 0, 0
    for row in source.execute(query.execution_options(yield_per=8 if large else 200)):
        batch.append(row._asdict())
        size, count = size + sum(len(cell) for cell in row if isinstance(cell, str | bytes)), count + 1
        if size > _BATCH_BYTES or len(batch) == _BATCH_ROWS:
            target.execute(insert(table), batch)
            batch, size = [], 0
    if batch:
        target.execute(insert(table), batch)
    return count


def _copy_all(source: Database, target: Database) -> dict[str, int]:
    """One state of the source, in one transaction. Unfinished jobs go on from there."""
    target.migrate()
    tables = [table for table in metadata.sorted_tables if table not in (slots, predictions)]
    with source.read() as old, target.write() as new:
        if any(new.execute(select(func.count()).select_from(table)).scalar_one() for table in tables):
            raise BackupError(
                "The database is not empty. Restore into a new one, or a new SENSELINE_DATA_DIR."
            )
        counts = {table.name: _copy(old, new, table) for table in tables}
        forget_workers(new)
        kinds = Counter(new.execute(select(jobs.c.kind)).scalars())
    return counts | {"experiments": kinds["experiment"], "corpora": kinds["corpus"]}


def _file(path: Path) -> closing[Database]:
    return closing(Database(f"sqlite:///{quote(str(path))}"))


def back_up(db: Database, path: Path) -> dict[str, int]:
    """The file appears whole or not at all. Returns how many of each thing it holds."""
    if path.exists():
        raise BackupError(f"{path} exists. Name a new file.")
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        with _file(draft := Path(folder) / "backup") as target:
            counts = _copy_all(db, target)
        draft.chmod(0o600)
        draft.rename(path)
    return counts


def restore(db: Database, path: Path) -> dict[str, int]:
    """The backup may be of an earlier version. It is migrated in a copy, and stays as it is."""
    with (
        tempfile.TemporaryDirectory() as folder,
        _file(shutil.copyfile(path, Path(folder) / "backup")) as source,
    ):
        try:
            with source.read() as tx:
                whole = (
                    inspect(tx).has_table("alembic_version")
                    and tx.exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
                )
        except exc.DatabaseError:
            whole = False
        if not whole:
            raise BackupError(f"{path} is not a backup of Senseline, or is damaged.")
        source.migrate()
        return _copy_all(source, db)
