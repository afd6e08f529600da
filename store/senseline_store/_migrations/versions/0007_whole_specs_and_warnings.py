"""A code for every warning, and the fields that experiments gained after the first release.

It imports nothing of Senseline, so that it keeps working whatever changes there.
"""

from collections import Counter
from collections.abc import Callable
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"

_JSON = sa.JSON(none_as_null=True)
_NEW_IN_SPEC = {"sense_level": None, "supervised": False, "grain": "normal"}
_KEYS = {"datasets": ("id",), "jobs": ("id",), "records": ("job_id", "name", "number", "lemma")}


def _rewrite(name: str, column: str, change: Callable[..., Any], /, **equal: str) -> None:
    """`change` gets each value that is not null, and then its row's key."""
    db = op.get_bind()
    keys: list[sa.ColumnClause[Any]] = [sa.column(key) for key in _KEYS[name]]
    table = sa.table(name, *keys, value := sa.column(column, _JSON))
    chosen = (sa.column(field) == wanted for field, wanted in equal.items())
    for key in db.execute(sa.select(*keys).where(value.is_not(None), *chosen)).all():
        same = [part == own for part, own in zip(keys, key, strict=True)]
        old = db.execute(sa.select(value).where(*same)).scalar_one()
        if (new := change(old, *key)) != old:
            db.execute(table.update().where(*same).values({column: new}))


def _coded(warnings: list[Any], *_: object) -> list[Any]:
    return [{"code": "other", "message": x} if isinstance(x, str) else x for x in warnings]


def _with_coded(info: dict[str, Any], *_: object) -> dict[str, Any]:
    return info | {"warnings": _coded(info["warnings"])}


def _count_labelled(job_id: str) -> None:
    """A run's means say on how many labelled lines they rest."""
    records = sa.table("records", *map(sa.column, (*_KEYS["records"], "error")), sa.column("data", _JSON))
    db, c = op.get_bind(), records.c
    whole = (c.job_id == job_id, c.error.is_(None))
    words = dict(db.execute(sa.select(c.lemma, c.data).where(*whole, c.name == "word")).all())
    totals = Counter[int]()
    for run, lemma in db.execute(sa.select(c.number, c.lemma).where(*whole, c.name == "outcome")):
        totals[run] += words[lemma]["n_labelled"]

    def counted(means: dict[str, Any], _job: str, _name: str, run: int, _lemma: str) -> dict[str, Any]:
        return {average: {"n_labelled": totals[run]} | scores for average, scores in means.items()}

    _rewrite("records", "data", counted, job_id=job_id, name="means")


def upgrade() -> None:
    _rewrite("datasets", "info", _with_coded)
    _rewrite("records", "data", _with_coded, name="corpus")
    for table in ("jobs", "records"):
        _rewrite(table, "warnings", _coded)
    jobs = sa.table("jobs", sa.column("id"), sa.column("kind"), sa.column("spec", _JSON))
    experiments = sa.select(jobs.c.id, jobs.c.spec).where(jobs.c.kind == "experiment")
    for id_, spec in op.get_bind().execute(experiments).all():
        if "grain" not in spec:  # the last field to come, so an experiment with it lacks nothing
            _rewrite("jobs", "spec", lambda old, _: _NEW_IN_SPEC | old, id=id_)
            _rewrite("jobs", "versions", lambda old, _: {"labels": 0} | old, id=id_)
            _count_labelled(id_)
