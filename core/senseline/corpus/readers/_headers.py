"""Which row of a table is its header, and names for the columns of a table that has none."""

import re
from collections.abc import Sequence
from statistics import fmean, median
from typing import NamedTuple

from senseline.base import InputError, Option
from senseline.corpus._scripts import WORD, count_words, is_unspaced
from senseline.corpus.readers._columns import asked_by_number, header_score, is_known, names_text_columns
from senseline.corpus.readers._file import File
from senseline.corpus.readers._foreign import pairs_refused
from senseline.corpus.readers._marks import Marks, mostly_recur, word_key
from senseline.corpus.readers._profile import REFERENCE, Profile, trimmed

JOINED = "target and right"  # AntConc 3 puts them in one cell
_MOST_TEXTS = 10  # columns in which a word is looked for

Columns = Sequence[Sequence[str]]


def holds(texts: Sequence[str], words: Sequence[str]) -> float:
    """The share of the texts that have a form of their row's word."""
    found = sum(
        word.strip() in text if is_unspaced(word) else word_key(word) in map(word_key, WORD.findall(text))
        for text, word in zip(texts, words, strict=True)
        if word.strip() and not word.strip().isdecimal() and count_words(text) > count_words(word)
    )
    return found / len(texts)


def _continuity(columns: Columns, t: int) -> float:
    """How much three columns read as one sentence, different in each row."""
    left, target, right = columns[t - 1 : t + 2]
    return (
        fmean(bool(cell.strip()) for cell in target)
        + fmean(not re.search(r"[.!?]\s*$", cell[-9:]) for cell in left)
        + fmean(bool(cell.strip()) and not cell.strip()[0].isupper() for cell in right)
        + sum(len(set(side)) / len(side) for side in (left, right))
    )


def _target_column(columns: Columns, words: Sequence[float], file: File) -> int | None:
    """The last but one, unless another reads better, or as well in a parallel corpus's first language."""
    last = len(columns) - 2

    def may_be_target(t: int) -> bool:
        sides = words[t - 1], words[t + 1]
        if not 0 < words[t] <= 4:
            return False
        if t == last and max(sides) > words[t]:
            return True
        varied = all(4 * len(set(columns[i])) > 3 * len(columns[i]) for i in (t - 1, t + 1))
        worded = all(any(count_words(cell) > 1 for cell in columns[i]) for i in (t - 1, t + 1))
        return (
            varied
            and worded
            and mostly_recur(columns[t])
            and re.search(r"[^\W\d]", columns[t][0]) is not None
        )

    scores = {t: _continuity(columns, t) for t in range(last, 0, -1) if may_be_target(t)}
    if not scores:
        return None
    best = max(scores, key=lambda t: scores[t] + 0.4 * (t == last))
    first = min(t for t in scores if t == best or (t + 2 < best and scores[t] > scores[best] - 0.4))
    if first != best:
        file.report.note("parallel_text", "Of a parallel concordance, only the first language is read")
    return first


def positional_names(rows: list[list[str]], profile: Profile, file: File) -> list[str] | None:
    """Empty for a column whose role is not evident; None if the target's is not."""
    width = max(map(len, rows))
    width = profile.width if sum(len(row) > profile.width for row in rows) <= 1 < len(rows) - 2 else width
    columns = [[row[i] if i < len(row) else "" for row in rows] for i in range(width)]
    words, names = [median(map(count_words, column)) for column in columns], [""] * width
    if width == 4 and all(cell.strip().isdecimal() for cell in columns[0]) and words[3] == 1 < words[2]:
        file.report.note(
            "target_assumed", "This is AntConc 3's layout, so the target is taken to be one word"
        )
        return ["number", "left", JOINED, "file"]
    marked = next((i for i, column in enumerate(profile.columns[:width]) if column.marks), None)
    texts = [i for i in range(width) if words[i] > 2][:_MOST_TEXTS]
    shares = {(i, w): holds(columns[i], columns[w]) for w in range(width) if words[w] == 1 for i in texts}
    t = _target_column(columns, words, file)
    paired = any(min(share, shares.get((i + 1, w), 0)) > 0.5 for (i, w), share in shares.items())
    indexed = any(
        i + 1 in texts and all(re.fullmatch(r"\d+-\d+", c) for c in columns[i - 1]) for i in texts if i
    )
    if (paired or indexed) and (t is None or words[t] > 2):
        raise pairs_refused()
    passage = next((pair for pair, share in shares.items() if share > 0.8 and t in (None, pair[1])), None)
    if marked is not None and (t is None or abs(marked - t) < 2):
        names[marked] = "text"
        if width > 1:
            file.report.note(
                "columns_assumed", f"The columns have no names, so column {marked + 1} is the text"
            )
    elif passage and (t is None or (len(rows) > 2 and min(words[t - 1], words[t + 1]) < 2)):
        names[passage[0]], names[passage[1]] = "text", "target"
        message = (
            f"The columns have no names, so the word in column {passage[1] + 1} was looked up in the text"
        )
        file.report.note("columns_assumed", message)
    elif t is not None:
        names[t - 1 : t + 2] = "left", "target", "right"
        which = "the last three" if t == width - 2 else f"columns {t} to {t + 2}"
        file.report.note(
            "columns_assumed", f"The columns have no names, so {which} were read as left, target and right"
        )
    elif file.may_be_prose and texts:
        names[max(texts, key=words.__getitem__)] = "text"
    else:
        return None
    return names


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
