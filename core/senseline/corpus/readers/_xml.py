"""XML as corpora have it: often with no root, bare ampersands and undeclared entities.

The document type is dropped before parsing, so nothing can be fetched and no entity can be expanded.
"""

import io
import re
from collections.abc import Callable, Iterator
from html.entities import html5
from itertools import chain, islice
from typing import Any
from xml.etree.ElementTree import Element, ParseError, XMLPullParser
from xml.sax.saxutils import escape

from senseline.corpus.readers._file import File

_MAX_DEPTH = 100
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


def records(file: File, is_record: Callable[[str], bool]) -> Iterator[tuple[int, Element, list[Element]]]:
    """Each whole element whose tag is wanted, with its line and its ancestors, which hold only attributes."""
    lines: Iterator[str] = file.lines()
    opening = "".join(islice(lines, 200))
    if "<!ENTITY" in opening:
        file.report.note("entities_not_expanded", "The file's own entities were not expanded")
    opening = _PROLOG.sub(lambda match: "\n" * match[0].count("\n"), opening, count=20)
    parser: Any = XMLPullParser(("start", "end"))
    parser.feed("<file>")
    path: list[Element] = []
    start = depth = number = 0  # of the record that is open
    try:
        for number, line in enumerate(chain(io.StringIO(opening, newline=""), lines, ["</file>"]), 1):
            parser.feed(_LOOSE.sub(_mended, line))
            for event, element in parser.read_events():
                if event == "start":
                    element.tag = element.tag.rpartition("}")[2]
                    path.append(element)
                    if len(path) > _MAX_DEPTH:
                        raise file.report.error(
                            number, f"elements nest over {_MAX_DEPTH} deep.", "invalid_xml"
                        )
                    if not depth and is_record(element.tag):
                        start, depth = number, len(path)
                    continue
                if len(path) == depth:
                    depth = 0
                    yield start, element, path[1:-1]
                path.pop()
                if path and not depth:
                    del path[-1][:]
        parser.close()
    except (ParseError, UnicodeError) as error:
        cause = "it ends before its elements do" if line == "</file>" else str(error).partition(":")[0]
        raise file.report.error(
            number - (line == "</file>"), f"this is not readable XML: {cause}.", "invalid_xml"
        ) from None
