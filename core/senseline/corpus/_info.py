"""What is known about a dataset without reading its lines."""

import hashlib
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import cached_property
from typing import Any

from senseline.base import Notice, dump_notices, load_notices
from senseline.corpus._inventory import Inventory
from senseline.corpus._occurrence import Occurrence, annotator_variable


@dataclass(frozen=True)
class WordInfo:
    lemma: str
    n_occurrences: int
    senses: dict[str, int]
    digest: str  # of its lines' text, analyses and vectors


@dataclass(frozen=True)
class Column:
    """A column of the user's table, and the field of `Occurrence` (or "variable") that it fills."""

    name: str
    role: str


@dataclass(frozen=True)
class FormCounts:
    """How often each written form was taken for a lemma, and the commonest similar words that were not."""

    lemma: str
    counted: dict[str, int]
    not_counted: dict[str, int]


@dataclass(frozen=True)
class DatasetInfo:
    name: str
    language: str | None
    format: str
    encoding: str | None
    words: list[WordInfo]
    variables: list[str]
    columns: list[Column]
    warnings: list[Notice]
    # Which of these the lines carry: text, lemma, pos, path, vector, negative (in a vector).
    contents: list[str]
    tags: list[str] = field(default_factory=list)  # the parts of speech in the file's own analyses
    steps: list[str] = field(default_factory=list)  # those of its dependency paths
    header: int | str | None = None  # of a table: the row's number, or "none"
    forms: list[FormCounts] = field(default_factory=list)  # where `lemmas` were searched for
    inventory: Inventory = field(default_factory=Inventory)
    annotators: list[str] = field(default_factory=list)  # who has given labels since the upload
    # The upload's `options`, and the name and checksum of its `file`, `key` and `labels`.
    upload: dict[str, Any] = field(default_factory=dict)
    # Where the lines are all the hits in some texts: the texts' running words, by variable and value.
    sizes: dict[str, dict[str, int]] = field(default_factory=dict)

    @property
    def n_occurrences(self) -> int:
        return sum(word.n_occurrences for word in self.words)

    @cached_property
    def by_lemma(self) -> dict[str, WordInfo]:
        return {word.lemma: word for word in self.words}

    @cached_property
    def digest(self) -> str:
        return hashlib.sha256(repr([(word.lemma, word.digest) for word in self.words]).encode()).hexdigest()

    def relabelled(self, changes: Iterable[Sequence[Any]]) -> "DatasetInfo":
        """After each (lemma, old sense, new sense)."""
        counts: dict[str, Counter[Any]] = {}
        for lemma, old, new in changes:
            if lemma not in counts:
                counts[lemma] = Counter(self.by_lemma[lemma].senses)
            counts[lemma][old] -= 1
            counts[lemma][new] += 1
        words = [
            replace(word, senses={s: n for s, n in counts[word.lemma].most_common() if n and s is not None})
            if word.lemma in counts
            else word
            for word in self.words
        ]
        return replace(self, words=words)

    def with_annotators(self, names: Iterable[str]) -> "DatasetInfo":
        annotators = list(dict.fromkeys((*self.annotators, *names)))
        variables = list(dict.fromkeys((*self.variables, *map(annotator_variable, annotators))))
        return replace(self, annotators=annotators, variables=variables)

    def relabel(
        self, line: Occurrence, sense: str | None, labelled_by: str | None, views: Mapping[str, str | None]
    ) -> None:
        """An annotator's variable keeps the label when someone else's replaces it."""
        line.sense, line.labelled_by = sense, labelled_by
        changed = {annotator_variable(name): label or "" for name, label in views.items()}
        if changed:
            line.variables, line.views = {**line.variables, **changed}, {**line.views, **views}
        if line.cells:
            outdated = {c.name for c in self.columns if c.role == "sense"}.union(changed)
            line.cells = {name: cell for name, cell in line.cells.items() if name not in outdated}

    def to_dict(self) -> dict[str, Any]:
        plain = {"warnings": dump_notices(self.warnings), "inventory": self.inventory.rows}
        return asdict(replace(self, inventory=Inventory())) | plain

    @classmethod
    def from_dict(cls, data: dict[str, Any]) -> "DatasetInfo":
        words = [WordInfo(**word) for word in data["words"]]
        parts: dict[str, Any] = {"words": words, "columns": [Column(**column) for column in data["columns"]]}
        parts["forms"] = [FormCounts(**counts) for counts in data["forms"]]
        parts["warnings"] = load_notices(data["warnings"])
        parts["inventory"] = Inventory(data["inventory"])
        return cls(**data | parts)
