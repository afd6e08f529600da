"""Vertical files of CWB and Sketch Engine: a token on each line, and structure in tags."""

import re
from collections.abc import Iterable, Iterator
from html import unescape
from itertools import islice

from senseline.base import Option, unknown
from senseline.corpus._scripts import count_words
from senseline.corpus.readers._columns import names_text_columns
from senseline.corpus.readers._file import File, Numbered, Reader
from senseline.corpus.readers._sentences import TOKEN_OPTIONS, Row, Sentence, occurrences

COLUMNS = Option("columns", str, None, "Vertical: its columns, such as word,tag,lemma. Detected if left out.")

_TAG = re.compile(r"<(/?)([A-Za-z][\w.-]*)(\s[^\t]*?)?(/?)>")
_ATTRIBUTE = re.compile(r"""(?<![\w.-])([\w.-]+)=(["'])(.*?)\2""")
_NOT_CONTENT = re.compile(r"\s*<(?:\?[a-z].*\?|!DOCTYPE.*)>\s*")
_DECLARED = re.compile(r"<!-- #vrt positional-attributes: (.*?) -->")  # as Korp has them
_ENTITY = re.compile(r"&(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);")
_ENDS_SENTENCE = (
    "s",
    "p",
    "doc",
    "text",
    "sentence",
    "sent",
    "seg",
    "paragraph",
    "document",
    "article",
    "chapter",
)
_LONGEST = 100_000  # tokens held at once, where nothing marks sentences


def _unescaped(text: str) -> str:
    return _ENTITY.sub(lambda entity: unescape(entity[0]), text) if "&" in text else text


def _content(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """Without declarations and comments. A token such as "<!--" has more columns, or ends on its line."""
    in_comment = False
    for number, line in enumerate(lines, 1):
        if in_comment or (line.lstrip().startswith("<!--") and ("\t" not in line or "-->" in line[-6:])):
            in_comment = "-->" not in line
        elif "<" not in line or not _NOT_CONTENT.fullmatch(line):
            yield number, line.rstrip("\r\n")


def _token_lines(lines: Iterable[str], count: int) -> list[list[str]]:
    rows = (line for _, line in islice(_content(lines), count))
    return [line.split("\t") for line in rows if line.strip() and not _TAG.fullmatch(line.strip())]


def looks_vertical(file: File) -> bool:
    rows = _token_lines(file.first_lines, 200)
    firsts = [next(filter(None, row), "") for row in rows]  # prose may be indented with tabs
    phrases = sum(" " in first.strip() or count_words(first) > 3 for first in firsts)
    passages = sum(
        any(count_words(cell) > 3 or re.search(r"\w[。，、]", cell) is not None for cell in row)
        for row in rows
    )
    return bool(rows) and phrases <= len(rows) / 20 and passages <= len(rows) / 4


def _columns(file: File) -> list[str]:
    """The lemma is the column that most often starts like the word; the first other one is the tag."""
    declared = _DECLARED.search(file.start[:2_000])
    if listed := file.options["columns"] or (declared and ",".join(declared[1].split())):
        given = (name.strip().lower() for name in listed.split(","))
        return ["tag" if name == "pos" else name for name in given]
    rows = _token_lines(file.lines(), 2_000)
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

    for number, line in _content(file.lines()):
        tag = _TAG.fullmatch(line.strip()) if "<" in line else None
        if not line.strip() or (tag and tag[2] in _ENDS_SENTENCE) or len(tokens) == _LONGEST:
            yield from finished()
        if tag and tag[2] in _ENDS_SENTENCE:
            open_tags[tag[2]] = {
                f"{tag[2]}.{key}": _unescaped(value) for key, _, value in _ATTRIBUTE.findall(tag[3] or "")
            }
        elif not tag and line.strip():
            cells = list(map(_unescaped, line.split("\t")))
            row = dict(zip(names, cells, strict=False))
            lemma = row["lempos"][:-2] if "lempos" in row else row.get("lemma", "")
            sense = row.get(field or "sense")
            lemma, sense = "" if lemma == "<unknown>" else lemma, None if sense in ("_", "-") else sense
            tokens.append(Row(number, row.get("word", cells[0]), lemma, row.get("tag", ""), sense))
    yield from finished()


def _recognises(file: File) -> bool:
    first = next((line.strip() for _, line in _content(file.first_lines)), "")
    marked = _TAG.fullmatch(first) and not any(
        re.match(r"\s*<\w", row[0]) and len(row) == 1 for row in _token_lines(file.first_lines, 20)
    )
    table = names_text_columns(re.split("[\t,;]", first.replace('"', "")), file.options)
    return bool(marked or (file.may_be_prose and not table)) and looks_vertical(file)


def _read(file: File) -> Numbered:
    return occurrences(vertical_sentences(file), file)


VERTICAL = Reader(
    name="vertical",
    help="A token on each line, with its tag and lemma, as CWB and Sketch Engine have it.",
    options=(*TOKEN_OPTIONS, COLUMNS),
    recognises=_recognises,
    read=_read,
)
