"""What all readers of running text share: lines to documents, and those to a concordance."""

import io
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from itertools import chain
from pathlib import PurePosixPath

from senseline.base import storable
from senseline.corpus._documents import SENTENCES, Document, Passage, concordance
from senseline.corpus._forms import FORMS, LEMMAS
from senseline.corpus._languages import guess_language
from senseline.corpus.lemmatisers import get_lemmatiser, has_sudachi
from senseline.corpus.readers._columns import plain_name
from senseline.corpus.readers._file import Documents, File, Numbered, Reader
from senseline.corpus.readers._foreign import lemmas_needed
from senseline.corpus.readers._gutenberg import without_gutenberg
from senseline.corpus.readers._markup import without_tags
from senseline.corpus.readers._paragraphs import PIECE, Line, is_wrapped, passages, without_page_breaks

_PART = 200_000  # characters of a document that are held at once
_SAMPLE = 10_000  # characters
_FILES_TO_GUESS_FROM = 20
_NAMES_DOCUMENT = ("document", "documentid", "doc", "docid", "docname", "textid", "file", "filename", "id")
_YEAR = re.compile(r"(?<!\d)(?:[12]\d|0[1-9])\d\d(?!\d)")


def settle_language(file: File, sample: str) -> None:
    """The first files that show one decide it for the rest."""
    if not file.language:
        guessing = not file.forms.language and file.report.number <= _FILES_TO_GUESS_FROM
        file.report.language = guess_language(sample[:_SAMPLE]) if guessing else file.forms.language
        if guessing and file.report.language:
            message = f"The language was taken to be {file.report.language}; if that is wrong, set `language`"
            file.report.note("language_guessed", message)
    if file.language == "ja" and not has_sudachi():
        message = (
            "Inflected Japanese words are found only with the extra `japanese`: pip install '.[japanese]'"
        )
        file.report.note("analyser_missing", message)
    file.lemma_forms()
    file.report.searched = True


def numbered_lines(pieces: Iterable[str]) -> Iterator[Line]:
    """Of plain text, in which a line may come in several pieces."""
    number, continues = 1, False
    for piece in pieces:
        yield Line(number, without_tags(piece.rstrip("\r\n")), continues=continues)
        continues = not piece.endswith(("\n", "\r"))
        number += not continues


def _parts(file: File, lines: Iterable[Line], wrapped: bool) -> Iterator[tuple[int, list[Passage]]]:
    part, held, size = 0, [], 0
    for passage in passages(lines, get_lemmatiser(file.language), wrapped=wrapped):
        held.append(passage)
        if (size := size + len(passage.text)) > _PART:
            yield part, held
            part, held, size = part + 1, [], 0
    if held:
        yield part, held


def _file_variables(name: str) -> dict[str, str]:
    """`folder` is the one that holds the file. Deeper trees also have a variable for each level."""
    folders = PurePosixPath(name).parts[:-1]
    levels = {f"folder_{i}": folder for i, folder in enumerate(folders, 1)} if len(folders) > 1 else {}
    return {"file": name, **({"folder": folders[-1]} if folders else {}), **levels}


def year_in(date: str) -> str:
    return year[0].lstrip("0") if (year := _YEAR.search(date)) else ""


def _described(own: Mapping[str, str], file: File) -> dict[str, str]:
    """A table of metadata overrules what a file says of itself."""
    given = set(map(plain_name, file.variables))
    given |= {"date", "year"} if given & {"date", "year"} else set()
    variables = {name: value for name, value in own.items() if value and name not in given} | dict(
        file.variables
    )
    by_name = {plain_name(name): value for name, value in variables.items()}
    if "year" not in by_name and (year := year_in(by_name.get("date", ""))):
        variables["year"] = year
    return variables


def in_file(
    file: File,
    lines: Iterator[Line],
    unit: str,
    own: dict[str, str] | None = None,
    *,
    name: str = "",
    wrapped: bool = True,
) -> Documents:
    """One text. `own` is what the file says of it, which a reader may fill in while it reads the lines."""
    own, name, early, size = {} if own is None else own, name or file.name, [], 0
    for line in (lines := without_gutenberg(lines, own, file.report)):
        early.append(line)
        if (size := size + len(line.text) + 1) > _SAMPLE:
            break
    settle_language(file, " ".join(line.text for line in early))
    variables: dict[str, str] = {}
    for part, held in _parts(file, chain(early, lines), wrapped):
        variables = variables or _file_variables(file.name) | {"document": name} | _described(own, file)
        yield Document(name, variables, file.language, unit, held, part)
        file.show_progress()


def _document(variables: Mapping[str, str], name: str, row: int) -> str:
    """Each row is a document, unless the table says which rows belong together."""
    if variables.get("document", "").strip():
        return variables["document"]
    cells = {plain_name(column): cell.strip() for column, cell in variables.items()}
    return f"{name}:" + next(filter(None, map(cells.get, _NAMES_DOCUMENT)), f"row {row}")


def in_cell(file: File, text: str, place: int, variables: Mapping[str, str], row: int) -> Documents:
    """One of a file's many texts. `row` counts those, whatever titles and line breaks the file has."""
    if not storable(text):
        problem = "the text has a NUL or a broken character. Check the encoding."
        file.report.reject(place, file.report.error(place, problem))
        return
    file.report.format = "text"
    variables = {**file.variables, **variables, "document": _document(variables, file.name, row)}
    lines, unit = numbered_lines(io.StringIO(text, newline="")), ""
    if "\n" in text.strip():
        lines, unit = (
            without_gutenberg(without_page_breaks(lines, file.report, place), {}, file.report),
            "line",
        )
    for part, held in _parts(file, lines, is_wrapped(text[:PIECE])):
        yield Document(f"{file.name}:{row}", variables, file.language, unit, held, part, place)


def search(documents: Documents, file: File) -> Numbered:
    if not file.forms:
        raise lemmas_needed()
    for document in documents:
        file.report.sizes.add(document)
        for passage in document.passages:
            for found in concordance(document, passage, file.forms, file.options["sentences"]):
                file.report.sizes.n_lines += 1
                yield found


def text_reader(
    name: str, help: str, recognises: Callable[[File], bool], documents: Callable[[File], Documents]
) -> Reader:
    return Reader(
        name=name,
        help=help,
        options=(LEMMAS, FORMS, SENTENCES),
        recognises=recognises,
        documents=documents,
        read=lambda file: search(documents(file), file),
    )
