"""CoNLL-U, the format of Universal Dependencies."""

import re
from collections.abc import Iterator
from itertools import chain

from senseline.base import InputError
from senseline.corpus.readers._file import File, Numbered, Reader
from senseline.corpus.readers._sentences import TOKEN_OPTIONS, Row, Sentence, occurrences

_COLUMNS = ("id", "form", "lemma", "upos", "xpos", "feats", "head", "deprel", "deps", "misc")
_FIRST_TOKEN = re.compile(r"(?:#.*\n|[ \r]*\n)*(?:1(?:-\d+)?|0\.1)(?:\t[^\t\n]*){9}\r?(?:\n|$)")
_COMMENT = re.compile(r"#\s*(sent_id|newdoc)(?:\s+id)?\s*(?:=\s*(.*?))?\s*$")
_CONTENT_WORDS = ("NOUN", "VERB", "ADJ", "ADV", "PROPN")


def _sense(cells: list[str], field: str) -> str | None:
    if field in _COLUMNS:
        return cells[_COLUMNS.index(field)] or None
    pairs = (item.partition("=") for column in (cells[9], cells[5]) for item in column.split("|"))
    return next((value for key, _, value in pairs if key.lower() == field), None)


def _tokens(rows: list[tuple[int, str]], file: File) -> list[Row]:
    """The syntactic words. A contraction's own row and an empty node are none."""
    field, report = (file.options.get("sense_field") or "sense").lower(), file.report
    tokens: list[Row] = []
    contractions: list[tuple[int, slice, str]] = []
    for number, line in rows:
        raw = line.split("\t")
        if len(raw) != len(_COLUMNS):
            raise report.error(number, f"it has {len(raw)} columns, and CoNLL-U has 10.", "ragged_row")
        cells = ["" if cell == "_" else cell for cell in raw]
        sense = _sense(cells, field)
        if span := re.fullmatch(r"(\d{1,9})-(\d{1,9})", raw[0]):
            contractions += [(number, slice(int(span[1]) - 1, int(span[2])), sense)] if sense else []
        elif "." in raw[0]:
            if sense and field not in _COLUMNS:
                report.leave_out(
                    "empty_nodes", "Empty nodes are not in the text, so their senses were left out", number
                )
        elif raw[0] != str(len(tokens) + 1) or not re.fullmatch(r"\d{0,9}", cells[6]):
            raise report.error(
                number, f"expected token {len(tokens) + 1} of its sentence, with a number as its head."
            )
        else:
            tokens.append(
                Row(number, raw[1], cells[2], cells[3] or cells[4], sense, int(cells[6] or 0) - 1, cells[7])
            )
    for number, words, sense in contractions:
        if (places := range(len(tokens))[words]) and not any(token.sense for token in tokens[words]):
            i = min(places, key=lambda i: tokens[i].tag not in _CONTENT_WORDS)
            tokens[i] = tokens[i]._replace(sense=sense)
            report.note(
                "multiword_senses", "The sense of a multiword token went to its first content word", number
            )
    return tokens


def conllu_sentences(file: File) -> Iterator[Sentence]:
    """Line by line, not through the package conllu, so that every token knows its line."""
    rows: list[tuple[int, str]] = []
    variables: dict[str, str] = {}
    documents = 0
    for number, line in enumerate(chain(file.lines(), [""]), 1):
        if line.startswith("#"):
            if (match := _COMMENT.match(line)) and match[1] == "newdoc":
                documents += 1
                variables = variables | {"document": match[2] or f"#{documents}"}
            elif match and match[2]:
                variables = variables | {"sent_id": match[2]}
        elif line.strip():
            rows.append((number, line.rstrip("\r\n")))
        elif rows:
            try:
                tokens = _tokens(rows, file)
            except InputError as error:
                file.report.reject(error.line or number, error)
                tokens = []
            yield Sentence(tokens, variables)
            rows, variables = [], {name: value for name, value in variables.items() if name != "sent_id"}


def _read(file: File) -> Numbered:
    return occurrences(conllu_sentences(file), file)


CONLLU = Reader(
    name="conllu",
    help="CoNLL-U, with its lemmas, tags and dependencies.",
    options=TOKEN_OPTIONS,
    recognises=lambda file: _FIRST_TOKEN.match(file.start) is not None,
    read=_read,
)
