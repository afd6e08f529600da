"""One table for the results of every kind of job, codes for warnings, and a job's message.

It imports nothing of Senseline, so that it keeps working whatever changes there.
"""

import io
import math
import zlib
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import numpy as np
import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

Row = dict[str, Any]

_JSON = sa.JSON(none_as_null=True)
# The warnings that were told apart by their first words. The others need no code to keep working.
_CODES = {"Failed": "failed", "In what INCEpTION": "not_learned"}
_STAGES = {"share": "background", "supervise": "cross_validate", "chart": "encode"}
_TAGGER_PARTS = {
    "chart": "feature_map",
    "features": "features",
    "classifier": "classifier",
    "verdicts": "suggestions",
}


def _table(name: str) -> sa.Table:
    return sa.Table(name, sa.MetaData(), autoload_with=op.get_bind())


def _rows(table: str, at_once: int = 1) -> Iterable[Any]:
    return op.get_bind().execute(_table(table).select().execution_options(yield_per=at_once))


def _coded(warning: Any) -> Any:
    code = next((code for start, code in _CODES.items() if str(warning).startswith(start)), None)
    return {"code": code, "message": warning} if code else warning


def _record(
    job_id: str, name: str, lemma: str = "", number: int = 0, warnings: Any = None, **content: Any
) -> Row:
    place = {"job_id": job_id, "name": name, "lemma": lemma, "number": number}
    return (
        place
        | {"warnings": list(map(_coded, warnings or ())) or None, "data": None, "arrays": None, "error": None}
        | content
    )


def _experiments() -> Iterator[Row]:
    for x in _rows("experiments"):
        grid = {name: getattr(x, name) for name in ("n_words", "n_runs", "models", "score_names")}
        for name, data in (("grid", grid), ("separability", x.separability), ("analysis", x.analysis)):
            if data is not None:
                yield _record(x.id, name, data=data)
    for x in _rows("runs", 1_000):
        run = {name: getattr(x, name) for name in ("run", "label", "model", "algorithm")}
        yield _record(x.experiment_id, "run", "", x.run, data=run)
        if x.means:
            yield _record(x.experiment_id, "means", "", x.run, data=x.means)
    for x in _rows("separations", 100):
        content = {"data": x.summary, "arrays": x.lines, "error": x.error}
        yield _record(x.experiment_id, "separation", x.lemma, x.model, x.notes, **content)


def _words() -> Iterator[Row]:
    for x in _rows("experiment_words", 100):
        data = x.details | {"n_lines": x.n_lines, "n_labelled": x.n_labelled}
        notes = list(map(_coded, data.pop("notes")))
        failures = [note for note in notes if isinstance(note, dict) and note["code"] == "failed"]
        if failures:
            name = "word" if x.lines is None else "supervised"
            yield _record(x.experiment_id, name, x.lemma, 0, failures, error=failures[0]["message"])
        if x.lines is not None:
            others = [note for note in notes if note not in failures]
            yield _record(x.experiment_id, "word", x.lemma, 0, others, data=data, arrays=x.lines)
        if x.distances:
            yield _record(x.experiment_id, "distances", x.lemma, arrays=x.distances)


def _outcomes() -> Iterator[Row]:
    widths = {x.id: len(x.score_names) for x in _rows("experiments")}
    for x in _rows("results", 1_000):
        content = {"error": x.error}
        if x.scores is not None:
            scores, packed = np.frombuffer(x.scores, "<f8").reshape(-1, widths[x.experiment_id]), io.BytesIO()
            labels = np.frombuffer(zlib.decompress(x.labels), "<i4").reshape(len(scores), -1)
            arrays: dict[str, Any] = {"labels": labels.astype(np.min_scalar_type(-int(labels.max()) - 2))}
            if x.firmness:
                arrays["confidence"] = np.frombuffer(x.firmness, "<f2").reshape(len(scores), 2, -1)
            np.savez(packed, **arrays)
            data = [[None if math.isnan(score) else score for score in row] for row in scores.tolist()]
            content |= {"data": data, "arrays": packed.getvalue()}
        yield _record(x.experiment_id, "outcome", x.lemma, x.run, x.notes, **content)


def _others() -> Iterator[Row]:
    yield from (_record(x.id, "corpus", data=x.info, arrays=x.data) for x in _rows("corpora"))
    yield from (_record(x.id, "projection", arrays=x.data) for x in _rows("projections"))
    for x in _rows("tagger_words"):
        for column, name in _TAGGER_PARTS.items():
            if arrays := getattr(x, column):
                yield _record(
                    x.tagger_id, name, x.lemma, arrays=arrays, data=x.forms if column == "chart" else None
                )


def _move_results(records: sa.Table) -> None:
    batch, size = [], 0
    for row in chain(_experiments(), _words(), _outcomes(), _others()):
        batch.append(row)
        if (size := size + 4_000 + len(row["arrays"] or b"")) > 8 << 20:
            op.get_bind().execute(records.insert(), batch)
            batch, size = [], 0
    if batch:
        op.get_bind().execute(records.insert(), batch)


def _update_jobs(records: sa.Table) -> None:
    """An unfinished job starts again at its first stage, and each stage plans only what is missing."""
    jobs, counts, r = _table("jobs"), _table("unit_counts"), records.c
    op.execute("DELETE FROM units")
    done = sa.select(sa.func.count()).where(r.job_id == jobs.c.id, r.name.in_(("outcome", "separation")))
    op.execute(
        jobs.update()
        .where(jobs.c.status.in_(("queued", "running")))
        .values(stage=None, done=done.scalar_subquery())
    )
    for job_id, warnings in op.get_bind().execute(sa.select(jobs.c.id, jobs.c.warnings)).all():
        if (coded := list(map(_coded, warnings))) != warnings:
            op.get_bind().execute(jobs.update().where(jobs.c.id == job_id), {"warnings": coded})
    for old, new in _STAGES.items():
        op.execute(counts.update().where(counts.c.stage == old).values(stage=new))


def upgrade() -> None:
    op.add_column("jobs", sa.Column("message", sa.Text(), nullable=True))
    records = op.create_table(
        "records",
        sa.Column("job_id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("number", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("lemma", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), nullable=False),
        sa.Column("warnings", _JSON, nullable=True),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("data", _JSON, nullable=True),
        sa.Column("arrays", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(["job_id"], ["jobs.id"], name=op.f("fk_records_job_id"), ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("job_id", "name", "number", "lemma", name=op.f("pk_records")),
    )
    op.create_index(
        op.f("ix_records_job_id_name_lemma_number"), "records", ["job_id", "name", "lemma", "number"]
    )
    _move_results(records)
    _update_jobs(records)
    for table in (
        "results",
        "separations",
        "experiment_words",
        "runs",
        "experiments",
        "projections",
        "corpora",
    ):
        op.drop_table(table)
    for column in ("forms", *_TAGGER_PARTS):
        op.execute(f"ALTER TABLE tagger_words DROP COLUMN {column}")
