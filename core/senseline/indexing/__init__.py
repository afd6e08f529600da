"""A corpus that stays: its documents, an index of their words, a word list, and concordances."""

from senseline.indexing._building import INDEX_STEPS, SPENT, IndexStep, Part, n_parts, parts_of
from senseline.indexing._concordance import CONCORDANCE_OPTIONS, open_concordance, variable_named
from senseline.indexing._corpus import IndexedCorpus, read_corpus
from senseline.indexing._index import WORD_ORDERS, Index, WordList
from senseline.indexing._texts import (
    BLOCK,
    CORPUS_OPTIONS,
    Contents,
    corpus_of,
    pack_json,
    store_texts,
    text_options,
    unpack_json,
)
