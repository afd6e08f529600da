"""Text files, and JSON Lines of texts."""

from senseline.corpus.readers._delimited import looks_like_table
from senseline.corpus.readers._file import File, Numbered, Reader
from senseline.corpus.readers._json_file import each_line, first_object, scalars
from senseline.corpus.readers._running_text import TEXT_OPTIONS, Concordancer


def holds_texts(file: File) -> bool:
    """As JSON Lines."""
    first = first_object(file) if file.start.startswith("{") else {}
    return isinstance(first.get("text"), str) and not first.keys() & {"lemma", "start"}


def _read(file: File) -> Numbered:
    if not holds_texts(file):
        yield from Concordancer(file, file.start).in_file()
        return
    concordancer = Concordancer(file, first_object(file)["text"])
    for row, (number, record) in enumerate(each_line(file), 1):
        if isinstance(record, dict) and isinstance(record.get("text"), str):
            variables = scalars(record.get("meta")) | scalars(record, "text")
            yield from concordancer.in_cell(record["text"], number, variables, row)
            file.show_progress()
        else:
            file.report.reject(number, file.report.error(number, 'expected an object with a "text".'))


TEXT = Reader(
    name="text",
    help='Running text, or JSON Lines with a "text" each. Every form of `lemmas` becomes a line.',
    options=TEXT_OPTIONS,
    recognises=lambda file: (
        bool(file.forms) and not file.start.startswith("<?xml") and not looks_like_table(file)
    ),
    read=_read,
)
