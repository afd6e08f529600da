"""Descriptions of a run's clusters, from what the experiment has already computed."""

import numpy as np

from senseline.analysis import Vocabulary, context_vocabulary, describe_clusters
from senseline.base import Item
from senseline.corpus import Source, Word
from senseline.experiment._assignments import ClusteredWord
from senseline.experiment._plan import Plan, Run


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
    """One item for each cluster. `typical` numbers the lines within `word.lines`."""
    if word.labels.max() < 0:  # as after a failure, when the model may have stored nothing
        return []
    senses = np.array([*word.lines.sense_names, None], object)[word.lines.senses].tolist()
    vocabulary = _vocabulary(plan, run, Word(source, word.lemma, word.lines.rows))
    fit = None if word.confidence is None else word.confidence[1]
    return [{"lemma": word.lemma, **item} for item in describe_clusters(word.labels, fit, senses, vocabulary)]
