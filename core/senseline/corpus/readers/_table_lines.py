"""The rows under a table's header, each of which is one occurrence."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import chain, count

from senseline.base import InputError, counted, show
from senseline.corpus._info import Column
from senseline.corpus._occurrence import ANALYSES, FIELDS, Occurrence, as_label, stem_of
from senseline.corpus._scripts import WORD
from senseline.corpus.readers._columns import Mapped, plain_name
from senseline.corpus.readers._file import File, Numbered
from senseline.corpus.readers._headers import Header, Row
from senseline.corpus.readers._marks import find_mark, word_key
from senseline.corpus.readers._markup import strip_html, without_markup
from senseline.corpus.readers._one_word import line_group, with_lemmas, without_collocates
from senseline.corpus.readers._passages import Parts, at_offsets, by_lemma, is_unknown_place, look_up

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


class LemmaFiller:
    """Fills the empty cells of a lemma column, as a merged cell or a slip leaves them."""

    def __init__(self, lemmas: Iterable[str], file: File) -> None:
        self._file, self._above = file, ""
        self._by_stem, self._by_key = defaultdict[str, list[str]](list), defaultdict[str, list[str]](list)
        for lemma in lemmas:
            self._by_stem[stem_of(lemma).lower()].append(lemma)
            self._by_key[word_key(lemma)].append(lemma)
        self._seen: set[str] = set()
        self._typed_once = True

    def fill(self, cell: str, target: str, place: int, text: str = "") -> str:
        """`text` is for a row whose target is yet to be looked up."""
        if lemma := cell.strip():
            self._typed_once &= lemma not in self._seen
            self._seen.add(lemma)
            self._above = lemma
            return cell
        if not (lemma := self._of_target(target[:200]) if target.strip() else self._in_text(text)):
            problem = "the lemma is empty, and the row does not show which of the other rows' lemmas it has."
            raise self._file.report.error(place, problem, key="lemma")
        message = "Empty lemma cells were filled from their targets and the other rows"
        self._file.report.note("lemmas_filled", message, place)
        return lemma

    def _one_of(self, lemmas: Collection[str]) -> str:
        return self._above if self._above in lemmas else next(iter(lemmas)) if len(lemmas) == 1 else ""

    def _of_target(self, target: str) -> str:
        base = self._file.lemma_of(target)
        if same := self._by_stem.get(base.lower()):
            return self._one_of(same)
        if alike := self._by_key.get(word_key(target)):
            return self._one_of(alike) or base
        return self._above if self._above and (self._typed_once or len(self._by_stem) == 1) else base

    def _in_text(self, text: str) -> str:
        words = WORD.findall(text)
        found = {x for word in words for x in self._by_stem.get(self._file.lemma_of(word).lower(), ())}
        if self._above and (self._typed_once or len(self._by_stem) == 1):
            return self._one_of(found) or self._above
        return self._one_of(found or {x for word in words for x in self._by_key.get(word_key(word), ())})


_OFFSETS = re.compile(r"[\s\[(]*(-?\d{1,9})(?:\.0)?\s*[:–-]\s*(-?\d{1,9})(?:\.0)?[\s\])]*(?:[,;].*)?")
_PAIR = re.compile(r"[\s\[(]+(-?\d{1,9}),\s*(-?\d{1,9})[\])].*")
_NO_OFFSETS = re.compile(r"(?:[\s:\[\]?_-]|n/?a|nan|none|null)*|\s*-1\s*", re.IGNORECASE)


def read_lines(table: Table) -> Numbered:
    file, roles = table.file, table.mapped.roles
    role_of = {column: role for role, column in roles.items()}
    file.report.columns = [Column(name, role_of.get(i, "variable")) for i, name in enumerate(table.names)]
    lines = without_markup(_lines(table), file) if "target" in roles else _lines(table)
    return _with_own_cells(table, lines if "lemma" in roles else with_lemmas(lines, file))


def _lines(table: Table) -> Numbered:
    file, roles, names = table.file, table.mapped.roles, table.names
    variables = [(name, i) for i, name in enumerate(names) if i not in roles.values()]
    grouped = "sense" in roles and plain_name(names[roles["sense"]]) == "linegroup"
    typed = dict.fromkeys(filter(None, table.column(roles["lemma"])) if "lemma" in roles else ())
    lemmas = LemmaFiller(typed, file)
    for number, n, cells in table.rows():
        given = {role: cells[column] for role, column in roles.items()}
        line = Occurrence(given.get("id", str(n)), "", given.get("sense"), cells=given)
        try:
            looked_up = "text" in given and "lemma" in given  # so the lemma comes first
            line.lemma = _lemma(table, given, lemmas, number) if looked_up else ""
            if not (parts := _parts(table, given, line.lemma, number)):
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


def _lemma(table: Table, given: Mapping[str, str], lemmas: LemmaFiller, number: int) -> str:
    target, text = given.get("target", ""), given["text"]
    if not (given["lemma"].strip() or target) and given.keys() & {"offsets", "start"}:
        target = text[slice(*_offsets(given, number, table.file) or (0, 0))]
    return lemmas.fill(given["lemma"], target, number, text)


def _with_own_cells(table: Table, lines: Numbered) -> Numbered:
    """Until here `cells` had every role's cell. Only those stay that the line does not repeat."""
    names, roles = table.names, table.mapped.roles
    for number, line in lines:
        line.drop_boundary_tags()
        line.cells = {names[roles[r]]: cell for r, cell in line.cells.items() if not _repeats(line, r, cell)}
        yield number, line


def _parts(table: Table, given: Mapping[str, str], lemma: str, number: int) -> Parts | None:
    file, report = table.file, table.file.report
    if "marked" in given:
        return table.mapped.marks.split(given["marked"], number, report)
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
        if not table.mapped.may_lack_targets:
            raise
        message = "Examples that are missing or lack their word, as some of AXOLOTL's do, were left out"
        report.leave_out("examples_without_word", message, number, str(error))
        return None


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
