"""Spreadsheets: XLSX, XLS and ODS."""

import json
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import islice
from pathlib import Path

from senseline.base import InputError, Option, listing, unknown
from senseline.corpus._info import Column
from senseline.corpus._report import SHEET
from senseline.corpus.readers._columns import HEADER_SEARCH, header_score, is_known, plain_name
from senseline.corpus.readers._file import Documents, File, Numbered, Reader
from senseline.corpus.readers._headers import Row
from senseline.corpus.readers._table import TABLE_OPTIONS, read_table, texts_of_table
from senseline.corpus.readers._unpacking import MAX_WRITTEN, open_zip, unpacking, written_out

Sheets = dict[str, Callable[[], Iterator[Row]]]  # by name

_MAX_CELLS = 30_000_000
_MAX_SHEETS = 2_000
_ADDRESS = re.compile(rb"""\sr=["']([A-Za-z]+)(\d+)["']""")


def _kind(file: File) -> str | None:
    if file.is_old_office:
        return "xls"
    names = open_zip(file, 1 << 62).namelist() if file.is_zip else []
    return (
        "xlsx" if "xl/workbook.xml" in names else "ods" if {"content.xml", "mimetype"} <= set(names) else None
    )


def _check_size(file: File) -> None:
    """calamine holds a sheet as a full rectangle, which one far-off cell can make vast."""
    archive = open_zip(file, MAX_WRITTEN)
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


def _rows(path: Path) -> Iterator[Row]:
    with path.open(encoding="utf-8") as lines:
        yield from enumerate(map(json.loads, lines), 1)


@contextmanager
def sheets(file: File) -> Iterator[Sheets]:
    if file.is_zip:
        _check_size(file)
    with written_out(file, "workbook") as (folder, found):
        if "error" in found:
            message = f"The workbook cannot be read: {found['error']}."
            raise InputError(message, code="unreadable_file", field="file")
        yield {name: partial(_rows, folder / str(i)) for i, name in enumerate(found["names"])}


def _known_names(rows: list[Row]) -> frozenset[str]:
    """Those of the row that has the most."""
    return max((frozenset(map(plain_name, filter(is_known, cells))) for _, cells in rows), key=len)


def _choose(book: Sheets, file: File) -> list[str]:
    """The first sheet with a header, and those that continue it: they have its columns, and other rows."""
    names, asked = list(book), file.options["sheet"]
    if asked:
        numbered = {str(number): name for number, name in enumerate(names, 1)}
        if name := (numbered | {name.lower(): name for name in names}).get(asked.lower()):
            return [name]
        raise unknown("sheet", asked, names, "sheet")
    early = {name: rows for name in names if (rows := list(islice(book[name](), HEADER_SEARCH)))}
    tables = [
        name for name, rows in early.items() if any(header_score(row, file.options) > 1 for _, row in rows)
    ]
    if not early:
        raise InputError("The workbook is empty.", code="empty_dataset", field="file")
    chosen = [(tables or list(early))[0]]
    known, seen = _known_names(early[chosen[0]]), _texts(early[chosen[0]])
    for name, rows in early.items():
        if name == chosen[0] or not _known_names(rows) >= known - {"id"} > set():
            continue
        if 2 * len((texts := _texts(rows)) & seen) <= len(texts) and len(chosen) < _MAX_SHEETS:
            chosen.append(name)
            seen |= texts
    if others := [name for name in early if name not in chosen]:
        message = f"Sheets that have other columns, or repeat a sheet, were not read: {listing(others)}"
        file.report.note("sheets_skipped", f"{message}; `sheet` chooses one")
    return chosen


def _texts(rows: list[Row]) -> set[str]:
    """Each row's longest cell, headers aside. A second annotator's copy of a sheet has the same."""
    return {max(cells, key=len) for _, cells in rows if cells and sum(map(is_known, cells)) < 2} - {""}


def _read_sheets(book: Sheets, names: list[str], file: File) -> Numbered:
    report, taken, columns = file.report, set[int](), dict[str, Column]()
    for number, name in enumerate(names, 1):
        report.sheets.append(name)
        own, ids = replace(file, name=f"{file.name}/{name}") if number > 1 else file, []
        try:
            for row, line in read_table(book[name], own):
                if not report.searched:
                    numbered = number > 1 and not any(column.role == "id" for column in report.columns)
                    line.id = f"{name}/{line.id}" if numbered or hash(line.id) in taken else line.id
                    ids.append(hash(line.id))
                line.variables = {"sheet": name, **line.variables}
                yield number * SHEET + row, line
        except InputError as error:
            error.args = (str(error) if f"heet {name}," in str(error) else f"Sheet {name}: {error}",)
            raise
        taken.update(ids)
        columns |= {column.name: column for column in report.columns if column.name not in columns}
    report.columns = list(columns.values())


def _read(file: File) -> Numbered:
    file.report.format, file.report.unit = _kind(file) or "xlsx", "row"
    with sheets(file) as book:
        names = _choose(book, file)
        yield from _read_sheets(book, names, file) if names[1:] else read_table(book[names[0]], file)


def _documents(file: File) -> Documents:
    file.report.unit = "row"
    with sheets(file) as book:
        names = _choose(book, file)
        for number, name in enumerate(names, 1):
            variables = {"sheet": name, **file.variables} if names[1:] else file.variables
            own = replace(file, name=f"{file.name}/{name}" if number > 1 else file.name, variables=variables)
            yield from texts_of_table(book[name], own)


XLSX = Reader(
    name="xlsx",
    help="A workbook: XLSX, XLS or ODS.",
    options=(
        Option(
            "sheet",
            str,
            None,
            "Its name or number. Default: the first with a header, and all with its columns.",
        ),
        *TABLE_OPTIONS,
    ),
    recognises=lambda file: _kind(file) is not None,
    read=_read,
    documents=_documents,
)
