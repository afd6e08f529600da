"""One word's lines as models see them: text, tokens and vectors, but no senses."""

import hashlib
import json
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Protocol, TypeVar, cast

import numpy as np
from cachetools import LRUCache

from senseline.base import Arrays, Ints, Notice, pack_texts, unpack_texts
from senseline.corpus._analysers import get_analyser
from senseline.corpus._background import CorpusInfo
from senseline.corpus._contexts import Contexts, build_contexts
from senseline.corpus._info import DatasetInfo
from senseline.corpus._occurrence import Occurrence

T = TypeVar("T")

# Raise this when the code behind any stored artefact changes, so that old ones are not reused.
_ARTEFACT_VERSION = 2
_MOST_SHARED = 24


class SourceError(Exception):
    """The data is out of reach for now. That is no fault of a run, so it is never recorded as one."""


class Source(Protocol):
    """A dataset, in memory or in a database, with a place for what is computed from its text."""

    @property
    def info(self) -> DatasetInfo: ...

    def occurrences_of(self, lemma: str) -> Sequence[Occurrence]: ...

    def some_occurrences(self, lemma: str, start: int, stop: int) -> Sequence[Occurrence]: ...

    def corpus_info(self, name: str) -> CorpusInfo: ...

    def load_corpus(self, name: str) -> Arrays: ...

    def load_artefact(self, key: str) -> Arrays | None: ...

    def save_artefact(self, key: str, arrays: Arrays) -> None: ...


def _key(digest: str, recipe: Sequence[object]) -> str:
    return digest + hashlib.sha256(json.dumps([_ARTEFACT_VERSION, *recipe]).encode()).hexdigest()


def stored(source: Source, digest: str, recipe: Sequence[object], compute: Callable[[], Arrays]) -> Arrays:
    """Compute something once. `digest` stands for its content, and the recipe for all else it depends on."""
    key = _key(digest, recipe)
    arrays = source.load_artefact(key)
    if arrays is None:
        arrays = compute()
        source.save_artefact(key, arrays)
    return arrays


def without_senses(lines: Iterable[Occurrence]) -> list[Occurrence]:
    """And without variables, which may hold senses too."""
    return [replace(line, sense=None, variables={}, cells={}, views={}) for line in lines]


class Word:
    """The lines `rows` of one word, counted in file order within the word."""

    def __init__(self, source: Source, lemma: str, rows: Ints) -> None:
        self._source, self.lemma, self.rows = source, lemma, rows
        self.info, self.corpus_info, self.load_corpus = source.info, source.corpus_info, source.load_corpus
        self.used: set[str] = set()  # the analysers behind the contexts asked for
        self.notes: set[Notice] = set()
        # Set for a job that has ended. It goes on with its vectors, even if an earlier release made them.
        self.reopened = False
        self._shared: LRUCache[Hashable, Any] = LRUCache(_MOST_SHARED)

    @property
    def known(self) -> "Word":
        """The first lines, from which alone a model takes its statistics. Only `Extended` has others."""
        return self

    @property
    def n_known(self) -> int:
        return len(self.known.rows)

    def parts(self) -> list["Word"]:
        """The known lines, and then any others."""
        return [self]

    def shared(self, key: Hashable, compute: Callable[[], T]) -> T:
        """Compute something once for the models that follow each other on this word."""
        if key not in self._shared:
            self._shared[key] = compute()
        return cast(T, self._shared[key])

    def whole(self) -> "Word":
        """With all the lines that the dataset has of it."""
        return Word(self._source, self.lemma, np.arange(self.info.by_lemma[self.lemma].n_occurrences))

    def words(self) -> Iterator["Word"]:
        """Every word of the dataset, with all its lines."""
        return (Word(self._source, w.lemma, np.arange(w.n_occurrences)) for w in self.info.words)

    def stored_for_all(self, digest: str, recipe: Sequence[object], compute: Callable[[], Arrays]) -> Arrays:
        """Like `stored`, for what derives from the whole dataset, or the corpus, that has this digest."""
        return stored(self._source, digest, recipe, compute)

    def find_stored(self, digest: str, recipe: Sequence[object]) -> Arrays | None:
        return self._source.load_artefact(_key(digest, recipe))

    def stored(self, recipe: Sequence[object], compute: Callable[[], Arrays]) -> Arrays:
        """Like `shared`, but kept for later experiments. It must cover `all_lines`, not just `rows`."""
        return stored(self._source, self.info.by_lemma[self.lemma].digest, recipe, compute)

    @cached_property
    def all_lines(self) -> list[Occurrence]:
        return without_senses(self._source.occurrences_of(self.lemma))

    def lines_as_given(self) -> list[Occurrence]:
        """With their senses and variables, which no model may see."""
        lines = self._source.occurrences_of(self.lemma)
        return [lines[row] for row in self.rows]

    def texts(self, start: int, stop: int) -> list[tuple[str, str, str]]:
        """Left, target and right of some of `all_lines`, without reading the others."""
        return [(x.left, x.target, x.right) for x in self._source.some_occurrences(self.lemma, start, stop)]

    def contexts(self, choice: str) -> Contexts:
        return self.shared(("contexts", choice), lambda: self._contexts(choice))

    def _contexts(self, choice: str) -> Contexts:
        analyser = get_analyser(choice, self.info.language)

        def compute() -> Arrays:
            used = {
                "the file's analyses"
                if f"{side}_lemma" in line.analyses and not analyser.pipeline
                else analyser.name
                for line in self.all_lines
                for side in ("left", "right")
                if getattr(line, side).strip()
            }
            arrays = build_contexts(analyser.analyse(self.all_lines)).to_arrays()
            return arrays | {"used": pack_texts(sorted(used))}

        arrays = self.stored(["contexts", analyser.name, self.info.language], compute)
        used = unpack_texts(arrays["used"])
        self.used.update(used)
        if len(used) > 1:
            self.notes.add(
                Notice(
                    "mixed_analyses",
                    "Only some lines have analyses of their own, so features may not match across lines",
                )
            )
        return Contexts.from_arrays(arrays).of_lines(self.rows)


class Excerpt(Word):
    """Given lines of a word. `known` is where its statistics come from, if not from itself."""

    def __init__(
        self, source: Source, lemma: str, lines: Sequence[Occurrence], known: Word | None = None
    ) -> None:
        super().__init__(source, lemma, np.arange(len(lines)))
        self.all_lines, self._known = without_senses(lines), known

    @property
    def known(self) -> Word:
        return self._known or self

    def stored(self, recipe: Sequence[object], compute: Callable[[], Arrays]) -> Arrays:
        """What is stored under the word's name covers other lines."""
        return compute()

    def texts(self, start: int, stop: int) -> list[tuple[str, str, str]]:
        return [(x.left, x.target, x.right) for x in self.all_lines[start:stop]]


class Extended(Excerpt):
    """A word's lines, and then new ones. A new line changes no other line's vector."""

    def __init__(self, known: Word, new: Sequence[Occurrence]) -> None:
        super().__init__(known._source, known.lemma, [], known)
        self._new = Excerpt(known._source, known.lemma, new, known)
        self.all_lines = known.all_lines + self._new.all_lines
        self.rows = np.arange(len(self.all_lines))

    def parts(self) -> list[Word]:
        return [self.known, self._new]

    def _contexts(self, choice: str) -> Contexts:
        return self.known.contexts(choice).followed_by(self._new.contexts(choice))
