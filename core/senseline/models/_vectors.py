"""The vectors that came with the data."""

import numpy as np
from scipy import sparse

from senseline.base import Arrays, InputError, Matrix, pack_matrix, unpack_matrix
from senseline.corpus import Word
from senseline.models._method import Available, Model, Values
from senseline.models._weightings import weigh, weighting_options


def _check(values: Values, available: Available) -> None:
    info = available.info
    if "vector" not in info.contents:
        raise InputError("The dataset has no vectors. Upload some, or use the model `bow`.", field="type")
    if "negative" in info.contents and values["weighting"] != "none":
        message = f"The weighting {values['weighting']} needs counts, and some values are negative. Use none."
        raise InputError(message, field="weighting", choices=["none"])


def _stack(word: Word) -> Arrays:
    vectors = [line.vector for line in word.all_lines]
    example = next(filter(None, vectors), [0.0])
    if isinstance(example, list):
        return pack_matrix(np.array([vector or [0.0] * len(example) for vector in vectors], dtype=float))
    from sklearn.feature_extraction import DictVectorizer  # slow to import

    matrix = DictVectorizer().fit_transform(vector or {} for vector in vectors)
    matrix.eliminate_zeros()
    return pack_matrix(matrix)


def _matrix(word: Word) -> Matrix:
    return unpack_matrix(word.shared("vectors", lambda: word.stored(["vectors"], lambda: _stack(word))))[
        word.rows
    ]


def _build(word: Word, values: Values) -> Matrix:
    matrix = _matrix(word)
    return matrix if values["weighting"] == "none" else weigh(sparse.csr_array(matrix), values, word.n_known)


VECTORS = Model(
    name="vectors",
    help="The vectors that were uploaded with the occurrences.",
    options=weighting_options("none"),
    check=_check,
    prepare=lambda word, values: _matrix(word),
    build=_build,
)
