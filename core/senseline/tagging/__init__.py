"""Inductions and taggers: the steps from a dataset to its sense sets, and tagging new lines."""

from senseline.tagging._encoder import (
    Encoder,
    definitions_for,
    definitions_key,
    make_prior,
    reads_definitions,
    weights_of,
)
from senseline.tagging._items import (
    ABSTENTIONS,
    abstention,
    assignment_item,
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
from senseline.tagging._sense_sets import SenseSets, adopt_clusters, induce_senses, restore_sense_sets
from senseline.tagging._spec import (
    INDUCTION_OPTIONS,
    TAGGER_PRESETS,
    expand_induction,
    expand_tagger,
    make_induction_plan,
    make_tagger_plan,
)
from senseline.tagging._steps import (
    INDUCTION_STEPS,
    Encoded,
    adopted,
    encode_word,
    induction_warnings,
    proposal_in,
)
from senseline.tagging._tagger import Learner, Tagger, fit_tagger, restore_tagger
