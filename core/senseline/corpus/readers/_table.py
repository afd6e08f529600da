"""Rows of cells to occurrences, for every kind of table."""

import re
from collections.abc import Iterator, Mapping
from itertools import chain, islice

from senseline.base import InputError, counted, show, storable
from senseline.corpus._info import Column
from senseline.corpus._occurrence import ANALYSES, FIELDS, Occurrence, as_label
from senseline.corpus.readers._columns import HEADER_SEARCH, map_columns
from senseline.corpus.readers._file import File, Numbered
from senseline.corpus.readers._headers import JOINED, Row, find_header
from senseline.corpus.readers._one_word import with_lemmas, without_collocates
from senseline.corpus.readers._passages import Parts, at_mark, at_offsets, by_lemma, find_mark

_OFFSETS = re.compile(r"\s*(\d{1,9})\s*[:-]\s*(\d{1,9})\s*(?:[,;].*)?")


def _column_names(cells: list[str]) -> list[str]:
    """Distinct names, so that each column can be a variable."""
    names: dict[str, None] = {}
    for number, cell in enumerate(cells, 1):
        name = cell.strip() or f"column {number}"
        names[f"{name} ({number})" if name in names else name] = None
    return list(names)


def read_table(rows: Iterator[Row], file: File) -> Numbered:
    report = file.report
    rows = (row for row in rows if any(map(str.strip, row[1])))
    early = list(islice(rows, HEADER_SEARCH))
    if not early:
        raise InputError("The table is empty.", code="empty_dataset", field="file")
    header, above, start = find_header(early, file)
    for number, _ in early[:above]:
        report.leave_out("rows_above_header", "Rows above the header were skipped", number)
    if not storable("".join(header)):
        raise report.error(early[above][0], "the header has a NUL or a broken character. Check the encoding.")
    names = _column_names(header)
    if JOINED in header:
        roles = {"left": 1, "joined": 2}
    else:
        named = [cell or name for cell, name in zip(header, names, strict=True)]
        roles = map_columns(named, [cells for _, cells in early[start:]], file.options)
    role_of = {column: role for role, column in roles.items()}
    report.columns = [Column(name, role_of.get(i, "variable")) for i, name in enumerate(names)]
    lines = _lines(chain(early[start:], rows), header, names, roles, file)
    yield from lines if "lemma" in roles else with_lemmas(lines, file)


def _lines(
    rows: Iterator[Row], header: list[str], names: list[str], roles: Mapping[str, int], file: File
) -> Numbered:
    variables = [(name, i) for i, name in enumerate(names) if i not in roles.values()]
    needed = next(roles[role] for role in ("marked", "text", "joined", "target") if role in roles)
    count = 0
    for number, cells in rows:
        if cells[0].strip() == header[0] and [cell.strip() for cell in cells[: len(header)]] == header:
            file.report.leave_out("header_repeated", "Repeats of the header were skipped", number)
            continue
        count += 1
        try:
            if len(cells) != len(header):
                cells = _fit(cells, len(header), needed, number, file)
            given = {role: cells[column] for role, column in roles.items()}
            line = Occurrence(given.get("id", str(count)), given.get("lemma", ""), given.get("sense"))
            line.left, line.target, line.right = _parts(given, number, file)
        except InputError as error:
            file.report.reject(number, error)
            continue
        line.variables, line.analyses = {name: cells[i] for name, i in variables}, _analyses(given, line)
        line.cells = {
            names[roles[role]]: cell for role, cell in given.items() if not _repeats(line, role, cell)
        }
        yield number, line


def _repeats(line: Occurrence, role: str, cell: str) -> bool:
    """Whether the stored line will have this cell as it stands."""
    if role in ("id", "lemma", "sense"):
        return cell == (as_label(cell) or "")
    return cell == getattr(line, role) if role in FIELDS else role in ANALYSES


def _parts(given: Mapping[str, str], number: int, file: File) -> Parts:
    if "marked" in given:
        return at_mark(given["marked"], number, file.report)
    if "joined" in given:
        target, right = re.split(r"(?<=\w)(?![\w-])|$", given["joined"].strip(), maxsplit=1)
        return given["left"].strip(), target, right.strip()
    if "text" not in given:
        target = given["target"]
        left, right = (without_collocates(given.get(side, "")).strip() for side in ("left", "right"))
        return (
            left,
            (find_mark(target) or ("", target))[1].strip() if "<" in target else target.strip(),
            right,
        )
    if not given.keys() & {"offsets", "start"}:
        return by_lemma(
            given["text"], given.get("target") or given.get("lemma", ""), file.language, number, file.report
        )
    place = given["offsets"] if "offsets" in given else f"{given['start']}:{given['end']}"
    if (offsets := _OFFSETS.fullmatch(place)) is None:
        raise file.report.error(number, f"offsets look like 95:100, not {show(place)}.", "wrong_offsets")
    return at_offsets(
        given["text"], int(offsets[1]), int(offsets[2]), number, file.report, given.get("target", "")
    )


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
        problem = (
            f"it has {counted(len(cells), 'cell')} and the header has {width}. Look for a stray or missing"
        )
        raise file.report.error(number, f"{problem} separator, or set skip_bad_rows.", "ragged_row")
    if len(cells) < width:
        file.report.note(
            "rows_padded", "Rows with fewer cells than the header were padded with empty ones", number
        )
    return cells[:width] + [""] * (width - len(cells))
