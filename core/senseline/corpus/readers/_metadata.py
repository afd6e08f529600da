"""A table beside the texts, with a row of variables for each of their files."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import partial
from itertools import chain, islice
from pathlib import PurePosixPath

from senseline.base import InputError, storable
from senseline.corpus._occurrence import composed
from senseline.corpus._report import Report
from senseline.corpus._validation import MAX_VARIABLES
from senseline.corpus.readers._columns import HEADER_SEARCH, names_text_columns
from senseline.corpus.readers._file import File
from senseline.corpus.readers._headers import Row
from senseline.corpus.readers._json_file import each_line, is_json_lines, scalars, whole
from senseline.corpus.readers._sheet import tables

_TABLE = re.compile(r"\.(?:[ct]sv|xlsx?|ods)$|(?:^|[/_-])meta(?:data)?\.(?:txt|tab|jsonl?)$", re.IGNORECASE)
_SOURCE = re.compile(r"\.(?:pdf|docx?|epub|html?|xml|txt)$")  # which the text may have been converted from
_LONGEST_CELL = 2_000  # characters; a table with longer ones holds texts itself


def _plain(name: str) -> str:
    return composed(name).strip().replace("\\", "/").removeprefix("./").casefold()


def _stem(path: str) -> str:
    return path.removesuffix(".gz").rpartition(".")[0] or path


class _Names:
    """A row may name its file without folders, suffix or leading zeros, if no other file fits."""

    def __init__(self, names: Collection[str]) -> None:
        self._files = defaultdict[str, set[str]](set)
        for name in names:
            parts = PurePosixPath(_plain(name)).parts
            for path in ("/".join(parts[i:]) for i in range(len(parts))):
                for key in (path, _stem(path), _stem(path).lstrip("0") or "0"):
                    self._files[key].add(name)

    def find(self, cell: str, folder: str) -> str | None:
        parts = _plain(cell[:1_000]).split("/")
        paths = [_plain(f"{folder}/{cell[:1_000]}"), *("/".join(parts[i:]) for i in range(len(parts)))]
        paths += [_stem(path) for path in paths if _SOURCE.search(path)]
        return next((min(found) for path in paths if len(found := self._files.get(path, ())) == 1), None)


def _json_rows(file: File) -> Iterator[Row]:
    """Of a list of objects, or of an object with one for each file's name."""
    value = [item for _, item in each_line(file)] if is_json_lines(file) else whole(file)
    if isinstance(value, dict):
        value = [{"file": name, **scalars(item)} for name, item in value.items()]
    items = list(map(scalars, value)) if isinstance(value, list) else []
    header = list(dict.fromkeys(chain.from_iterable(items)))[:MAX_VARIABLES]
    yield 0, header
    yield from ((number, [item.get(name, "") for name in header]) for number, item in enumerate(items, 1))


def _filled(rows: Iterator[Row]) -> Iterator[Row]:
    return (row for row in rows if any(map(str.strip, row[1])))


def _layout(early: list[Row], named: Callable[[str], str | None], file: File) -> tuple[int, int, int]:
    """Its width, or 0 if it describes no files; the column that names them; and the first row that does."""
    rows = [cells for _, cells in early]
    if any(len(cell) > _LONGEST_CELL for row in rows for cell in row) or any(
        names_text_columns(row, file.options) for row in rows[:3]
    ):
        return 0, 0, 0
    found = {(i, name) for row in rows for i, cell in enumerate(row) if (name := named(cell))}
    column, count = next(iter(Counter(i for i, _ in sorted(found)).most_common(1)), (0, 0))
    naming = [n for n, row in enumerate(rows) if column < len(row) and named(row[column])]
    by_suffix = any("." in rows[n][column] for n in naming)  # which is no chance, as a number might be
    if not count or 2 * count < len(naming) or (2 * count < len(rows) - 1 and not by_suffix):
        return 0, 0, 0
    return min(len(rows[n]) for n in naming), column, naming[0]


def _described(file: File, names: _Names) -> Iterator[tuple[int, str | None, dict[str, str]]]:
    """Each row's number, file and variables. Nothing for another kind of table."""
    folder = str(PurePosixPath(file.name).parent)
    with (
        nullcontext([partial(_json_rows, file)]) if ".json" in file.name[-6:] else tables(file) as candidates
    ):
        layouts = []
        for rows in candidates:
            with suppress(InputError):  # a wrong separator can break quoting
                early = list(islice(_filled(rows()), HEADER_SEARCH))
                layouts.append((*_layout(early, lambda cell: names.find(cell, folder), file), early, rows))
        width, column, first, early, rows = max(
            layouts, key=lambda x: x[0], default=(0, 0, 0, [], lambda: iter(()))
        )
        if width < 2:
            return
        top = next((n for n in range(first) if sum(map(bool, early[n][1])) > 1), None)
        header = [] if top is None else early[top][1]
        for number, cells in islice(_filled(rows()), 0 if top is None else top + 1, None):
            if not storable("".join(chain(header, cells))):
                raise file.report.error(number, "it has a NUL or a broken character. Check the encoding.")
            if header and any(map(str.strip, cells[len(header) :])):
                raise file.report.error(
                    number,
                    "it has more cells than the header. Put quotes around a cell with a separator.",
                    "ragged_row",
                )
            own = {
                "".join(header[i : i + 1]).strip() or f"column {i + 1}": cell.strip()
                for i, cell in enumerate(cells)
                if i != column and cell.strip()
            }
            yield number, names.find("".join(cells[column : column + 1]), folder), own


def read_metadata(
    members: Collection[str], peek: Callable[[str], AbstractContextManager[File]], report: Report
) -> tuple[set[str], Mapping[str, dict[str, str]]]:
    """The tables that describe the other files, and each of those files' variables."""
    texts = {name for name in members if not _TABLE.search(name)}
    names, used, variables = _Names(texts), set[str](), defaultdict[str, dict[str, str]](dict)
    for table in sorted(set(members) - texts) if texts else ():
        seen = set[str]()
        with peek(table) as file:
            try:
                for number, name, own in _described(file, names):
                    used.add(table)
                    if name is None or name in seen:
                        message = "Rows of metadata that name no one file, or repeat one, were not used"
                        report.note("metadata_unused", message, f"{table}, row {number}")
                    else:
                        seen.add(name)
                        variables[name] |= own
            except InputError:
                if table in used:  # else reading it as data names the fault
                    raise
    return used, dict(variables)
