"""Labelled lines that a tagger got from an annotation tool, and that its dataset lacks."""

import hashlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from sqlalchemy import delete, func, insert, select, update

from senseline.base import Floats
from senseline.corpus import Occurrence, Rename, text_key
from senseline_store._database import Tx
from senseline_store._tables import examples, jobs, trainings

_c = examples.c


@dataclass(frozen=True)
class Example:
    line: Occurrence  # its id is the digest of its text
    origin: str
    annotator: str | None
    features: Floats | None


def digest_of(line: Occurrence) -> str:
    return hashlib.sha256(f"{line.lemma}\0{text_key(line)}".encode()).hexdigest()[:32]


def replace_examples(
    tx: Tx, tagger_id: str, origin: str, lines: Iterable[Occurrence], annotator: str | None
) -> set[str]:
    """Make these all that `origin` says. Returns the changed lemmas. The caller locks the tagger."""
    mine = (_c.tagger_id == tagger_id) & (_c.origin == origin)
    old = {row.digest: row for row in tx.execute(select(_c.digest, _c.lemma, _c.sense).where(mine))}
    changed = set()
    for digest, line in {digest_of(line): line for line in lines}.items():
        if (row := old.pop(digest, None)) is None:
            text = {"left_text": line.left, "target": line.target, "right_text": line.right}
            place = {"tagger_id": tagger_id, "origin": origin, "digest": digest, "annotator": annotator}
            tx.execute(insert(examples), place | text | {"lemma": line.lemma, "sense": line.sense})
        elif row.sense != line.sense:
            tx.execute(update(examples).where(mine, _c.digest == digest), {"sense": line.sense})
        else:
            continue
        changed.add(line.lemma)
    for digest, row in old.items():
        tx.execute(delete(examples).where(mine, _c.digest == digest))
        changed.add(row.lemma)
    return changed


def example_origins(tx: Tx, tagger_id: str, prefix: str) -> set[str]:
    query = select(_c.origin).where(_c.tagger_id == tagger_id, _c.origin.startswith(prefix, autoescape=True))
    return set(tx.execute(query.distinct()).scalars())


def rename_examples(tx: Tx, dataset_id: str, rename: Rename) -> list[list[str]]:
    """Those of all the dataset's taggers. Returns what `restore_examples` takes."""
    taggers = select(jobs.c.id).where(jobs.c.dataset_id == dataset_id)
    where = (_c.tagger_id.in_(taggers), _c.lemma == rename.lemma, _c.sense.in_(rename.old))
    before = [
        list(row) for row in tx.execute(select(_c.tagger_id, _c.origin, _c.digest, _c.sense).where(*where))
    ]
    tx.execute(update(examples).where(*where), {"sense": rename.new})
    return before


def restore_examples(tx: Tx, before: Iterable[Sequence[str]], renamed_to: str) -> None:
    for tagger_id, origin, digest, sense in before:
        one = (_c.tagger_id == tagger_id, _c.origin == origin, _c.digest == digest)
        tx.execute(update(examples).where(*one, _c.sense == renamed_to), {"sense": sense})


def load_examples(
    tx: Tx, tagger_id: str, lemma: str | None, limit: int | None = None, offset: int = 0
) -> list[Example]:
    query = select(examples).where(_c.tagger_id == tagger_id, *([_c.lemma == lemma] if lemma else []))
    return [
        Example(
            Occurrence(row.digest, row.lemma, row.sense, row.left_text, row.target, row.right_text),
            row.origin,
            row.annotator,
            None if row.features is None else np.frombuffer(row.features, "<f4").astype(float),
        )
        for row in tx.execute(query.order_by(_c.digest, _c.origin).limit(limit).offset(offset))
    ]


def count_examples(tx: Tx, tagger_id: str, lemma: str | None) -> int:
    where = [_c.tagger_id == tagger_id, *([_c.lemma == lemma] if lemma else [])]
    return tx.execute(select(func.count()).where(*where)).scalar_one()


def save_example_features(tx: Tx, tagger_id: str, features: Mapping[str, Floats]) -> None:
    for digest, row in features.items():
        query = update(examples).where(_c.tagger_id == tagger_id, _c.digest == digest)
        tx.execute(query, {"features": row.astype("<f4").tobytes()})


def set_training(tx: Tx, tagger_id: str, requests: Sequence[bytes]) -> None:
    """Make these the requests that wait. The caller locks the tagger."""
    tx.execute(delete(trainings).where(trainings.c.tagger_id == tagger_id))
    if requests:
        tx.execute(insert(trainings), {"tagger_id": tagger_id, "data": b"\n".join(requests)})


def has_training(tx: Tx, tagger_id: str) -> bool:
    return tx.execute(select(func.count()).where(trainings.c.tagger_id == tagger_id)).scalar_one() > 0


def load_training(tx: Tx, tagger_id: str) -> list[bytes]:
    """The requests that wait, oldest first. Each is one line of JSON."""
    return bytes(
        tx.scalar(select(trainings.c.data).where(trainings.c.tagger_id == tagger_id)) or b""
    ).splitlines()
