"""Any kind of table to occurrences, or to documents where its cells are whole texts."""

from array import array
from collections.abc import Iterator, Mapping
from statistics import median

import numpy as np

from senseline.base import InputError, show, storable, unguarded_cell
from senseline.corpus._occurrence import Occurrence, as_label
from senseline.corpus.readers._columns import COLUMN_OPTIONS, HEADER_SEARCH, Mapped, map_columns, plain_name
from senseline.corpus.readers._file import Documents, File, Numbered
from senseline.corpus.readers._foreign import no_texts
from senseline.corpus.readers._headers import HEADER, JOINED, Header, Row, find_header, holds
from senseline.corpus.readers._running_text import in_cell, search, settle_language
from senseline.corpus.readers._table_lines import Rows, Table, read_lines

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
    yield from _search_texts(table) if "running" in table.mapped.roles else read_lines(table)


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
        if _is_running(mapped.roles, header, file):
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


_LONGEST_LABELLED = 1_000  # characters; the label of a longer text is no sense of one word


def _is_running(roles: Mapping[str, int], header: Header, file: File) -> bool:
    """Whether a column such as `key` or `item` describes whole texts, and names no word in them."""
    if not (file.may_be_prose and header.data and "text" in roles) or roles.keys() & {"offsets", "start"}:
        return False
    role = "target" if "target" in roles else "lemma"
    if file.options[f"{role}_column"] or "lemma" in map(plain_name, header.names):
        return False
    texts, words = (header.column(roles[own]) for own in ("text", role))
    if "sense" not in roles and median(map(len, texts)) > _LONGEST_LABELLED:
        return True
    return holds(texts, words) <= 0.5 and not any(map(file.lemma_forms().lemmas_of, words))


def _texts(table: Table) -> Iterator[tuple[int, Documents, str | None]]:
    """Each row's number, text and sense."""
    column, sense = table.mapped.roles["running"], table.mapped.roles.get("sense")
    texts = table.header.column(column)
    settle_language(table.file, " ".join(texts))
    taken = {column, sense}
    if (
        sense is not None
        and plain_name(table.names[sense]) == "label"
        and not table.file.options["sense_column"]
    ):
        taken = {column}  # it may be the class of a text, to compare by
        sense = None if texts and median(map(len, texts)) > _LONGEST_LABELLED else sense
    for number, n, cells in table.rows():
        variables = {name: cells[i] for i, name in enumerate(table.names) if i not in taken}
        label = None if sense is None else as_label(cells[sense])
        yield number, in_cell(table.file, cells[column], number, variables, n), label


def texts_of_table(rows: Rows, file: File) -> Documents:
    table = _open(rows, file)
    if "running" not in table.mapped.roles:
        raise no_texts(table.file)
    for _, documents, _ in _texts(table):
        yield from documents


def _search_texts(table: Table) -> Numbered:
    for number, documents, sense in _texts(table):
        lines = search(documents, table.file)
        yield from _with_sense(list(lines), sense, number, table.file) if sense else lines


def _with_sense(lines: list[tuple[int, Occurrence]], sense: str, number: int, file: File) -> Numbered:
    """A row's sense is that of one token, and the row does not say which."""
    if not lines:
        file.report.leave_out("other_lemmas", "Labelled rows with no form of `lemmas` were left out", number)
    elif len({line.lemma for _, line in lines}) > 1:
        message = "A row that has several of `lemmas` does not say whose sense it gives, so it gives none"
        file.report.note("several_targets", f"{message}; add a column `lemma`", number)
    else:
        lines[0][1].sense = sense
        if len(lines) > 1:
            message = "The target is unmarked and occurs more than once, so the first has the row's sense"
            file.report.note("several_targets", message, number)
    yield from lines
