"""The rows under a table's header, whose columns have their roles."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, count

from senseline.base import InputError, counted
from senseline.corpus.readers._columns import Mapped
from senseline.corpus.readers._file import File
from senseline.corpus.readers._headers import Header, Row

Rows = Callable[[], Iterator[Row]]  # each call starts from the top


@dataclass
class Table:
    header: Header
    names: list[str]
    mapped: Mapped
    later_rows: Rows
    file: File

    def _is_header(self, cells: list[str]) -> bool:
        names = self.header.names
        return cells[0].strip() == names[0] and [cell.strip() for cell in cells[: len(names)]] == names

    def column(self, column: int) -> Iterator[str]:
        rows = (cells for _, cells in chain(self.header.data, self.later_rows()))
        return (cells[column].strip() for cells in rows if column < len(cells) and not self._is_header(cells))

    def rows(self) -> Iterator[tuple[int, int, list[str]]]:
        """Each row's number in the file and among the data, with as many cells as the header."""
        roles, width, report, numbers = self.mapped.roles, len(self.names), self.file.report, count(1)
        needed = next(
            roles[role] for role in ("running", "marked", "text", "joined", "target") if role in roles
        )
        for number, cells in chain(self.header.data, self.later_rows()):
            if self.header.row and self._is_header(cells):
                report.leave_out("header_repeated", "Repeats of the header were skipped", number)
                continue
            if not (n := next(numbers)) % 1_000:
                self.file.show_progress()
            try:
                fitted = cells if len(cells) == width else _fit(cells, width, needed, number, self.file)
            except InputError as error:
                report.reject(number, error)
            else:
                yield number, n, fitted


def _fit(cells: list[str], width: int, needed: int, number: int, file: File) -> list[str]:
    """Editors drop empty cells at the end of a row, and spreadsheets add them. Anything else is a fault."""
    if len(cells) <= needed or any(map(str.strip, cells[width:])):
        problem = f"it has {counted(len(cells), 'cell')} and the table has {width} columns."
        raise file.report.error(number, f"{problem} Look for a stray or missing separator.", "ragged_row")
    if len(cells) < width:
        file.report.note(
            "rows_padded", "Rows with fewer cells than the header were padded with empty ones", number
        )
    return cells[:width] + [""] * (width - len(cells))
