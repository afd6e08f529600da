"""A line's labels when several people give them: whose counts as its sense, and what each one's own is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from senseline.base import InputError, unknown
from senseline.corpus._info import DatasetInfo
from senseline.corpus._labels import Label, Rename
from senseline.corpus._occurrence import ANNOTATOR, Occurrence, annotator_variable

# An independent label is only its annotator's own view. A withdrawal takes off only their own label.
# An adjudication gives the line its sense, and leaves its annotator's independent label as it was.
LABEL_KINDS = ("independent", "withdrawal", "adjudication")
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
    independent: frozenset[str | None] = frozenset()  # the annotators whose views were given so

    @classmethod
    def of(cls, line: Occurrence) -> "LineLabels":
        return cls(line.sense, line.labelled_by, own_labels(line))

    def kind_of(self, label: Label) -> str | None:
        """One of `LABEL_KINDS`, or None for a plain label."""
        has_standing = any(who == label.annotator for who, _ in self.standing)
        if label.independent or (label.annotator in self.independent and not (label.sense or has_standing)):
            return "independent"
        if label.clears:
            return None
        if label.sense is None and label.annotator in self.views:
            return "withdrawal"
        return "adjudication" if label.annotator in self.independent else None

    def after(self, event: Label | Rename) -> "LineLabels":
        if isinstance(event, Rename):
            return self._renamed(dict.fromkeys(event.old, event.new))
        who, kind = event.annotator, self.kind_of(event)
        views = {**self.views, who: event.sense} if who else self.views
        if kind == "independent":
            own = self.independent | {who} if event.sense else self.independent - {who}
            return replace(self, views=views, independent=own)
        standing = tuple(entry for entry in self.standing if entry[0] != who)
        if kind != "withdrawal":
            standing += ((who, event.sense),)
        by, sense = standing[-1] if standing else (None, None)
        if kind and who in self.independent:  # or settling a dispute would raise the agreement
            views = self.views
        return LineLabels(sense, sense and by, views, standing, self.independent)

    def _renamed(self, names: Mapping[str, str]) -> "LineLabels":
        def new(sense: str | None) -> str | None:
            return sense and names.get(sense, sense)

        views = {who: new(sense) for who, sense in self.views.items()}
        standing = tuple((who, new(sense)) for who, sense in self.standing)
        return LineLabels(new(self.sense), self.labelled_by, views, standing, self.independent)

    def views_unlike(self, before: "LineLabels") -> dict[str, str | None]:
        names = dict.fromkeys((*before.views, *self.views))
        return {who: self.views.get(who) for who in names if self.views.get(who) != before.views.get(who)}


def as_seen_by(line: Occurrence, annotator: str, info: DatasetInfo) -> Occurrence:
    """With the annotator's own label as its sense, and no one else's anywhere."""
    sense = line.label_in(own := annotator_variable(annotator))

    def shown(cells: Mapping[str, str]) -> dict[str, str]:
        return {name: cell for name, cell in cells.items() if name == own or not name.startswith(ANNOTATOR)}

    seen = replace(line, variables=shown(line.variables), cells=shown(line.cells), views={})
    info.relabel(seen, sense, sense and annotator, {annotator: sense} if sense else {})
    return seen


def with_views(line: Occurrence, views: Mapping[str, str]) -> Occurrence:
    variables = {annotator_variable(who): sense for who, sense in views.items()}
    return replace(line, variables={**line.variables, **variables}, views={**line.views, **views})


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
