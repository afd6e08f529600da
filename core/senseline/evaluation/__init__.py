"""Labels and gold senses to scores."""

from senseline.corpus import check_between
from senseline.evaluation._agreement import agreement_of, is_disputed, labels_of
from senseline.evaluation._measures import (
    AVERAGES,
    MEASURES,
    Scorer,
    baselines,
    mean_defined,
    named,
    over_repeats,
    over_words,
    rounded,
    score_names,
)
from senseline.evaluation._sampling import LEVEL, Stratum, draw, estimate_purity
from senseline.evaluation._scaling import MAX_SCALED, classical_scaling, nonmetric_scaling
from senseline.evaluation._separability import (
    SEPARABILITY,
    SPACES,
    cosine_distances,
    in_own_order,
    separability,
)
from senseline.evaluation._stability import stability

__all__ = [
    "AVERAGES",
    "LEVEL",
    "MAX_SCALED",
    "MEASURES",
    "SEPARABILITY",
    "SPACES",
    "Scorer",
    "Stratum",
    "agreement_of",
    "baselines",
    "check_between",
    "classical_scaling",
    "cosine_distances",
    "draw",
    "estimate_purity",
    "in_own_order",
    "is_disputed",
    "labels_of",
    "mean_defined",
    "named",
    "nonmetric_scaling",
    "over_repeats",
    "over_words",
    "rounded",
    "score_names",
    "separability",
    "stability",
]
