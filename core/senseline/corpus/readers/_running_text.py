"""Running text to documents, and those to a concordance."""

import io
import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import pairwise
from pathlib import PurePosixPath

from senseline.base import InputError, storable
from senseline.corpus._documents import MOST_CONTEXT, SENTENCES, Document, Passage, concordance
from senseline.corpus._forms import FORMS, LEMMAS
from senseline.corpus._function_words import guess_language
from senseline.corpus._occurrence import composed
from senseline.corpus._scripts import UNSPACED
from senseline.corpus.readers._columns import plain_name
from senseline.corpus.readers._file import Documents, File, Numbered, Reader

TEXT_OPTIONS = (LEMMAS, FORMS, SENTENCES)

_OVERLAP = MOST_CONTEXT + 200
_PIECE = 1 << 14  # characters; a longer paragraph is searched in overlapping passages
_PART = 200_000  # characters of a document that are held at once
_LONGEST_WRAPPED = 200  # characters of a line
_FILES_TO_GUESS_FROM = 20
_NAMES_DOCUMENT = ("document", "documentid", "doc", "docid", "docname", "textid", "file", "filename", "id")
_ENDS_SENTENCE = re.compile(r"[.!?…。！？।؟][\"'”’»)」』\s]*$")


def is_wrapped(sample: str) -> bool:
    """Whether line ends fall amid sentences. If not, each line is a paragraph."""
    ends = [
        line
        for line, following in pairwise(sample.splitlines())
        if line.strip() and following.strip() and len(line) < _LONGEST_WRAPPED
    ]
    inside = sum(not _ENDS_SENTENCE.search(line[-20:]) for line in ends)
    return 2 * inside > len(ends) and sum(map(len, ends)) > len(sample) / 5


def _passages(pieces: Iterable[str], wrapped: bool) -> Iterator[Passage]:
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
            yield Passage(text, [done, len(text)], starts, numbers)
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
            yield Passage(text, [done, len(text) - _OVERLAP], starts, numbers)
            cut = len(text) - 2 * _OVERLAP
            first = bisect_right(starts, cut) - 1
            text, done, starts, numbers = (
                text[cut:],
                _OVERLAP,
                [s - cut for s in starts[first:]],
                numbers[first:],
            )
    if text:
        yield Passage(text, [done, len(text)], starts, numbers)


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


def settle_language(file: File, sample: str) -> None:
    """The first files that show one decide it for the rest."""
    if not file.language:
        guessing = not file.forms.language and file.report.number <= _FILES_TO_GUESS_FROM
        file.report.language = guess_language(sample[:10_000]) if guessing else file.forms.language
        if guessing and file.report.language:
            message = f"The language was taken to be {file.report.language}; if that is wrong, set `language`"
            file.report.note("language_guessed", message)
    file.lemma_forms()
    file.report.format, file.report.searched = "text", True


def _parts(passages: Iterable[Passage]) -> Iterator[tuple[int, list[Passage]]]:
    part, held, size = 0, [], 0
    for passage in passages:
        held.append(passage)
        if (size := size + len(passage.text)) > _PART:
            yield part, held
            part, held, size = part + 1, [], 0
    if held:
        yield part, held


def in_file(file: File) -> Documents:
    settle_language(file, file.start)
    variables = {**file_variables(file.name), "document": file.name}
    for part, passages in _parts(_passages(file.lines(_PIECE), is_wrapped(file.start))):
        yield Document(file.name, variables, file.language, "line", passages, part)
        file.show_progress()


def in_cell(file: File, text: str, place: int, variables: Mapping[str, str], row: int) -> Documents:
    """`row` counts the texts of the file, whatever titles and line breaks it has."""
    if not storable(text):
        problem = "the text has a NUL or a broken character. Check the encoding."
        file.report.reject(place, file.report.error(place, problem))
        return
    stream = io.StringIO(text, newline="")
    variables = {**file.variables, **variables, "document": _document(variables, file.name, row)}
    for part, passages in _parts(
        _passages(iter(lambda: stream.readline(_PIECE), ""), is_wrapped(text[:_PIECE]))
    ):
        yield Document(f"{file.name}:{row}", variables, file.language, "", passages, part, place)


def search(documents: Documents, file: File) -> Numbered:
    if not file.forms:
        raise InputError("Name the words to look for in `lemmas`.", code="no_targets", field="lemmas")
    for document in documents:
        for passage in document.passages:
            yield from concordance(document, passage, file.forms, file.options["sentences"])


def text_reader(
    name: str, help: str, recognises: Callable[[File], bool], documents: Callable[[File], Documents]
) -> Reader:
    return Reader(
        name=name,
        help=help,
        options=TEXT_OPTIONS,
        recognises=recognises,
        documents=documents,
        read=lambda file: search(documents(file), file),
    )
