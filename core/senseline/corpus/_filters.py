"""Choosing lines by their sense, their text or their variables."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from senseline.base import unknown
from senseline.corpus._info import DatasetInfo
from senseline.corpus._occurrence import Occurrence, composed


def _folded(text: str) -> str:
    return " ".join(composed(text).casefold().split())


@dataclass(frozen=True)
class LineFilter:
    """A line must meet every condition that is set. A filter with none is false, so no line need be read."""

    sense: str | None = None
    labelled: bool | None = None
    search: str = ""
    variables: Mapping[str, str] = field(default_factory=dict)

    def __bool__(self) -> bool:
        return self != LineFilter()

    def __call__(self, line: Occurrence) -> bool:
        return (
            self.sense in (None, line.sense)
            and self.labelled in (None, line.sense is not None)
            and all(composed(line.variables.get(name, "")) == value for name, value in self.variables.items())
            and (not self.search or self.search in _folded(f"{line.left} {line.target} {line.right}"))
        )


def known_lemma(lemma: str | None, info: DatasetInfo) -> str | None:
    if lemma is not None and composed(lemma) not in info.by_lemma:
        raise unknown("lemma", lemma, info.by_lemma, "lemma")
    return lemma and composed(lemma)


def line_filter(
    info: DatasetInfo,
    sense: str | None = None,
    labelled: bool | None = None,
    search: str | None = None,
    variables: Mapping[str, object] | None = None,
) -> LineFilter:
    for name in variables or ():
        if name not in info.variables:
            raise unknown("variable", name, info.variables, "variable")
    values = {name: composed(str(value)) for name, value in (variables or {}).items()}
    return LineFilter(
        None if sense is None else composed(str(sense)), labelled, _folded(search or ""), values
    )
