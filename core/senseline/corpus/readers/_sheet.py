"""Small tables that hold no concordance, such as an inventory or a sheet of labels."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from typing import IO

from senseline.base import InputError, listing, show, unguarded_cell
from senseline.corpus._occurrence import composed
from senseline.corpus._report import Report
from senseline.corpus.readers._columns import HEADER_SEARCH
from senseline.corpus.readers._delimited import each_delimiter
from senseline.corpus.readers._file import File
from senseline.corpus.readers._foreign import refuse_foreign
from senseline.corpus.readers._headers import Row
from senseline.corpus.readers._unpacking import is_gzip
from senseline.corpus.readers._workbook import XLSX, sheets

Roles = Mapping[str, Sequence[str]]  # each role's column names, the surest first


@dataclass(frozen=True)
class Sheet:
    rows: list[tuple[int, dict[str, str]]]  # the number of each row that is not empty, and its cells by role
    columns: dict[str, str]  # the heading that each role was found under
    unused: list[str]  # the other headings


def open_small_file(name: str, stream: IO[bytes], language: str | None, encoding: str | None = None) -> File:
    file = File(name, stream, {"language": language, "encoding": encoding}, Report(unit="row"))
    if not file.head:
        raise InputError(f"{name} is empty.", code="unreadable_file", field="file")
    refuse_foreign(file)
    if is_gzip(file) or (file.is_zip and not XLSX.recognises(file)):
        raise InputError(f"{name} is an archive. Unpack it first.", code="unreadable_file", field="file")
    return file


def _plain(heading: str) -> str:
    return re.sub(r"[\W_]+", "", composed(heading).casefold())


def _places(cells: Sequence[str], roles: Roles) -> dict[str, int]:
    names, found = list(map(_plain, cells)), dict[str, int]()
    for role, known in roles.items():
        if name := next((name for name in map(_plain, known) if name in names), None):
            found[role] = names.index(name)
    return found


def read_sheet(file: File, roles: Roles, required: Sequence[str], most_rows: int) -> Sheet:
    """Under the first row, of any sheet or with any separator, that has the most of these columns."""
    with tables(file) as candidates:
        # They may share one stream, so each is left before the next is opened.
        headers = [(*_header(rows(), roles, required), rows) for rows in candidates]
        start, merit, rows = max(headers, key=lambda found: found[1], default=(0, 0, None))
        if rows and merit:
            plain = ((number, list(map(unguarded_cell, cells))) for number, cells in rows())
            return _under_header(islice(plain, start, None), file, roles, most_rows)
    message = (
        f"{file.name} needs a header row with the column{'s' * (len(required) > 1)} "
        f"{' and '.join(required)}. Its columns can be {listing(roles)}."
    )
    raise InputError(message, code="missing_column", field="file")


def _under_header(body: Iterator[Row], file: File, roles: Roles, most_rows: int) -> Sheet:
    places = _places(header := next(body)[1], roles)
    width, found = max(i + 1 for i, cell in enumerate(header) if cell.strip()), []
    for number, cells in body:
        if extra := [cell for cell in cells[width:] if cell.strip()]:
            problem = f"{show(extra[0])} stands under no heading. Put quotes around a cell with a separator."
            raise file.report.error(number, problem, "ragged_row")
        if any(map(str.strip, cells)) and cells != header:
            found.append((number, {role: "".join(cells[i : i + 1]).strip() for role, i in places.items()}))
        if len(found) > most_rows:
            raise InputError(f"{file.name} has over {most_rows:,} rows.", code="file_too_large", field="file")
    unused = [cell for i, cell in enumerate(header) if cell.strip() and i not in places.values()]
    return Sheet(found, {role: header[i] for role, i in places.items()}, unused)


def _header(rows: Iterable[Row], roles: Roles, required: Sequence[str]) -> tuple[int, int]:
    """Its place among the rows, and the number of its known columns."""
    best = (0, 0)
    try:
        for start, (_, cells) in enumerate(islice(rows, HEADER_SEARCH)):
            if (places := _places(cells, roles)).keys() >= set(required) and len(places) > best[1]:
                best = start, len(places)
    except InputError:  # a wrong separator can break quoting; with the right one, reading names the row
        pass
    return best


@contextmanager
def tables(file: File) -> Iterator[Iterable[Callable[[], Iterator[Row]]]]:
    if XLSX.recognises(file):
        with sheets(file) as book:
            yield book.values()
    else:
        yield each_delimiter(file)
