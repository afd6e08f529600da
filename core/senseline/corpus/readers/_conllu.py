"""CoNLL-U, the format of Universal Dependencies."""

import re
from collections.abc import Iterator

from senseline.corpus.readers._file import File, Numbered, Reader
from senseline.corpus.readers._sentences import TOKEN_OPTIONS, Row, Sentence, occurrences

_COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
_FIRST_TOKEN = re.compile(r"(?:#.*\n|[ \r]*\n)*1(?:-\d+)?(?:\t[^\t\n]*){9}\r?(?:\n|$)")
_COMMENT = re.compile(r"#\s*(sent_id|newdoc id)\s*=\s*(.*?)\s*$")


def _sense(cells: list[str], field: str) -> str | None:
    if field in _COLUMNS:
        return cells[_COLUMNS.index(field)] or None
    pairs = (item.partition("=") for column in (cells[9], cells[5]) for item in column.split("|"))
    return next((value for key, _, value in pairs if key.lower() == field), None)


def conllu_sentences(file: File) -> Iterator[Sentence]:
    """Line by line, not through the package conllu, so that every token knows its line."""
    field = (file.options.get("sense_field") or "sense").lower()
    tokens: list[Row] = []
    variables: dict[str, str] = {}
    for number, line in enumerate(file.lines(), 1):
        if line.startswith("#"):
            if match := _COMMENT.match(line):
                variables = variables | {match[1].replace("newdoc id", "document"): match[2]}
        elif line.strip():
            raw = line.rstrip("\r\n").split("\t")
            if len(raw) != len(_COLUMNS):
                raise file.report.error(
                    number, f"it has {len(raw)} columns, and CoNLL-U has 10.", "ragged_row"
                )
            if "-" in raw[0] or "." in raw[0]:  # a contraction, whose words follow, or an empty node
                continue
            cells = ["" if cell == "_" else cell for cell in raw]
            if raw[0] != str(len(tokens) + 1) or not re.fullmatch(r"\d{0,9}", cells[6]):
                problem = f"expected token {len(tokens) + 1} of its sentence, with a number as its head."
                raise file.report.error(number, problem)
            sense, head = _sense(cells, field), int(cells[6] or 0) - 1
            tokens.append(Row(number, raw[1], cells[2], cells[3] or cells[4], sense, head, cells[7]))
        elif tokens:
            yield Sentence(tokens, variables)
            tokens = []
    if tokens:
        yield Sentence(tokens, variables)


def _read(file: File) -> Numbered:
    return occurrences(conllu_sentences(file), file)


CONLLU = Reader(
    name="conllu",
    help="CoNLL-U, with its lemmas, tags and dependencies.",
    options=TOKEN_OPTIONS,
    recognises=lambda file: _FIRST_TOKEN.match(file.start) is not None,
    read=_read,
)
