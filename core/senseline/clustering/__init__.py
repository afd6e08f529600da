"""Vectors to labels."""

from senseline.clustering._bisection import has_metis
from senseline.clustering._confidence import confidence_and_fit
from senseline.clustering._criteria import CRITERIA
from senseline.clustering._kmedoids import pam
from senseline.clustering._method import COVERED, SHARED, Algorithm, K
from senseline.clustering._neighbours import nearest_neighbours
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
from senseline.clustering._sense_tree import (
    GRAIN,
    NO_SCALE,
    SENSE_TREE,
    VERDICTS,
    Verdict,
    levels,
    verdict_of,
)
from senseline.clustering._space import Space, unit_rows
