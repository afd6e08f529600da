"""A word's entry from a tagger."""

import numpy as np

from senseline.base import Floats, Item
from senseline.corpus import Source, Word
from senseline.experiment import Plan
from senseline.learning import Suggestions
from senseline.lexicon import divide_by_tagger, make_entry


def entry_of_tagger(
    plan: Plan, source: Source, lemma: str, suggestions: Suggestions, features: Floats
) -> Item:
    rows = np.arange(len(suggestions.labels))
    division = divide_by_tagger(suggestions, features[: len(rows)], source.info.inventory.of(lemma))
    if division.basis == "tagger":
        division = division.made_by(model.method.name for model in plan.models)
    return make_entry(Word(source, lemma, rows), plan.analyser, division)
