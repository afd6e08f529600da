"""The sense set: a word's lines, divided into senses. Entries, downloads and the explorer only read it."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from itertools import count

import numpy as np

from senseline.base import Floats, InputError, Item
from senseline.clustering import Verdict
from senseline.corpus import DELETED, KINDS, Inventory, Sense, line_set, lines_held, rows_in
from senseline.learning import Suggestions

BASES = ("clusters", "labels", "tagger")
LEAST_LABELS = 3  # that overrule a cluster


@dataclass(frozen=True)
class Proposal:
    """What a clustering found in a word. Its senses are in the order of their sizes."""

    senses: list[Sense]
    finer: list[Sense]  # the possible subsenses
    verdict: Verdict
    same_sense: list[list[float]] | None  # between `senses`, where the model can tell
    dictionary_note: str  # which dictionaries were consulted
    consulted: list[str]  # the ids of the senses of the dataset's own
    # Of each line, where the model can tell. It is stored as an array.
    misfit: Floats | None = field(default=None, kw_only=True)

    def to_dict(self) -> Item:
        senses = {name: [x.to_dict() for x in getattr(self, name)] for name in ("senses", "finer")}
        plain = {name: getattr(self, name) for name in ("same_sense", "dictionary_note", "consulted")}
        return senses | plain | {"verdict": asdict(self.verdict)}

    @classmethod
    def from_dict(cls, lemma: str, data: Item) -> "Proposal":
        senses, finer = ([Sense.from_dict(lemma, x) for x in data[name]] for name in ("senses", "finer"))
        plain = data["same_sense"], data["dictionary_note"], data["consulted"]
        return cls(senses, finer, Verdict(**data["verdict"]), *plain)


@dataclass(frozen=True)
class SenseSet:
    lemma: str
    senses: list[Sense]  # in the entry's order, each followed by its subsenses
    deleted: list[Sense]
    lines: Suggestions  # each line's label and suggestion
    typicality: Floats  # only its order within a sense matters; a line with −∞ is never an example
    proposal: Proposal | None = None
    models: Sequence[str] = ()  # the names of those behind the suggestions
    # Of a run's senses, by id: the `cluster`, and any `mark` and `mark_reason` that labels give it.
    clusters: Mapping[str, Item] = field(default_factory=dict)

    def sense(self, id_: str) -> Sense:
        if (found := next((sense for sense in self.senses if sense.id == id_), None)) is None:
            raise no_such_sense()
        return found

    def labels(self) -> list[str | None]:
        return list(map(self.lines.sense, self.lines.labels.tolist()))

    def held(self) -> list[str | None]:
        """For each line, the sense that has it from a clustering or as a chosen example."""
        return _held(self.senses, len(self.typicality))

    def item(self, sense: Sense, ids: Sequence[str]) -> Item:
        """What can be edited of a sense. `ids` are those of the word's lines."""
        siblings = [x.id for x in self.senses if x.parent == sense.parent]
        return {
            "id": sense.id,
            "name": sense.name,
            "status": sense.status,
            "definition": sense.definition,
            "source": sense.source,
            "part_of_speech": sense.part_of_speech,
            "kind": sense.kind,
            "alternatives": list(sense.alternatives),
            "possibly_missing": sense.possibly_missing,
            "missing_probability": sense.missing,
            "dictionary_examples": list(sense.dictionary_examples),
            "parent": sense.parent,
            "order": siblings.index(sense.id) + 1,
            "chosen_examples": [ids[row] for row in sense.examples],
            "rejected_examples": [ids[row] for row in sense.rejected],
        }

    def by_frequency(self) -> "SenseSet":
        """Unless someone has put the senses in an order."""
        if any(sense.place is not None for sense in self.senses):
            return self
        known = {name: place for place, name in enumerate(self.lines.senses)}
        senses = sorted(
            self.senses, key=lambda x: (-len(self.lines.lines_of(x.name)), known.get(x.name, len(known)))
        )
        return replace(self, senses=senses)


def no_such_sense() -> InputError:
    message = "There is no such sense now. It may have been merged, deleted, or replaced by new proposals."
    return InputError(message, code="unknown_sense")


def free_name(name: str, taken: Iterable[str]) -> str:
    taken = set(taken)
    return next(x for n in count(1) if (x := name if n == 1 else f"{name} ({n})") not in taken)


def nested(senses: Sequence[Sense]) -> list[Sense]:
    children, names = defaultdict(list), {sense.name for sense in senses}
    for sense in reversed(senses):
        children[sense.parent if sense.parent in names else None].append(sense)
    waiting, found = children[None], []
    while waiting:
        found.append(waiting.pop())
        waiting += children[found[-1].name]
    return found


def _held(senses: Sequence[Sense], n_lines: int) -> list[str | None]:
    held = np.full(n_lines, None)
    for sense in senses:
        held[rows_in(sense.lines)] = sense.name
    for sense in senses:
        held[list(sense.examples)] = sense.name
    return list(held)


def _standing(proposal: Proposal, stored: Sequence[Sense], overruling: int) -> Iterator[Sense]:
    """The proposals that neither kept senses nor labels account for, with the lines that are left to them."""
    held = lines_held(stored)
    for sense in proposal.senses:
        free, size = sense.lines & ~held, sense.lines.bit_count()
        if 2 * free.bit_count() > size and (free & overruling).bit_count() < min(LEAST_LABELS, size):
            yield replace(sense, lines=free)


def sense_set_of(
    lemma: str, inventory: Inventory, labels: Sequence[str | None], proposal: Proposal | None = None
) -> SenseSet:
    """From what is stored, with no model: a line's suggestion is the sense that holds it."""
    counts, stored = Counter(filter(None, labels)), inventory.stored(lemma)
    senses = inventory.with_labelled(lemma, sorted(counts))
    listed = {sense.id for sense in stored}
    # A label of a sense that holds lines only moves its line. Other labels divide the word in their own way.
    overruling = line_set(row for row, name in enumerate(labels) if name and not senses[name].lines)
    for proposed in _standing(proposal, stored, overruling) if proposal else ():
        same = (
            x for x in senses.values() if x.id == proposed.id or (x.name == proposed.name and not x.lines)
        )
        if kept := next(same, None):
            part = kept.part_of_speech or (None if kept.lines else proposed.part_of_speech)
            senses[kept.name] = replace(kept, lines=kept.lines | proposed.lines, part_of_speech=part)
        elif proposed.id not in listed:
            name = free_name(proposed.name, senses)
            senses[name] = replace(proposed, name=name)

    def size(sense: Sense) -> float:
        return np.inf if sense.id in listed else counts[sense.name] + sense.lines.bit_count()

    present = [
        replace(x, examples=tuple(row for row in x.examples if labels[row] in (None, x.name)))
        for x in senses.values()
    ]
    ordered = sorted((x for x in present if x.place is None), key=size, reverse=True)
    parts = list(dict.fromkeys(x.part_of_speech for x in ordered if x.kind == KINDS[0]))
    ordered.sort(key=lambda x: (KINDS.index(x.kind), x.kind == KINDS[0] and parts.index(x.part_of_speech)))
    for place, _, sense in sorted((x.place, i, x) for i, x in enumerate(present) if x.place is not None):
        ordered.insert(place, sense)
    lines = Suggestions.given(labels, _held(ordered, len(labels)))
    deleted = [sense for sense in stored if sense.status == DELETED]
    return SenseSet(lemma, nested(ordered), deleted, lines, np.zeros(len(labels)), proposal)
