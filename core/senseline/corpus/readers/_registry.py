"""Every format on offer, in the order in which they are tried."""

from dataclasses import replace
from functools import partial

from senseline.base import InputError, registry
from senseline.corpus.readers._all_words import ALL_WORDS, CCL, SEMCOR
from senseline.corpus.readers._archive import member_documents, read_archive, read_members
from senseline.corpus.readers._books import DOCX, EPUB, ODT
from senseline.corpus.readers._concordancers import CONCORDANCE_XML, CQP, KONTEXT_JSONL, KONTEXT_TEXT
from senseline.corpus.readers._conllu import CONLLU
from senseline.corpus.readers._cosmas import COSMAS
from senseline.corpus.readers._delimited import CSV
from senseline.corpus.readers._file import Documents, File, Numbered, Reader
from senseline.corpus.readers._foreign import no_texts, refuse_foreign
from senseline.corpus.readers._json import JSON
from senseline.corpus.readers._label_studio import LABEL_STUDIO
from senseline.corpus.readers._pages import HTML
from senseline.corpus.readers._pdf import PDF
from senseline.corpus.readers._senseval import SEMEVAL, SENSEVAL
from senseline.corpus.readers._spans import DOCCANO, PRODIGY
from senseline.corpus.readers._text import SUBTITLES, TEXT, holds_texts
from senseline.corpus.readers._unpacking import is_gzip
from senseline.corpus.readers._vertical import VERTICAL
from senseline.corpus.readers._vocabularies import XML
from senseline.corpus.readers._webanno import WEBANNO
from senseline.corpus.readers._workbook import XLSX

ZIP = Reader(
    name="zip",
    help="A ZIP of any of these, with their key files; or one of them gzipped. `format` names the members'.",
    recognises=lambda file: file.is_zip or is_gzip(file),
    read=lambda file: read_archive(file, partial(read, depth=1 + is_gzip(file)), read_members),
    documents=lambda file: read_archive(
        file, partial(documents_in, depth=1 + is_gzip(file)), member_documents
    ),
)

_DOCUMENTS = (PDF, DOCX, ODT, EPUB)  # which are no text, and so come first

READERS = registry(
    *_DOCUMENTS,
    XLSX,
    replace(XLSX, name="ods", help="The same as xlsx."),
    ZIP,
    HTML,
    SUBTITLES,
    LABEL_STUDIO,
    PRODIGY,
    DOCCANO,
    KONTEXT_JSONL,
    JSON,
    WEBANNO,
    CONLLU,
    CONCORDANCE_XML,
    SEMCOR,
    ALL_WORDS,
    SENSEVAL,
    SEMEVAL,
    CCL,
    COSMAS,
    CQP,
    KONTEXT_TEXT,
    XML,
    VERTICAL,
    TEXT,
    CSV,
    replace(CSV, name="tsv", help="The same as csv."),
)


def _reader(file: File, depth: int) -> Reader:
    """`depth` is 1 in an archive or a folder, which may hold gzip files, and 2 in a gzip file."""
    named = READERS.get(file.options["format"])
    if document := next((reader for reader in _DOCUMENTS if reader.recognises(file)), None):
        file.report.format = document.name
        return document
    refuse_foreign(file, pages=False)
    if ZIP.recognises(file) and not XLSX.recognises(file):
        if depth + file.is_zip > 1:
            raise InputError(
                "An archive inside an archive is not opened.", code="unreadable_file", field="file"
            )
        named = ZIP
    elif named is ZIP:
        named = None
    reader = named or next(reader for reader in READERS.values() if reader.recognises(file))
    if reader in (JSON, CSV) and not named and holds_texts(file):
        reader = TEXT
    file.report.format = reader.name
    return reader


def documents_in(file: File, *, depth: int = 0) -> Documents:
    if not (documents := _reader(file, depth).documents):
        raise no_texts(file)
    return documents(file)


def _distinct_ids(numbered: Numbered, file: File) -> Numbered:
    """An id that comes again gets #2, #3 and so on, and the variable `id` keeps it."""
    counts: dict[int, int] = {}
    for place, line in numbered:
        given = line.id.strip()
        count = counts[hash(given)] = counts.get(hash(given), 0) + 1
        if count > 1 or not given:
            message = (
                "Ids that repeat or are empty got a number after #; the variable `id` keeps the file's own"
            )
            file.report.note("ids_repeated", message, place)
            file.report.id_variables.add("id")
            line.id, line.variables = f"{given}#{count}", {**line.variables, "id": given}
        yield place, line


def read(file: File, *, depth: int = 0) -> Numbered:
    reader = _reader(file, depth)
    return _distinct_ids(reader.read(file), file) if reader.gives_ids else reader.read(file)
