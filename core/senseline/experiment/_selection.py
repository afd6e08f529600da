"""Which lines of a word an experiment takes, and the senses that it scores them against."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from senseline.base import InputError, Ints, Notice, Option, show
from senseline.corpus import Inventory, Occurrence, WordInfo, composed, text_key

_LABEL = Option("label", str, "", "")


@dataclass(frozen=True)
class Lines:
    rows: Ints  # among the word's lines, in file order
    senses: Ints  # into `sense_names`; −1 for a line with no label
    sense_names: list[str]

    @property
    def n_labelled(self) -> int:
        return int(np.count_nonzero(self.senses >= 0))


@dataclass(frozen=True)
class Selection:
    exclude: frozenset[str]
    merge: Mapping[str, str]
    deduplicate: bool
    hierarchy: Inventory = field(default_factory=Inventory)  # whose topmost parents stand for their senses

    def _names(self, lemma: str, senses: Iterable[str | None]) -> dict[str | None, str | None]:
        """What each label is scored as. Those that are excluded have no entry."""
        roots, names = self.hierarchy.roots(lemma), dict[str | None, str | None]({None: None})
        for sense in set(filter(None, senses)):
            merged = self.merge.get(sense, sense)
            if self.exclude.isdisjoint((sense, merged, name := roots.get(merged, merged))):
                names[sense] = name
        return names

    def scored_as(self, line: Occurrence) -> str | None:
        return self._names(line.lemma, [line.sense]).get(line.sense)

    def senses_of(self, word: WordInfo) -> Counter[str]:
        counts, names = Counter[str](), self._names(word.lemma, word.senses)
        for sense, count in word.senses.items():
            if name := names.get(sense):
                counts[name] += count
        return counts

    def n_lines(self, word: WordInfo) -> int:
        """Before any duplicates are left out."""
        return word.n_occurrences - sum(word.senses.values()) + self.senses_of(word).total()

    def apply(self, lines: Sequence[Occurrence]) -> tuple[Lines, list[Notice]]:
        """The chosen lines, and notes on them."""
        scored_as = self._names(lines[0].lemma if lines else "", (line.sense for line in lines))
        rows, notes = [row for row, line in enumerate(lines) if line.sense in scored_as], []
        senses = {row: scored_as[lines[row].sense] for row in rows}
        if self.deduplicate:
            first: dict[str, int] = {}
            for row in rows:
                kept = first.setdefault(text_key(lines[row]), row)
                senses[kept] = senses[kept] or senses[row]
                if senses[row] not in (None, senses[kept]):
                    notes.append(
                        Notice(
                            "conflicting_duplicates",
                            "Identical lines have different senses; the first line's counts",
                        )
                    )
            if len(first) < len(rows):
                notes.append(Notice("duplicates_left_out", "Repeats of identical lines were left out"))
            rows = list(first.values())
        names = sorted({sense for row in rows if (sense := senses[row]) is not None})
        numbers: dict[str | None, int] = {None: -1} | {name: number for number, name in enumerate(names)}
        return Lines(np.array(rows), np.array([numbers[senses[row]] for row in rows]), names), notes


def parse_merges(given: Any) -> dict[str, str]:
    """{old: new}, from that form or from {new: [old, …]}."""
    if not isinstance(given, Mapping):
        message = 'merge_senses must be an object such as {"old": "new"} or {"new": ["old 1", "old 2"]}.'
        raise InputError(message, field="merge_senses")
    merge: dict[str, str] = {}
    for key, value in given.items():
        for pair in [(old, key) for old in value] if isinstance(value, list) else [(key, value)]:
            old, new = (composed(_LABEL.parse(label, "merge_senses")) for label in pair)
            if merge.setdefault(old, new) != new:
                raise InputError(f"merge_senses sends {show(old)} to two senses.", field="merge_senses")
    for old, new in merge.items():
        if merge.get(new, new) != new:
            message = f"merge_senses sends {show(old)} to {show(new)}, and that further. Name the last."
            raise InputError(message, field="merge_senses")
    return merge
