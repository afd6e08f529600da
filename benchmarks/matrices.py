"""Senseline's own matrices, with rows of length 1, for peers to work on too."""

import numpy as np
from scipy import sparse

from senseline import make_dataset
from senseline.base._options import Config
from senseline.clustering._space import unit_rows
from senseline.corpus._dataset import MemorySource
from senseline.corpus._word import Word
from senseline.models._registry import MODELS
from tests.support.data import read_tsv, shared


def matrices(dataset, weightings):
    """(rows, their senses) for each word and weighting."""
    source = MemorySource(dataset)
    for info in dataset.info.words:
        word = Word(source, info.lemma, np.arange(info.n_occurrences))
        senses = np.array([line.sense for line in source.occurrences_of(info.lemma)])
        for weighting in weightings:
            model = Config.parse(MODELS["bow"], {"weighting": weighting})
            rows, kept = unit_rows(model.method.build(word, model.values))
            small = (
                rows.data,
                rows.indices.astype(np.int32),
                rows.indptr.astype(np.int32),
            )  # for scikit-learn
            yield sparse.csr_array(small, shape=rows.shape), senses[kept]


def classic_lines(lemma=""):
    """The lines of line, hard, serve and interest, or of one of them, as one word."""
    rows = read_tsv(shared("senses/line-hard-serve-interest.tsv"))
    return [
        {key: row[key] for key in ("sense", "left", "target", "right")} | {"lemma": "all"}
        for row in rows
        if row["lemma"].startswith(lemma)
    ]


def one_word(lemma=""):
    return next(matrices(make_dataset(classic_lines(lemma), language="en"), ["pmi"]))[0]
