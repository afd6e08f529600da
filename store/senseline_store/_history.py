"""What a line's labels come to, by replaying the log without the changes that were undone."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from sqlalchemy import select

from senseline.corpus import Label, LineLabels, Rename
from senseline_store._database import Tx
from senseline_store._datasets import StoredDataset, occurrences_at
from senseline_store._tables import changes, labels

BATCH = 5_000  # lines in one query
CONSEQUENCES = ("rename", "undo")  # entries that record what another change did to a line


@dataclass
class Renames:
    """One word's. They are undone newest first, so one that stands never lies within one that was undone."""

    standing: list[tuple[int, Rename]] = field(default_factory=list)  # with their versions
    # The plain renames that were undone, each with the versions between which it stood. Innermost first.
    undone: list[tuple[int, float, Rename]] = field(default_factory=list)

    def meant(self, sense: str | None, version: int) -> str | None:
        """The name that a label would have had without the undone renames.

        One that was given to merged senses keeps its name, as nothing tells which of them it meant.
        """
        for first, last, rename in self.undone:
            if first < version <= last and sense == rename.new:
                sense = rename.old[0]
        return sense


def renames(tx: Tx, dataset_id: str) -> dict[str, Renames]:
    """By lemma."""
    c, found = changes.c, defaultdict[str, Renames](Renames)
    awaiting_undo = defaultdict[str, list[tuple[int, Rename]]](list)
    query = select(c.version, c.kind, c.undone, c.renaming).order_by(c.version)
    for version, kind, undone, x in tx.execute(
        query.where(c.dataset_id == dataset_id, c.renaming.is_not(None))
    ):
        lemma, rename = x["lemma"], Rename(x["lemma"], x["from"], x["to"])
        if kind == "undo":
            first, rename = awaiting_undo[lemma].pop()
            found[lemma].undone.append((first, version, rename))
        elif not undone:
            found[lemma].standing.append((version, rename))
        elif not x["merges"]:
            awaiting_undo[lemma].append((version, rename))
    for lemma, left in awaiting_undo.items():  # the one that this transaction undoes
        found[lemma].undone += [(first, math.inf, rename) for first, rename in left]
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
                given = renamed[row.lemma].meant(given, row.version)
                plain = row.kind is None and (given is None or row.origin is not None)
                label = Label("", given, row.annotator, independent=row.kind == "independent")
                events[row.position].append((row.version, replace(label, clears=plain)))
        for position, line in zip(batch, occurrences_at(tx, replace(dataset, version=0), batch), strict=True):
            state = LineLabels.of(line)
            history = [*events[position], *renamed[line.lemma].standing]
            for _, event in sorted(history, key=lambda pair: pair[0]):
                state = state.after(event)
            found[position] = state
    return found
