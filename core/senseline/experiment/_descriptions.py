"""Descriptions of a run's clusters, from what the experiment has already computed."""

from typing import Any

import numpy as np

from senseline.analysis import Vocabulary, context_vocabulary, describe_clusters
from senseline.base import Floats, Ints, Item
from senseline.corpus import Source, Word
from senseline.experiment._assignments import ClusteredWord
from senseline.experiment._plan import Plan, Run
from senseline.experiment._selection import Lines


def _vocabulary(plan: Plan, run: Run, word: Word) -> Vocabulary | None:
    """A model's own words, where it has readable ones, and else those of the context."""
    for model in run.models:
        if model.method.vocabulary:
            return model.method.vocabulary(word, model.values)
    if "text" not in word.info.contents:
        return None
    analyser = next((m.values["analyser"] for m in run.models if "analyser" in m.values), plan.analyser)
    return context_vocabulary(word.contexts(analyser), word.info.language)


def describe_word(plan: Plan, run: Run, source: Source, word: ClusteredWord) -> list[Item]:
    return describe(plan, run, source, word.lemma, word.lines, word.labels, word.confidence)


def describe(
    plan: Plan, run: Run, source: Source, lemma: str, lines: Lines, labels: Ints, confidence: Floats | None
) -> list[dict[str, Any]]:
    """`typical` numbers the lines within `lines`."""
    if labels.max() < 0:  # as after a failure, when the model may have stored nothing
        return []
    senses = np.array([*lines.sense_names, None], object)[lines.senses].tolist()
    vocabulary = _vocabulary(plan, run, Word(source, lemma, lines.rows))
    found = describe_clusters(labels, None if confidence is None else confidence[1], senses, vocabulary)
    return [{"lemma": lemma, **item} for item in found]
