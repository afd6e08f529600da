"""Files to occurrences: one module for each format."""

from senseline.corpus.readers._archive import Member, is_hidden, member_documents, read_members
from senseline.corpus.readers._conllu import CONLLU, conllu_sentences
from senseline.corpus.readers._dictionaries import dictionary_rows, is_dictionary
from senseline.corpus.readers._file import Documents, File, Numbered
from senseline.corpus.readers._foreign import refuse_foreign
from senseline.corpus.readers._json import read_document, read_occurrence
from senseline.corpus.readers._json_file import parse_json, whole
from senseline.corpus.readers._keys import apply_keys, by_majority, majority
from senseline.corpus.readers._label_studio import labelled_results, read_span
from senseline.corpus.readers._marks import find_mark
from senseline.corpus.readers._registry import READERS, documents_in, read
from senseline.corpus.readers._selection import SAMPLE_OPTIONS, checked_for_lemmas, of_lemmas, sampled
from senseline.corpus.readers._sheet import Sheet, open_small_file, read_sheet
from senseline.corpus.readers._table import read_table
from senseline.corpus.readers._unpacking import MAX_MEMBERS, is_gzip
from senseline.corpus.readers._vertical import COLUMNS, looks_vertical, vertical_sentences
from senseline.corpus.readers._workbook import XLSX
