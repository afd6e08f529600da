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
    Column("info", _Json),  # as of `version`
    _required("created_at", Utc),
    _required("version", Integer, server_default="0"),  # the length of its label log
    _required("owner", Text, server_default=""),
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
    Column("sense", Text),
    Column("previous", Text),
    Column("annotator", Text),
    Column("origin", Text),  # the annotation in a tool, which may later change or go
    _required("created_at", Utc),
    Index(None, "dataset_id", "position"),
    Index(None, "dataset_id", "lemma"),
    Index(None, "dataset_id", "origin"),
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
    ),  # a projection's experiment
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

corpora = Table(
    "corpora",
    metadata,
    _part_of("id", "jobs", primary_key=True),
    _required("info", _Json),
    _required("data", LargeBinary),  # arrays: words, tokens, vectors
)

experiments = Table(
    "experiments",
    metadata,
    _part_of("id", "jobs", primary_key=True),
    _required("score_names", _Json),  # the last axis of every stored array of scores
    _required("n_words", Integer),
    _required("n_runs", Integer),
    _required("models", _Json),
    # Once the experiment has succeeded:
    Column("separability", _Json),  # by model
    Column("analysis", _Json),
)

runs = Table(
    "runs",
    metadata,
    _part_of("experiment_id", "experiments", primary_key=True),
    Column("run", Integer, primary_key=True, autoincrement=False),
    _required("label", Text),
    Column("model", _Json),
    _required("algorithm", _Json),
    Column("means", _Json),  # by kind of average, once the experiment has succeeded
)

experiment_words = Table(
    "experiment_words",
    metadata,
    _part_of("experiment_id", "experiments", primary_key=True),
    Column("lemma", Text, primary_key=True),
    _required("n_lines", Integer),
    _required("n_labelled", Integer),
    _required("details", _Json),  # sense names, baselines, analysers, notes
    Column("lines", LargeBinary),  # arrays: rows, senses, positions; null if preparing failed
    Column("distances", LargeBinary),  # arrays: between the models
)

results = Table(
    "results",
    metadata,
    _part_of("experiment_id", "experiments", primary_key=True),
    Column("run", Integer, primary_key=True, autoincrement=False),
    Column("lemma", Text, primary_key=True),
    Column("scores", LargeBinary),  # little-endian float64, (n_repeats, n_scores)
    Column("notes", _Notices),
    Column("error", Text),
    Column("labels", LargeBinary),  # zlib of little-endian int32, (n_repeats, n_lines)
    Column("firmness", LargeBinary),  # little-endian float16, (n_repeats, 2, n_lines): confidence and fit
)

projections = Table(
    "projections",
    metadata,
    _part_of("id", "jobs", primary_key=True),
    _required("data", LargeBinary),  # arrays: points, neighbours and token weights
)

separations = Table(
    "separations",
    metadata,
    _part_of("experiment_id", "experiments", primary_key=True),
    Column("lemma", Text, primary_key=True),
    Column("model", Integer, primary_key=True, autoincrement=False),
    _required("summary", _Json),
    Column("notes", _Notices),
    Column("error", Text),
    Column("lines", LargeBinary),  # arrays: values, labels, covered
)

tagger_words = Table(
    "tagger_words",
    metadata,
    _part_of("tagger_id", "jobs", primary_key=True),
    Column("lemma", Text, primary_key=True),
    # The fit is stale while the labels have changed more often than it knows.
    _required("changes", Integer),
    _required("fitted", Integer),
    Column("error", Text),
    Column("forms", _Json),  # how often the target is written in each way
    Column("chart", LargeBinary),  # arrays: how a line's cosines become features
    Column("features", LargeBinary),  # arrays: those of the word's lines, and their places in the file
    Column("classifier", LargeBinary),  # arrays
    Column("verdicts", LargeBinary),  # arrays: the queue, and each line's sense, confidence and doubt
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

# A question to the warm worker, for as long as its request waits.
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
