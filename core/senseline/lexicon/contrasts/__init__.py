"""The statistics of a contrast: how one word's senses and contexts differ between groups of its lines."""

from senseline.lexicon.contrasts._change import context_distance, only_in, only_in_one, share_distance
from senseline.lexicon.contrasts._groups import MAX_GROUPS, Groups, is_date, make_groups, parse_bins, value_of
from senseline.lexicon.contrasts._permutation import contexts_p_value, senses_p_value
from senseline.lexicon.contrasts._predictions import cross_fit
from senseline.lexicon.contrasts._sample import (
    LEAST_SAMPLE,
    MOST_SKIPPED,
    Sample,
    find_sample,
    places_in_groups,
    random_ranks,
)
from senseline.lexicon.contrasts._shares import Shares, effective_documents, estimate_shares

__all__ = [
    "LEAST_SAMPLE",
    "MAX_GROUPS",
    "MOST_SKIPPED",
    "Groups",
    "Sample",
    "Shares",
    "context_distance",
    "contexts_p_value",
    "cross_fit",
    "effective_documents",
    "estimate_shares",
    "find_sample",
    "is_date",
    "make_groups",
    "only_in",
    "only_in_one",
    "parse_bins",
    "places_in_groups",
    "random_ranks",
    "senses_p_value",
    "share_distance",
    "value_of",
]
