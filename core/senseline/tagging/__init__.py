"""Taggers: learn a dataset's senses from some labels, and tag new lines."""

from senseline.tagging._encoder import Encoder
from senseline.tagging._inception import Document, Layer
from senseline.tagging._items import (
    ABSTENTIONS,
    abstention,
    by_doubt,
    prediction_warnings,
    predictions,
    queue_item,
    suggestion_item,
    suspect_item,
)
from senseline.tagging._label_studio import (
    TASK_KINDS,
    annotated,
    best_allowed,
    is_same_line,
    read_config,
    result,
    targets,
    task,
    write_config,
)
from senseline.tagging._new_lines import MAX_LINES, Lexicon, count_forms, read_new_lines
from senseline.tagging._spec import TAGGER_PRESETS, expand_tagger, make_tagger_plan
from senseline.tagging._tagger import Tagger, fit_tagger
from senseline.tagging._tools import check_target_count, member

__all__ = [
    "ABSTENTIONS",
    "MAX_LINES",
    "TAGGER_PRESETS",
    "TASK_KINDS",
    "Document",
    "Encoder",
    "Layer",
    "Lexicon",
    "Tagger",
    "abstention",
    "annotated",
    "best_allowed",
    "by_doubt",
    "check_target_count",
    "count_forms",
    "expand_tagger",
    "fit_tagger",
    "is_same_line",
    "make_tagger_plan",
    "member",
    "prediction_warnings",
    "predictions",
    "queue_item",
    "read_config",
    "read_new_lines",
    "result",
    "suggestion_item",
    "suspect_item",
    "targets",
    "task",
    "write_config",
]
