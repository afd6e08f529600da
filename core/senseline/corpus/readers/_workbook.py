"""Spreadsheets: XLSX, XLS and ODS."""

import datetime
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from itertools import islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from senseline.base import InputError, Option, listing, unknown
from senseline.corpus.readers._archive import open_zip, unpacking
from senseline.corpus.readers._columns import HEADER_SEARCH, header_score
from senseline.corpus.readers._file import File, Numbered, Reader
from senseline.corpus.readers._headers import Row
from senseline.corpus.readers._table import TABLE_OPTIONS, read_table

_MAX_UNPACKED = 512 << 20
_MAX_CELLS = 30_000_000
_ADDRESS = re.compile(rb"""\sr=["']([A-Za-z]+)(\d+)["']""")


def _kind(file: File) -> str | None:
    if file.head.startswith(b"\xd0\xcf\x11\xe0"):
        return "xls"
    names = open_zip(file, 1 << 62).namelist() if file.is_zip else []
    return (
        "xlsx" if "xl/workbook.xml" in names else "ods" if {"content.xml", "mimetype"} <= set(names) else None
    )


def _check_size(file: File) -> None:
    """calamine holds a sheet as a full rectangle, which one far-off cell can make vast."""
    archive = open_zip(file, _MAX_UNPACKED)
    for member in archive.infolist():
        letters, rows, tail = {b"A"}, 1, b""
        with unpacking(), archive.open(member) as part:
            for block in iter(partial(part.read, 1 << 20), b""):
                found = _ADDRESS.findall(tail + block)
                letters.update(column[:9].upper() for column, _ in found)
                rows, tail = max([rows, *(int(row[:12]) for _, row in found)]), block[-64:]
        columns = max(sum((c - 64) * 26**i for i, c in enumerate(reversed(name))) for name in letters)
        if rows * columns > _MAX_CELLS:
            message = f"A sheet spans {rows:,} rows by {columns:,} columns, too many cells. Save it as CSV."
            raise InputError(message, code="file_too_large", field="file")


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"  # what the spreadsheet shows: 1, not 1.0
    return cell.isoformat(" ") if isinstance(cell, datetime.datetime) else str(cell)


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    return enumerate((list(map(_text, row)) for row in sheet.iter_rows()), 1) if sheet.start else iter(())


def _choose(book: CalamineWorkbook, file: File) -> str:
    names, asked = book.sheet_names, file.options["sheet"]
    if asked:
        numbered = {str(number): name for number, name in enumerate(names, 1)}
        if name := (numbered | {name.lower(): name for name in names}).get(asked.lower()):
            return name
        raise unknown("sheet", asked, names, "sheet")
    early = {
        name: rows
        for name in names
        if (rows := list(islice(_rows(book.get_sheet_by_name(name)), HEADER_SEARCH)))
    }
    tables = [
        name for name, rows in early.items() if any(header_score(row, file.options) > 1 for _, row in rows)
    ]
    if not early:
        raise InputError("The workbook is empty.", code="empty_dataset", field="file")
    chosen = (tables or list(early))[0]
    if others := [name for name in early if name != chosen]:
        file.report.note(
            "sheets_skipped",
            f"Only the sheet {chosen} was read, not {listing(others)}; `sheet` chooses another",
        )
    return chosen


@contextmanager
def _opened(file: File) -> Iterator[CalamineWorkbook]:
    if file.is_zip:
        _check_size(file)
    file.stream.seek(0)
    try:
        yield CalamineWorkbook.from_filelike(file.stream)
    except BaseException as error:
        # A damaged file can make calamine panic, which is no `Exception`.
        if not isinstance(error, CalamineError | OSError) and type(error).__name__ != "PanicException":
            raise
        raise InputError(
            f"The workbook cannot be read: {error}.", code="unreadable_file", field="file"
        ) from None


def _read(file: File) -> Numbered:
    file.report.format, file.report.unit = _kind(file) or "xlsx", "row"
    with _opened(file) as book:
        sheet = book.get_sheet_by_name(_choose(book, file))
        yield from read_table(lambda: _rows(sheet), file)


def each_sheet(file: File) -> list[Callable[[], Iterator[Row]]]:
    with _opened(file) as book:
        return [partial(_rows, book.get_sheet_by_name(name)) for name in book.sheet_names]


XLSX = Reader(
    name="xlsx",
    help="A workbook: XLSX, XLS or ODS.",
    options=(
        Option("sheet", str, None, "Its name or number. Default: the first with a header."),
        *TABLE_OPTIONS,
    ),
    recognises=lambda file: _kind(file) is not None,
    read=_read,
)
