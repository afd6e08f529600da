"""The clusters of one run, line by line: as items, as a key file, and beside the user's own columns."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from copy import copy
from dataclasses import asdict, dataclass, replace
from typing import Any

import numpy as np

from senseline.base import ALL, Floats, Ints, Item, by_confidence
from senseline.clustering import Verdict
from senseline.corpus import DatasetInfo, LineFilter, Occurrence
from senseline.evaluation import rounded
from senseline.experiment._selection import Lines
from senseline.export import Table, own_table

Positions = Sequence[int] | Ints  # places in the file
Read = Callable[[Positions], Iterable[Occurrence]]
Descriptions = Mapping[str, Sequence[Item]]  # of each word's clusters, as `describe_word` gives them


@dataclass(frozen=True)
class ClusteredWord:
    lemma: str
    lines: Lines
    positions: Ints  # of `lines`
    labels: Ints
    confidence: Floats | None  # (2, n_lines): confidence and fit
    failed: bool
    verdict: Verdict


def cluster_name(item: Item) -> str | None:
    return None if item["cluster"] is None else f"{item['lemma']}.{item['cluster']}"


class Assignments:
    """The lines of several words in file order. Their text is read only as it is needed.

    A line's sense is the one that was scored, or else what `sense_of` makes of the line as it is read.
    """

    def __init__(
        self,
        words: Sequence[ClusteredWord],
        read: Read,
        sense_of: Callable[[Occurrence], str | None] | None = None,
    ) -> None:
        def joined(parts: Iterator[Ints | Floats]) -> Ints:
            return np.concatenate([np.empty(0, np.int8), *parts])

        self.words, self._read, self._sense_of = words, read, sense_of
        self._sense_names = [name for word in words for name in word.lines.sense_names]
        starts = np.cumsum([0, *(len(word.lines.sense_names) for word in words)])
        senses = (
            np.where(w.lines.senses < 0, -1, w.lines.senses + s) for w, s in zip(words, starts, strict=False)
        )
        confidence = (
            np.full(len(w.labels), np.nan) if w.confidence is None else w.confidence[0] for w in words
        )
        positions = joined(word.positions for word in words)
        order = np.argsort(positions)
        self.positions, self._clusters = positions[order], joined(word.labels for word in words)[order]
        self._senses, self._confidence = joined(senses)[order], joined(confidence)[order]

    def __len__(self) -> int:
        return len(self.positions)

    def select(self, cluster: int | None, keep: LineFilter, order: str = "file") -> "Assignments":
        places: Ints = np.arange(len(self)) if cluster is None else np.flatnonzero(self._clusters == cluster)
        if keep:
            lines = zip(places.tolist(), self._read(self.positions[places]), strict=True)
            places = places.compress([keep(replace(x, sense=self._sense(i, x))) for i, x in lines])
        chosen, places = copy(self), by_confidence(places, self._confidence.astype(float), order)
        chosen.positions, chosen._clusters = self.positions[places], self._clusters[places]
        chosen._senses, chosen._confidence = self._senses[places], self._confidence[places]
        return chosen

    def _sense(self, place: int, line: Occurrence) -> str | None:
        if self._sense_of:
            return self._sense_of(line)
        return self._sense_names[self._senses[place]] if self._senses[place] >= 0 else None

    def _item(self, place: int, line: Occurrence) -> Item:
        cluster = int(self._clusters[place])
        return {
            "id": line.id,
            "lemma": line.lemma,
            "sense": self._sense(place, line),
            "cluster": cluster if cluster >= 0 else None,
            "confidence": rounded(self._confidence[place]),
        }

    def items(self, page: slice = ALL) -> Iterator[tuple[Occurrence, Item]]:
        for place, line in zip(range(len(self))[page], self._read(self.positions[page]), strict=True):
            yield line, self._item(place, line)

    def key(self) -> Iterator[tuple[str, str, str]]:
        """Unclustered lines have no entry."""
        return ((x["lemma"], x["id"], name) for _, x in self.items() if (name := cluster_name(x)))

    def table(self, info: DatasetInfo, positions: Positions, described: Descriptions) -> Table:
        """All these rows of the upload, so that it lines up with the original. Some may have no cluster."""
        places = np.full(info.n_occurrences, -1, np.int32)
        places[self.positions[self._clusters >= 0]] = np.flatnonzero(self._clusters >= 0)
        header, cells = own_table(info, ["cluster", "confidence", "cluster_label"])

        def row(position: int, line: Occurrence) -> list[Any]:
            if places[position] < 0:
                return [*cells(line), None, None, None]
            item = self._item(places[position], line)
            return [
                *cells(line),
                item["cluster"],
                item["confidence"],
                described[line.lemma][item["cluster"]]["label"],
            ]

        return Table("assignments", header, map(row, positions, self._read(positions)))

    def clusters(self, described: Descriptions, page: slice = ALL) -> tuple[list[Item], int]:
        """Each cluster with the text of its typical lines, and how many clusters there are."""
        found = [(word, item) for word in self.words if not word.failed for item in described[word.lemma]]
        typical = iter(
            self._read([int(word.positions[i]) for word, item in found[page] for i in item["typical"]])
        )
        items = [
            item | asdict(word.verdict) | {"typical": [next(typical).text_fields() for _ in item["typical"]]}
            for word, item in found[page]
        ]
        return items, len(found)
