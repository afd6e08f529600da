"""Independent labels, changes that can be undone, labels that a guard refused, and sizes for quotas.

It imports nothing of Senseline, so that it keeps working whatever changes there.
"""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"

_JSON = sa.JSON(none_as_null=True)


def _dataset_id() -> sa.Column[str]:
    return sa.Column(
        "dataset_id", sa.Text, sa.ForeignKey("datasets.id", ondelete="CASCADE"), primary_key=True
    )


def upgrade() -> None:
    op.add_column("labels", sa.Column("kind", sa.Text))
    op.add_column("labels", sa.Column("outcome", _JSON))
    op.create_table(
        "changes",
        _dataset_id(),
        sa.Column("version", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("first", sa.Integer, nullable=False),
        sa.Column("kind", sa.Text, nullable=False),
        sa.Column("annotator", sa.Text),
        sa.Column("undone", sa.Boolean, nullable=False),
        sa.Column("renaming", _JSON),
        sa.Column("inventory", _JSON),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
    )
    op.create_table(
        "refused_labels",
        _dataset_id(),
        sa.Column("annotator", sa.Text, primary_key=True),
        sa.Column("position", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("lemma", sa.Text, nullable=False),
        sa.Column("sense", sa.Text, nullable=False),
        sa.Column("version", sa.Integer, nullable=False),
    )
    _list_annotators()
    for table, size, parts in (
        (
            "datasets",
            "length(left_text) + length(target) + length(right_text)",
            "occurrences WHERE dataset_id",
        ),
        ("jobs", "length(arrays)", "records WHERE job_id"),
    ):
        op.add_column(table, sa.Column("size", sa.BigInteger, nullable=False, server_default="0"))
        op.execute(f"UPDATE {table} SET size = (SELECT coalesce(sum({size}), 0) FROM {parts} = {table}.id)")


def _list_annotators() -> None:
    datasets = sa.table("datasets", sa.column("id"), sa.column("info", _JSON))
    labels = sa.table("labels", sa.column("dataset_id"), sa.column("annotator"), sa.column("version"))
    db, c, named = op.get_bind(), labels.c, dict[str, list[str]]()
    query = sa.select(c.dataset_id, c.annotator).where(c.annotator.is_not(None))
    for id_, name in db.execute(query.group_by(c.dataset_id, c.annotator).order_by(sa.func.min(c.version))):
        named.setdefault(id_, []).append(name)
    for id_, names in named.items():
        info = db.execute(sa.select(datasets.c.info).where(datasets.c.id == id_)).scalar_one()
        db.execute(datasets.update().where(datasets.c.id == id_).values(info=info | {"annotators": names}))
