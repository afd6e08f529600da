"""What a tagger says, as the items of its tables."""

from collections.abc import Iterator, Mapping, Sequence

import numpy as np

from senseline.base import Floats, Item, Notice
from senseline.corpus import DatasetInfo, Occurrence
from senseline.evaluation import rounded
from senseline.experiment import Plan
from senseline.learning import REASONS, Classifier, Suggestions

ABSTENTIONS = ("unknown_word", "no_labels", "failed_word")
_ALTERNATIVES = 5


def abstention(reason: str) -> Item:
    return {"sense": None, "confidence": None, "senses": {}, "abstained": reason}


def predictions(classifier: Classifier, features: Floats) -> Iterator[Item]:
    for chances in classifier.probabilities(features):
        best = {
            classifier.senses[i]: rounded(chances[i])
            for i in np.argsort(-chances, kind="stable")[:_ALTERNATIVES]
        }
        sense = next(iter(best))
        yield {"sense": sense, "confidence": best[sense], "senses": best, "abstained": None}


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
        "suggested": suggested,
        "confidence": confidence,
    }


def queue_item(suggestions: Suggestions, place: int, line: Occurrence) -> Item:
    return suggestion_item(suggestions, suggestions.queue[place], line) | {
        "reason": REASONS[suggestions.reasons[place]]
    }


def suspect_item(suggestions: Suggestions, number: int, line: Occurrence) -> Item:
    return suggestion_item(suggestions, number, line) | {"doubt": round(float(suggestions.doubt[number]), 4)}


def by_doubt(words: Mapping[str, Suggestions]) -> list[tuple[str, int]]:
    """(lemma, number) of every labelled line."""
    found = [
        (-doubt, lemma, number)
        for lemma, suggestions in words.items()
        for number, doubt in enumerate(suggestions.doubt.tolist())
        if suggestions.labels[number] >= 0
    ]
    return [(lemma, number) for _, lemma, number in sorted(found)]
