"""A word's sense set, and the plain functions that make and change it."""

from senseline.senses._describe import describe, line_weights
from senseline.senses._edit import SENSE_FIELDS, Edit, Editor, find_editor, parts_of
from senseline.senses._induce import MARKS, of_clusters, propose, same_sense_between
from senseline.senses._key_words import Vocabulary, context_vocabulary, describe_clusters, key_words
from senseline.senses._learn import learn, misfit, seeds_of
from senseline.senses._sense_set import BASES, Proposal, SenseSet, sense_set_of

__all__ = [
    "BASES",
    "MARKS",
    "SENSE_FIELDS",
    "Edit",
    "Editor",
    "Proposal",
    "SenseSet",
    "Vocabulary",
    "context_vocabulary",
    "describe",
    "describe_clusters",
    "find_editor",
    "key_words",
    "learn",
    "line_weights",
    "misfit",
    "of_clusters",
    "parts_of",
    "propose",
    "same_sense_between",
    "seeds_of",
    "sense_set_of",
]
