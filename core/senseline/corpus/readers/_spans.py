"""Labelled spans of a text, as annotation tools export them, to occurrences."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from senseline.base import InputError
from senseline.corpus._occurrence import Occurrence, annotator_variable
from senseline.corpus.readers._file import File, Numbered
from senseline.corpus.readers._majority import NO_MAJORITY, majority
from senseline.corpus.readers._passages import at_offsets


class Span(NamedTuple):
    start: int
    end: int
    label: str | None
    annotator: str = ""
    stated: str = ""  # the text that it should cover


def span_occurrences(
    text: str,
    spans: Iterable[Span],
    id_: str,
    variables: Mapping[str, str],
    place: int,
    file: File,
    lemma: str = "",
) -> Numbered:
    """One for each stretch of text, under its lemmatised target. Each annotator becomes a variable."""
    stretches = defaultdict(list)
    for span in spans:
        if (
            type(span.start) is not int
            or type(span.end) is not int
            or not isinstance(span.label, str | int | None)
        ):
            raise file.report.error(place, "a span has the integers start and end, and a label.")
        stretches[span.start, span.end].append(span)
    if not stretches:
        file.report.leave_out("texts_without_span", "Texts with no span were left out", place)
    for (start, end), found in sorted(stretches.items()):
        try:
            left, target, right = at_offsets(text, start, end, place, file.report, found[0].stated)
        except InputError as error:
            file.report.reject(place, error)
            continue
        labels: dict[str, str] = {}
        for span in found:
            if span.label is not None and labels.setdefault(span.annotator, str(span.label)) != str(
                span.label
            ):
                file.report.note(
                    "several_labels", "Of one annotator's several labels on a span, the first counts", place
                )
        if (sense := majority(labels.values())) is None and labels:
            file.report.note("no_majority", NO_MAJORITY, place)
        own = {**variables, **{annotator_variable(name): label for name, label in labels.items() if name}}
        yield (
            place,
            Occurrence(
                f"{id_}:{start}-{end}", lemma or file.lemma_of(target), sense, left, target, right, own
            ),
        )
