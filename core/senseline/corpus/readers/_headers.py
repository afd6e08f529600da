"""Which row of a table is its header, if any."""

from collections.abc import Sequence
from typing import NamedTuple

from senseline.base import InputError, Option
from senseline.corpus.readers._columns import asked_by_number, header_score, is_known, names_text_columns
from senseline.corpus.readers._file import File
from senseline.corpus.readers._marks import Marks
from senseline.corpus.readers._positions import positional_names
from senseline.corpus.readers._profile import REFERENCE, Profile, trimmed

Row = tuple[int, list[str]]  # with its number in the file

HEADER = Option(
    "header",
    int,
    None,
    "The number of the row that names the columns, from 1, or none. Detected if left out.",
    choices=("none",),
    bounds=(1, 10_000),
)


class Header(NamedTuple):
    names: list[str]  # empty where a column has none
    row: int | None
    titles: Sequence[Row]  # skipped
    data: Sequence[Row]

    def column(self, number: int) -> list[str]:
        return [cells[number] if number < len(cells) else "" for _, cells in self.data]


def find_header(early: Sequence[Row], file: File) -> Header:
    asked = file.options["header"]
    if isinstance(asked, int):
        top = next((i for i, (number, _) in enumerate(early) if number == asked), None)
        if top is None:
            raise InputError(
                f"header is {asked}, but the table has nothing on that {file.report.unit}.", field="header"
            )
        return _at(early, top, top)
    rows = [cells for _, cells in early]
    scores = [header_score(row, file.options) * (asked is None) for row in rows]
    best = scores.index(max(scores))
    has_reference = any(REFERENCE.search(cell) and not is_known(cell) for cell in rows[0])
    if best == 0 and scores[0] and not has_reference and names_text_columns(rows[0], file.options):
        return _at(early, 0, 0)
    marks = Marks.given(file.options["marks"]) if file.options["marks"] else None
    profile = Profile(rows, marks)
    is_data = [profile.is_data(row) or (asked is not None and profile.is_wide(row)) for row in rows]
    first = is_data.index(True) if any(is_data) else len(rows)
    # A line of the word "match" can spell a header. Below other data, one sign of it is enough.
    is_line = is_data[best] + profile.has_target(rows[best]) + (best > first) > 1
    if scores[best] > 1 and not is_line and names_text_columns(rows[best], file.options):
        return _at(early, best, min(best, first))
    wide = [i for i in range(first) if profile.is_wide(rows[i]) or (scores[i] > 1 and asked is None)]
    if wide:
        top = max(wide, key=lambda i: (scores[i], i if any(is_data) else -i))
        if scores[top] < 2 and any(column.is_text and column.marks for column in profile.columns):
            message = f"{file.report.place(early[top][0])} was taken for the header; `header` changes that"
            file.report.note("header_assumed", message[0].upper() + message[1:])
        return _at(early, top, top)
    return _without_header(early, first, profile, file)


def _at(early: Sequence[Row], top: int, first: int) -> Header:
    """Rows from `first` on are data. Sorting a sheet can leave some above the header."""
    names = [cell.strip() for cell in early[top][1]]
    while not names[-1] and not any(len(c) >= len(names) and c[len(names) - 1] for _, c in early[first:]):
        names.pop()
    return Header(names, early[top][0], early[:first], [*early[first:top], *early[top + 1 :]])


def _without_header(early: Sequence[Row], first: int, profile: Profile, file: File) -> Header:
    rows = [trimmed(cells) for _, cells in early[first:]]
    if asked_by_number(file.options):
        return Header([""] * max(map(len, rows)), None, early[:first], early[first:])
    names = positional_names(rows, profile, file)
    if names is None:
        if file.options["header"] is None:
            return _at(early, first, first)  # whose refusal lists the cells
        names = [""] * max(map(len, rows))
    if "left" not in names or not (before := names.index("left")) or names[0]:
        return Header(names, None, early[:first], early[first:])
    above = trimmed(early[first - 1][1]) if first and file.options["header"] is None else []
    files = before == 1 and all("." in row[0] for row in rows)
    if 0 < len(above) <= before and "\n" not in above[0] and not (files and " " in above[0]):
        # KonText names only its references. A line's number, and then its group, may come first.
        numbered = int(not above[0].strip())
        names[before - len(above) + numbered : before] = above[numbered:]
        if len(above) == before - 1:
            names[numbered] = "line group"
        return Header(names, early[first - 1][0], early[: first - 1], early[first:])
    return Header(["file" * files, *names[1:]], None, early[:first], early[first:])
