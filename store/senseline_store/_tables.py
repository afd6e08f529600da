"""The schema. A change here needs a migration; a test compares the two."""

from datetime import UTC, datetime
from typing import Any

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    DateTime,
    Dialect,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    TypeDecorator,
)

from senseline.base import Notice, dump_notices, load_notices


class Utc(TypeDecorator[datetime]):
    """SQLite forgets the time zone, and PostgreSQL answers in the session's."""

    impl = DateTime(timezone=True)
    cache_ok = True

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and (value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC))


class _Notices(TypeDecorator[list[Notice]]):
    impl = JSON(none_as_null=True)
    cache_ok = True

    def process_bind_param(self, value: list[Notice] | None, dialect: Dialect) -> Any:
        return value and dump_notices(value)

    def process_result_value(self, value: Any, dialect: Dialect) -> list[Notice] | None:
        return None if value is None else load_notices(value)


def now() -> datetime:
    return datetime.now(UTC)


def _required(name: str, kind: Any, **options: Any) -> Column[Any]:
    return Column(name, kind, nullable=False, **options)


def _part_of(name: str, parent: str, **options: Any) -> Column[str]:
    return Column(name, Text, ForeignKey(f"{parent}.id", ondelete="CASCADE"), nullable=False, **options)


_Json = JSON(none_as_null=True)

metadata = MetaData(
    naming_convention={
        "ix": "ix_%(table_name)s_%(column_0_N_name)s",
        "uq": "uq_%(table_name)s_%(column_0_N_name)s",
        "fk": "fk_%(table_name)s_%(column_0_name)s",
        "pk": "pk_%(table_name)s",
    }
)

datasets = Table(
    "datasets",
    metadata,
    Column("id", Text, primary_key=True),
    # An upload is written in several transactions, and stays invisible until it is whole.
    _required("ready", Boolean),
    Column("info", _Json),  # but for what `words` has
    _required("created_at", Utc),  # until it is ready, when its upload was last seen alive
    _required("version", Integer, server_default="0"),  # how far its labels and changes have come
    _required("owner", Text, server_default=""),
    _required("size", BigInteger, server_default="0"),  # of its lines, in characters
)

# Each word whose labels or senses have changed since the upload.
words = Table(
    "words",
    metadata,
    _part_of("dataset_id", "datasets", primary_key=True),
    Column("lemma", Text, primary_key=True),
    _required("version", Integer),  # the dataset's, after the word's last change
    _required("labels", _Json),  # how many lines have each
    _required("senses", _Json),  # its part of the inventory
)

occurrences = Table(
    "occurrences",
    metadata,
    _part_of("dataset_id", "datasets", primary_key=True),
    Column("position", Integer, primary_key=True, autoincrement=False),  # in the file, from 0
    _required("id", Text),
    _required("lemma", Text),
    Column("sense", Text),
    _required("left_text", Text),
    _required("target", Text),
    _required("right_text", Text),
    Column("extras", _Json),  # variables, analyses, vector and cells, where there are any
    Index(None, "dataset_id", "lemma", "position"),
    Index(None, "dataset_id", "id"),
)

# Labels given after the upload. No row here or in `occurrences` ever changes.
labels = Table(
    "labels",
    metadata,
    _part_of("dataset_id", "datasets", primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),  # from 1
    _required("position", Integer),
    _required("lemma", Text),
    Column("sense", Text),  # the line's, after this entry
    Column("previous", Text),
    Column("annotator", Text),
    Column("origin", Text),  # the annotation in a tool, which may later change or go
    _required("created_at", Utc),
    # Both are null for a plain label, which becomes the line's sense and its annotator's own.
    Column("kind", Text),
    Column("outcome", _Json),  # the sense `given`, whom the line is now labelled `by`, and changed `views`
    Index(None, "dataset_id", "position"),
    Index(None, "dataset_id", "lemma"),
    Index(None, "dataset_id", "origin"),
)

# What one request did, so that it can be undone. It covers the versions from `first` to `version`.
changes = Table(
    "changes",
    metadata,
    _part_of("dataset_id", "datasets", primary_key=True),
    Column("version", Integer, primary_key=True, autoincrement=False),
    _required("first", Integer),
    _required("kind", Text),
    Column("annotator", Text),
    _required("undone", Boolean),
    Column("renaming", _Json),
    Column("inventory", _Json),  # the earlier senses of the words that it changed
    _required("created_at", Utc),
    Column("key_id", Text),  # it tells apart the people who give no name
    Column("request", Text),  # its Idempotency-Key
    Index(None, "dataset_id", "request"),
)

refused_labels = Table(
    "refused_labels",
    metadata,
    _part_of("dataset_id", "datasets", primary_key=True),
    Column("annotator", Text, primary_key=True),
    Column("position", Integer, primary_key=True, autoincrement=False),
    _required("lemma", Text),
    _required("sense", Text),
    _required("version", Integer),  # the dataset's, at the time
)

# What is computed from text, keyed by content. Only a cache: any row may be deleted.
artefacts = Table(
    "artefacts",
    metadata,
    Column("key", Text, primary_key=True),
    _part_of("dataset_id", "datasets", primary_key=True, index=True),
    _required("data", LargeBinary),
)

jobs = Table(
    "jobs",
    metadata,
    Column("id", Text, primary_key=True),
    _required("kind", Text),
    Column("dataset_id", Text, ForeignKey("datasets.id", ondelete="CASCADE"), index=True),
    Column(
        "parent_id", Text, ForeignKey("jobs.id", ondelete="CASCADE"), index=True
    ),  # the experiment that it is derived from
    _required("spec", _Json),
    _required("status", Text, index=True),
    Column("stage", Text),
    _required("done", Integer),
    _required("total", Integer),
    _required("warnings", _Notices),
    Column("error", Text),
    _required("versions", _Json),
    Column("idempotency_key", Text, unique=True),
    Column("request_digest", Text),
    _required("created_at", Utc),
    Column("started_at", Utc),
    _required("updated_at", Utc),
    Column("finished_at", Utc),
    _required("owner", Text, server_default=""),
    Column("message", Text),  # what a running unit last reported
    _required("size", BigInteger, server_default="0"),  # of the arrays in its records, in bytes
)

# The results of every kind of job. The columns are the fields of `Record`.
records = Table(
    "records",
    metadata,
    _part_of("job_id", "jobs", primary_key=True),
    Column("name", Text, primary_key=True),
    Column("number", Integer, primary_key=True, autoincrement=False),
    # Sorted by code point in both databases, whatever PostgreSQL's locale.
    Column("lemma", Text().with_variant(Text(collation="C"), "postgresql"), primary_key=True),
    Column("warnings", _Notices),
    Column("error", Text),
    Column("data", _Json),
    Column("arrays", LargeBinary),
    Index(None, "job_id", "name", "lemma", "number"),
)

# The work that is left. A unit's row goes when it is done.
units = Table(
    "units",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    _part_of("job_id", "jobs"),
    _required("stage", Text),
    _required("payload", _Json),
    _required("status", Text),  # waiting, queued (sent to the broker) or running
    _required("attempts", Integer),
    Column("token", Text),  # of the claim that may save its result
    Column("worker", Text),
    Column("since", Double),  # when it was last sent, or its lease last renewed; Unix time
    Column("cause", Text),
    Index(None, "job_id", "status", "id"),
    Index(None, "status"),
    sqlite_autoincrement=True,
)

# Attempts at units, counted for /metrics.
unit_counts = Table(
    "unit_counts",
    metadata,
    Column("stage", Text, primary_key=True),
    Column("outcome", Text, primary_key=True),
    Column("bucket", Integer, primary_key=True, autoincrement=False),
    _required("n", BigInteger),
    _required("seconds", Double),
)

# One row for each worker process that is alive.
slots = Table("slots", metadata, Column("id", Text, primary_key=True), _required("seen", Double))

# A corpus's file, until a worker has counted it. It is written before its job exists.
uploads = Table(
    "uploads",
    metadata,
    Column("job_id", Text, primary_key=True),
    Column("position", Integer, primary_key=True, autoincrement=False),
    _required("created_at", Utc),
    _required("data", LargeBinary),
)


# Whether each word of a tagger is up to date. What was fitted is in `records`.
tagger_words = Table(
    "tagger_words",
    metadata,
    _part_of("tagger_id", "jobs", primary_key=True),
    Column("lemma", Text, primary_key=True),
    # The fit is stale while the labels have changed more often than it knows.
    _required("changes", Integer),
    _required("fitted", Integer),
    Column("error", Text),
)

# Labelled lines that an annotation tool sent, and that the dataset lacks.
examples = Table(
    "examples",
    metadata,
    _part_of("tagger_id", "jobs", primary_key=True),
    Column("origin", Text, primary_key=True),  # the tool's annotation or document
    Column("digest", Text, primary_key=True),  # of the lemma and the text
    _required("lemma", Text),
    _required("sense", Text),
    _required("left_text", Text),
    _required("target", Text),
    _required("right_text", Text),
    Column("annotator", Text),
    Column("features", LargeBinary),  # little-endian float32
)

# What INCEpTION sent to learn from, until a worker has read it.
trainings = Table(
    "trainings", metadata, _part_of("tagger_id", "jobs", primary_key=True), _required("data", LargeBinary)
)

# A request to the warm worker, for as long as its client waits.
predictions = Table(
    "predictions",
    metadata,
    Column("id", Text, primary_key=True),
    _part_of("tagger_id", "jobs", index=True),
    _required("deadline", Double),  # Unix time
    _required("claimed", Boolean),
    _required("lines", _Json),
    Column("reply", _Json),
)

# A revoked key keeps its row, so that revoking the last one does not open the service.
keys = Table(
    "keys",
    metadata,
    Column("id", Text, primary_key=True),
    _required("name", Text),
    _required("digest", Text, unique=True),  # SHA-256
    _required("owner", Text),
    _required("scope", Text),  # full, read or tagger
    Column("issuer", Text),  # the key that made it
    Column("tagger_id", Text, ForeignKey("jobs.id", ondelete="CASCADE"), index=True),
    _required("created_at", Utc),
    Column("revoked_at", Utc),
)
