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
