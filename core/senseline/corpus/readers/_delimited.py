"""Text with tabs, commas, semicolons or bars between cells."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

from senseline.base import InputError, Option
from senseline.corpus.readers._columns import COLUMN_OPTIONS, HEADER_SEARCH, header_score
from senseline.corpus.readers._file import File, Numbered, Reader
from senseline.corpus.readers._headers import Row
from senseline.corpus.readers._passages import find_mark
from senseline.corpus.readers._table import read_table

_DELIMITERS = {"tab": "\t", "comma": ",", "semicolon": ";", "bar": "|"}
_WELL_QUOTED = re.compile(r'\s*"(?:[^"]|"")*"\s*')
_TITLE_ROWS = 5
csv.field_size_limit(max(csv.field_size_limit(), 1 << 20))


def _delimiter(file: File) -> str:
    """The one under which some early line looks most like a header; failing that, the commonest."""
    if file.options["delimiter"]:
        return _DELIMITERS[file.options["delimiter"]]
    lines = [line[:10_000] for line in islice(file.lines(), HEADER_SEARCH)]

    if lines and find_mark(lines[0]) and not any("\t" in line for line in lines):
        return "\t"  # plain text with marked targets, whose commas separate nothing

    def merit(delimiter: str) -> tuple[int, int]:
        rows = [[cell.strip('"') for cell in line.strip().split(delimiter)] for line in lines]
        score = max((header_score(row, file.options) for row in rows), default=0)
        return score if score > 1 else 0, sum(len(row) > 1 for row in rows) + (delimiter in "\t;") * sum(
            len(row) > 2 for row in rows
        )

    return max(_DELIMITERS.values(), key=merit)


def _is_quoted(file: File, delimiter: str) -> bool:
    """Whether quote marks are CSV quoting or text.

    Corpus tools write them bare, and reading those as quoting swallows rows without an error. So the reading
    that gives rows of more even width wins; failing that, the one that most marks fit.
    """
    widths, quoted = Counter[int](), Counter[bool]()
    for line in file.lines():
        widths[line.count(delimiter)] += delimiter in line
        if '"' in line:
            quoted.update(
                _WELL_QUOTED.fullmatch(cell) is not None for cell in line.split(delimiter) if '"' in cell
            )
    if not quoted[False] or quoted[True] > quoted[False]:
        return bool(quoted)
    try:
        rows = csv.reader(file.lines(), delimiter=delimiter, strict=True)
        return _uneven(Counter(len(row) for row in rows if len(row) > 1)) < _uneven(widths)
    except csv.Error:  # where commas split rows unevenly it is a broken CSV, and reading it names the place
        return delimiter != "\t" and _uneven(widths) > _TITLE_ROWS


def _uneven(widths: Counter[int]) -> int:
    return widths.total() - max(widths.values(), default=0)


def _rows(file: File, delimiter: str, quoted: bool) -> Iterator[Row]:
    quoting = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    reader, number = csv.reader(file.lines(), delimiter=delimiter, quoting=quoting, strict=True), 1  # type: ignore[arg-type]
    try:
        for cells in reader:
            yield number, cells
            number = reader.line_num + 1
    except csv.Error as error:
        problem = f"the cells cannot be told apart ({error}). Look for a stray quote mark, or set `quoting`."
        raise file.report.error(number, problem) from None


def _read(file: File) -> Numbered:
    if file.start.startswith("<?xml"):
        message = "This XML is of no known kind. Senseline reads concordances, Senseval, SemEval and CCL."
        raise InputError(message, code="unreadable_file", field="file")
    delimiter = _delimiter(file)
    quoting = file.options["quoting"]
    quoted = quoting == "csv" if quoting else _is_quoted(file, delimiter)
    file.report.format = "tsv" if delimiter == "\t" else "csv"
    return read_table(_rows(file, delimiter, quoted), file)


_OPTIONS = (
    Option("delimiter", str, None, "What separates cells. Detected if left out.", choices=tuple(_DELIMITERS)),
    Option(
        "quoting", str, None, "Whether quote marks wrap cells. Detected if left out.", choices=("csv", "none")
    ),
    *COLUMN_OPTIONS,
)
CSV = Reader(name="csv", help="A table as text.", options=_OPTIONS, recognises=lambda file: True, read=_read)
