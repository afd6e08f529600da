"""Text with tabs, commas, semicolons or bars between cells."""

import csv
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

from senseline.base import InputError, Option
from senseline.corpus.readers._columns import HEADER_SEARCH, header_score, is_known
from senseline.corpus.readers._file import File, Numbered, Reader
from senseline.corpus.readers._headers import Row
from senseline.corpus.readers._marks import Marks, discover
from senseline.corpus.readers._table import TABLE_OPTIONS, read_table

_DELIMITERS = {"tab": "\t", "comma": ",", "semicolon": ";", "bar": "|"}
_WELL_QUOTED = re.compile(r'\s*"(?:[^"]|"")*"\s*')
_TITLE_ROWS = 5
csv.field_size_limit(max(csv.field_size_limit(), 1 << 20))


def _sample(lines: Iterable[str]) -> list[str]:
    """The semicolon of an HTML entity separates nothing."""
    return [
        re.sub(r"&(?:amp|lt|gt|quot|apos|nbsp|#\w+);", "&", line[:10_000])
        for line in islice(lines, HEADER_SEARCH)
    ]


def _score(lines: list[str], delimiter: str, file: File) -> int:
    rows = ([cell.strip('"') for cell in line.strip().split(delimiter)] for line in lines)
    return max((header_score(row, file.options) for row in rows), default=0)


def _likeliest(lines: list[str], file: File) -> str:
    """The delimiter under which some line looks most like a header; failing that, the commonest."""

    def merit(delimiter: str) -> tuple[int, int]:
        score, counts = _score(lines, delimiter, file), [line.strip().count(delimiter) for line in lines]
        several = sum(count > 1 for count in counts) if delimiter in "\t;" else 0
        return score if score > 1 else 0, sum(count > 0 for count in counts) + several

    return max(_DELIMITERS.values(), key=merit)


def _separates(lines: list[str], delimiter: str) -> bool:
    """Whether the lines have even cells. In prose the commas vary in number, and a space follows each."""
    bare = [re.sub(r'"[^"]*"|(?<=\d),(?=\d{3}\b)', '"', line) for line in lines]
    count, lines_with_it = Counter(line.count(delimiter) for line in bare).most_common(1)[0]
    spaced = sum(line.count(f"{delimiter} ") for line in bare) >= sum(line.count(delimiter) for line in bare)
    return count > 0 and lines_with_it > 0.6 * len(lines) and (delimiter != "," or not spaced)


def _marks(lines: list[str], file: File) -> Marks | None:
    return Marks.given(file.options["marks"]) if file.options["marks"] else discover(lines[len(lines) > 1 :])


def _delimiter(file: File) -> str:
    if file.options["delimiter"]:
        return _DELIMITERS[file.options["delimiter"]]
    lines = _sample(filter(str.strip, file.lines()))
    delimiter = _likeliest(lines, file)
    if delimiter == "\t" or _score(lines, delimiter, file) > 1 or not (marks := _marks(lines, file)):
        return delimiter
    named = not marks.find(lines[0]) and delimiter in lines[0] and _score(lines[:1], delimiter, file)
    return delimiter if named or _separates(lines, delimiter) else "\t"  # plain text with marked targets


def looks_like_table(file: File) -> bool:
    """As opposed to running text."""
    if any(file.options[option.name] != option.default for option in _OPTIONS if option.name != "group"):
        return True
    if not (lines := _sample(file.first_lines)):
        return False
    delimiter, body = (
        _likeliest(lines, file),
        [line.strip() for line in lines[len(lines) // 2 - (len(lines) == 2) :]],
    )
    tight = [line for line in lines[:10] if delimiter in line and f"{delimiter} " not in line]
    names = [cell.strip('" ') for cell in lines[0].split(delimiter)]
    if _score(tight, delimiter, file) > 1 or (
        lines[0] in tight and any(map(is_known, names)) and max(map(len, names)) < 40
    ):
        return True
    if (
        len(body) > 1
        and _separates(body, delimiter)
        and (delimiter == "\t" or not all(f"{delimiter} " in line for line in body))
    ):
        return True
    marks, forms = _marks(lines, file), file.lemma_forms()
    targets = [parts[1] for parts in map(marks.find, lines) if parts] if marks else []
    marked = sum(any(forms.search(target)) for target in targets)
    return 2 * marked > len(lines) and (marked > 2 or marks == Marks())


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
        message = (
            "This XML is of no known kind. Senseline reads concordances, Senseval, SemEval, SemCor and CCL. "
            "Save other documents as plain text."
        )
        raise InputError(message, code="unreadable_file", field="file")
    delimiter = _delimiter(file)
    quoting = file.options["quoting"]
    quoted = quoting == "csv" if quoting else _is_quoted(file, delimiter)
    file.report.format = "tsv" if delimiter == "\t" else "csv"
    return read_table(lambda: _rows(file, delimiter, quoted), file)


_OPTIONS = (
    Option("delimiter", str, None, "What separates cells. Detected if left out.", choices=tuple(_DELIMITERS)),
    Option(
        "quoting", str, None, "Whether quote marks wrap cells. Detected if left out.", choices=("csv", "none")
    ),
    *TABLE_OPTIONS,
)
CSV = Reader(name="csv", help="A table as text.", options=_OPTIONS, recognises=lambda file: True, read=_read)


def each_delimiter(file: File) -> list[Callable[[], Iterator[Row]]]:
    """The rows under each delimiter, for a caller that knows its header."""
    return [partial(_rows, file, mark, _is_quoted(file, mark)) for mark in _DELIMITERS.values()]
