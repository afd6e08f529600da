"""What a tagger says, as the items of its tables."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from senseline._arrays import Floats
from senseline.corpus._info import DatasetInfo
from senseline.corpus._occurrence import Occurrence
from senseline.evaluation._means import rounded
from senseline.experiment._plan import Plan
from senseline.learning._classifier import Classifier
from senseline.learning._queue import REASONS
from senseline.learning._verdicts import Verdicts

Item = dict[str, Any]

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


def prediction_warnings(plan: Plan, info: DatasetInfo, lines: Sequence[Occurrence]) -> list[str]:
    reads = any(model.values.get("analyser", "spacy") != "spacy" for model in plan.models)
    given = {name.partition("_")[2] for line in lines for name in line.analyses}
    if reads and lines and given != (had := {"lemma", "pos", "path"}.intersection(info.contents)):
        described = " and ".join(f"left_{layer}, right_{layer}" for layer in sorted(had)) or "no analyses"
        return [f"The dataset's lines came with {described}, unlike these, so their features may not match."]
    return []


def verdict_item(verdicts: Verdicts | None, number: int, line: Occurrence) -> Item:
    suggested = verdicts.sense(verdicts.suggested[number]) if verdicts else None
    confidence = rounded(verdicts.confidence[number]) if verdicts and suggested else None
    return {
        "id": line.id,
        "lemma": line.lemma,
        **line.text_fields(),
        "suggested": suggested,
        "confidence": confidence,
    }


def queue_item(verdicts: Verdicts, place: int, line: Occurrence) -> Item:
    return verdict_item(verdicts, verdicts.queue[place], line) | {"reason": REASONS[verdicts.reasons[place]]}


def suspect_item(verdicts: Verdicts, number: int, line: Occurrence) -> Item:
    return verdict_item(verdicts, number, line) | {"doubt": round(float(verdicts.doubt[number]), 4)}


def by_doubt(words: Mapping[str, Verdicts]) -> list[tuple[str, int]]:
    """(lemma, number) of every labelled line."""
    found = [
        (-doubt, lemma, number)
        for lemma, verdicts in words.items()
        for number, doubt in enumerate(verdicts.doubt.tolist())
        if verdicts.labels[number] >= 0
    ]
    return [(lemma, number) for _, lemma, number in sorted(found)]
