"""Running text to a concordance, a paragraph at a time."""

import io
import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping
from itertools import pairwise
from pathlib import PurePosixPath
from typing import NamedTuple

from sentencex import get_sentence_boundaries

from senseline.base import InputError, Option, storable
from senseline.corpus._forms import FORMS, LEMMAS
from senseline.corpus._function_words import guess_language
from senseline.corpus._occurrence import Occurrence, composed
from senseline.corpus._scripts import UNSPACED
from senseline.corpus.readers._columns import plain_name
from senseline.corpus.readers._file import File, Numbered

SENTENCES = Option(
    "sentences",
    int,
    1,
    "Running text: how many sentences of its paragraph a line has on each side of the target's own.",
    bounds=(0, 10),
)
TEXT_OPTIONS = (LEMMAS, FORMS, SENTENCES)

_MOST_CONTEXT = 1_500  # characters on each side
_OVERLAP = _MOST_CONTEXT + 200
_PIECE = 1 << 14  # characters; a longer paragraph is searched in overlapping passages
_LONGEST_WRAPPED = 200  # characters of a line
_FILES_TO_GUESS_FROM = 20
_NAMES_DOCUMENT = ("document", "documentid", "doc", "docid", "docname", "textid", "file", "filename", "id")
_ENDS_SENTENCE = re.compile(r"[.!?…。！？।؟][\"'”’»)」』\s]*$")


class _Passage(NamedTuple):
    text: str
    own: range  # the rest is context that it shares with its neighbours
    starts: list[int]  # of its lines in `text`
    numbers: list[int]  # of those lines in the file


def is_wrapped(sample: str) -> bool:
    """Whether line ends fall amid sentences. If not, each line is a paragraph."""
    ends = [
        line
        for line, following in pairwise(sample.splitlines())
        if line.strip() and following.strip() and len(line) < _LONGEST_WRAPPED
    ]
    inside = sum(not _ENDS_SENTENCE.search(line[-20:]) for line in ends)
    return 2 * inside > len(ends) and sum(map(len, ends)) > len(sample) / 5


def _passages(pieces: Iterable[str], wrapped: bool) -> Iterator[_Passage]:
    text, done, starts, numbers, number, fresh = "", 0, list[int](), list[int](), 1, True
    for piece in pieces:
        body = composed(piece).rstrip("\r\n")
        if (
            fresh
            and text
            and (
                not body.strip()
                or not (wrapped or (body[:1].islower() and not _ENDS_SENTENCE.search(text[-20:])))
            )
        ):
            yield _Passage(text, range(done, len(text)), starts, numbers)
            text, done, starts, numbers = "", 0, [], []
        if fresh and (body := body.lstrip()):
            text += "" if not text or (UNSPACED.match(text[-1]) and UNSPACED.match(body)) else " "
            starts.append(len(text))
            numbers.append(number)
        elif body and not starts:
            starts, numbers = [0], [number]
        text += body
        fresh = piece.endswith(("\n", "\r"))
        number += fresh
        if len(text) > _PIECE + 2 * _OVERLAP:
            yield _Passage(text, range(done, len(text) - _OVERLAP), starts, numbers)
            cut = len(text) - 2 * _OVERLAP
            first = bisect_right(starts, cut) - 1
            text, done, starts, numbers = (
                text[cut:],
                _OVERLAP,
                [s - cut for s in starts[first:]],
                numbers[first:],
            )
    if text:
        yield _Passage(text, range(done, len(text)), starts, numbers)


def file_variables(name: str) -> dict[str, str]:
    """`folder` is the one that holds the file. Deeper trees also have a variable for each level."""
    folders = PurePosixPath(name).parts[:-1]
    levels = {f"folder_{i}": folder for i, folder in enumerate(folders, 1)} if len(folders) > 1 else {}
    return {"file": name, **({"folder": folders[-1]} if folders else {}), **levels}


def _document(variables: Mapping[str, str], name: str, row: int) -> str:
    """Each row is a document, unless the table says which rows belong together."""
    if variables.get("document", "").strip():
        return variables["document"]
    cells = {plain_name(column): cell.strip() for column, cell in variables.items()}
    return f"{name}:" + next(filter(None, map(cells.get, _NAMES_DOCUMENT)), f"row {row}")


class Concordancer:
    """Makes a line for each form of the option `lemmas` in one file. `sample` is some of its text."""

    def __init__(self, file: File, sample: str) -> None:
        if not file.forms:
            raise InputError("Name the words to look for in `lemmas`.", code="no_targets", field="lemmas")
        if not file.language:
            guessing = not file.forms.language and file.report.number <= _FILES_TO_GUESS_FROM
            file.report.language = guess_language(sample[:10_000]) if guessing else file.forms.language
            if guessing and file.report.language:
                message = (
                    f"The language was taken to be {file.report.language}; if that is wrong, set `language`"
                )
                file.report.note("language_guessed", message)
        self._file, self._forms = file, file.lemma_forms()
        file.report.format, file.report.searched = "text", True

    def in_file(self) -> Numbered:
        file, variables = self._file, file_variables(self._file.name)
        for n, passage in enumerate(_passages(file.lines(_PIECE), is_wrapped(file.start))):
            for number, line in self._lines(passage, file.name):
                line.variables = {**variables, "line": str(number), "document": file.name}
                yield number, line
            if not n % 50:
                file.show_progress()

    def in_cell(self, text: str, place: int, variables: Mapping[str, str], row: int) -> Numbered:
        """`row` counts the texts of the file, whatever titles and line breaks it has."""
        if not storable(text):
            problem = "the text has a NUL or a broken character. Check the encoding."
            self._file.report.reject(place, self._file.report.error(place, problem))
            return
        stream, name = io.StringIO(text, newline=""), self._file.name
        variables = {**variables, "document": _document(variables, name, row)}
        for passage in _passages(iter(lambda: stream.readline(_PIECE), ""), is_wrapped(text[:_PIECE])):
            for _, line in self._lines(passage, f"{name}:{row}"):
                line.variables = variables
                yield place, line

    def _lines(self, passage: _Passage, source: str) -> Numbered:
        """An id is the source, line, column and lemma, since one token can be a form of two lemmas."""
        text, around = passage.text, self._file.options["sentences"]
        if not (hits := self._forms.find(text, passage.own)):
            return
        found = get_sentence_boundaries(self._forms.language or "en", text)
        bounds = sorted({0, len(text), *(sentence["start_index"] for sentence in found)})
        for start, end, lemma in hits:
            first = bounds[max(bisect_right(bounds, start) - 1 - around, 0)]
            last = bounds[min(bisect_left(bounds, end) + around, len(bounds) - 1)]
            left = text[max(first, start - _MOST_CONTEXT) : start].split()
            right = text[end : min(last, end + _MOST_CONTEXT)].split()
            # A context that the limit cuts loses its broken word.
            left = left[start - first > _MOST_CONTEXT and len(left) > 1 :]
            right = right[: -1 if last - end > _MOST_CONTEXT and len(right) > 1 else None]
            i, target = bisect_right(passage.starts, start) - 1, " ".join(text[start:end].split())
            number, column = passage.numbers[i], start - passage.starts[i] + 1
            id_ = f"{source[-380:]}:{number}:{column}:{lemma[:80].replace(' ', '_')}"
            yield number, Occurrence(id_, lemma, None, " ".join(left), target, " ".join(right))
