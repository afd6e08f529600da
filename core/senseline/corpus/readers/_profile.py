"""What a table's columns hold, judged by its first rows, so that data can be told from names and titles."""

import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from statistics import median, median_high

from senseline.corpus._scripts import count_words
from senseline.corpus.readers._columns import is_known
from senseline.corpus.readers._marks import Marks, discover, mostly_recur, word_key

_NUMBER = re.compile(r"\s*#?-?\d[\d.,]*\)?\s*")
REFERENCE = re.compile(r"\d|\w\.\w{2,4}\s*$")  # a number, a code or a file's name
_PUNCTUATED = re.compile(r"^\s*[.,;:!?。，、]|\w.*\s.*[.,;!?]['\"”»]?\s*$|[。，、！？]")


def trimmed(cells: Sequence[str]) -> list[str]:
    return list(cells[: max(i for i, cell in enumerate(cells) if cell.strip()) + 1])


def _most(truths: Sequence[object], share: float = 0.5) -> bool:
    return sum(map(bool, truths)) > share * len(truths)


class ColumnProfile:
    def __init__(self, cells: list[str], keys: Counter[str], marks: Marks | None) -> None:
        self.cells, self._keys, self._given = cells, keys, marks
        self.filled = [cell for cell in cells if cell.strip()]
        self.words = median(map(count_words, cells))
        self.is_number = _most([_NUMBER.fullmatch(cell) for cell in self.filled], 0.8)
        self.is_reference = self.words < 3 and _most([REFERENCE.search(cell) for cell in self.filled], 0.8)
        self.is_text = _most([count_words(cell) > 1 for cell in self.filled]) and not self._repeats_itself()
        self.recurs = _most([self.resembles(cell) for cell in self.filled])

    def _repeats_itself(self) -> bool:
        """As the targets of a search for several words do."""
        pairs = Counter(tuple(map(word_key, cell.split()[:2])) for cell in self.filled)
        return self.words <= 4 and len(self.filled) > 1 and 2 * max(pairs.values()) > len(self.filled) + 1

    def resembles(self, cell: str) -> bool:
        """Whether another row has a form of this word here."""
        return self._keys[word_key(cell)] > 1

    @cached_property
    def marks(self) -> Marks | None:
        """Those that show a target within this column's text."""
        marks = self._given or discover(self.cells)
        found = [marks.find(cell) for cell in self.cells] if marks else []
        return marks if _most([parts and (parts[0] or parts[2]) for parts in found]) else None

    def evidence(self, cell: str) -> float:
        """Above 0 where the cell looks like the column's data, and below where it looks like its name."""
        size, is_name = count_words(cell), is_known(cell)
        text = 0.5 * (size > 4) + 0.5 * (size > 8) + bool(_PUNCTUATED.search(cell[:200] + cell[200:][-20:]))
        if self.marks:
            if not (parts := self.marks.find(cell)):
                return min(text, 1.5) - 1
            targets = [found[1] for found in map(self.marks.find, self.cells) if found]
            if word_key(parts[1]) in map(word_key, targets):
                return 3
            if not (parts[0] or parts[2]) or is_known(parts[1]):  # "Sentence with <b>target</b>"
                return -1
            return 0.5 + text if mostly_recur(targets) else 3
        if not size:
            return -1 if not self.is_text and len(self.filled) == len(self.cells) else 0
        if self.is_reference:
            return 2 if (_NUMBER.fullmatch if self.is_number else REFERENCE.search)(cell) else -1
        if self.is_text:
            return -1 if is_name else -0.5 if size == 1 and self.words > 3 and not text else text
        return 1 if self.resembles(cell) else -1 if self.recurs or is_name else 0


class Profile:
    """Titles and the header come first, so the later half of the rows shows what data looks like."""

    def __init__(self, rows: Sequence[Sequence[str]], marks: Marks | None) -> None:
        distinct = [list(row) for row in dict.fromkeys(tuple(trimmed(row)) for row in rows)]
        body = distinct[len(distinct) // 2 :]
        self.width = median_high(map(len, body))
        self._filled = median(sum(bool(cell.strip()) for cell in row) for row in body)
        self.columns = [
            ColumnProfile(
                [row[i] if i < len(row) else "" for row in body],
                Counter(word_key(row[i]) for row in distinct if i < len(row) and row[i].strip()),
                marks,
            )
            for i in range(self.width)
        ]

    def is_wide(self, row: Sequence[str]) -> bool:
        return len(trimmed(row)) >= self.width

    def has_target(self, row: Sequence[str]) -> bool:
        """Whether a cell is a form of the word that its column repeats."""
        return any(
            c.recurs and not (c.is_text or c.is_reference) and c.resembles(cell)
            for c, cell in zip(self.columns, row, strict=False)
        )

    def is_data(self, row: Sequence[str]) -> bool:
        cells = [*row, *[""] * self.width][: self.width]
        marked = any(
            column.marks and column.marks.find(cell) for column, cell in zip(self.columns, cells, strict=True)
        )
        if 2 * sum(bool(cell.strip()) for cell in cells) <= self._filled and not marked:
            return False
        if self.width > 2 and len({re.sub(r"\d+\s*$", "#", cell) for cell in cells}) == 1:  # V1, V2, V3
            return False
        score = sum(c.evidence(cell) for c, cell in zip(self.columns, cells, strict=True))
        # "Text before the hit" and "Text after the hit"
        texts = [set(cell.lower().split()) for c, cell in zip(self.columns, cells, strict=True) if c.is_text]
        twins = any(len(a) == len(b) > 1 and len(a - b) == 1 for a, b in pairwise(texts))
        return score - 2 * twins > 0
