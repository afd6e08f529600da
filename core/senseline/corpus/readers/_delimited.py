"""Text with tabs, commas, semicolons or bars between cells."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice

from senseline.base import Option
from senseline.corpus._scripts import count_words
from senseline.corpus.readers._columns import HEADER_SEARCH, header_score, is_known
from senseline.corpus.readers._file import File, Reader
from senseline.corpus.readers._headers import Row
from senseline.corpus.readers._marks import Marks, discover
from senseline.corpus.readers._profile import trimmed
from senseline.corpus.readers._table import TABLE_OPTIONS, read_table, texts_of_table
from senseline.corpus.readers._table_lines import Rows

_DELIMITERS = {"tab": "\t", "comma": ",", "semicolon": ";", "bar": "|"}
_WELL_QUOTED = re.compile(r'\s*"(?:[^"]|"")*"\s*')
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|nbsp|#\w+);")
_NUMBER_IN_TEXT = re.compile(r"(?<=[ \xa0$£€])\d{1,3}(?:,\d{3})+\b")
_SENTENCE_END = re.compile(r"(?:[^\W\d]{3}\.|[!?…。！？])[\"'”’»)\s]*$")
_CODE = re.compile(r"\S*\d\S*|\S+\.\w{2,4}|[\d :/.-]*")  # a number, a date or a file's name
_TITLE_ROWS = 5
csv.field_size_limit(max(csv.field_size_limit(), 1 << 25))  # a cell can be a novel


def _sample(lines: Iterable[str]) -> list[str]:
    """The semicolon of an HTML entity separates nothing."""
    return [_ENTITY.sub("&", line[:10_000]) for line in islice(lines, HEADER_SEARCH)]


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


def _before_quotes(text: str, delimiter: str) -> str:
    """The csv module skips only a plain space before a quoted cell."""
    return text.replace(f'{delimiter}\xa0"', f'{delimiter} "')


def _lines(file: File, delimiter: str, spaced: bool) -> Iterable[str]:
    return (_before_quotes(line, delimiter) for line in file.lines()) if spaced else file.lines()


def _records(file: File, delimiter: str) -> list[list[str]]:
    """The first rows as CSV has them, where a cell may span lines. A row that the sample cuts is left out."""
    text = _NUMBER_IN_TEXT.sub("0", _ENTITY.sub("&", file.start)).replace("\0", "")
    stream = io.StringIO(_before_quotes(text, delimiter), newline="")
    rows = csv.reader(stream, delimiter=delimiter, skipinitialspace=True)
    found = list(islice((trimmed(row) for row in rows if any(map(str.strip, row))), HEADER_SEARCH + 1))
    return found[:-1] if len(found) > 1 and len(file.head) < file.size else found


def _is_field(cell: str) -> bool:
    """As a name, a date or a code is, and a clause is not."""
    return len(cell) < 60 and count_words(cell) <= 4 and not _SENTENCE_END.search(cell)


def _makes_table(file: File, delimiter: str) -> bool:
    """Whether the rows are even, and something shows that the commas are not those of prose."""
    if not (rows := _records(file, delimiter)):
        return False
    top = next((i for i, row in enumerate(rows[:10]) if any(row[:-1]) and all(map(_is_field, row))), None)
    named = top is not None and header_score(rows[top], file.options) > 0
    if top == len(rows) - 1:  # the first text is longer than the sample
        opened = re.search(rf'(?:^|{re.escape(delimiter)}[ \xa0]?)"', file.start, re.MULTILINE)
        return len(file.head) < file.size and bool(named or opened)
    body = rows[max(len(rows) // 2 - (len(rows) == 2), 0 if top is None else top + 1) :]
    width = Counter(map(len, body)).most_common(1)[0][0]
    even = [row for row in body if len(row) == width]
    if width < 2 or len(even) <= 0.6 * len(body) or (top is None and len(even) < 2):
        return False
    headed = top is not None and len(rows[top]) >= width
    columns = [[cell.strip() for cell in column] for column in zip(*even, strict=True)]
    if delimiter == "\t":  # prose has it too, but only to indent
        return headed or (len(even) > 1 and sum(map(any, columns)) > 1)
    fields = [column for column in columns if sum(map(_is_field, column)) > 0.8 * len(column) and any(column)]
    if fields and headed and named:
        return True
    coded = any(all(_CODE.fullmatch(cell) for cell in column) for column in fields)
    quoted = any(delimiter in cell or "\n" in cell for row in even for cell in row)
    first = next((line for line in file.first_lines if delimiter in line), "")
    tight = not re.search(rf"{re.escape(delimiter)}(?:\s|$)", first)
    signs = coded + quoted + headed + (tight and len(even) > 1) + (len(even) > 4 and width > 2)
    return bool(fields) and signs > 1


def _by_rows(file: File) -> str | None:
    lines = _sample(file.first_lines)
    found = [delimiter for delimiter in _DELIMITERS.values() if delimiter in file.start]
    found.sort(key=lambda delimiter: (-_score(lines, delimiter, file), delimiter not in lines[0]))
    return next((delimiter for delimiter in found if _makes_table(file, delimiter)), None)


def _is_one_column(file: File) -> bool:
    """A column of texts under its name, as a spreadsheet saves it."""
    name = file.first_lines[0].strip('" ')
    quoted, is_csv = '\n"' in file.start, file.name.lower().endswith(".csv")
    return (
        (quoted or is_csv if header_score([name], file.options) else quoted and is_csv and _is_field(name))
        and len(rows := _records(file, ",")) > 1
        and all(len(row) == 1 for row in rows)
    )


def _delimiter(file: File) -> str:
    if file.options["delimiter"]:
        return _DELIMITERS[file.options["delimiter"]]
    lines = _sample(filter(str.strip, file.lines()))
    delimiter = _likeliest(lines, file)
    if _score(lines, delimiter, file) > 1:
        return delimiter
    if (
        file.may_be_prose
        and file.first_lines
        and (evident := "," if _is_one_column(file) else _by_rows(file))
    ):
        return evident
    if delimiter == "\t" or not (marks := _marks(lines, file)):
        return delimiter
    named = not marks.find(lines[0]) and delimiter in lines[0] and _score(lines[:1], delimiter, file)
    return delimiter if named or _separates(lines, delimiter) else "\t"  # plain text with marked targets


def looks_like_table(file: File) -> bool:
    """As opposed to running text."""
    if any(file.options[option.name] != option.default for option in _OPTIONS if option.name != "group"):
        return True
    if not (lines := _sample(file.first_lines)):
        return False
    delimiter = _likeliest(lines, file)
    spaced = re.compile(rf"{re.escape(delimiter)}[^\S\t]")
    tight = [x for x in lines[:10] if delimiter in x and not (spaced.search(x) or _SENTENCE_END.search(x))]
    names = [cell.strip('" ') for cell in lines[0].split(delimiter)]
    if _score(tight, delimiter, file) > 1 or (
        lines[0] in tight and any(names[1:]) and any(map(is_known, names)) and max(map(len, names)) < 40
    ):
        return True
    is_illustration = file.is_markdown and not _score(lines, "|", file)  # a table within a text
    if _is_one_column(file) or (not is_illustration and _by_rows(file)):
        return True
    marks, forms = _marks(lines, file), file.lemma_forms()
    targets = [parts[1] for parts in map(marks.find, lines) if parts] if marks else []
    marked = sum(any(forms.search(target)) for target in targets)
    return 2 * marked > len(lines) and (marked > 2 or marks == Marks())


def is_prose(file: File) -> bool:
    """Without `lemmas`, only where nothing suggests columns or marked targets."""
    if file.may_be_prose:
        return not looks_like_table(file)
    lines = _sample(file.first_lines)
    sentences = sum(count_words(line) > 3 and "\t" not in line.strip() for line in lines)
    is_plain = 3 * sentences > len(lines) and re.search(r"\w[.!?。！？।؟]", file.start)
    is_even = any(_separates(lines, delimiter) for delimiter in _DELIMITERS.values()) if lines else True
    return bool(is_plain) and not is_even and not looks_like_table(file) and not _marks(lines, file)


def _is_spaced(file: File, delimiter: str) -> bool:
    """Whether a space follows each delimiter, as people type a table. The quote marks then come after it."""
    lines = [re.sub('"[^"]*"', "x", line) for line in _sample(file.first_lines) if delimiter in line]
    first = max(lines, key=lambda line: sum(map(is_known, line.split(delimiter))), default="")
    first = first.replace("\xa0", " ")
    return delimiter != "\t" and first.count(f"{delimiter} ") == first.rstrip(delimiter).count(delimiter) > 0


def _is_quoted(file: File, delimiter: str) -> bool:
    """Whether quote marks are CSV quoting or text.

    Corpus tools write them bare, and reading those as quoting swallows rows without an error. So the reading
    that gives rows of more even width wins; failing that, the one that most marks fit.
    """
    widths, quoted = Counter[int](), Counter[bool]()
    for line in file.lines():
        widths[line.count(delimiter)] += delimiter in line or not line.isspace()
        if '"' in line:
            quoted.update(
                _WELL_QUOTED.fullmatch(cell) is not None for cell in line.split(delimiter) if '"' in cell
            )
    if not quoted[False] or quoted[True] > quoted[False]:
        return bool(quoted)
    try:
        spaced = _is_spaced(file, delimiter)
        lines = _lines(file, delimiter, spaced)
        rows = csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=spaced)
        found = Counter(len(row) for row in rows if len(row) > 1 or "".join(row).strip())
        return _uneven(found) < _uneven(widths) or (set(found) == {1} and delimiter == ",")
    except csv.Error:  # where commas split rows unevenly it is a broken CSV, and reading it names the place
        return delimiter != "\t" and _uneven(widths - Counter({0: widths[0]})) > _TITLE_ROWS


def _uneven(widths: Counter[int]) -> int:
    return widths.total() - max(widths.values(), default=0)


def _rows(file: File, delimiter: str, quoted: bool) -> Iterator[Row]:
    spaced, number = _is_spaced(file, delimiter), 1
    reader = csv.reader(
        _lines(file, delimiter, spaced),
        delimiter=delimiter,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
        strict=True,
        skipinitialspace=spaced,
    )
    try:
        for cells in reader:
            yield number, [cell.lstrip("\xa0") for cell in cells] if spaced else cells
            number = reader.line_num + 1
    except csv.Error as error:
        problem = f"the cells cannot be told apart ({error}). Look for a stray quote mark, or set `quoting`."
        raise file.report.error(number, problem) from None


def _table(file: File) -> Rows:
    delimiter = _delimiter(file)
    quoting = file.options["quoting"]
    quoted = quoting == "csv" if quoting else _is_quoted(file, delimiter)
    file.report.format = "tsv" if delimiter == "\t" else "csv"
    return lambda: _rows(file, delimiter, quoted)


_OPTIONS = (
    Option("delimiter", str, None, "What separates cells. Detected if left out.", choices=tuple(_DELIMITERS)),
    Option(
        "quoting", str, None, "Whether quote marks wrap cells. Detected if left out.", choices=("csv", "none")
    ),
    *TABLE_OPTIONS,
)
CSV = Reader(
    name="csv",
    help="A table as text.",
    options=_OPTIONS,
    recognises=lambda file: True,
    read=lambda file: read_table(_table(file), file),
    documents=lambda file: texts_of_table(_table(file), file),
)


def each_delimiter(file: File) -> list[Callable[[], Iterator[Row]]]:
    """The rows under each delimiter, for a caller that knows its header."""
    return [partial(_rows, file, mark, _is_quoted(file, mark)) for mark in _DELIMITERS.values()]
