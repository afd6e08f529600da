"""The label log, taggers, keys and owners, and counts of units."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "unit_counts",
        sa.Column("stage", sa.Text(), nullable=False),
        sa.Column("outcome", sa.Text(), nullable=False),
        sa.Column("bucket", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("n", sa.BigInteger(), nullable=False),
        sa.Column("seconds", sa.Double(), nullable=False),
        sa.PrimaryKeyConstraint("stage", "outcome", "bucket", name=op.f("pk_unit_counts")),
    )
    op.create_table(
        "labels",
        sa.Column("dataset_id", sa.Text(), nullable=False),
        sa.Column("version", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("lemma", sa.Text(), nullable=False),
        sa.Column("sense", sa.Text(), nullable=True),
        sa.Column("previous", sa.Text(), nullable=True),
        sa.Column("annotator", sa.Text(), nullable=True),
        sa.Column("origin", sa.Text(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.ForeignKeyConstraint(
            ["dataset_id"], ["datasets.id"], name=op.f("fk_labels_dataset_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("dataset_id", "version", name=op.f("pk_labels")),
    )
    op.create_index(op.f("ix_labels_dataset_id_lemma"), "labels", ["dataset_id", "lemma"], unique=False)
    op.create_index(op.f("ix_labels_dataset_id_origin"), "labels", ["dataset_id", "origin"], unique=False)
    op.create_index(op.f("ix_labels_dataset_id_position"), "labels", ["dataset_id", "position"], unique=False)
    op.create_table(
        "examples",
        sa.Column("tagger_id", sa.Text(), nullable=False),
        sa.Column("origin", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("lemma", sa.Text(), nullable=False),
        sa.Column("sense", sa.Text(), nullable=False),
        sa.Column("left_text", sa.Text(), nullable=False),
        sa.Column("target", sa.Text(), nullable=False),
        sa.Column("right_text", sa.Text(), nullable=False),
        sa.Column("annotator", sa.Text(), nullable=True),
        sa.Column("features", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(
            ["tagger_id"], ["jobs.id"], name=op.f("fk_examples_tagger_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("tagger_id", "origin", "digest", name=op.f("pk_examples")),
    )
    op.create_table(
        "keys",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("owner", sa.Text(), nullable=False),
        sa.Column("scope", sa.Text(), nullable=False),
        sa.Column("issuer", sa.Text(), nullable=True),
        sa.Column("tagger_id", sa.Text(), nullable=True),
        sa.Column("created_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("revoked_at", sa.DateTime(timezone=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["tagger_id"], ["jobs.id"], name=op.f("fk_keys_tagger_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_keys")),
        sa.UniqueConstraint("digest", name=op.f("uq_keys_digest")),
    )
    op.create_index(op.f("ix_keys_tagger_id"), "keys", ["tagger_id"], unique=False)
    op.create_table(
        "predictions",
        sa.Column("id", sa.Text(), nullable=False),
        sa.Column("tagger_id", sa.Text(), nullable=False),
        sa.Column("deadline", sa.Double(), nullable=False),
        sa.Column("claimed", sa.Boolean(), nullable=False),
        sa.Column("lines", sa.JSON(none_as_null=True), nullable=False),
        sa.Column("reply", sa.JSON(none_as_null=True), nullable=True),
        sa.ForeignKeyConstraint(
            ["tagger_id"], ["jobs.id"], name=op.f("fk_predictions_tagger_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_predictions")),
    )
    op.create_index(op.f("ix_predictions_tagger_id"), "predictions", ["tagger_id"], unique=False)
    op.create_table(
        "tagger_words",
        sa.Column("tagger_id", sa.Text(), nullable=False),
        sa.Column("lemma", sa.Text(), nullable=False),
        sa.Column("changes", sa.Integer(), nullable=False),
        sa.Column("fitted", sa.Integer(), nullable=False),
        sa.Column("error", sa.Text(), nullable=True),
        sa.Column("forms", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("chart", sa.LargeBinary(), nullable=True),
        sa.Column("features", sa.LargeBinary(), nullable=True),
        sa.Column("classifier", sa.LargeBinary(), nullable=True),
        sa.Column("verdicts", sa.LargeBinary(), nullable=True),
        sa.ForeignKeyConstraint(
            ["tagger_id"], ["jobs.id"], name=op.f("fk_tagger_words_tagger_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("tagger_id", "lemma", name=op.f("pk_tagger_words")),
    )
    op.create_table(
        "trainings",
        sa.Column("tagger_id", sa.Text(), nullable=False),
        sa.Column("data", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["tagger_id"], ["jobs.id"], name=op.f("fk_trainings_tagger_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("tagger_id", name=op.f("pk_trainings")),
    )
    op.add_column("datasets", sa.Column("version", sa.Integer(), server_default="0", nullable=False))
    op.add_column("datasets", sa.Column("owner", sa.Text(), server_default="", nullable=False))
    op.add_column("jobs", sa.Column("owner", sa.Text(), server_default="", nullable=False))
    op.create_index(op.f("ix_occurrences_dataset_id_id"), "occurrences", ["dataset_id", "id"], unique=False)
