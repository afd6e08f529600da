"""The bag of context words."""

import numpy as np
from scipy import sparse

from senseline.base import Floats, Ints, Matrix, Option, Sparse
from senseline.corpus import Word, composed, lower
from senseline.models._context_words import check_context
from senseline.models._first_order import FEATURE_OPTIONS, features, reduce
from senseline.models._method import Model, Values
from senseline.models._weightings import weighting_options


def _unit(matrix: Sparse) -> Sparse:
    lengths = np.sqrt((matrix * matrix).sum(axis=1))
    return sparse.diags_array(1 / np.where(lengths > 0, lengths, 1)) @ matrix


def _forms(word: Word) -> Sparse:
    """A column for each way in which the target is written."""
    numbers: dict[str, int] = {}
    forms = [
        numbers.setdefault(lower(composed(line.target), word.info.language), len(numbers))
        for line in word.all_lines
    ]
    return sparse.eye_array(len(numbers), format="csr")[np.array(forms)[word.rows]]


def _build(word: Word, values: Values) -> Matrix:
    matrix = features(word, values, bigrams=values["bigrams"]).weighted(values)
    if share := values["form"]:
        matrix = sparse.hstack([_unit(matrix) * (1 - share) ** 0.5, _forms(word) * share**0.5], "csr")
    # Equal lengths keep long lines from deciding the axes.
    return reduce(_unit(matrix), values["svd"], word.n_known) if values["svd"] else matrix


def _token_weights(word: Word, values: Values) -> tuple[Ints, Ints, Floats]:
    found = features(word, values, bigrams=values["bigrams"])
    return found.token_weights(found.weighted(values))


BOW = Model(
    name="bow",
    help="The base forms around the target, each with its part of speech.",
    options=(
        *weighting_options("pmi"),
        *FEATURE_OPTIONS,
        Option("bigrams", bool, False, "Two adjacent context words also count as one feature."),
        Option(
            "form",
            float,
            0.0,
            "The share of the cosine that the target's own written form gets.",
            bounds=(0, 1),
        ),
        Option("svd", int, None, "Reduce the word's matrix to so many dimensions.", bounds=(1, 1_000)),
    ),
    check=lambda values, available: check_context(values, available.info),
    prepare=lambda word, values: word.contexts(values["analyser"]),
    build=_build,
    token_weights=_token_weights,
)
