"""Gold senses from several annotators' labels."""

from collections import Counter
from collections.abc import Iterable, Sequence

from senseline.base import unknown
from senseline.corpus._occurrence import as_label
from senseline.corpus._report import Report
from senseline.corpus.readers._file import Numbered

NO_MAJORITY = "Lines on which no label has a majority are unlabelled"


def majority(labels: Iterable[str | None]) -> str | None:
    """The label that more than half of those who gave one chose."""
    counts = Counter(filter(None, map(as_label, labels)))
    return next((label for label, count in counts.items() if 2 * count > counts.total()), None)


def by_majority(numbered: Numbered, report: Report, variables: Sequence[str]) -> Numbered:
    seen: dict[str, str] = {}
    for place, line in numbered:
        seen.update(line.variables)
        labels, own = [line.variables.get(name) for name in variables], as_label(line.sense)
        line.sense = majority(labels)
        if line.sense is None and any(map(as_label, labels)):
            report.note("no_majority", NO_MAJORITY, place)
        if own not in (None, line.sense):
            report.note("sense_replaced", "The majority replaces a different sense in the file", place)
        yield place, line
    for name in variables:
        if name not in seen:
            raise unknown("variable", name, seen, "majority")
