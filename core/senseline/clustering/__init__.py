"""Vectors to labels."""

from senseline.clustering._confidence import confidence_and_fit
from senseline.clustering._criteria import CRITERIA
from senseline.clustering._graph import nearest_neighbours
from senseline.clustering._kmedoids import pam
from senseline.clustering._method import SHARED, Algorithm, K
from senseline.clustering._registry import ALGORITHMS
from senseline.clustering._run import (
    Count,
    Vectors,
    by_size,
    check_size,
    joined,
    run_algorithm,
    uses_k,
    weight_in_a_mean,
)
from senseline.clustering._space import Space, unit_rows

__all__ = [
    "ALGORITHMS",
    "CRITERIA",
    "SHARED",
    "Algorithm",
    "Count",
    "K",
    "Space",
    "Vectors",
    "by_size",
    "check_size",
    "confidence_and_fit",
    "joined",
    "nearest_neighbours",
    "pam",
    "run_algorithm",
    "unit_rows",
    "uses_k",
    "weight_in_a_mean",
]
