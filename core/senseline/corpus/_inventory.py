"""A dataset's senses as a dictionary has them: with a name, a definition and perhaps a parent."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from senseline.base import InputError, show

MAX_DEFINITION = 30_000  # characters, which a workbook's cell can hold

Rows = Mapping[str, Sequence[Sequence[str | None]]]  # by lemma: each sense's name, definition and parent


@dataclass(frozen=True)
class Sense:
    lemma: str
    name: str  # as in the lines' labels
    definition: str | None = None
    parent: str | None = None  # the name of another sense of the word


@dataclass(frozen=True)
class Inventory:
    """It never changes. A label need not be in it, and a sense in it need not have a line."""

    rows: Rows = field(default_factory=dict)  # plain lists, so that loading a large one costs little

    def __iter__(self) -> Iterator[Sense]:
        return (sense for lemma in self.rows for sense in self.of(lemma).values())

    def __len__(self) -> int:
        return sum(map(len, self.rows.values()))

    def of(self, lemma: str) -> dict[str, Sense]:
        """By name, in the user's order."""
        return {str(name): Sense(lemma, str(name), *rest) for name, *rest in self.rows.get(lemma, ())}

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
        changed = self.with_rows(
            {lemma: [[x.name, x.definition, x.parent] for x in senses] for lemma, senses in words.items()}
        )
        for lemma in words:
            changed.roots(lemma)  # refuses a circle
        return changed

    def renamed(self, lemma: str, old: Collection[str], new: str) -> "Inventory":
        """Merged senses take the first one's place. Their definitions are joined, and their children move."""
        senses, merged = self.of(lemma), {*old, new}
        if not (group := [sense for name, sense in senses.items() if name in merged]):
            return self
        group.sort(key=lambda sense: sense.name != new)
        definition = "; ".join(dict.fromkeys(x.definition for x in group if x.definition)) or None
        if len(definition or "") > MAX_DEFINITION:
            message = f"Joined, these definitions have over {MAX_DEFINITION:,} characters. Shorten one first."
            raise InputError(message, code="inventory_too_large", field="from")

        def ancestors(name: str | None) -> Iterator[str]:
            while name:
                yield name
                name = senses[name].parent

        outside = (x.parent for x in group if x.parent and merged.isdisjoint(ancestors(x.parent)))
        one = Sense(lemma, new, definition, next(outside, None))
        kept = (
            one if name in merged else replace(x, parent=new) if x.parent in merged else x
            for name, x in senses.items()
        )
        return self.with_words({lemma: dict.fromkeys(kept)})
