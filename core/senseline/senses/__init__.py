"""A word's sense set, and the plain functions that make and change it."""

from senseline.senses._define import Definer, as_dictionary
from senseline.senses._describe import describe, line_weights
from senseline.senses._edit import SENSE_FIELDS, Edit, Editor, find_editor, parts_of
from senseline.senses._induce import (
    MARKS,
    all_clusters,
    of_clusters,
    parts_to_cluster,
    propose,
    same_sense_between,
    verdict_over,
)
from senseline.senses._key_words import context_vocabulary, describe_clusters, key_words
from senseline.senses._learn import learn, misfit, seeds_of
from senseline.senses._sense_set import BASES, Proposal, SenseSet, free_name, sense_set_of
