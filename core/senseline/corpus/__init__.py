"""Occurrences, datasets, readers and tokens."""

from senseline.corpus._analysers import ANALYSER, get_analyser
from senseline.corpus._annotators import (
    LABEL_KINDS,
    LineLabels,
    adjudicated,
    as_seen_by,
    check_between,
    own_labels,
    with_views,
)
from senseline.corpus._background import GAP, Background, Corpus, CorpusInfo
from senseline.corpus._contexts import MAX_WINDOW, Contexts
from senseline.corpus._corpora import BACKGROUND_FORMATS, background_format, count_corpus, count_texts
from senseline.corpus._dataset import Dataset, MemorySource, make_dataset, read_dataset
from senseline.corpus._dependencies import MAX_STEPS, step_is, steps
from senseline.corpus._documents import SENTENCES, Document, Passage, concordance, word_forms
from senseline.corpus._extended import Excerpt, Extended
from senseline.corpus._filters import LineFilter, known_lemma, line_filter
from senseline.corpus._forms import FORMS, LEMMAS, Forms
from senseline.corpus._frames import is_missing, lines_of, rows_of, senses_by_id
from senseline.corpus._function_words import function_words, has_list
from senseline.corpus._info import Column, DatasetInfo, FormCounts, WordInfo
from senseline.corpus._inventory import Inventory, Sense
from senseline.corpus._labels import (
    MAX_LABELS,
    Label,
    Rename,
    check_limits,
    check_lines,
    parse_labels,
    parse_sense,
    parse_text,
)
from senseline.corpus._languages import language_warning, parse_language
from senseline.corpus._lemmas import WordForm, indexer_version
from senseline.corpus._occurrence import (
    ANALYSES,
    BOUNDARY_TAGS,
    FIELDS,
    SAMPLE_WEIGHT,
    Occurrence,
    annotator_variable,
    as_label,
    composed,
    stem_of,
)
from senseline.corpus._preview import describe_dataset, line_item, preview
from senseline.corpus._reading import (
    TEXTS_OPTIONS,
    UPLOAD_OPTIONS,
    NamedStream,
    Reading,
    Texts,
    checked_reading,
    files_in,
    open_document,
    open_file,
    open_path,
    open_texts,
    open_texts_at,
)
from senseline.corpus._report import Report
from senseline.corpus._scripts import UNSPACED, count_words, lower, word_spans
from senseline.corpus._seen import SEEN_FIELDS, other_text
from senseline.corpus._senses import (
    MAX_INVENTORY,
    GivenSenses,
    add_senses,
    parse_rename,
    parse_senses,
    read_senses,
    sense_items,
    sense_names,
)
from senseline.corpus._spacy import SPACY_HINT, installed_pipeline
from senseline.corpus._stored import DATASET_RECORDS, dataset_records, restore_dataset
from senseline.corpus._tags import WORD_CLASSES, word_class
from senseline.corpus._tokens import is_word, plain_chunks
from senseline.corpus._validation import Validator, text_key
from senseline.corpus._word import Source, SourceError, Word

__all__ = [
    "ANALYSER",
    "ANALYSES",
    "BACKGROUND_FORMATS",
    "BOUNDARY_TAGS",
    "DATASET_RECORDS",
    "FIELDS",
    "FORMS",
    "GAP",
    "LABEL_KINDS",
    "LEMMAS",
    "MAX_INVENTORY",
    "MAX_LABELS",
    "MAX_STEPS",
    "MAX_WINDOW",
    "SAMPLE_WEIGHT",
    "SEEN_FIELDS",
    "SENTENCES",
    "SPACY_HINT",
    "TEXTS_OPTIONS",
    "UNSPACED",
    "UPLOAD_OPTIONS",
    "WORD_CLASSES",
    "Background",
    "Column",
    "Contexts",
    "Corpus",
    "CorpusInfo",
    "Dataset",
    "DatasetInfo",
    "Document",
    "Excerpt",
    "Extended",
    "FormCounts",
    "Forms",
    "GivenSenses",
    "Inventory",
    "Label",
    "LineFilter",
    "LineLabels",
    "MemorySource",
    "NamedStream",
    "Occurrence",
    "Passage",
    "Reading",
    "Rename",
    "Report",
    "Sense",
    "Source",
    "SourceError",
    "Texts",
    "Validator",
    "Word",
    "WordForm",
    "WordInfo",
    "add_senses",
    "adjudicated",
    "annotator_variable",
    "as_label",
    "as_seen_by",
    "background_format",
    "check_between",
    "check_limits",
    "check_lines",
    "checked_reading",
    "composed",
    "concordance",
    "count_corpus",
    "count_texts",
    "count_words",
    "dataset_records",
    "describe_dataset",
    "files_in",
    "function_words",
    "get_analyser",
    "has_list",
    "indexer_version",
    "installed_pipeline",
    "is_missing",
    "is_word",
    "known_lemma",
    "language_warning",
    "line_filter",
    "line_item",
    "lines_of",
    "lower",
    "make_dataset",
    "open_document",
    "open_file",
    "open_path",
    "open_texts",
    "open_texts_at",
    "other_text",
    "own_labels",
    "parse_labels",
    "parse_language",
    "parse_rename",
    "parse_sense",
    "parse_senses",
    "parse_text",
    "plain_chunks",
    "preview",
    "read_dataset",
    "read_senses",
    "restore_dataset",
    "rows_of",
    "sense_items",
    "sense_names",
    "senses_by_id",
    "stem_of",
    "step_is",
    "steps",
    "text_key",
    "with_views",
    "word_class",
    "word_forms",
    "word_spans",
]
