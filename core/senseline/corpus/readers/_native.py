"""A program that writes out a workbook or a PDF: `python _native.py KIND FILE FOLDER MOST_CHARACTERS`.

calamine and PDFium are native code that can abort, hang or take all memory, so they get a process of their
own. This imports nothing of Senseline, and so starts at once. It prints what it found, or an error.
"""

import datetime
import json
import math
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

TOO_LARGE = 3  # its exit status


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"  # what the spreadsheet shows: 1, not 1.0
    return cell.isoformat(" ") if isinstance(cell, datetime.datetime) else str(cell)


def _write(path: Path, rows: Iterable[object], room: int) -> int:
    """A row of JSON on each line. It returns the room that is left."""
    with path.open("w", encoding="utf-8", errors="replace") as out:
        for row in rows:
            if (room := room - out.write(json.dumps(row, ensure_ascii=False) + "\n")) < 0:
                sys.exit(TOO_LARGE)
    return room


def _workbook(path: Path, folder: Path, room: int) -> dict[str, Any]:
    """Each sheet becomes a file, named by its number."""
    from python_calamine import CalamineWorkbook

    with path.open("rb") as stream:
        book = CalamineWorkbook.from_filelike(stream)
    for number, name in enumerate(book.sheet_names):
        sheet = book.get_sheet_by_name(name)
        rows = sheet.iter_rows() if sheet.start else ()
        room = _write(folder / str(number), (list(map(_text, row)) for row in rows), room)
    return {"names": book.sheet_names}


def _lines(page: Any) -> Iterator[tuple[str, float]]:
    """Each with the size of its type. PDFium has signs of its own for a hyphen that ends a line."""
    from pypdfium2 import raw

    def size(place: int) -> float:
        index, matrix = raw.FPDFText_GetCharIndexFromTextIndex(page, place), raw.FS_MATRIX()
        raw.FPDFText_GetMatrix(page, index, matrix)
        return round(float(raw.FPDFText_GetFontSize(page, index)) * math.hypot(matrix.c, matrix.d), 1)

    for line in re.finditer("([^\r\n\x02\ufffe]+)([\x02\ufffe]?)", page.get_text_range()):
        middle = sum(line.span(1)) // 2
        yield line[1] + "-" * bool(line[2]), max(size(middle), size(max(middle - 1, line.start())))


def _pages(pdf: Any) -> Iterator[tuple[str, list[tuple[str, float]], bool]]:
    from pypdfium2.raw import FPDF_PAGEOBJ_IMAGE

    for number, page in enumerate(pdf):
        lines, has_picture = list(_lines(page.get_textpage())), any(page.get_objects([FPDF_PAGEOBJ_IMAGE]))
        yield pdf.get_page_label(number)[:50] or str(number + 1), lines, has_picture
        page.close()


def _pdf(path: Path, folder: Path, room: int) -> dict[str, Any]:
    from pypdfium2 import PdfDocument

    _write(folder / "pages", _pages(pdf := PdfDocument(path)), room)
    return {name.lower(): pdf.get_metadata_value(name) for name in ("Title", "Author", "Creator")}


if __name__ == "__main__":
    write = {"workbook": _workbook, "PDF": _pdf}[sys.argv[1]]
    try:
        print(json.dumps(write(Path(sys.argv[2]), Path(sys.argv[3]), int(sys.argv[4]))))
    except Exception as error:
        print(json.dumps({"error": str(error), "errno": getattr(error, "errno", None)}))
