"""Where a table's header is, and names for the columns of the concordancers that write none."""

import re
from collections.abc import Sequence
from statistics import median, median_high

from senseline.corpus.readers._columns import header_score
from senseline.corpus.readers._file import File
from senseline.corpus.readers._passages import find_mark

Row = tuple[int, list[str]]  # with its number in the file

JOINED = "target and right"  # AntConc 3 puts them in one cell


def find_header(early: Sequence[Row], file: File) -> tuple[list[str], int, int]:
    """The names, how many of the rows lie above the header, and how many above the data."""
    scores = [header_score(cells, file.options) for _, cells in early]
    top = scores.index(max(scores))
    if scores[top] < 3 and (found := _positional([_trimmed(cells) for _, cells in early], file)):
        return found
    if not scores[top]:  # the first row that is as wide as the table
        widths = [len(_trimmed(cells)) for _, cells in early]
        top = next(i for i, width in enumerate(widths) if width >= median(widths))
    header = [cell.strip() for cell in early[top][1]]
    while not header[-1] and not any(len(c) >= len(header) and c[len(header) - 1] for _, c in early[top:]):
        header.pop()
    return header, top, top + 1


def _trimmed(cells: list[str]) -> list[str]:
    return cells[: max(i for i, cell in enumerate(cells) if cell.strip()) + 1]


def _positional(rows: list[list[str]], file: File) -> tuple[list[str], int, int] | None:
    width = median_high(map(len, rows[len(rows) // 2 :]))
    first = next((i for i, row in enumerate(rows) if len(row) >= width - 1 and _is_text(row)), len(rows))
    data = [row + [""] * (width - len(row)) for row in rows[first:]]
    above = rows[first - 1] if first else []
    if not data or (len(above) >= width and any(above[-3:])):  # a header that names its columns
        return None
    words = [median(len(row[column].split()) for row in data) for column in range(width)]
    if width == 1 and find_mark(data[0][0]):
        return ["text"], first, first
    if width == 4 and all(row[0].strip().isdecimal() for row in data) and words[3] == 1 < words[2]:
        file.report.note(
            "target_assumed", "This is AntConc 3's layout, so the target is taken to be one word"
        )
        return ["number", "left", JOINED, "file"], first, first
    if width < 3 or not 0 < words[-2] <= 4 or max(words[-3], words[-1]) <= words[-2]:
        return None
    if not above and _could_be_header(data):
        return None
    names, named = [""] * (width - 3), 0 < len(above) <= width - 3 and "\n" not in above[0]
    if named:  # KonText names only its references. A line's number, and then its group, may come first.
        numbered = int(not above[0].strip())
        names[width - 3 - len(above) + numbered :] = above[numbered:]
        if len(above) == width - 4:
            names[numbered] = "line group"
    elif width == 4 and all("." in row[0] for row in data):
        names = ["file"]
    file.report.note(
        "columns_assumed", "The columns have no names, so the last three were read as left, target and right"
    )
    return [*names, "left", "target", "right"], first - named, first


def _could_be_header(rows: list[list[str]]) -> bool:
    """A first row with no number or file name in front, and a target like no other, may be long names."""
    first, *rest = rows
    referenced = re.search(r"[\d.]", "".join(first[:-3])) is not None
    starts = {row[-2].strip().lower()[:3] for row in rest}
    return bool(rest) and not referenced and first[-2].strip().lower()[:3] not in starts


def _is_text(row: list[str]) -> bool:
    """Whether a row has running text. The names of columns are shorter."""
    lengths = sorted(len(cell.split()) for cell in row)
    return (sum(lengths[-2:]) > 4 and "\n" not in row[0]) or find_mark(row[0]) is not None
