"""A dataset's label log."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from sqlalchemy import func, insert, select, update

from senseline.base import InputError, listing, show
from senseline.corpus import Label, annotator_variable, check_limits, unknown_line
from senseline_store._database import Tx
from senseline_store._datasets import StoredDataset, occurrences_named
from senseline_store._tables import datasets, labels, now, occurrences

_RESTORED = "restored"
_WITH_LINES = labels.join(
    occurrences,
    (occurrences.c.dataset_id == labels.c.dataset_id) & (occurrences.c.position == labels.c.position),
)


@dataclass(frozen=True)
class Appended:
    dataset: StoredDataset
    lemmas: set[str]  # whose senses changed
    replaced: list[dict[str, Any]]


def append_labels(tx: Tx, dataset: StoredDataset, given: Sequence[Label]) -> Appended:
    """All or none. The caller has locked the dataset."""
    lines, replaced = occurrences_named(tx, dataset, (x.id for x in given)), []
    rows: list[dict[str, Any]] = []
    if missing := [label.id for label in given if label.id not in lines]:
        raise unknown_line(missing[0])
    if changed := [x.id for x in given if x.guarded and lines[x.id][1].sense not in (x.previous, x.sense)]:
        now_is = (f"{show(id_)} is now {show(lines[id_][1].sense)}" for id_ in changed)
        message = f"Someone else has labelled these lines meanwhile: {listing(now_is)}. Nothing was stored."
        raise InputError(message, code="label_conflict", field="labels")
    for version, label in enumerate(given, dataset.version + 1):
        position, line = lines[label.id]
        entry = {"sense": label.sense, "previous": line.sense}
        rows.append(
            entry
            | {
                "version": version,
                "position": position,
                "lemma": line.lemma,
                "annotator": label.annotator,
                "origin": label.origin,
            }
        )
        if line.sense not in (None, label.sense):
            replaced.append({"id": label.id, **entry})
        line.sense = label.sense
    info = dataset.info.relabelled((row["lemma"], row["previous"], row["sense"]) for row in rows)
    annotators = (annotator_variable(label.annotator) for label in given if label.annotator)
    info = replace(info, variables=list(dict.fromkeys((*info.variables, *annotators))))
    check_limits(info)
    dataset = replace(dataset, info=info, version=dataset.version + len(rows))
    if rows:
        tx.execute(insert(labels).values(dataset_id=dataset.id, created_at=now()), rows)
        tx.execute(
            update(datasets).where(datasets.c.id == dataset.id),
            {"info": info.to_dict(), "version": dataset.version},
        )
    return Appended(dataset, {str(row["lemma"]) for row in rows if row["previous"] != row["sense"]}, replaced)


def label_origins(tx: Tx, dataset_id: str, prefix: str) -> set[str]:
    c = labels.c
    query = select(c.origin).where(c.dataset_id == dataset_id, c.origin.startswith(prefix, autoescape=True))
    return set(tx.execute(query.distinct()).scalars())


def revision(tx: Tx, dataset_id: str, origin: str, given: Sequence[Label]) -> list[Label]:
    """What to append, given all that an annotation in a tool now says.

    A line that it no longer labels gets back the last label that still stands, or the uploaded one.
    """
    c, o = labels.c, occurrences.c
    touched = select(c.position).where(c.dataset_id == dataset_id, c.origin == origin)
    query = select(o.id, o.sense, c.origin, c.sense, c.annotator).select_from(_WITH_LINES)
    query = query.where(c.dataset_id == dataset_id, c.position.in_(touched)).order_by(c.version)
    standing: dict[str, dict[str | None, Label]] = {}  # by line and origin, oldest first
    for id_, uploaded, source, sense, annotator in tx.execute(query):
        if source != _RESTORED:
            by_origin = standing.setdefault(id_, {_RESTORED: Label(id_, uploaded)})
            by_origin.pop(source, None)
            if sense or not source:
                by_origin[source] = Label(id_, sense, annotator, origin=source)
    changes = [label for label in given if standing.get(label.id, {}).get(origin) != label]
    for id_, by_origin in standing.items():
        if all(label.id != id_ for label in given) and (withdrawn := by_origin.pop(origin, None)):
            changes.append(replace(withdrawn, sense=None))
            if sense := list(by_origin.values())[-1].sense:
                changes.append(Label(id_, sense, origin=_RESTORED))
    return changes


def read_log(
    tx: Tx, dataset_id: str, line_id: str | None, limit: int, offset: int
) -> tuple[list[dict[str, Any]], int]:
    """A page, oldest first, and the total."""
    c, o = labels.c, occurrences.c
    where = [c.dataset_id == dataset_id, *([o.id == line_id] if line_id else [])]
    query = select(c.version, o.id, c.lemma, c.sense, c.previous, c.annotator, c.created_at).select_from(
        _WITH_LINES
    )
    rows = tx.execute(query.where(*where).order_by(c.version).limit(limit).offset(offset))
    items = [row._asdict() | {"created_at": row.created_at.isoformat()} for row in rows]
    return items, tx.execute(select(func.count()).select_from(_WITH_LINES).where(*where)).scalar_one()
