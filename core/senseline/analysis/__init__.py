"""Across runs and models: statistics, distances and projections."""

from senseline.analysis._comparison import compare, rank_sums
from senseline.analysis._conclusion import conclude
from senseline.analysis._correlations import correlate, correlations
from senseline.analysis._distances import (
    MAX_COMPARED,
    compared_lines,
    model_distances,
    model_map,
    rank_profile,
)
from senseline.analysis._projections import PROJECTIONS, aligned, project
from senseline.analysis._resampling import LEVEL, weighted_means
