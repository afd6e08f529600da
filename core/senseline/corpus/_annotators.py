"""A line's labels when several people give them: whose counts as its sense, and what each one's own is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from senseline.base import InputError, unknown
from senseline.corpus._labels import Label, Rename
from senseline.corpus._occurrence import ANNOTATOR, Occurrence, annotator_variable

_MOST_COMPARED = 20


def own_labels(line: Occurrence) -> dict[str, str | None]:
    """By annotator, from the upload or given since."""
    return {x.removeprefix(ANNOTATOR): line.label_in(x) for x in line.variables if x.startswith(ANNOTATOR)}


@dataclass(frozen=True)
class LineLabels:
    sense: str | None
    labelled_by: str | None
    views: Mapping[str, str | None]  # each annotator's own label
    standing: tuple[tuple[str | None, str | None], ...] = ()  # (annotator, sense), oldest first

    @classmethod
    def of(cls, line: Occurrence) -> "LineLabels":
        return cls(line.sense, line.labelled_by, own_labels(line))

    def withdraws(self, label: Label) -> bool:
        """Someone who has labelled a line takes off only their own label."""
        return label.sense is None and label.annotator in self.views and not label.clears

    def after(self, event: Label | Rename) -> "LineLabels":
        if isinstance(event, Rename):
            return self._renamed(dict.fromkeys(event.old, event.new))
        who = event.annotator
        views = {**self.views, who: event.sense} if who else self.views
        if event.independent:
            return replace(self, views=views)
        standing = tuple(entry for entry in self.standing if entry[0] != who)
        if not self.withdraws(event):
            standing += ((who, event.sense),)
        by, sense = standing[-1] if standing else (None, None)
        return LineLabels(sense, sense and by, views, standing)

    def _renamed(self, names: Mapping[str, str]) -> "LineLabels":
        def new(sense: str | None) -> str | None:
            return sense and names.get(sense, sense)

        views = {who: new(sense) for who, sense in self.views.items()}
        standing = tuple((who, new(sense)) for who, sense in self.standing)
        return LineLabels(new(self.sense), self.labelled_by, views, standing)

    def views_unlike(self, before: "LineLabels") -> dict[str, str | None]:
        names = dict.fromkeys((*before.views, *self.views))
        return {who: self.views.get(who) for who in names if self.views.get(who) != before.views.get(who)}


def as_seen_by(line: Occurrence, annotator: str) -> Occurrence:
    """With the annotator's own label as its sense, and no one else's anywhere."""
    own, sense = annotator_variable(annotator), line.label_in(annotator_variable(annotator))
    variables = {x: value for x, value in line.variables.items() if x == own or not x.startswith(ANNOTATOR)}
    cells = {x: cell for x, cell in line.cells.items() if x == own or not x.startswith(ANNOTATOR)}
    views = {annotator: sense} if annotator in line.views else {}
    return replace(
        line, sense=sense, labelled_by=sense and annotator, variables=variables, cells=cells, views=views
    )


def check_between(names: Sequence[str], variables: Sequence[str]) -> None:
    if not 2 <= len(set(names)) == len(names) <= _MOST_COMPARED:
        message = f"between must name 2 to {_MOST_COMPARED} different variables."
        raise InputError(message, field="between", choices=variables)
    for name in names:
        if name != "sense" and name not in variables:
            raise unknown("variable", name, ["sense", *variables], "between")


def adjudicated(line: Occurrence, between: Sequence[str]) -> str | None:
    """For a line with no sense, the label of two or more of these variables, if none has another."""
    labels = [label for name in between if (label := line.label_in(name))]
    return labels[0] if line.sense is None and len(labels) > 1 and len(set(labels)) == 1 else None
