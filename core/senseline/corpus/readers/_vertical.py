"""Vertical files of CWB and Sketch Engine: a token on each line, and structure in tags."""

import re
from collections.abc import Iterator
from itertools import islice

from senseline.base import Option, unknown
from senseline.corpus.readers._file import File, Numbered, Reader
from senseline.corpus.readers._sentences import TOKEN_OPTIONS, Row, Sentence, occurrences

COLUMNS = Option("columns", str, None, "Vertical: its columns, such as word,tag,lemma. Detected if left out.")

_TAG = re.compile(r"<(/?)([A-Za-z][\w.-]*)(\s[^\t]*?)?(/?)>")
_ATTRIBUTE = re.compile(r"""(?<![\w.-])([\w.-]+)=(["'])(.*?)\2""")
_ENDS_SENTENCE = ("s", "p", "doc", "text")
_LONGEST = 100_000  # tokens held at once, where nothing marks sentences


def _token_lines(file: File, count: int) -> list[list[str]]:
    lines = (line.rstrip("\r\n") for line in islice(file.lines(), count))
    return [line.split("\t") for line in lines if line.strip() and not _TAG.fullmatch(line.strip())]


def looks_vertical(file: File) -> bool:
    rows = _token_lines(file, 200)
    return bool(rows) and sum(" " in row[0].strip() for row in rows) <= len(rows) / 20


def _columns(file: File) -> list[str]:
    """The lemma is the column that most often starts like the word; the first other one is the tag."""
    if file.options["columns"]:
        given = (name.strip().lower() for name in file.options["columns"].split(","))
        return ["tag" if name == "pos" else name for name in given]
    rows = _token_lines(file, 2_000)
    width = min(map(len, rows), default=1)
    alike = {c: sum(row[c][:2].lower() == row[0][:2].lower() for row in rows) for c in range(1, width)}
    names = ["word", *(str(c + 1) for c in range(1, width))]
    if alike and alike[best := max(alike, key=alike.__getitem__)] > len(rows) / 3:
        suffixed = sum(re.search(r"-[a-z]$", row[best]) is not None for row in rows) > 0.9 * len(rows)
        names[best] = "lempos" if suffixed else "lemma"
    free = [name for name in names if name.isdecimal() and name != file.options.get("sense_field")]
    if free:
        names[names.index(free[0])] = "tag"
    file.report.note(
        "columns_assumed", f"The columns were read as {','.join(names)}; if that is wrong, set `columns`"
    )
    return names


def vertical_sentences(file: File) -> Iterator[Sentence]:
    names, field = _columns(file), (file.options.get("sense_field") or "").lower()
    if field.isdecimal() and 0 < int(field) <= len(names):
        field = names[int(field) - 1]
    elif field and field not in names:
        raise unknown("column", field, names, "sense_field")
    tokens: list[Row] = []
    open_tags: dict[str, dict[str, str]] = {}

    def finished() -> Iterator[Sentence]:
        if tokens:
            yield Sentence(tokens.copy(), {k: v for found in open_tags.values() for k, v in found.items()})
            tokens.clear()

    for number, line in enumerate(file.lines(), 1):
        tag = _TAG.fullmatch(line.strip()) if line.startswith("<") else None
        if not line.strip() or (tag and tag[2] in _ENDS_SENTENCE) or len(tokens) == _LONGEST:
            yield from finished()
        if tag and tag[2] in _ENDS_SENTENCE:
            open_tags[tag[2]] = {
                f"{tag[2]}.{key}": value for key, _, value in _ATTRIBUTE.findall(tag[3] or "")
            }
        elif not tag and line.strip() and not line.startswith("<?xml"):
            cells = line.rstrip("\r\n").split("\t")
            row = dict(zip(names, cells, strict=False))
            lemma = row["lempos"][:-2] if "lempos" in row else row.get("lemma", "")
            sense = row.get(field or "sense")
            lemma, sense = "" if lemma == "<unknown>" else lemma, None if sense in ("_", "-") else sense
            tokens.append(Row(number, row.get("word", cells[0]), lemma, row.get("tag", ""), sense))
    yield from finished()


def _recognises(file: File) -> bool:
    first = file.start.partition("\n")[0].strip()
    marked = _TAG.fullmatch(first) and not any(
        row[0].lstrip().startswith("<") and len(row) == 1 for row in _token_lines(file, 20)
    )
    return bool(marked or file.options["lemmas"]) and looks_vertical(file)


def _read(file: File) -> Numbered:
    return occurrences(vertical_sentences(file), file)


VERTICAL = Reader(
    name="vertical",
    help="A token on each line, with its tag and lemma, as CWB and Sketch Engine have it.",
    options=(*TOKEN_OPTIONS, COLUMNS),
    recognises=_recognises,
    read=_read,
)
