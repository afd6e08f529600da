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
from senseline.corpus._citations import citation, citation_parts
from senseline.corpus._contexts import MAX_WINDOW, Contexts
from senseline.corpus._corpora import BACKGROUND_FORMATS, background_format, count_corpus, count_texts
from senseline.corpus._dataset import (
    DATASET_RECORDS,
    Dataset,
    MemorySource,
    dataset_records,
    make_dataset,
    read_dataset,
    restore_dataset,
)
from senseline.corpus._dependencies import MAX_STEPS, step_is, steps
from senseline.corpus._documents import SENTENCES, Document, Passage, Sizes, concordance, word_forms
from senseline.corpus._filters import LineFilter, known_lemma, line_filter
from senseline.corpus._forms import FORMS, LEMMAS, Forms
from senseline.corpus._frames import is_missing, lines_of, rows_of, senses_by_id
from senseline.corpus._info import Column, DatasetInfo, FormCounts, WordInfo
from senseline.corpus._inventory import (
    DELETED,
    KEPT,
    KINDS,
    PARTS_OF_SPEECH,
    PROPOSED,
    SOURCE_KINDS,
    Inventory,
    Sense,
    id_prefix,
    line_set,
    lines_held,
    renamed,
    rows_in,
    sense_id,
)
from senseline.corpus._labels import (
    MAX_LABELS,
    SEEN_FIELDS,
    Label,
    Rename,
    check_limits,
    check_lines,
    other_text,
    parse_labels,
    parse_sense,
    parse_text,
)
from senseline.corpus._languages import function_words, has_list, language_warning, parse_language
from senseline.corpus._occurrence import (
    ANALYSES,
    BOUNDARY_TAGS,
    FIELDS,
    SAMPLE_WEIGHT,
    Occurrence,
    annotator_variable,
    as_label,
    composed,
    part_of_speech_in,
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
from senseline.corpus._scripts import UNSPACED, count_words, lower, spelling_key, word_spans
from senseline.corpus._senses import (
    MAX_INVENTORY,
    GivenSenses,
    add_senses,
    parse_definition,
    parse_rename,
    parse_senses,
    read_senses,
    sense_item,
    sense_items,
    sense_names,
)
from senseline.corpus._spacy import SPACY_HINT, installed_pipeline
from senseline.corpus._tokens import WORD_CLASSES, is_word, plain_chunks, short_tag, word_class
from senseline.corpus._validation import Validator, text_key
from senseline.corpus._word import Excerpt, Extended, Source, SourceError, Word
from senseline.corpus.lemmatisers import indexer_version
