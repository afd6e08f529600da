"""A corpus that stays: its documents, an index of their words, a word list, and concordances."""

from senseline.indexing._building import INDEX_STEPS, SPENT, IndexStep, Part, parts_of
from senseline.indexing._concordance import CONCORDANCE_OPTIONS, open_concordance, variable_named
from senseline.indexing._corpus import IndexedCorpus, read_corpus
from senseline.indexing._index import WORD_ORDERS, Index, WordList
from senseline.indexing._texts import CORPUS_OPTIONS, Contents, corpus_of, store_texts, text_options

__all__ = [
    "CONCORDANCE_OPTIONS",
    "CORPUS_OPTIONS",
    "INDEX_STEPS",
    "SPENT",
    "WORD_ORDERS",
    "Contents",
    "Index",
    "IndexStep",
    "IndexedCorpus",
    "Part",
    "WordList",
    "corpus_of",
    "open_concordance",
    "parts_of",
    "read_corpus",
    "store_texts",
    "text_options",
    "variable_named",
]
