"""A program that writes out a workbook's sheets: `python _calamine.py WORKBOOK FOLDER MOST_CHARACTERS`.

calamine is native code that can abort or take all memory, so it gets a process of its own. This imports
nothing of Senseline, and so starts at once. It prints the sheets' names, or an error.
"""

import datetime
import json
import sys
from pathlib import Path

TOO_LARGE = 3  # its exit status


def _text(cell: object) -> str:
    if isinstance(cell, bool):
        return str(cell).upper()
    if isinstance(cell, float):
        return f"{cell:.15g}"  # what the spreadsheet shows: 1, not 1.0
    return cell.isoformat(" ") if isinstance(cell, datetime.datetime) else str(cell)


def _write_sheets(workbook: Path, folder: Path, room: int) -> list[str]:
    """Each sheet becomes a file, named by its number, with a row of JSON on each line."""
    from python_calamine import CalamineWorkbook

    with workbook.open("rb") as stream:
        book = CalamineWorkbook.from_filelike(stream)
    for number, name in enumerate(book.sheet_names):
        sheet = book.get_sheet_by_name(name)
        with (folder / str(number)).open("w", encoding="utf-8") as out:
            for row in sheet.iter_rows() if sheet.start else ():
                if (
                    room := room - out.write(json.dumps(list(map(_text, row)), ensure_ascii=False) + "\n")
                ) < 0:
                    sys.exit(TOO_LARGE)
    return book.sheet_names


if __name__ == "__main__":
    try:
        print(json.dumps({"names": _write_sheets(Path(sys.argv[1]), Path(sys.argv[2]), int(sys.argv[3]))}))
    except Exception as error:
        print(json.dumps({"error": str(error), "errno": getattr(error, "errno", None)}))
