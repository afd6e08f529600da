"""What a line's labels come to, by replaying the log without the changes that were undone."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace

from sqlalchemy import select

from senseline.corpus import Label, LineLabels, Rename
from senseline_store._database import Tx
from senseline_store._datasets import StoredDataset, occurrences_at
from senseline_store._tables import changes, labels

BATCH = 5_000  # lines in one query
CONSEQUENCES = ("rename", "undo")  # entries that record what another change did to a line


def renames(tx: Tx, dataset_id: str) -> dict[str, list[tuple[int, Rename]]]:
    """By lemma, with their versions. An undone merge never happened; an undone rename was renamed back."""
    c, found = changes.c, defaultdict(list)
    query = select(c.version, c.undone, c.renaming).where(c.dataset_id == dataset_id, c.renaming.is_not(None))
    for version, undone, x in tx.execute(query.order_by(c.version)):
        if not (undone and x["merges"]):
            found[x["lemma"]].append((version, Rename(x["lemma"], x["from"], x["to"])))
    return found


def replay(tx: Tx, dataset: StoredDataset, positions: Iterable[int]) -> dict[int, LineLabels]:
    if not (wanted := sorted(set(positions))):
        return {}
    c, renamed, found = changes.c, renames(tx, dataset.id), {}
    query = select(c.version, c.first).where(c.dataset_id == dataset.id, c.undone).order_by(c.version)
    undone = [tuple(row) for row in tx.execute(query)]

    def stands(version: int) -> bool:
        place = bisect_left(undone, (version,))
        return place == len(undone) or version < undone[place][1]

    for start in range(0, len(wanted), BATCH):
        batch = wanted[start : start + BATCH]
        events: dict[int, list[tuple[int, Label | Rename]]] = defaultdict(list)
        entries = select(labels).where(labels.c.dataset_id == dataset.id, labels.c.position.in_(batch))
        for row in tx.execute(entries):
            if row.kind not in CONSEQUENCES and stands(row.version):
                given = row.outcome["given"] if row.outcome else row.sense
                label = Label("", given, row.annotator, independent=row.kind == "independent")
                events[row.position].append((row.version, replace(label, clears=row.kind is None)))
        for position, line in zip(batch, occurrences_at(tx, replace(dataset, version=0), batch), strict=True):
            state = LineLabels.of(line)
            for _, event in sorted([*events[position], *renamed[line.lemma]], key=lambda pair: pair[0]):
                state = state.after(event)
            found[position] = state
    return found
