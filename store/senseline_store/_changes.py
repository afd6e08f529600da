"""Changes to a dataset's inventory, renames, and undoing any change. The caller has locked the dataset."""

from typing import Any

from sqlalchemy import Row, func, select, update

from senseline.base import InputError, Item, show
from senseline.corpus import Inventory, LineLabels, Occurrence, Rename, parse_rename, sense_names
from senseline.senses import Edit
from senseline_store._database import Tx
from senseline_store._datasets import StoredDataset, find_occurrences, occurrences_at, occurrences_named
from senseline_store._examples import rename_examples, restore_examples
from senseline_store._history import BATCH, replay
from senseline_store._labels import Appended, Appending
from senseline_store._senses import keeping
from senseline_store._tables import changes, labels

_c = changes.c


def change_inventory(
    tx: Tx, dataset: StoredDataset, inventory: Inventory, annotator: str | None, key_id: str | None = None
) -> Appended:
    if inventory == dataset.info.inventory:
        return Appended(dataset, set())
    return Appending(tx, dataset, key_id).commit("senses", annotator, inventory)


def _lines_of(tx: Tx, dataset: StoredDataset, lemma: str | None) -> dict[int, Occurrence]:
    return find_occurrences(tx, dataset, lambda table: table.c.lemma == lemma)


def _follow(log: Appending, kind: str, who: str | None, line: Occurrence, at: int, after: LineLabels) -> None:
    before = LineLabels.of(line)
    if (after.sense, after.labelled_by) != (before.sense, before.labelled_by) or after.views_unlike(before):
        log.add(at, line, after, kind, who)


def apply_edit(
    tx: Tx, dataset: StoredDataset, edit: Edit, annotator: str | None, key_id: str | None = None
) -> Appended:
    """A rename reaches lines, annotators' own labels, and what tools sent to the dataset's taggers."""
    log, rename, renaming = Appending(tx, dataset, key_id), edit.rename, None
    named = occurrences_named(tx, dataset, (label.id for label in edit.labels))
    lines = _lines_of(tx, dataset, rename.lemma) if rename else {}
    merges = rename and (
        len(rename.old) > 1 or rename.new in sense_names(dataset.info, rename.lemma, lines.values())
    )
    lines |= dict(named.values())
    states = replay(tx, dataset, (position for position, _ in named.values()))
    for label in edit.labels:
        position, line = named[label.id]
        after, kind = states[position].after(label), states[position].kind_of(label)
        log.add(position, line, after, kind, label.annotator, given=label.sense)
    if rename:
        for position, line in lines.items():
            _follow(log, "rename", annotator, line, position, LineLabels.of(line).after(rename))
        renaming = _described(rename) | {
            "merges": merges,
            "examples": rename_examples(tx, dataset.id, rename),
        }
    return log.commit("rename" if rename else "senses", annotator, edit.inventory, renaming)


def rename_senses(
    tx: Tx,
    dataset: StoredDataset,
    lemma: str | None,
    old: Any,
    new: Any,
    annotator: str | None,
    key_id: str | None = None,
) -> Appended:
    """By their names, which may be those of proposals."""
    names = [name for name in (*(old if isinstance(old, list) else [old]), new) if isinstance(name, str)]
    info = keeping(tx, dataset, {lemma: names} if lemma in dataset.info.by_lemma else {}).info
    rename = parse_rename(info, lemma, old, new, _lines_of(tx, dataset, lemma).values())
    inventory = info.inventory.renamed(
        rename.lemma, rename.old, rename.new, info.by_lemma[rename.lemma].senses
    )
    return apply_edit(tx, dataset, Edit(inventory, (), rename), annotator, key_id)


def has_request(tx: Tx, dataset_id: str, request: str) -> bool:
    return bool(
        tx.execute(select(_c.version).where(_c.dataset_id == dataset_id, _c.request == request)).first()
    )


def note_request(tx: Tx, dataset: StoredDataset, request: str) -> None:
    """It made the dataset's latest change."""
    tx.execute(
        update(changes).where(_c.dataset_id == dataset.id, _c.version == dataset.version),
        {"request": request},
    )


def _described(rename: Rename) -> Item:
    return {"lemma": rename.lemma, "from": list(rename.old), "to": rename.new, "merges": False}


def _refuse(message: str) -> InputError:
    return InputError(message, code="cannot_undo", field="version")


def _to_undo(
    tx: Tx, dataset_id: str, annotator: str | None, version: int | None, key_id: str | None
) -> Row[Any]:
    """A change belongs to its annotator's name or, where it has none, to its key."""
    standing = select(changes).where(_c.dataset_id == dataset_id, ~_c.undone, _c.kind != "undo")
    own = _c.annotator == annotator if annotator else _c.annotator.is_(None) & (_c.key_id == key_id)
    chosen = own if version is None else _c.version == version
    change = tx.execute(standing.where(chosen).order_by(_c.version.desc()).limit(1)).first()
    if change is None:
        raise _refuse("There is no such change left to undo. GET …/changes lists them.")
    if change.annotator != annotator:
        whose = show(change.annotator) if change.annotator else "someone who gave no name"
        raise _refuse(f"Version {version} is the work of {whose}. Each annotator undoes only their own.")
    if not annotator and change.key_id not in (None, key_id):
        raise _refuse(f"Version {version} was made with another key. Each person undoes only their own work.")
    later = standing.where(_c.version > change.version, _c.inventory.is_not(None)).order_by(_c.version.desc())
    for other in tx.execute(later).all() if change.inventory else ():
        if shared := other.inventory.keys() & change.inventory.keys():
            raise _refuse(
                f"Version {other.version} changed the senses of {show(min(shared))}. Undo it first."
            )
    return change


def undo(
    tx: Tx, dataset: StoredDataset, annotator: str | None, version: int | None, key_id: str | None = None
) -> tuple[Appended, int]:
    """The annotator's change that ended at `version`, or their latest. Returns that version too."""
    change = _to_undo(tx, dataset.id, annotator, version, key_id)
    log, back = Appending(tx, dataset, key_id), None
    tx.execute(
        update(changes).where(_c.dataset_id == dataset.id, _c.version == change.version), {"undone": True}
    )
    if renaming := change.renaming:
        lines = _lines_of(tx, dataset, renaming["lemma"])
        log.lemmas.add(renaming["lemma"])
    else:
        lines = _touched(tx, dataset, change)
    if renaming and not renaming["merges"]:  # so that examples sent under the new name follow too
        back = Rename(renaming["lemma"], [renaming["to"]], renaming["from"][0])
        rename_examples(tx, dataset.id, back)
    else:
        restore_examples(tx, renaming["examples"] if renaming else (), renaming and renaming["to"])
    states = replay(tx, dataset, lines)
    for position, line in lines.items():
        _follow(log, "undo", annotator, line, position, states[position])
    inventory = dataset.info.inventory.with_rows(change.inventory or {})
    return log.commit("undo", annotator, inventory, _described(back) if back else None), change.version


def _touched(tx: Tx, dataset: StoredDataset, change: Row[Any]) -> dict[int, Occurrence]:
    c, lines = labels.c, dict[int, Occurrence]()
    query = select(c.position).where(
        c.dataset_id == dataset.id, c.version.between(change.first, change.version)
    )
    positions = sorted(set(tx.execute(query).scalars()))
    for start in range(0, len(positions), BATCH):
        batch = positions[start : start + BATCH]
        lines.update(zip(batch, occurrences_at(tx, dataset, batch), strict=True))
    return lines


def list_changes(tx: Tx, dataset_id: str, limit: int, offset: int) -> tuple[list[Item], int]:
    """A page, newest first, and the total."""
    query = select(
        _c.version, _c.first, _c.kind, _c.annotator, _c.undone, _c.renaming, _c.request, _c.created_at
    )
    own = _c.dataset_id == dataset_id
    items = [
        row._asdict()
        | {
            "renaming": row.renaming and {key: row.renaming[key] for key in ("lemma", "from", "to")},
            "created_at": row.created_at.isoformat(),
        }
        for row in tx.execute(query.where(own).order_by(_c.version.desc()).limit(limit).offset(offset))
    ]
    return items, tx.execute(select(func.count()).where(own)).scalar_one()
