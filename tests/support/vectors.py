"""A model's matrix for a word, with no experiment around it."""

import numpy as np

from senseline import make_dataset
from senseline.base._arrays import densify
from senseline.base._options import Config
from senseline.corpus._dataset import MemorySource
from senseline.corpus._word import Word
from senseline.models._registry import MODELS


def first_word(dataset, corpora=None, language="en"):
    dataset = make_dataset(dataset, language=language) if isinstance(dataset, list) else dataset
    info = dataset.info.words[0]
    return Word(MemorySource(dataset, corpora), info.lemma, np.arange(info.n_occurrences))


def matrix(word, type, **options):
    model = Config.parse(MODELS[type], options)
    model.method.check(model.values, word)
    return densify(model.method.build(word, model.values))
