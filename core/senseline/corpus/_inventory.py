"""What people have decided of a dataset's senses: their names, definitions, order, examples and lines."""

import hashlib
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import reduce
from itertools import count
from operator import or_

import numpy as np

from senseline.base import InputError, Ints, Item, show

MAX_DEFINITION = 30_000  # characters, which a workbook's cell can hold
PARTS_OF_SPEECH = ("noun", "verb", "adjective", "adverb")
KINDS = ("sense", "name", "compound", "phrase")  # all but the first are listed apart
SOURCE_KINDS = ("wordnet", "dictionary", "model", "joined")
# A deleted sense is remembered, so that it is not proposed again.
PROPOSED, KEPT, DELETED = "proposed", "kept", "deleted"
_UNLISTED = "unlisted"  # a label that was renamed, and is stored only so that its id stays

Rows = Mapping[str, Sequence[Item]]  # by lemma, each sense as `Sense.to_dict` gives it


def line_set(rows: Iterable[int] | Ints) -> int:
    """Some of a word's lines as the bits of a number, which is small to store and quick to intersect."""
    bits = np.bincount(np.fromiter(rows, np.int64)) > 0
    return int.from_bytes(np.packbits(bits, bitorder="little").tobytes(), "little")


def rows_in(lines: int) -> Ints:
    packed = np.frombuffer(lines.to_bytes(lines.bit_length() // 8 + 1, "little"), np.uint8)
    return np.flatnonzero(np.unpackbits(packed, bitorder="little"))


def id_prefix(lemma: str) -> str:
    """The ids of a word's senses start so."""
    return hashlib.sha256(lemma.encode()).hexdigest()[:6]


def sense_id(lemma: str, origin: str, taken: Collection[str] = ()) -> str:
    """From its first name or its lines, so that the library and the service give a sense the same id."""
    ids = (id_prefix(lemma) + hashlib.sha256(f"{n} {origin}".encode()).hexdigest()[:10] for n in count())
    return next(id_ for id_ in ids if id_ not in taken)


@dataclass(frozen=True)
class Sense:
    """Lines are numbered within the word, in file order."""

    lemma: str
    name: str  # as in the lines' labels
    definition: str | None = None
    parent: str | None = None  # the name of another sense of the word
    id: str = field(default="", compare=False)
    status: str = KEPT
    source: Item | None = None  # of a definition that is not a person's own
    part_of_speech: str | None = None
    place: int | None = None  # among the word's senses, once someone has seen them in an order
    # The `line_set` that a clustering or a split gave it. These are suggestions, and never count as labels.
    lines: int = 0
    examples: Sequence[int] = ()  # chosen, in their order
    rejected: Sequence[int] = ()  # lines that are not to be examples
    kind: str = KINDS[0]
    dictionary_examples: Sequence[str] = ()  # as the user's dictionary has them
    # From the match with a dictionary: its likeliest definitions, and the chance that it lacks the sense.
    alternatives: Sequence[Item] = ()
    missing: float | None = None
    possibly_missing: bool = False

    def to_dict(self) -> Item:
        given = {x.name: value for x in fields(self)[1:] if (value := getattr(self, x.name)) != x.default}
        if self.lines:
            given["lines"] = f"{self.lines:x}"
        return {name: list(x) if isinstance(x, tuple) else x for name, x in given.items()}

    @classmethod
    def from_dict(cls, lemma: str, data: Item) -> "Sense":
        """Fields that have their default are not stored."""
        values: Item = {name: tuple(x) if isinstance(x, list) else x for name, x in data.items()}
        if "lines" in values:
            values["lines"] = int(values["lines"], 16)
        return cls(lemma, **values)


def lines_held(senses: Iterable[Sense]) -> int:
    return reduce(or_, (sense.lines for sense in senses), 0)


def _joined_source(sources: Sequence[Item | None]) -> Item | None:
    """Of definitions that are joined. Each source keeps its credit, and none gets it for a person's words."""
    if all(x == sources[0] for x in sources):
        return sources[0] if sources else None
    title, licence = (
        " and ".join(dict.fromkeys(x[key] for x in sources if x and x[key])) for key in ("title", "licence")
    )
    return {"kind": "joined", "title": title, "licence": licence or None, "language": None}


def renamed(senses: Sequence[Sense], old: Collection[str], new: str) -> list[Sense]:
    """Merged senses take the first one's place. Their definitions are joined, and their children move."""
    by_name, merged = {sense.name: sense for sense in senses}, {*old, new}
    if not (group := [sense for sense in senses if sense.name in merged]):
        return list(senses)
    first = group[0]
    group.sort(key=lambda sense: sense.name != new)
    definition = "; ".join(dict.fromkeys(x.definition for x in group if x.definition)) or None
    if len(definition or "") > MAX_DEFINITION:
        message = f"Joined, these definitions have over {MAX_DEFINITION:,} characters. Shorten one first."
        raise InputError(message, code="inventory_too_large", field="from")

    def ancestors(name: str | None) -> Iterator[str]:
        while name:
            yield name
            name = by_name[name].parent

    examples = tuple(dict.fromkeys(row for x in group for row in x.examples))
    one = replace(
        group[0],
        name=new,
        definition=definition,
        parent=next((x.parent for x in group if x.parent and merged.isdisjoint(ancestors(x.parent))), None),
        source=_joined_source([x.source for x in group if x.definition]),
        place=first.place,
        lines=lines_held(group),
        examples=examples,
        rejected=tuple(sorted({row for x in group for row in x.rejected}.difference(examples))),
        dictionary_examples=tuple(dict.fromkeys(text for x in group for text in x.dictionary_examples)),
    )
    return [
        one if x is first else replace(x, parent=new) if x.parent in merged else x
        for x in senses
        if x is first or x.name not in merged
    ]


@dataclass(frozen=True)
class Inventory:
    """It never changes. A label need not be in it, and a sense in it need not have a line."""

    rows: Rows = field(default_factory=dict)  # plain data, so that loading a large one costs little

    def __iter__(self) -> Iterator[Sense]:
        return (sense for lemma in self.rows for sense in self.of(lemma).values())

    def __len__(self) -> int:
        return sum("status" not in row for rows in self.rows.values() for row in rows)

    def stored(self, lemma: str) -> list[Sense]:
        """The kept senses and the deleted ones."""
        return [sense for sense in self._all(lemma) if sense.status != _UNLISTED]

    def _all(self, lemma: str) -> list[Sense]:
        return [Sense.from_dict(lemma, row) for row in self.rows.get(lemma, ())]

    def _ids(self, lemma: str) -> Callable[[str], str]:
        """For the name of a sense that is not listed."""
        stored = self._all(lemma)
        known, taken = {x.name: x.id for x in stored if x.status == _UNLISTED}, {x.id for x in stored}
        return lambda name: known.get(name) or sense_id(lemma, name, taken)

    def of(self, lemma: str) -> dict[str, Sense]:
        """The kept senses by name, in the user's order."""
        return {sense.name: sense for sense in self.stored(lemma) if sense.status == KEPT}

    def with_labelled(self, lemma: str, labels: Iterable[str]) -> dict[str, Sense]:
        """Those, and then a sense for each of the labels that it lacks."""
        senses, id_of = self.of(lemma), self._ids(lemma)
        return senses | {name: Sense(lemma, name, id=id_of(name)) for name in labels if name not in senses}

    def definitions(self, lemma: str) -> dict[str, str]:
        return {name: sense.definition for name, sense in self.of(lemma).items() if sense.definition}

    def roots(self, lemma: str) -> dict[str, str]:
        """For each sense that has a parent, its topmost one."""
        parents = {name: sense.parent for name, sense in self.of(lemma).items() if sense.parent}
        roots: dict[str, str] = {}
        for name in parents:
            path = {name: None}
            while (above := parents[name]) in parents and above not in roots:
                if above in path:
                    message = f"The sense {show(above)} of {show(lemma)} would be its own parent or ancestor."
                    raise InputError(message, code="circular_parents", field="senses")
                path[name := above] = None
            roots |= dict.fromkeys(path, roots.get(above, above))
        return roots

    def with_rows(self, rows: Rows) -> "Inventory":
        """These words' senses in place of those that they had."""
        return Inventory({lemma: senses for lemma, senses in {**self.rows, **rows}.items() if senses})

    def with_words(self, words: Mapping[str, Iterable[Sense]]) -> "Inventory":
        """These senses in place of their words' kept ones. One with no id gets one."""
        rows = {}
        for lemma, given in words.items():
            id_of = self._ids(lemma)
            senses = {(id_ := x.id or id_of(x.name)): replace(x, id=id_) for x in given}
            others = (x for x in self._all(lemma) if x.status != KEPT and x.id not in senses)
            rows[lemma] = [sense.to_dict() for sense in (*senses.values(), *others)]
        changed = self.with_rows(rows)
        for lemma in words:
            changed.roots(lemma)  # refuses a circle
        return changed

    def renamed(self, lemma: str, old: Sequence[str], new: str, labels: Collection[str]) -> "Inventory":
        """`labels` are those that the word's lines have."""
        listed = self.of(lemma)
        stays = new if new in labels or new in listed else old[0]
        senses = renamed(list(self.with_labelled(lemma, [stays]).values()), old, new)
        if listed.keys().isdisjoint((*old, new)):
            senses = [replace(x, status=_UNLISTED) if x.name == new else x for x in senses]
        rest = [x.to_dict() for x in self._all(lemma) if x.status != _UNLISTED or x.name not in (*old, new)]
        return self.with_rows({lemma: rest}).with_words({lemma: senses})
