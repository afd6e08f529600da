"""From senses to what a dictionary says of them: entries and contrasts."""

from senseline.lexicon._clusters import divide_by_clusters, same_sense_between
from senseline.lexicon._entries import BASES, MARKS, make_entry
from senseline.lexicon._tagged import divide_by_tagger

__all__ = [
    "BASES",
    "MARKS",
    "divide_by_clusters",
    "divide_by_tagger",
    "make_entry",
    "same_sense_between",
]
