"""A dataset's label log."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import func, insert, select

from senseline.base import InputError, Item, listing, show
from senseline.corpus import Inventory, Label, LineLabels, Occurrence, check_limits, check_lines, own_labels
from senseline_store._database import Tx
from senseline_store._datasets import StoredDataset, occurrences_named, save_info, save_words
from senseline_store._history import CONSEQUENCES, replay
from senseline_store._refused import forget_refused
from senseline_store._senses import keeping
from senseline_store._tables import changes, labels, now, occurrences

_RESTORED = "restored"
_WITH_LINES = labels.join(
    occurrences,
    (occurrences.c.dataset_id == labels.c.dataset_id) & (occurrences.c.position == labels.c.position),
)


@dataclass(frozen=True)
class Appended:
    dataset: StoredDataset
    lemmas: set[str]  # whose senses or inventory changed
    n_changed: int = 0  # lines whose sense changed
    replaced: list[Item] = field(default_factory=list)


class Appending:
    """The entries of one change, until `commit` stores them. The caller has locked the dataset."""

    def __init__(self, tx: Tx, dataset: StoredDataset, key_id: str | None) -> None:
        self._key_id = key_id
        self._tx, self._dataset, self._rows, self.lemmas = tx, dataset, list[Item](), set[str]()

    def add(
        self,
        position: int,
        line: Occurrence,
        after: LineLabels,
        kind: str | None,
        who: str | None,
        **more: Any,
    ) -> None:
        """`more` has the `origin` and the sense `given`, if the entry is someone's label."""
        views = after.views_unlike(LineLabels.of(line))
        outcome = {"given": more.get("given"), "by": after.labelled_by, "views": views}
        self._rows.append(
            {
                "version": self._dataset.version + len(self._rows) + 1,
                "position": position,
                "lemma": line.lemma,
                "sense": after.sense,
                "previous": line.sense,
                "annotator": who,
                "origin": more.get("origin"),
                "kind": kind,
                "outcome": kind and outcome,
            }
        )
        self._dataset.info.relabel(line, after.sense, after.labelled_by, views)

    def commit(
        self,
        kind: str | None,
        who: str | None,
        inventory: Inventory | None = None,
        renaming: Item | None = None,
    ) -> Appended:
        """With no `kind` the change cannot be undone here: it is a tool's, which has its own undo."""
        tx, dataset, rows, old = self._tx, self._dataset, self._rows, self._dataset.info.inventory.rows
        new = old if inventory is None else inventory.rows
        words = {x for x in old.keys() | new.keys() if old.get(x) != new.get(x)}
        words |= {renaming["lemma"]} if renaming else set()
        moved = [(x["lemma"], x["previous"], x["sense"]) for x in rows if x["previous"] != x["sense"]]
        named = (x["annotator"] for x in rows if x["annotator"] and x["kind"] not in CONSEQUENCES)
        info = replace(dataset.info.relabelled(moved).with_annotators(named), inventory=Inventory(new))
        check_limits(info)
        version = dataset.version + len(rows) + (kind not in (None, "labels"))
        shared = {"dataset_id": dataset.id, "created_at": now()}
        if rows:
            tx.execute(insert(labels).values(shared), rows)
        if kind:
            span = {"first": dataset.version + 1, "version": version, "undone": False}
            done = {"renaming": renaming, "inventory": {x: old.get(x, []) for x in sorted(words)} or None}
            author = {"annotator": who, "key_id": self._key_id}
            tx.execute(insert(changes), shared | span | done | author | {"kind": kind})
        if info.annotators != dataset.info.annotators:
            save_info(tx, dataset.id, info)
        lemmas = self.lemmas | words | {lemma for lemma, _, _ in moved}
        changed = {**dataset.changed, **dict.fromkeys(lemmas, version)}
        save_words(
            tx, dataset := replace(dataset, info=info, version=version, changed=changed), sorted(lemmas)
        )
        return Appended(dataset, lemmas, len(moved))


def _check_guards(given: Sequence[Label], lines: Mapping[str, tuple[int, Occurrence]]) -> None:
    if changed := [x.id for x in given if x.guarded and lines[x.id][1].sense not in (x.previous, x.sense)]:
        now_is = (f"{show(id_)} is now {show(lines[id_][1].sense)}" for id_ in changed)
        message = (
            f"Someone else has labelled these lines meanwhile: {listing(now_is)}. No line was changed. "
            "To label the same lines as someone else, send independent labels."
        )
        raise InputError(message, code="label_conflict", field="labels")


def append_labels(
    tx: Tx,
    dataset: StoredDataset,
    given: Sequence[Label],
    key_id: str | None = None,
    keep: Collection[str] = (),
) -> Appended:
    """All or none, from one annotator or one tool. The caller has locked the dataset.

    The proposals that they name are kept, and so are those whose ids are in `keep`.
    """
    if not given:
        return Appended(dataset, set())
    lines, log = occurrences_named(tx, dataset, (x.id for x in given)), Appending(tx, dataset, key_id)
    check_lines(given, {id_: line for id_, (_, line) in lines.items()})
    _check_guards(given, lines)
    names = defaultdict(set)
    for label in () if given[0].independent else given:
        names[lines[label.id][1].lemma].add(label.sense)
    inventory = keeping(tx, dataset, names, keep).info.inventory
    again = (x for x in given if not x.origin and x.annotator in own_labels(lines[x.id][1]))
    states, replaced = replay(tx, dataset, (lines[x.id][0] for x in again)), []
    for label in given:
        (position, line), label = lines[label.id], replace(label, clears=bool(label.origin))
        before = states.pop(position, None) or LineLabels.of(line)
        after, kind = before.after(label), before.kind_of(label)
        if line.sense not in (None, after.sense):
            replaced.append({"id": label.id, "sense": after.sense, "previous": line.sense})
        log.add(position, line, after, kind, label.annotator, origin=label.origin, given=label.sense)
    for who in {label.annotator for label in given if label.annotator}:
        forget_refused(tx, dataset.id, who, [lines[x.id][0] for x in given if x.annotator == who])
    appended = log.commit(None if given[0].origin else "labels", given[0].annotator, inventory)
    return replace(appended, replaced=replaced)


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
    query = select(o.id, o.sense, c.origin, c.sense, c.annotator, c.kind, c.previous).select_from(_WITH_LINES)
    query = query.where(c.dataset_id == dataset_id, c.position.in_(touched)).order_by(c.version)
    standing: dict[str, dict[str | None, Label]] = {}  # by line and origin, oldest first
    for id_, uploaded, source, sense, annotator, kind, previous in tx.execute(query):
        by_origin = standing.setdefault(id_, {_RESTORED: Label(id_, uploaded)})
        if kind == "rename":
            by_origin |= {key: replace(x, sense=sense) for key, x in by_origin.items() if x.sense == previous}
        elif source != _RESTORED and not (kind and sense == previous):
            by_origin.pop(source, None)
            if sense or not source:
                by_origin[source] = Label(id_, sense, annotator, origin=source)
    found = [label for label in given if standing.get(label.id, {}).get(origin) != label]
    for id_, by_origin in standing.items():
        if all(label.id != id_ for label in given) and (withdrawn := by_origin.pop(origin, None)):
            found.append(replace(withdrawn, sense=None))
            if sense := list(by_origin.values())[-1].sense:
                found.append(Label(id_, sense, origin=_RESTORED))
    return found


def read_log(
    tx: Tx, dataset_id: str, line_id: str | None, annotator: str | None, limit: int, offset: int
) -> tuple[list[Item], int]:
    """A page, oldest first, and the total."""
    c, o = labels.c, occurrences.c
    where = [c.dataset_id == dataset_id, *([o.id == line_id] if line_id else [])]
    where += [c.annotator == annotator] if annotator else []
    query = select(o.id, labels).select_from(_WITH_LINES).where(*where).order_by(c.version)
    items = [
        {
            "version": row.version,
            "id": row.id,
            "lemma": row.lemma,
            "sense": row.outcome["given"] if row.kind == "independent" else row.sense,
            "previous": None if row.kind == "independent" else row.previous,
            "annotator": row.annotator,
            "kind": row.kind or "label",
            "created_at": row.created_at.isoformat(),
        }
        for row in tx.execute(query.limit(limit).offset(offset))
    ]
    return items, tx.execute(select(func.count()).select_from(_WITH_LINES).where(*where)).scalar_one()


def labelled_by(
    tx: Tx, dataset: StoredDataset, annotator: str, lemma: str | None
) -> dict[int, tuple[str, str]]:
    """By position, the lemma and the annotator's own label, where they have given one."""
    c, own = labels.c, {}
    query = select(c.position, c.lemma, c.sense, c.outcome).where(c.dataset_id == dataset.id)
    query = query.where((c.annotator == annotator) | c.kind.in_(CONSEQUENCES)).order_by(c.version)
    for position, word, sense, outcome in tx.execute(query.where(c.lemma == lemma) if lemma else query):
        if annotator in (views := outcome["views"] if outcome else {annotator: sense}):
            own[position] = word, views[annotator]
    return {position: (word, sense) for position, (word, sense) in own.items() if sense}


def confirmed_senses(tx: Tx, dataset_id: str, lemma: str | None) -> dict[int, str]:
    """By position, the sense that someone gave again to a line that had it, unless they undid that."""
    c, change = labels.c, changes.c
    undone = select(change.version).where(
        change.dataset_id == c.dataset_id, change.undone, c.version.between(change.first, change.version)
    )
    query = select(c.position, c.sense).where(c.dataset_id == dataset_id, c.sense == c.previous)
    query = query.where(c.kind.is_(None) | (c.kind == "adjudication"), ~undone.exists())
    return dict(tx.execute((query.where(c.lemma == lemma) if lemma else query).order_by(c.version)).all())
