"""Which of a tagger's words are encoded, fitted, out of date or failed. A contrast keeps its own here too."""

from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import ColumnElement, func, insert, select, update

from senseline_store._database import Tx
from senseline_store._jobs import Job
from senseline_store._tables import jobs, records, tagger_words

_c = tagger_words.c
_ENCODED = (
    select(records.c.name)
    .where(records.c.job_id == _c.tagger_id, records.c.name == "feature_map", records.c.lemma == _c.lemma)
    .exists()
)


def _word(tagger_id: str, lemma: str) -> ColumnElement[bool]:
    return (_c.tagger_id == tagger_id) & (_c.lemma == lemma)


def add_tagger(tx: Tx, tagger_id: str, lemmas: Iterable[str]) -> None:
    query = insert(tagger_words).values(tagger_id=tagger_id, changes=1, fitted=0)
    tx.execute(query, [{"lemma": lemma} for lemma in lemmas])


def lock_taggers(tx: Tx, dataset_id: str) -> list[Job]:
    """And the contrasts, which follow the labels in the same way."""
    following = jobs.c.kind.in_(("tagger", "contrast"))
    query = select(jobs).where(jobs.c.dataset_id == dataset_id, following).order_by(jobs.c.id)
    return [Job(*row) for row in tx.execute(query.with_for_update(key_share=True))]


def newest_tagger(tx: Tx) -> str | None:
    query = select(jobs.c.id).where(jobs.c.kind == "tagger", jobs.c.status == "succeeded")
    return tx.execute(query.order_by(jobs.c.finished_at.desc()).limit(1)).scalar()


def mark_changed(tx: Tx, tagger_id: str, lemmas: Collection[str]) -> None:
    query = update(tagger_words).where(_c.tagger_id == tagger_id, _c.lemma.in_(lemmas))
    tx.execute(query.values(changes=_c.changes + 1))


def clear_errors(tx: Tx, tagger_id: str) -> None:
    query = update(tagger_words).where(_c.tagger_id == tagger_id, _c.error.is_not(None))
    tx.execute(query.values(error=None, changes=_c.changes + 1))


def _lemmas(tx: Tx, tagger_id: str, where: ColumnElement[bool]) -> list[str]:
    return sorted(
        tx.execute(select(_c.lemma).where(_c.tagger_id == tagger_id, _c.error.is_(None), where)).scalars()
    )


def unencoded_words(tx: Tx, tagger_id: str) -> list[str]:
    return _lemmas(tx, tagger_id, ~_ENCODED)


def stale_words(tx: Tx, tagger_id: str) -> list[str]:
    return _lemmas(tx, tagger_id, _c.fitted < _c.changes)


def failed_words(tx: Tx, tagger_id: str) -> dict[str, str]:
    query = select(_c.lemma, _c.error).where(_c.tagger_id == tagger_id, _c.error.is_not(None))
    return dict(sorted(map(tuple, tx.execute(query))))


def count_changes(tx: Tx, tagger_id: str) -> int:
    """It grows whenever a prediction may change."""
    return int(tx.execute(select(func.sum(_c.changes - 1)).where(_c.tagger_id == tagger_id)).scalar() or 0)


def word_changes(tx: Tx, job_id: str, lemmas: Collection[str]) -> dict[str, int]:
    query = select(_c.lemma, _c.changes).where(_c.tagger_id == job_id, _c.lemma.in_(lemmas))
    return dict(sorted(map(tuple, tx.execute(query))))


def word_state(tx: Tx, tagger_id: str, lemma: str) -> int | None:
    """How often it has changed, or None for a word that the tagger lacks or failed on."""
    return tx.execute(
        select(_c.changes).where(_word(tagger_id, lemma), _c.error.is_(None), _ENCODED)
    ).scalar()


def update_tagger_word(tx: Tx, tagger_id: str, lemma: str, **state: Any) -> None:
    tx.execute(update(tagger_words).where(_word(tagger_id, lemma)), state)
