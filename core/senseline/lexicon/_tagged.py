"""A word's labels, and a tagger's suggestions for its other lines, as the senses of its entry."""

from collections.abc import Mapping

import numpy as np

from senseline.base import Floats, Ints, counted
from senseline.corpus import Sense
from senseline.learning import Suggestions
from senseline.lexicon._entries import Division, Group

# So many random labels miss a sense that has 15% of the lines less than one time in twenty.
_LABELS_FOR_ONE_SENSE = 20
_OUTSIDE = 0.1  # the share of lines with no labelled sense, from which one sense is in doubt
_DOUBTFUL = 0.5


def _verdict(given: Ints, labels: Ints) -> tuple[str, str]:
    """It rests on people's labels. A tagger sends lines to every sense that it is told of, present or not."""
    attested, n_labelled = np.unique(given[given >= 0]), int((given >= 0).sum())
    if len(attested) > 1:
        return "several", f"The {n_labelled:,} labelled lines have {len(attested):,} senses."
    if not n_labelled:
        return "unclear", "No line is labelled yet. Label a few lines of each sense."
    agree = f"All {n_labelled:,} labelled lines have one sense" if n_labelled > 1 else "One line is labelled"
    if n_labelled < _LABELS_FOR_ONE_SENSE:
        return (
            "unclear",
            f"{agree}, but it takes {_LABELS_FOR_ONE_SENSE} labels to rule out a common second sense.",
        )
    if (others := int((labels != attested[0]).sum())) >= _OUTSIDE * len(labels):
        return "unclear", f"{agree}, but the tagger doubts that it fits {counted(others, 'other line')}."
    return "one_sense", f"{agree}."


def _basis(given: Ints, labels: Ints) -> tuple[str, str]:
    n_labelled, n_assigned = int((given >= 0).sum()), int((labels >= 0).sum())
    if not n_assigned:
        return "tagger", "No line has a sense yet, so there are no shares."
    basis, note = "labels", f"The shares count the labels of {counted(n_labelled, 'line')}."
    if n_assigned > n_labelled:
        guesses = f"the tagger's suggestions for {counted(n_assigned - n_labelled, 'line')}"
        rest = f"{counted(n_labelled, 'label')} and {guesses}" if n_labelled else guesses
        basis, note = "tagger", f"The shares count {rest}. They are not corrected for the tagger's errors."
    if n_assigned < len(labels):
        basis = "tagger"
        note += f" They leave out {counted(len(labels) - n_assigned, 'line')} that no sense seems to fit."
    return basis, note


def divide_by_tagger(suggestions: Suggestions, features: Floats, inventory: Mapping[str, Sense]) -> Division:
    """A line's label counts, or else the suggestion. `features` are those of the word's lines."""
    given, labelled = suggestions.labels, suggestions.labels >= 0
    labels = np.where(labelled, given, suggestions.suggested)
    # The chance that the line has the sense that it is counted for, by how central it is to that sense.
    typicality = np.where(labelled, 1 - suggestions.doubt, suggestions.confidence).astype(float)
    for number in np.unique(labels[labels >= 0]):
        rows = labels == number
        centre = features[rows].mean(axis=0)
        typicality[rows] *= 1 + features[rows] @ centre / max(float(np.linalg.norm(centre)), 1e-9)
    names = [*suggestions.senses, *(name for name in inventory if name not in suggestions.senses)]
    groups = [
        Group(name, known.definition, known.parent) if (known := inventory.get(name)) else Group(name)
        for name in names
    ]
    return Division(groups, labels, typicality, labelled, *_verdict(given, labels), *_basis(given, labels))
