"""Taggers: learn a dataset's senses from some labels, and tag new lines."""

from senseline.tagging._encoder import Encoder, make_prior, reads_definitions, require_weights, weights_of
from senseline.tagging._entries import entry_of_tagger
from senseline.tagging._items import (
    ABSTENTIONS,
    abstention,
    by_doubt,
    candidate_groups,
    candidate_item,
    prediction_warnings,
    predictions,
    queue_item,
    suggestion_item,
    suspect_item,
)
from senseline.tagging._new_lines import (
    MAX_LINES,
    MAX_TARGETS,
    Lexicon,
    check_target_count,
    count_forms,
    line_at,
    read_new_lines,
)
from senseline.tagging._spec import TAGGER_PRESETS, expand_tagger, make_tagger_plan
from senseline.tagging._tagger import Tagger, fit_tagger

__all__ = [
    "ABSTENTIONS",
    "MAX_LINES",
    "MAX_TARGETS",
    "TAGGER_PRESETS",
    "Encoder",
    "Lexicon",
    "Tagger",
    "abstention",
    "by_doubt",
    "candidate_groups",
    "candidate_item",
    "check_target_count",
    "count_forms",
    "entry_of_tagger",
    "expand_tagger",
    "fit_tagger",
    "line_at",
    "make_prior",
    "make_tagger_plan",
    "prediction_warnings",
    "predictions",
    "queue_item",
    "read_new_lines",
    "reads_definitions",
    "require_weights",
    "suggestion_item",
    "suspect_item",
    "weights_of",
]
