"""Rows of cells to occurrences, for every kind of table."""

from array import array
from collections.abc import Iterator

import numpy as np

from senseline.base import InputError, show, storable, unguarded_cell
from senseline.corpus.readers._columns import COLUMN_OPTIONS, HEADER_SEARCH, Mapped, map_columns
from senseline.corpus.readers._file import Documents, File, Numbered
from senseline.corpus.readers._headers import HEADER, Row, find_header
from senseline.corpus.readers._positions import JOINED
from senseline.corpus.readers._table_lines import read_lines
from senseline.corpus.readers._table_rows import Rows, Table
from senseline.corpus.readers._table_texts import is_running, search_texts, table_documents

TABLE_OPTIONS = (HEADER, *COLUMN_OPTIONS)


def _column_names(cells: list[str], file: File) -> list[str]:
    """Distinct names, so that each column can be a variable, or be chosen."""
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        name = cell or f"column {number}"
        if name in names:
            while name in names:
                name += f" ({number})"
            file.report.note("columns_renamed", "Columns that repeat a name got their number", show(name))
        names[name] = None
    return list(names)


def _filled(rows: Rows, after: int = 0) -> Iterator[Row]:
    return (row for row in rows() if row[0] > after and any(map(str.strip, row[1])))


def _unguarded(rows: Rows, file: File) -> Rows:
    """As the cells were before they went into one of our downloads."""
    noted = 0

    def plain_rows() -> Iterator[Row]:
        nonlocal noted
        for number, cells in rows():
            plain = list(map(unguarded_cell, cells))
            if number > noted and plain != cells:
                message = (
                    "An apostrophe that keeps a spreadsheet from running a cell as a formula was removed"
                )
                file.report.note("formula_guards_removed", message, noted := number)
            yield number, plain

    return plain_rows


def read_table(rows: Rows, file: File) -> Numbered:
    table = _open(rows, file)
    yield from search_texts(table) if "running" in table.mapped.roles else read_lines(table)


def texts_of_table(rows: Rows, file: File) -> Documents:
    return table_documents(_open(rows, file))


def _open(rows: Rows, file: File) -> Table:
    rows = rows if file.report.format == "frame" else _unguarded(rows, file)
    report, asked = file.report, file.options["header"]
    early, below = list[Row](), 0
    for row in _filled(rows):
        early.append(row)
        if (below := below + (not isinstance(asked, int) or row[0] >= asked)) == HEADER_SEARCH:
            break
    if not early:
        raise InputError("The table is empty.", code="empty_dataset", field="file")
    header = find_header(early, file)
    report.header = header.row or "none"
    for number, _ in header.titles:
        report.leave_out("rows_above_header", "Rows above the header were skipped", number)
    if header.row and header.data and header.data[0][0] < header.row:
        message = f"The header is {report.unit} {header.row}, and the rows above it were read as data"
        report.note("header_amid_data", f"{message}; `header` changes that")
    if not storable("".join(header.names)):
        raise report.error(header.row or 1, "the header has a NUL or a broken character. Check the encoding.")
    names = _column_names(header.names, file)
    if JOINED in header.names:
        mapped = Mapped({"left": 1, "joined": 2})
    else:
        mapped = map_columns(names, [cells for _, cells in header.data], file)
        if is_running(mapped.roles, header, file):
            roles = {role: i for role, i in mapped.roles.items() if role == "sense"}
            mapped = Mapped(roles | {"running": mapped.roles["text"]})
    table = Table(header, names, mapped, lambda: _filled(rows, early[-1][0]), file)
    _demote_unusable(table, mapped.roles)
    return table


def _demote_unusable(table: Table, roles: dict[str, int]) -> None:
    """An empty lemma column, or ids that do not name one line each, are variables."""
    report = table.file.report
    if table.header.data and "lemma" in roles and not any(table.column(roles["lemma"])):
        name = table.names[roles.pop("lemma")]
        report.note("lemmas_filled", f"The column {show(name)} is empty, so the targets name the word")
    if "id" in roles:
        ids = np.asarray(array("q", map(hash, table.column(roles["id"]))))
        if len(np.unique(ids)) < len(ids) or hash("") in ids:
            report.id_variables.add(name := table.names[roles.pop("id")])
            message = f"The column {show(name)} has repeated or empty ids, so it is a variable"
            report.note("ids_repeated", f"{message} and the lines are numbered")
