"""Tables as CSV, TSV, XLSX, Markdown and LaTeX. In each of them users' text stays text."""

import csv
import io
import json
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import Any

import xlsxwriter
from flask import Response, stream_with_context
from werkzeug.wsgi import FileWrapper

from senseline.base import InputError

MEDIA_TYPES = {
    "csv": "text/csv",
    "tsv": "text/tab-separated-values",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "md": "text/markdown",
    "tex": "application/x-tex",
    "key": "text/plain",
}
DATA_FORMATS = ("json", "csv", "tsv", "xlsx")
METRIC_FORMATS = (*DATA_FORMATS, "md", "tex")

_EXCEL_LIMITS = "1,048,576 rows, 32,767 characters a cell"
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-]?\d+(?:[.,]\d+)?")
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


def download(name: str, format: str, content: Iterable[str] | Iterable[bytes]) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{name}.{format}"'}
    return Response(content, mimetype=MEDIA_TYPES[format], headers=headers)


def table_response(table: Table, format: str) -> Response:
    if format == "xlsx":
        return download(table.name, format, _workbook(table))
    writers = {
        "csv": _delimited(table, ","),
        "tsv": _delimited(table, "\t"),
        "md": _markdown(table),
        "tex": _latex(table),
    }
    return download(table.name, format, stream_with_context(writers[format]))


def tasks_file(tasks: Iterable[Any]) -> Response:
    """For Label Studio."""
    items = (",\n" * bool(i) + json.dumps(task, ensure_ascii=False) for i, task in enumerate(tasks))
    headers = {"Content-Disposition": 'attachment; filename="tasks.json"'}
    return Response(
        stream_with_context(chain("[", items, ["]\n"])), mimetype="application/json", headers=headers
    )


def _defused(cell: Any) -> Any:
    """Spreadsheets run a cell that starts like a formula, unless an apostrophe comes first."""
    if isinstance(cell, bool):
        return str(cell).lower()
    return (
        f"'{cell}" if isinstance(cell, str) and _FORMULA.match(cell) and not _NUMBER.fullmatch(cell) else cell
    )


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


def _workbook(table: Table) -> FileWrapper:
    file = tempfile.TemporaryFile()  # noqa: SIM115 - the response closes it
    with xlsxwriter.Workbook(file, {"constant_memory": True, "use_zip64": True}) as book:
        sheet, bold = book.add_worksheet(table.name[:31]), book.add_format({"bold": True})
        sheet.freeze_panes(1, 0)
        for r, row in enumerate(chain([table.header], table.rows)):
            for c, cell in enumerate(row):
                write = sheet.write_string if isinstance(cell, str) else sheet.write
                if write(r, c, cell, None if r else bold) < 0:
                    message = f"Row {r + 1:,} is past Excel's limits ({_EXCEL_LIMITS}). Use csv."
                    raise InputError(message, code="table_too_large", field="format")
        if table.notes:
            notes = book.add_worksheet("notes")
            for r, note in enumerate(table.notes):
                notes.write_string(r, 0, note)
    file.seek(0)
    return FileWrapper(file, 1 << 16)


def _printed(cell: Any) -> str:
    if isinstance(cell, float):
        return f"{round(cell, 4) + 0.0:.4f}"
    return "–" if cell is None else " ".join(str(cell).split())


def _peek(rows: Iterable[Sequence[Any]]) -> tuple[list[bool], Iterable[Sequence[Any]]]:
    """Which columns hold text, going by the first row; and all the rows."""
    rest = iter(rows)
    first = next(rest, None)
    return ([], []) if first is None else ([isinstance(cell, str) for cell in first], chain([first], rest))


def _markdown(table: Table) -> Iterator[str]:
    def escaped(cell: Any) -> str:
        text = _printed(cell).replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
        return re.sub(r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])", r"\\\g<0>", text)

    is_text, rows = _peek(table.rows)
    yield f"| {' | '.join(map(escaped, table.header))} |\n"
    yield f"|{'|'.join('---' if left else '--:' for left in is_text or [True] * len(table.header))}|\n"
    yield from (f"| {' | '.join(map(escaped, row))} |\n" for row in rows)
    yield from (f"\n{escaped(note)}\n" for note in table.notes)


def _latex(table: Table) -> Iterator[str]:
    def escaped(cell: Any) -> str:
        text = _printed(cell).translate(str.maketrans(_TEX))
        return "--" if cell is None else text.replace("-", "$-$") if isinstance(cell, float) else text

    is_text, rows = _peek(table.rows)
    columns = "".join("l" if left else "r" for left in is_text or [True] * len(table.header))
    yield f"\\begin{{tabular}}{{{columns}}}\n\\hline\n"
    yield f"{' & '.join(map(escaped, table.header))} \\\\\n\\hline\n"
    yield from (f"{' & '.join(map(escaped, row))} \\\\\n" for row in rows)
    yield "\\hline\n\\end{tabular}\n"
    yield from (f"\n{{\\footnotesize {escaped(note)}\\par}}\n" for note in table.notes)
