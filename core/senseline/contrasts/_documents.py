"""Which lines are no independent evidence: those of one document or speaker, and identical ones."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from senseline.base import Ints, Notice
from senseline.contrasts._groups import is_date, value_of
from senseline.corpus import SAMPLE_WEIGHT, DatasetInfo, Occurrence, annotator_variable, composed, text_key

DOCUMENT = "document"  # which every line of running text has

_ONE_TEXT = re.compile(
    r"(speaker|sprecher|locuteur|hablante|spreker|participant|informant|user|author|autor|auteur|autore|автор"
    r"|writer|document|dokument|doc|text|article|title|titel|titre|t[ií]tulo|titolo|tytuł|ur[il]|link"
    r"|book|novel|work|poem|story|essay|interview|conversation|transcript|recording|thread)"
    r"s?(id|name|title|url)?"
)
# These may as well name a genre, a corpus or an exported concordance.
_TEXT_OR_CORPUS = re.compile(
    r"(source|docsrc|quelle|fuente|fonte|bron|источник|file|datei|fichier|ref|reference|referenz|bibl)"
    r"s?(id|name|url)?"
)
_MANY = 10  # values; a variable with fewer is more likely to name genres or newspapers than documents


def plain_name(name: str) -> str:
    return re.sub(r"[\W_]", "", composed(name).casefold())


def _is_named(pattern: re.Pattern[str], name: str) -> bool:
    """Also after the name of a structure, as in `doc.author`."""
    return any(pattern.fullmatch(plain_name(part)) for part in (name, name.rpartition(".")[2]))


def _value(line: Occurrence, name: str, info: DatasetInfo) -> str | None:
    if name == DOCUMENT and info.format == "text" and name not in line.variables:
        # Whatever was said of a text was said of all its lines.
        return repr([cell for variable, cell in line.variables.items() if variable != "line"])
    return value_of(line.variables.get(name))


def document_variables(info: DatasetInfo) -> list[str]:
    return list(dict.fromkeys([*info.variables, *[DOCUMENT] * (info.format == "text")]))


def identity(line: Occurrence) -> int:
    """Equal for identical lines. A target with no context does not show that two lines are the same."""
    if line.vector is None and not (line.left.strip() or line.right.strip()):
        return hash((line.id,))
    return hash((" ".join(text_key(line).split()), repr(line.vector)))


class DocumentFinder:
    """Sees every line, and then chooses the variable that names the documents."""

    def __init__(self, by: str, info: DatasetInfo) -> None:
        self._by, self._info = by, info
        others = (
            x
            for x in document_variables(info)
            if x not in (by, SAMPLE_WEIGHT) and not x.startswith(annotator_variable(""))
        )
        self._counts = {name: Counter[tuple[str | None, str]]() for name in others}

    def add(self, line: Occurrence) -> None:
        if (cell := value_of(line.variables.get(self._by))) is not None:
            for name, counts in self._counts.items():
                counts[_value(line, name, self._info), cell] += 1

    def _rank(self, name: str, number_of: dict[str, int]) -> tuple[int, float] | None:
        """The lowest is taken: the surest sign of a document first, and then the widest unit."""
        sizes, groups, n_blank = Counter[str](), defaultdict[str, set[int]](set), 0
        for (value, cell), count in self._counts[name].items():
            if cell in number_of and value is None:
                n_blank += count
            elif cell in number_of and value is not None:
                sizes[value] += count
                groups[value].add(number_of[cell])
        if not sizes or (len(sizes) == 1 and not n_blank):
            return None
        n_groups, n_units = len(set().union(*groups.values())), sum(map(len, groups.values()))
        width = sum(n * (n - 1) for n in sizes.values()) / sizes.total()  # other lines with a line's value
        one_each = n_units == n_groups and not n_blank
        if one_each and (_is_named(_ONE_TEXT, self._by) or _is_named(_TEXT_OR_CORPUS, self._by)):
            return None  # the documents themselves are compared
        if _is_named(_ONE_TEXT, name):
            return 0 if width else 2, -width
        if _is_named(_TEXT_OR_CORPUS, name):
            return 3 if one_each or len(sizes) < _MANY else 0 if width else 4, -width
        # Under any name, many values that each recur within a single group behave as documents do.
        nested = n_units == len(sizes) and max(_MANY, 2 * n_groups) <= len(sizes) <= sizes.total() / 2
        return (1, -width) if nested and name != "line" and not all(map(is_date, sizes)) else None

    def choose(self, number_of: dict[str, int]) -> tuple[str, list[Notice]]:
        """`number_of` has the group of each value of `by`."""
        ranks = {name: rank for name in self._counts if (rank := self._rank(name, number_of))}
        name = min(ranks, key=ranks.__getitem__, default=None)
        if name is None or not ranks[name][1]:
            return "none", []
        message = (
            f"Lines with the same {name} do not count as independent, which widens the intervals. "
            f'If {name} names no document or speaker, set document to "none".'
        )
        return name, [Notice("document_chosen", message)]


def number_documents(lines: Sequence[Occurrence], variable: str, by: str, info: DatasetInfo) -> Ints | None:
    """None if every line has its own. A line with no author, say, goes by its title."""
    if variable == "none":
        return None
    names = [variable, *(x for x in document_variables(info) if x != by and _is_named(_ONE_TEXT, x))]
    keys = (
        next(((name, value) for name in names if (value := _value(line, name, info))), i)
        for i, line in enumerate(lines)
    )
    numbers: dict[tuple[str, str] | int, int] = {}
    documents = np.array([numbers.setdefault(key, len(numbers)) for key in keys], int)
    return documents if len(numbers) < len(lines) else None
