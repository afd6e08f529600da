"""The spec, its grid, and running it one word at a time."""

from senseline.experiment._analysis import Evidence, against_ranking, analyse
from senseline.experiment._descriptions import describe
from senseline.experiment._grid import distinct, parse_blocks
from senseline.experiment._plan import Plan, Task
from senseline.experiment._presets import DEFAULT_PRESET, PRESETS
from senseline.experiment._results import Results, run_experiment
from senseline.experiment._selection import Lines, Selection
from senseline.experiment._separation import (
    BY_SENSE,
    CHANCES,
    LEVELS,
    SEPARABILITY_OPTIONS,
    Separated,
    by_model,
    count_detailed,
    detailed,
)
from senseline.experiment._spec import (
    MAX_RUNS,
    SHARED_AXES,
    SPEC_OPTIONS,
    check_models,
    expand,
    make_plan,
    with_networks,
)
from senseline.experiment._tables import (
    Tabulator,
    WordSize,
    baseline_names,
    gather_warnings,
    missing_result,
    ranked,
)
from senseline.experiment._unit import (
    Outcome,
    Prepared,
    WordWork,
    count_backgrounds,
    embed_block,
    prepare_word,
    supervised_failure,
)
from senseline.experiment._warm import warm_up

__all__ = [
    "BY_SENSE",
    "CHANCES",
    "DEFAULT_PRESET",
    "LEVELS",
    "MAX_RUNS",
    "PRESETS",
    "SEPARABILITY_OPTIONS",
    "SHARED_AXES",
    "SPEC_OPTIONS",
    "Evidence",
    "Lines",
    "Outcome",
    "Plan",
    "Prepared",
    "Results",
    "Selection",
    "Separated",
    "Tabulator",
    "Task",
    "WordSize",
    "WordWork",
    "against_ranking",
    "analyse",
    "baseline_names",
    "by_model",
    "check_models",
    "count_backgrounds",
    "count_detailed",
    "describe",
    "detailed",
    "distinct",
    "embed_block",
    "expand",
    "gather_warnings",
    "make_plan",
    "missing_result",
    "parse_blocks",
    "prepare_word",
    "ranked",
    "run_experiment",
    "supervised_failure",
    "warm_up",
    "with_networks",
]
