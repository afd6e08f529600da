"""Words made of other lines than a dataset's own: an excerpt of them, or those followed by new ones."""

from collections.abc import Callable, Sequence

import numpy as np

from senseline.base import Arrays
from senseline.corpus._contexts import Contexts
from senseline.corpus._occurrence import Occurrence
from senseline.corpus._word import Source, Word, without_senses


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
