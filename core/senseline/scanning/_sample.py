"""A word's random lines. A larger sample starts with the smaller one, so that its vectors serve again."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from senseline.base import Arrays, Floats, Ints, Item, Record, Records, densify, derive_seed
from senseline.clustering import Space, by_size, levels
from senseline.corpus import (
    SAMPLE_WEIGHT,
    Dataset,
    Forms,
    MemorySource,
    Occurrence,
    Reading,
    Report,
    Sizes,
    Word,
    citation,
    concordance,
)
from senseline.dictionaries import names_and_compounds
from senseline.indexing import pack_json, unpack_json
from senseline.models import BLOCK, SAME_SENSE
from senseline.scanning._work import Work
from senseline.tagging import adopt_clusters

PRESET = "quick"
LEAST_LINES = 12
_SHOWN, _REACH = 3, 160  # lines, and characters on each side


@dataclass
class Draw:
    """The index says how many hits a passage can have. Each of those is a slot, and some slots are empty."""

    lines: list[Occurrence] = field(default_factory=list)
    units: list[int] = field(default_factory=list)  # of each line
    tried: list[int] = field(default_factory=list)  # slots, by group
    slots: list[int] = field(default_factory=list)

    def to_arrays(self) -> Arrays:
        lines = [[x.id, x.lemma, None, x.left, x.target, x.right, x.variables] for x in self.lines]
        return {"draw": pack_json(vars(self) | {"lines": lines})}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Draw":
        data = unpack_json(arrays["draw"])
        return cls(**data | {"lines": [Occurrence(*line) for line in data["lines"]]})

    @property
    def is_complete(self) -> bool:
        return self.tried == self.slots

    @property
    def weights(self) -> Floats:
        """By group, how many of the corpus's lines one line stands for."""
        return np.asarray(self.slots / np.maximum(self.tried, 1))


def draw_more(work: Work, lemma: str, draw: Draw) -> Draw:
    """Another block of lines, from all groups in turn."""
    forms, x = Forms(lemma, None), work.setup.arrays
    ids, counts = work.index.postings(forms)
    units = x["units"][np.searchsorted(x["first_passages"], ids, "right") - 1] if x else np.zeros_like(ids)
    ids, counts, units = (column[units >= 0] for column in (ids, counts, units))
    owners = np.random.default_rng(derive_seed(work.spec["seed"], lemma)).permutation(counts.sum())
    places = np.searchsorted(counts.cumsum(), owners, "right")
    nth, groups = owners - (counts.cumsum() - counts)[places], groups_of(work, units)[places]
    slots, turns = np.bincount(groups, minlength=len(work.setup.data["groups"]) or 1), np.empty_like(places)
    turns[np.argsort(groups, kind="stable")] = np.arange(len(places)) - np.repeat(
        slots.cumsum() - slots, slots
    )
    order, tried = np.lexsort((groups, turns)), sum(draw.tried)
    lines, own_units, cut = list(draw.lines), list(draw.units), dict[int, list[Occurrence]]()
    while tried < len(order) and len(lines) < len(draw.lines) + BLOCK:
        slot, tried = order[tried], tried + 1
        if (place := places[slot]) not in cut:
            ((document, passage),) = work.index.passages([int(ids[place])])
            cut[place] = [line for _, line in concordance(document, passage, forms)]
        if nth[slot] < len(cut[place]):
            lines.append(cut[place][nth[slot]])
            own_units.append(int(units[place]))
    return Draw(
        lines, own_units, np.bincount(groups[order[:tried]], None, len(slots)).tolist(), slots.tolist()
    )


def groups_of(work: Work, units: Ints | list[int]) -> Ints:
    x = work.setup.arrays
    return np.asarray(x["group_of"][units]) if x else np.zeros(len(units), int)


def dataset_of(work: Work, draw: Draw) -> Reading:
    """With groups, each line has its weight, so that an entry's shares are those of the whole corpus."""
    lines, contents = draw.lines, work.index.contents
    if work.spec["by"]:
        pairs = zip(lines, draw.weights[groups_of(work, draw.units)], strict=True)
        lines = [
            replace(x, variables={**x.variables, SAMPLE_WEIGHT: f"{weight:.10g}"}) for x, weight in pairs
        ]
    sizes = Sizes(work.index.records.one("sizes").data if work.spec["by"] else {}, len(lines))
    report = Report(format="text", language=contents.language, sizes=sizes)
    return Reading(enumerate(lines, 1), report, {}, f"{lines[0].lemma} in {contents.name}"[:500])


def adopted(lemma: str, clusters: Item | None) -> list[Record]:
    """For an induction to propose a lead's own clusters, which may be finer than it would choose."""
    if clusters is None:
        return []
    return [
        Record("adopted", lemma, data=clusters["verdict"], arrays={"labels": np.array(clusters["labels"])})
    ]


class _Artefacts(dict[str, Arrays]):
    """What is computed from the lines, with what earlier scans of the corpus have kept."""

    def __init__(self, kept: Records) -> None:
        super().__init__()
        self._kept, self.old = kept, set[str]()

    def get(self, key: str) -> Arrays | None:  # type: ignore[override]
        if key not in self and (record := self._kept.get("artefact", key)):
            self[key] = record.arrays
            self.old.add(key)
        return super().get(key)


class Sample:
    def __init__(self, work: Work, draw: Draw) -> None:
        self.draw, self.dataset = draw, Dataset(dataset_of(work, draw))
        self.dataset._artefacts = self.artefacts = _Artefacts(work.index.records)
        self.word = Word(MemorySource(self.dataset), draw.lines[0].lemma, np.arange(len(draw.lines)))
        self.groups = groups_of(work, draw.units)

    @cached_property
    def vectors(self) -> Floats:
        rows = densify(SAME_SENSE.build(self.word, {}))
        return np.asarray(rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-12))

    @cached_property
    def common(self) -> Ints:
        """The rows that are no part of a name: the White House is no sense of "white"."""
        found = names_and_compounds(self.draw.lines, self.dataset.info.language)
        names = [row for x in found if x.kind == "name" for row in x.rows]
        return np.setdiff1d(np.flatnonzero(self.vectors.any(axis=1)), names)

    def readings(self) -> Iterator[tuple[Ints, float]]:
        """Ever finer divisions of the lines, each with its least separation. A name's line has −1."""
        assert SAME_SENSE.calibration
        space = Space(self.vectors[self.common]) if len(self.common) >= LEAST_LINES else None
        for level in (
            reversed(levels(space, SAME_SENSE.calibration)) if space and space.n_distinct > 1 else ()
        ):
            labels = np.full(len(self.vectors), -1)
            labels[self.common] = level.labels
            yield by_size(labels), level.separation

    def senses(self, clusters: Item | None = None) -> tuple[list[Item], Ints]:
        """Those that an induction proposes, and each line's number among them, or −1."""
        found = adopt_clusters(self.dataset, adopted(self.word.lemma, clusters), PRESET)
        labels = np.full(len(self.vectors), -1)
        senses, lines = found.entries()[0]["senses"], found.assignments()
        numbers = {sense["name"]: number for number, sense in enumerate(senses)}
        labels[self.common] = [numbers.get(lines[row]["sense"], -1) for row in self.common]
        return senses, labels

    def described(
        self, sense: Item, rows: Ints, sides: Iterable[Ints], value: Callable[[int], str | None]
    ) -> Item:
        """A sense of a lead, with its most typical lines from each of `sides`."""
        lines, typicality = self.draw.lines, self.vectors @ self.vectors[rows].mean(axis=0)
        shown = []
        for side in sides:
            best = {lines[row].variables["document"]: row for row in side[np.argsort(typicality[side])]}
            chosen = sorted(side, key=lambda row: (row not in best.values(), -typicality[row]))[:_SHOWN]
            shown += [_shown(lines[row]) | {"value": value(row)} for row in chosen]
        return {
            **{name: sense[name] for name in ("id", "name", "definition", "source")},
            "n_lines": len(rows),
            "n_documents": len({lines[row].variables["document"] for row in rows}),
            "lines": shown,
            "line_ids": [lines[row].id for row in rows],
        }


def _shown(line: Occurrence) -> Item:
    left, right = line.left[-_REACH:], line.right[:_REACH]
    return {
        "id": line.id,
        "left": left if left == line.left else f"… {left.partition(' ')[2] or left}",
        "target": line.target,
        "right": right if right == line.right else f"{right.rpartition(' ')[0] or right} …",
        "citation": citation(line.variables) or line.variables["document"],
    }


@contextmanager
def sampled(work: Work, draw: Draw) -> Iterator[Sample]:
    yield (sample := Sample(work, draw))
    found = sample.artefacts
    work.keep(Record("artefact", key, arrays=arrays) for key, arrays in found.items() if key not in found.old)
