"""Rows of cells to occurrences, for every kind of table."""

import re
from array import array
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, count
from statistics import median

import numpy as np

from senseline.base import InputError, counted, show, storable, unguarded_cell
from senseline.corpus._info import Column
from senseline.corpus._occurrence import ANALYSES, FIELDS, Occurrence, as_label, stem_of
from senseline.corpus._scripts import WORD
from senseline.corpus.readers._columns import COLUMN_OPTIONS, HEADER_SEARCH, Mapped, map_columns, plain_name
from senseline.corpus.readers._file import File, Numbered
from senseline.corpus.readers._headers import HEADER, Header, Row, find_header
from senseline.corpus.readers._marks import find_mark, word_key
from senseline.corpus.readers._markup import strip_html, without_markup
from senseline.corpus.readers._one_word import line_group, with_lemmas, without_collocates
from senseline.corpus.readers._passages import Parts, at_offsets, by_lemma, is_unknown_place, look_up
from senseline.corpus.readers._positions import JOINED, holds
from senseline.corpus.readers._repairs import LemmaFiller
from senseline.corpus.readers._running_text import Concordancer

TABLE_OPTIONS = (HEADER, *COLUMN_OPTIONS)

_LONGEST_LABELLED = 1_000  # characters; the label of a longer text is no sense of one word
_OFFSETS = re.compile(r"[\s\[(]*(-?\d{1,9})(?:\.0)?\s*[:–-]\s*(-?\d{1,9})(?:\.0)?[\s\])]*(?:[,;].*)?")
_PAIR = re.compile(r"[\s\[(]+(-?\d{1,9}),\s*(-?\d{1,9})[\])].*")
_NO_OFFSETS = re.compile(r"(?:[\s:\[\]?_-]|n/?a|nan|none|null)*|\s*-1\s*", re.IGNORECASE)

Rows = Callable[[], Iterator[Row]]  # each call starts from the top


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
    yield from _Table(header, names, mapped, lambda: _filled(rows, early[-1][0]), file).read()


def _is_running(roles: Mapping[str, int], header: Header, file: File) -> bool:
    """Whether a column such as `key` or `item` describes whole texts, and names no word in them."""
    if not (file.forms and header.data and "text" in roles) or roles.keys() & {"offsets", "start"}:
        return False
    role = "target" if "target" in roles else "lemma"
    if file.options[f"{role}_column"] or "lemma" in map(plain_name, header.names):
        return False
    texts, words = (header.column(roles[own]) for own in ("text", role))
    if "sense" not in roles and median(map(len, texts)) > _LONGEST_LABELLED:
        return True
    return holds(texts, words) <= 0.5 and not any(map(file.lemma_forms().lemmas_of, words))


@dataclass
class _Table:
    header: Header
    names: list[str]
    mapped: Mapped
    later_rows: Rows
    file: File

    def read(self) -> Numbered:
        roles = self.mapped.roles
        self._demote_unusable(roles)
        role_of = {column: role for role, column in roles.items()}
        if "running" in roles:
            return self._search()
        self.file.report.columns = [
            Column(name, role_of.get(i, "variable")) for i, name in enumerate(self.names)
        ]
        lines = without_markup(self._lines(), self.file) if "target" in roles else self._lines()
        return self._with_own_cells(lines if "lemma" in roles else with_lemmas(lines, self.file))

    def _is_header(self, cells: list[str]) -> bool:
        names = self.header.names
        return cells[0].strip() == names[0] and [cell.strip() for cell in cells[: len(names)]] == names

    def _column(self, column: int) -> Iterator[str]:
        rows = (cells for _, cells in chain(self.header.data, self.later_rows()))
        return (cells[column].strip() for cells in rows if column < len(cells) and not self._is_header(cells))

    def _demote_unusable(self, roles: dict[str, int]) -> None:
        """An empty lemma column, or ids that do not name one line each, are variables."""
        report = self.file.report
        if self.header.data and "lemma" in roles and not any(self._column(roles["lemma"])):
            name = self.names[roles.pop("lemma")]
            report.note("lemmas_filled", f"The column {show(name)} is empty, so the targets name the word")
        if "id" in roles:
            ids = np.asarray(array("q", map(hash, self._column(roles["id"]))))
            if len(np.unique(ids)) < len(ids) or hash("") in ids:
                report.id_variables.add(name := self.names[roles.pop("id")])
                message = f"The column {show(name)} has repeated or empty ids, so it is a variable"
                report.note("ids_repeated", f"{message} and the lines are numbered")

    def _rows(self) -> Iterator[tuple[int, int, list[str]]]:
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

    def _search(self) -> Numbered:
        column, sense = self.mapped.roles["running"], self.mapped.roles.get("sense")
        texts = self.header.column(column)
        concordancer, taken = Concordancer(self.file, " ".join(texts)), {column, sense}
        if (
            sense is not None
            and plain_name(self.names[sense]) == "label"
            and not self.file.options["sense_column"]
        ):
            taken = {column}  # it may be the class of a text, to compare by
            sense = None if texts and median(map(len, texts)) > _LONGEST_LABELLED else sense
        for number, n, cells in self._rows():
            variables = {name: cells[i] for i, name in enumerate(self.names) if i not in taken}
            lines = concordancer.in_cell(cells[column], number, variables, n)
            labelled = sense is not None and as_label(cells[sense])
            yield from _with_sense(list(lines), labelled, number, self.file) if labelled else lines

    def _lines(self) -> Numbered:
        file, roles, names = self.file, self.mapped.roles, self.names
        variables = [(name, i) for i, name in enumerate(names) if i not in roles.values()]
        grouped = "sense" in roles and plain_name(names[roles["sense"]]) == "linegroup"
        typed = dict.fromkeys(filter(None, self._column(roles["lemma"])) if "lemma" in roles else ())
        lemmas = LemmaFiller(typed, file)
        for number, n, cells in self._rows():
            given = {role: cells[column] for role, column in roles.items()}
            line = Occurrence(given.get("id", str(n)), "", given.get("sense"), cells=given)
            try:
                looked_up = "text" in given and "lemma" in given  # so the lemma comes first
                line.lemma = self._lemma(given, lemmas, number) if looked_up else ""
                if not (parts := self._parts(given, line.lemma, number)):
                    continue
                line.left, line.target, line.right = parts
                if "lemma" in given and not looked_up:
                    line.lemma = lemmas.fill(given["lemma"], line.target, number)
            except InputError as error:
                file.report.reject(number, error)
                continue
            if "marked" in given and re.search("</(?:b|strong|span|em|mark|font|i|u)>", given["marked"]):
                strip_html(line, number, file)
            line.sense = line_group(line.sense) if grouped else line.sense
            line.variables, line.analyses = {name: cells[i] for name, i in variables}, _analyses(given, line)
            yield number, line

    def _lemma(self, given: Mapping[str, str], lemmas: LemmaFiller, number: int) -> str:
        target, text = given.get("target", ""), given["text"]
        if not (given["lemma"].strip() or target) and given.keys() & {"offsets", "start"}:
            target = text[slice(*_offsets(given, number, self.file) or (0, 0))]
        return lemmas.fill(given["lemma"], target, number, text)

    def _with_own_cells(self, lines: Numbered) -> Numbered:
        """Until here `cells` had every role's cell. Only those stay that the line does not repeat."""
        names, roles = self.names, self.mapped.roles
        for number, line in lines:
            line.drop_boundary_tags()
            line.cells = {
                names[roles[r]]: cell for r, cell in line.cells.items() if not _repeats(line, r, cell)
            }
            yield number, line

    def _parts(self, given: Mapping[str, str], lemma: str, number: int) -> Parts | None:
        file, report = self.file, self.file.report
        if "marked" in given:
            return self.mapped.marks.split(given["marked"], number, report)
        if "joined" in given:
            target, right = re.split(r"(?<=\w)(?![\w-])|$", given["joined"].strip(), maxsplit=1)
            return given["left"].strip(), target, right.strip()
        if "text" not in given:
            target = given["target"]
            left, right = (without_collocates(given.get(side, "")).strip() for side in ("left", "right"))
            if "<" in target and "<b>" not in target:
                target = (find_mark(target) or ("", target))[1]
            return (
                left,
                target.strip(),
                f"{given['punct'].strip()} {right}".strip() if "punct" in given else right,
            )
        text, word = given["text"], given.get("target") or lemma
        if not given.keys() & {"offsets", "start"}:
            return by_lemma(text, word, file.language, number, report)
        if offsets := _offsets(given, number, file):
            parts = at_offsets(text, *offsets, number, report, given.get("target", ""))
            if "target" not in given and _misses(parts, stem_of(lemma.strip()).lower(), file):
                message = "Some offsets mark another word, though the lemma is in the text; check them"
                report.note("offsets_miss_lemma", message, number)
            return parts
        try:
            return look_up(text, word, file.language, number, report)
        except InputError as error:
            if not self.mapped.may_lack_targets:
                raise
            message = "Examples that are missing or lack their word, as some of AXOLOTL's do, were left out"
            report.leave_out("examples_without_word", message, number, str(error))
            return None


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


def _offsets(given: Mapping[str, str], number: int, file: File) -> tuple[int, int] | None:
    place = given["offsets"] if "offsets" in given else f"{given['start']}:{given['end']}"
    if match := _OFFSETS.fullmatch(place) or _PAIR.fullmatch(place):
        start, end = int(match[1]), int(match[2])
        return None if is_unknown_place(start, end) else (start, end)
    if _NO_OFFSETS.fullmatch(place):
        return None
    raise file.report.error(number, f"offsets look like 95:100, not {show(place)}.", "wrong_offsets")


def _misses(parts: Parts, lemma: str, file: File) -> bool:
    left, target, right = parts
    if lemma in target.lower() or word_key(target) == word_key(lemma) or file.lemma_of(target) == lemma:
        return False
    return lemma in WORD.findall(f"{left} {right}".lower())


def _repeats(line: Occurrence, role: str, cell: str) -> bool:
    """Whether the stored line will have this cell as it stands."""
    if role in ("id", "lemma", "sense"):
        return cell == (as_label(cell) or "") == (getattr(line, role) or "")
    return cell == getattr(line, role) if role in FIELDS else role in ANALYSES


def _analyses(given: Mapping[str, str], line: Occurrence) -> dict[str, str]:
    found = {role: given[role] for role in ANALYSES if given.get(role, "").strip()}
    for side in ("left", "right"):
        # CQPweb's word_TAG. Both halves may hold underscores, so the plain word tells where it splits.
        if tagged := given.get(f"{side}_tagged", "").split():
            words = getattr(line, side).split()
            tags = [t[len(w) + 1 :] for t, w in zip(tagged, words, strict=False) if t.startswith(f"{w}_")]
            if len(tags) == len(words) == len(tagged) and all(tags):
                found[f"{side}_pos"] = " ".join(tags)
    return found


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
