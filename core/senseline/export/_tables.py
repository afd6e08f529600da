"""Tables as CSV, TSV, XLSX, Markdown and LaTeX."""

import csv
import io
import re
import tempfile
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain, islice, repeat
from os import PathLike
from pathlib import Path
from typing import IO, Any

from senseline.base import InputError, Item, flatten, guarded_cell, unknown
from senseline.export._export import Export, save

_EXCEL_LIMITS = "1,048,576 rows, 32,767 characters a cell"
_ROWS_OF_A_PAGE = 36  # a tabular cannot break, so a longer table is several

_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ufffe\uffff]")

_TEX = {char: "\\" + char for char in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": r"\textless{}",
    ">": r"\textgreater{}",
    "|": r"\textbar{}",
    # After \\ these would be read as its arguments.
    "[": "{[}",
    "]": "{]}",
    "*": "{*}",
}


@dataclass(frozen=True)
class Table:
    name: str
    header: Sequence[str]
    rows: Iterable[Sequence[Any]]
    notes: Sequence[str] = ()  # printed under the table, or on a second sheet
    warnings: Sequence[str] = ()  # after the notes; in CSV and TSV, which have no notes, in a last column
    figures: Collection[str] = ()  # the columns whose text is aligned as numbers are


def natural_key(text: str) -> list[Any]:
    """So that `period 2` comes before `period 10`."""
    parts = re.split(r"0*(\d+)", " ".join(text.casefold().split()))
    return [(len(x), x) if i % 2 else x for i, x in enumerate(parts)]


def in_order(items: Sequence[Item], order: str | None) -> list[Item]:
    """By the field that `order` names, falling if a minus comes first. Items with no value come last."""
    if not order or not items:
        return list(items)
    if (name := order.removeprefix("-")) not in items[0]:
        raise unknown("field", name, items[0], "order")

    def key(item: Item) -> Any:
        return item[name] if isinstance(item[name], int | float) else natural_key(str(item[name]))

    known = (item for item in items if item[name] not in (None, []))
    return sorted(known, key=key, reverse=name != order) + [x for x in items if x[name] in (None, [])]


def _defused(cell: Any) -> Any:
    if isinstance(cell, bool):
        return str(cell).lower()
    return guarded_cell(cell) if isinstance(cell, str) else cell


def _delimited(table: Table, delimiter: str) -> Iterator[str]:
    buffer = io.StringIO()
    if delimiter == ",":
        buffer.write("\ufeff")  # without it Excel takes UTF-8 for the local code page
    writer = csv.writer(buffer, delimiter=delimiter)
    for row in chain([table.header], table.rows):
        writer.writerow(map(_defused, row))
        if buffer.tell() > 1 << 16:
            yield buffer.getvalue()
            buffer.seek(0)
            buffer.truncate()
    yield buffer.getvalue()


def _write_cell(sheet: Any, row: int, column: int, cell: Any, style: Any) -> int:
    if not isinstance(cell, str):
        return int(sheet.write(row, column, cell, style))
    if cell.startswith("<r>") and cell.endswith("</r>"):  # XlsxWriter would take it for its own markup
        return int(sheet.write_rich_string(row, column, cell[0], cell[1], cell[2:]))
    return int(sheet.write_string(row, column, guarded_cell(cell, typed=True), style))


def _workbook(table: Table) -> Iterator[bytes]:
    """Written at once, so that a table past the limits is refused before any of it is sent."""
    import xlsxwriter

    file = tempfile.TemporaryFile()  # noqa: SIM115 - `_chunks` closes it
    with xlsxwriter.Workbook(file, {"constant_memory": True, "use_zip64": True}) as book:
        sheet, bold = book.add_worksheet(table.name[:31]), book.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        for r, row in enumerate(chain([table.header], table.rows)):
            for c, cell in enumerate(row):
                if _write_cell(sheet, r, c, cell, None if r else bold) < 0:
                    message = f"Row {r + 1:,} is past Excel's limits ({_EXCEL_LIMITS}). Use csv."
                    raise InputError(message, code="table_too_large", field="format")
        if table.notes:
            notes = book.add_worksheet("notes")
            for r, note in enumerate(table.notes):
                _write_cell(notes, r, 0, note, None)
    return _chunks(file)


def _chunks(file: IO[bytes]) -> Iterator[bytes]:
    with file:
        file.seek(0)
        yield from iter(partial(file.read, 1 << 16), b"")


def _printed(cell: Any) -> str:
    if isinstance(cell, float):
        return f"{round(cell, 4) + 0.0:.4f}"
    return "–" if cell is None else " ".join(_UNPRINTABLE.sub(" ", str(cell)).split())


def _peek(table: Table) -> tuple[list[bool], Iterator[Sequence[Any]]]:
    """Which columns hold text, going by the first row; and all the rows."""
    first = list(islice(rest := iter(table.rows), 1))
    cells = zip(table.header, first[0] if first else table.header, strict=True)
    return [isinstance(cell, str) and name not in table.figures for name, cell in cells], chain(first, rest)


def _markdown(table: Table) -> Iterator[str]:
    def escaped(cell: Any) -> str:
        text = _printed(cell).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return re.sub(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)

    is_text, rows = _peek(table)
    yield f"| {' | '.join(map(escaped, table.header))} |\n"
    yield f"|{'|'.join('---' if left else '--:' for left in is_text)}|\n"
    yield from (f"| {' | '.join(map(escaped, row))} |\n" for row in rows)
    yield from (f"\n{escaped(note)}\n" for note in table.notes)


def _latex(table: Table) -> Iterator[str]:
    def escaped(cell: Any) -> str:
        text = _printed(cell).translate(str.maketrans(_TEX))
        return "--" if cell is None else text.replace("-", "$-$") if isinstance(cell, float) else text

    is_text, rows = _peek(table)
    columns = "".join("l" if left else "r" for left in is_text)
    page = list(islice(rows, _ROWS_OF_A_PAGE))
    while True:
        yield f"\\begin{{tabular}}{{{columns}}}\n\\hline\n"
        yield f"{' & '.join(map(escaped, table.header))} \\\\\n\\hline\n"
        yield from (f"{' & '.join(map(escaped, row))} \\\\\n" for row in page)
        yield "\\hline\n\\end{tabular}\n"
        if not (page := list(islice(rows, _ROWS_OF_A_PAGE))):
            break
        yield "\n\\bigskip\n"
    yield from (f"\n{{\\footnotesize {escaped(note)}\\par}}\n" for note in table.notes)


@dataclass(frozen=True)
class _Format:
    media_type: str
    write: Callable[[Table], Iterable[str] | Iterable[bytes]]


TABLE_FORMATS = {
    "csv": _Format("text/csv", lambda table: _delimited(table, ",")),
    "tsv": _Format("text/tab-separated-values", lambda table: _delimited(table, "\t")),
    "xlsx": _Format("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", _workbook),
    "md": _Format("text/markdown", _markdown),
    "tex": _Format("application/x-tex", _latex),
}
PRINT_FORMATS = ("md", "tex")


def table_file(table: Table, format: str) -> Export:
    chosen = TABLE_FORMATS[format]
    if table.warnings and format in ("csv", "tsv"):
        cells = chain([" ".join(table.warnings)], repeat(None))
        rows = ([*row, cell] for row, cell in zip(table.rows, cells, strict=False))
        table = Table(table.name, [*table.header, "warnings"], rows)
    else:
        table = replace(table, notes=[*table.notes, *table.warnings])
    return Export(f"{table.name}.{format}", chosen.media_type, chosen.write(table))


def format_of(path: str | PathLike[str], *others: str) -> str:
    """The format that a file's name asks for: one of tables, or one of `others`."""
    if (format := Path(path).suffix[1:].lower()) not in (*TABLE_FORMATS, *others):
        raise unknown("file ending", format, (*TABLE_FORMATS, *others), "path")
    return format


def write_table(items: Iterable[Mapping[str, Any]], path: str | PathLike[str]) -> None:
    """Write any list of dictionaries that Senseline returns to a .csv, .tsv, .xlsx, .md or .tex file."""
    rows = list(map(flatten, items))
    header = list(dict.fromkeys(name for row in rows for name in row))
    table = Table("table", header, ([row.get(name) for name in header] for row in rows))
    save(table_file(table, format_of(path)), path)
