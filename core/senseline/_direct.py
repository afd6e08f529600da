"""Clustering and scoring for callers who need no experiment."""

import warnings
from collections.abc import Hashable, Sequence
from typing import Any

import numpy as np
from scipy import sparse

from senseline.base import Config, InputError, Ints, Notice, derive_seed, look_up
from senseline.clustering import ALGORITHMS, Vectors, check_size, run_algorithm, uses_k
from senseline.corpus import Dataset, is_missing
from senseline.evaluation import Scorer, agreement_of, check_between, named, score_names
from senseline.models import SAME_SENSE


def cluster(vectors: Any, algorithm: str, *, seed: int = 0, **options: Any) -> Ints:
    """Cluster the rows of an array or sparse matrix of shape (n_lines, n_features) by their cosines.

    Returns labels of shape (n_lines,), numbered from the largest cluster, with −1 for an unclustered line.
    """
    runnable = {name: method for name, method in ALGORITHMS.items() if method.run}
    config = Config.parse(look_up(runnable, "algorithm", algorithm, "algorithm"), options)
    matrix = sparse.csr_array(vectors) if sparse.issparse(vectors) else np.asarray(vectors, dtype=float)
    if matrix.ndim != 2 or not np.isfinite(matrix.data if sparse.issparse(matrix) else matrix).all():
        raise InputError("vectors must have two dimensions and finite values.", field="vectors")
    k = config.values["k"] if uses_k(config) else None
    if k in ("gold", "covered"):
        raise InputError('Set k to the number of clusters, or to "auto".', field="k")
    check_size(config, matrix.shape[0])
    notes: list[Notice] = []
    labels = run_algorithm(
        Vectors(matrix, SAME_SENSE.calibration), config, k, derive_seed(int(seed)), notes.append
    )
    for note in dict.fromkeys(notes):
        warnings.warn(note, stacklevel=2)
    return labels


def score(
    senses: Sequence[Hashable], clusters: Sequence[Hashable], *, beta: float | None = None
) -> dict[str, float | None]:
    """Every measure for one word. None or NaN marks an unlabelled or unclustered line; so does cluster −1."""
    if len(senses) != len(clusters) or not len(senses):
        raise InputError("senses and clusters must be equally long, and not empty.", field="clusters")
    return named(score_names(beta), Scorer(_numbered(senses, None), beta)(_numbered(clusters, -1)))


def _numbered(labels: Sequence[Hashable], missing: Hashable) -> Ints:
    numbers: dict[Hashable, int] = {}
    absent = (is_missing(label) or label == missing for label in labels)
    return np.array(
        [-1 if a else numbers.setdefault(x, len(numbers)) for x, a in zip(labels, absent, strict=True)]
    )


def agreement(dataset: Dataset, between: Sequence[str]) -> dict[str, Any]:
    """Between variables, or `sense`. `items` has each word's figures, and `overall` those of all."""
    check_between(between, dataset.info.variables)
    return agreement_of(dataset.occurrences, between)
