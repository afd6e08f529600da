"""Text files, and JSON Lines of texts."""

from senseline.corpus.readers._delimited import looks_like_table
from senseline.corpus.readers._file import Documents, File
from senseline.corpus.readers._json_file import each_line, first_object, scalars
from senseline.corpus.readers._running_text import in_cell, in_file, settle_language, text_reader


def holds_texts(file: File) -> bool:
    """As JSON Lines."""
    first = first_object(file) if file.start.startswith("{") else {}
    return isinstance(first.get("text"), str) and not first.keys() & {"lemma", "start"}


def _documents(file: File) -> Documents:
    if not holds_texts(file):
        yield from in_file(file)
        return
    settle_language(file, first_object(file)["text"])
    for row, (number, record) in enumerate(each_line(file), 1):
        if isinstance(record, dict) and isinstance(record.get("text"), str):
            variables = scalars(record.get("meta")) | scalars(record, "text")
            yield from in_cell(file, record["text"], number, variables, row)
            file.show_progress()
        else:
            file.report.reject(number, file.report.error(number, 'expected an object with a "text".'))


TEXT = text_reader(
    name="text",
    help='Running text, or JSON Lines with a "text" each. Every form of `lemmas` becomes a line.',
    recognises=lambda file: (
        file.may_be_prose and not file.start.startswith("<?xml") and not looks_like_table(file)
    ),
    documents=_documents,
)
