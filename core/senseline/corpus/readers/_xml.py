"""XML as corpora have it: often with no root, bare ampersands and undeclared entities.

The document type is dropped before parsing, so nothing can be fetched and no entity can be expanded.
"""

import io
import re
from collections.abc import Callable, Iterator
from html.entities import html5
from itertools import chain, islice
from typing import Any
from xml.etree.ElementTree import Element, ParseError, TreeBuilder, XMLParser
from xml.sax.saxutils import escape

from senseline.corpus.readers._file import File

_MAX_DEPTH = 100
_PIECE = 1 << 16  # characters
_PROLOG = re.compile(r"<\?xml[^<>]*>|<!DOCTYPE[^<>\[]*(?:\[.{0,65536}?\]\s*)?>", re.DOTALL)
_LOOSE = re.compile(
    r"<!\[CDATA\[(?:(?!<!\[|\]\]>).)*+\]\]>|&(?!#\d+;|#x[\da-fA-F]+;)(?:(\w{1,32});)?|<(?![^\W\d]|[/!?])"
)
_ENTITIES = html5 | {"bquo;": '"', "equo;": '"', "ins;": '"', "ft;": "'"}  # the last four are the BNC's


def _mended(match: re.Match[str]) -> str:
    if match[0].startswith("<!["):
        return match[0]
    return escape(_ENTITIES.get(f"{match[1]};", match[0]), {'"': "&quot;", "'": "&apos;"})


def has_element(file: File, pattern: str) -> bool:
    return (
        file.start.startswith("<")
        and re.search(rf"<(?:{pattern})[\s>]", file.start, re.IGNORECASE) is not None
    )


def text_of(element: Element | None) -> str:
    return "" if element is None else " ".join("".join(element.itertext()).split())


def _pieces(file: File) -> Iterator[tuple[int, str]]:
    """The lines with their numbers. A long one is cut after a tag."""
    number, rest = 1, ""
    for piece in file.lines(_PIECE):
        text, is_whole = rest + piece, len(piece) < _PIECE or piece.endswith(("\n", "\r"))
        cut = len(text) if is_whole else text.rfind(">") + 1 or text.rfind(" ") + 1 or len(text)
        yield number, text[:cut]
        number, rest = number + is_whole, text[cut:]
    if rest:
        yield number, rest


def feed_xml(file: File, target: Any) -> Iterator[int]:
    """Call the target's `start`, `end` and `data` for one line at a time, and tell its number."""
    parser, pieces = XMLParser(target=target), _pieces(file)
    early = list(islice(pieces, 200))
    if "<!ENTITY" in (opening := "".join(text for _, text in early)):
        file.report.note("entities_not_expanded", "The file's own entities were not expanded")
    opening = _PROLOG.sub(lambda match: "\n" * match[0].count("\n"), opening, count=20)
    parser.feed("<file>")
    number, text = 0, ""
    try:
        for number, text in chain(enumerate(io.StringIO(opening, newline=""), 1), pieces):
            parser.feed(_LOOSE.sub(_mended, text))
            yield number
        parser.feed(text := "</file>")
        yield number
        parser.close()
    except (ParseError, UnicodeError) as error:
        cause = "it ends before its elements do" if text == "</file>" else str(error).partition(":")[0]
        file.report.unit = "line"
        raise file.report.error(number, f"this is not readable XML: {cause}.", "invalid_xml") from None


class _Records(TreeBuilder):
    """Keeps only the elements that are open, and the record that is."""

    def __init__(self, file: File, is_record: Callable[[str], bool]) -> None:
        super().__init__()
        self.found: list[tuple[int, Element, list[Element]]] = []
        self.line = 1
        self._file, self._is_record = file, is_record
        self._path: list[Element] = []
        self._start = self._depth = 0  # of the record that is open

    def start(self, tag: Any, attributes: Any) -> Element:
        self._path.append(element := super().start(tag.rpartition("}")[2], attributes))
        if len(self._path) > _MAX_DEPTH:
            raise self._file.report.error(self.line, f"elements nest over {_MAX_DEPTH} deep.", "invalid_xml")
        if not self._depth and self._is_record(element.tag):
            self._start, self._depth = self.line, len(self._path)
        return element

    def end(self, tag: Any) -> Element:
        element = super().end(self._path[-1].tag)
        if len(self._path) == self._depth:
            self._depth = 0
            self.found.append((self._start, element, self._path[1:-1]))
        self._path.pop()
        if self._path and not self._depth:
            del self._path[-1][:]
        return element


def records(file: File, is_record: Callable[[str], bool]) -> Iterator[tuple[int, Element, list[Element]]]:
    """Each whole element whose tag is wanted, with its line and its ancestors, which hold only attributes."""
    builder = _Records(file, is_record)
    for number in feed_xml(file, builder):
        found, builder.found, builder.line = builder.found, [], number + 1
        yield from found
