"""A row for each word that has changed, senses with ids, and one kind of job for the views of a word.

It imports nothing of Senseline, so that it keeps working whatever changes there.
"""

import hashlib
import io
import json
from typing import Any

import numpy as np
import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"

_JSON = sa.JSON(none_as_null=True)
_VIEWS = "'clusters', 'run_entries', 'tagger_entries', 'vocabulary', 'split'"
_TAGGERS = "job_id IN (SELECT id FROM jobs WHERE kind = 'tagger')"
_records = sa.table(
    "records",
    *map(sa.column, ("job_id", "name", "lemma")),
    sa.column("data", _JSON),
    sa.column("arrays", sa.LargeBinary),
)


def upgrade() -> None:
    words = op.create_table(
        "words",
        sa.Column("dataset_id", sa.Text, sa.ForeignKey("datasets.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("lemma", sa.Text, primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("labels", _JSON, nullable=False),
        sa.Column("senses", _JSON, nullable=False),
    )
    op.add_column("changes", sa.Column("request", sa.Text))
    op.create_index("ix_changes_dataset_id_request", "changes", ["dataset_id", "request"])
    _move_inventories(words)
    views = f"IN (SELECT id FROM jobs WHERE kind IN ({_VIEWS}))"
    for table, column in (("records", "job_id"), ("units", "job_id"), ("jobs", "id")):
        op.execute(f"DELETE FROM {table} WHERE {column} {views}")
    _complete_suggestions()
    _move_definitions()
    op.execute(f"DELETE FROM records WHERE name IN ('classifier', 'definitions') AND {_TAGGERS}")
    size = "SELECT coalesce(sum(length(arrays)), 0) FROM records WHERE job_id = jobs.id"
    op.execute(f"UPDATE jobs SET size = ({size}) WHERE kind = 'tagger'")


def _digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def _senses(lemma: str, rows: list[list[str | None]]) -> list[dict[str, str]]:
    return [
        {field: value for field, value in zip(("name", "definition", "parent"), row, strict=True) if value}
        | {"id": _digest(lemma.encode())[:6] + _digest(f"0 {row[0]}".encode())[:10]}
        for row in rows
    ]


def _move_inventories(words: sa.Table) -> None:
    db = op.get_bind()
    datasets = sa.table("datasets", sa.column("id"), sa.column("version"), sa.column("info", _JSON))
    query = sa.select(datasets.c.id, datasets.c.version).where(datasets.c.info.is_not(None))
    for id_, version in db.execute(query).all():
        info = db.execute(sa.select(datasets.c.info).where(datasets.c.id == id_)).scalar_one()
        rows = [
            {
                "lemma": word["lemma"],
                "labels": word["senses"],
                "senses": _senses(word["lemma"], info.get("inventory", {}).get(word["lemma"], [])),
            }
            for word in info["words"]
        ]
        if version:
            db.execute(words.insert().values(dataset_id=id_, version=version), rows)
        db.execute(
            datasets.update()
            .where(datasets.c.id == id_)
            .values(info={"forms": []} | info | {"inventory": {}})
        )
    changes = sa.table(
        "changes", sa.column("dataset_id"), sa.column("version"), sa.column("inventory", _JSON)
    )
    for id_, version, earlier in db.execute(sa.select(changes).where(changes.c.inventory.is_not(None))).all():
        same = (changes.c.dataset_id == id_) & (changes.c.version == version)
        db.execute(
            changes.update().where(same).values(inventory={x: _senses(x, own) for x, own in earlier.items()})
        )


def _of_taggers(name: str) -> list[tuple[str, str]]:
    query = sa.select(_records.c.job_id, _records.c.lemma).where(_records.c.name == name, sa.text(_TAGGERS))
    return [(job_id, lemma) for job_id, lemma in op.get_bind().execute(query)]


def _record(job_id: str, lemma: str, name: str) -> sa.ColumnElement[bool]:
    return (_records.c.job_id == job_id) & (_records.c.lemma == lemma) & (_records.c.name == name)


def _load(job_id: str, lemma: str, name: str) -> tuple[Any, dict[str, Any]]:
    query = sa.select(_records.c.data, _records.c.arrays).where(_record(job_id, lemma, name))
    data, packed = op.get_bind().execute(query).one()
    return data, dict(np.load(io.BytesIO(packed)))


def _packed(arrays: dict[str, Any]) -> bytes:
    np.savez(buffer := io.BytesIO(), **arrays)
    return buffer.getvalue()


def _complete_suggestions() -> None:
    for job_id, lemma in _of_taggers("suggestions"):
        version, arrays = _load(job_id, lemma, "suggestions")
        n = len(arrays["labels"])
        arrays = {"fits_none": np.full(n, np.nan), "groups": np.full(n, -1)} | arrays
        same = _records.update().where(_record(job_id, lemma, "suggestions"))
        op.get_bind().execute(same.values(data=version or 0, arrays=_packed(arrays)))


def _move_definitions() -> None:
    """Among the artefacts, so that no model has to read them again."""
    db, jobs = op.get_bind(), sa.table("jobs", sa.column("id"), sa.column("dataset_id"))
    artefacts = sa.table(
        "artefacts", sa.column("key"), sa.column("dataset_id"), sa.column("data", sa.LargeBinary)
    )
    rows = {}
    for job_id, lemma in _of_taggers("definitions"):
        (texts, arrays), axes = (
            _load(job_id, lemma, "definitions"),
            _load(job_id, lemma, "feature_map")[1]["axes"],
        )
        weights = dict(sorted(dict(zip(texts, arrays["weights"], strict=True)).items()))
        key = _digest(axes.tobytes() + json.dumps(list(weights)).encode())
        dataset_id = db.execute(sa.select(jobs.c.dataset_id).where(jobs.c.id == job_id)).scalar_one()
        rows[key, dataset_id] = _packed({"weights": np.array(list(weights.values()))})
    for (key, dataset_id), data in rows.items():
        db.execute(artefacts.insert().values(key=key, dataset_id=dataset_id, data=data))
