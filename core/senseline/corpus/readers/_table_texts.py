"""A table of whole texts, which are searched for `lemmas`."""

from collections.abc import Iterator, Mapping
from statistics import median

from senseline.corpus._occurrence import Occurrence, as_label
from senseline.corpus.readers._columns import plain_name
from senseline.corpus.readers._file import Documents, File, Numbered
from senseline.corpus.readers._foreign import no_texts
from senseline.corpus.readers._headers import Header
from senseline.corpus.readers._positions import holds
from senseline.corpus.readers._running_text import in_cell, search, settle_language
from senseline.corpus.readers._table_rows import Table

_LONGEST_LABELLED = 1_000  # characters; the label of a longer text is no sense of one word


def is_running(roles: Mapping[str, int], header: Header, file: File) -> bool:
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


def table_documents(table: Table) -> Documents:
    if "running" not in table.mapped.roles:
        raise no_texts(table.file)
    for _, documents, _ in _texts(table):
        yield from documents


def search_texts(table: Table) -> Numbered:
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
