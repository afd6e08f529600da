"""What a tagger says, as the items of its tables."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from senseline.base import Floats, Item, Notice
from senseline.corpus import DatasetInfo, Occurrence
from senseline.evaluation import rounded
from senseline.experiment import Plan
from senseline.learning import REASONS, Fitted, Suggestions

ABSTENTIONS = ("unknown_word", "no_labels", "failed_word")
_ALTERNATIVES = 5


def abstention(reason: str) -> Item:
    return {"sense": None, "confidence": None, "senses": {}, "fits_none": None, "abstained": reason}


def predictions(fitted: Fitted, features: Floats) -> Iterator[Item]:
    classifier, fits_none = fitted.classifier, fitted.novelty.fits_none(fitted.classifier, features)
    for chances, other in zip(classifier.probabilities(features), fits_none, strict=True):
        best = {
            classifier.senses[i]: rounded(chances[i])
            for i in np.argsort(-chances, kind="stable")[:_ALTERNATIVES]
        }
        sense = next(iter(best))
        yield {
            "sense": sense,
            "confidence": best[sense],
            "senses": best,
            "fits_none": rounded(other),
            "abstained": None,
        }


def prediction_warnings(plan: Plan, info: DatasetInfo, lines: Sequence[Occurrence]) -> list[Notice]:
    reads = any(model.values.get("analyser", "spacy") != "spacy" for model in plan.models)
    given = {name.partition("_")[2] for line in lines for name in line.analyses}
    if reads and lines and given != (had := {"lemma", "pos", "path"}.intersection(info.contents)):
        described = " and ".join(f"left_{layer}, right_{layer}" for layer in sorted(had)) or "no analyses"
        return [
            Notice(
                "mixed_analyses",
                f"The dataset's lines came with {described}, unlike these, so their features may not match.",
            )
        ]
    return []


def suggestion_item(suggestions: Suggestions | None, number: int, line: Occurrence) -> Item:
    suggested = suggestions.sense(suggestions.suggested[number]) if suggestions else None
    confidence = rounded(suggestions.confidence[number]) if suggestions and suggested else None
    return {
        "id": line.id,
        "lemma": line.lemma,
        **line.text_fields(),
        **({"labelled_by": line.labelled_by} if line.labelled_by else {}),
        "suggested": suggested,
        "confidence": confidence,
        "fits_none": rounded(suggestions.fits_none[number]) if suggestions else None,
    }


def assignment_item(suggestions: Suggestions | None, number: int, line: Occurrence) -> Item:
    item = suggestion_item(suggestions, number, line)
    suggested = item.pop("suggested")
    if line.sense:
        return item | {"basis": "label", "confidence": 1.0}
    return item | {"sense": suggested, "basis": suggested and "suggested"}


def queue_item(suggestions: Suggestions, place: int, line: Occurrence) -> Item:
    return suggestion_item(suggestions, suggestions.queue[place], line) | {
        "reason": REASONS[suggestions.reasons[place]]
    }


def suspect_item(suggestions: Suggestions, number: int, line: Occurrence) -> Item:
    return suggestion_item(suggestions, number, line) | {"doubt": round(float(suggestions.doubt[number]), 4)}


def candidate_groups(suggestions: Suggestions) -> list[list[int]]:
    """The numbers of the lines that may have a new sense, in groups. The likeliest come first in both."""
    groups: list[list[int]] = [[] for _ in range(suggestions.groups.max(initial=-1) + 1)]
    chosen = np.flatnonzero(suggestions.groups >= 0)
    for number in chosen[np.argsort(-suggestions.fits_none[chosen], kind="stable")].tolist():
        groups[suggestions.groups[number]].append(number)
    return groups


def candidate_item(group: int, lines: Sequence[Item]) -> Item:
    mean = rounded(float(np.mean([line["fits_none"] for line in lines])))
    return {
        "lemma": lines[0]["lemma"],
        "group": group,
        "n_lines": len(lines),
        "fits_none": mean,
        "lines": lines,
    }


def by_doubt(words: Mapping[str, Suggestions]) -> list[tuple[str, int]]:
    """(lemma, number) of every labelled line."""
    found = [
        (-doubt, lemma, number)
        for lemma, suggestions in words.items()
        for number, doubt in enumerate(suggestions.doubt.tolist())
        if suggestions.labels[number] >= 0
    ]
    return [(lemma, number) for _, lemma, number in sorted(found)]
