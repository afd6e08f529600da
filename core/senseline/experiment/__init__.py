"""The spec, its grid, and running it one word at a time."""

from senseline.experiment._analysis import against_ranking
from senseline.experiment._assignments import Assignments, Descriptions, Positions, Read, cluster_name
from senseline.experiment._crosstab import crosstab
from senseline.experiment._entries import definer_of, describe_word, entry_of_run, run_notes
from senseline.experiment._files import (
    RANKED,
    as_ranked,
    metrics_table,
    ranking,
    ranking_table,
    separability_table,
)
from senseline.experiment._grid import distinct, parse_blocks
from senseline.experiment._paragraph import Paragraph, methods_of
from senseline.experiment._plan import Plan, Task
from senseline.experiment._presets import DEFAULT_PRESET, PRESETS
from senseline.experiment._reader import ResultReader, grid_records, read_word
from senseline.experiment._record import data_record, record_differences, software_versions
from senseline.experiment._references import Reference
from senseline.experiment._results import Results, run_experiment
from senseline.experiment._sample import Sample
from senseline.experiment._selection import Lines, Selection
from senseline.experiment._separation import BY_SENSE, CHANCES, LEVELS, SEPARABILITY_OPTIONS
from senseline.experiment._spec import (
    MAX_RUNS,
    SHARED_AXES,
    SPEC_OPTIONS,
    check_models,
    expand,
    make_plan,
    with_networks,
)
from senseline.experiment._steps import (
    ANALYSIS_STEPS,
    BACKGROUND,
    EMBEDDING_STEPS,
    SCORING_STEPS,
    SUMMARIES,
    Piece,
    PlacedSource,
    Step,
    fetch_networks,
    networks_of,
    open_word,
    run_steps,
)
from senseline.experiment._tables import gather_warnings, ranked
from senseline.experiment._unit import Outcome, WordWork
