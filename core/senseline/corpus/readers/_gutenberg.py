"""Project Gutenberg's header, credits and licence, as it has worded them since the 1990s."""

import re
from collections.abc import Iterator
from itertools import chain, islice, takewhile

from senseline.corpus._report import Report
from senseline.corpus.readers._paragraphs import Line

_HEADER_LINES = 1_000
_REMOVED = "boilerplate_removed", "Project Gutenberg's header and licence were left out"
_STARTS = re.compile(
    r"\s*(?:\*{3} ?START OF TH(?:E|IS) .{0,20}PROJECT GUTENBERG|\*END[* ]+THE SMALL PRINT"
    r"|\*SMALL PRINT!.*\*END\*|To contact Project Gutenberg of Australia)",
    re.IGNORECASE,
)
_ENDS = re.compile(
    r"[\s*]*(?:(?:(?:The )?End of|Ende dieses|Fin de) (?:th(?:e|is) )?(?:copyrighted )?Proje[ck]t Gutenberg"
    r"|START: FULL LICENSE|THE FULL PROJECT GUTENBERG.? LICENSE)",
    re.IGNORECASE,
)
_CREDITS = re.compile(
    r"\s*(?:(?:This )?(?:e-?text|e-?book|file) (?:was )?)?"
    r"(?:produced|prepared|scanned|transcribed) (?:by|from) ",
    re.IGNORECASE,
)
_FIELD = re.compile(r"\s*(Title|Author) ?: +(.+)|\s*Original publication ?:.*\b(\d{4})\b")


def _describe(header: list[Line], variables: dict[str, str]) -> None:
    if "Project Gutenberg" in variables.get("title", ""):  # a web page's
        del variables["title"]
    for i, line in enumerate(header):
        if not (field := _FIELD.match(line.text)):
            continue
        rest = takewhile(lambda x: re.match(r" {4,}\S", x.text), header[i + 1 : i + 4])
        value = field[3] or " ".join([field[2].strip(), *(x.text.strip() for x in rest)])
        variables.setdefault("year" if field[3] else field[1].lower(), value)


def _after_opening(marker: Line, lines: Iterator[Line]) -> Iterator[Line]:
    """A long title wraps the marker, and the first paragraph after it may credit the volunteers."""
    early = list(islice(lines, 20))
    if "*" in marker.text and not marker.text.rstrip().endswith("*"):
        del early[: next((i for i, x in enumerate(early[:2], 1) if x.text.rstrip().endswith("***")), 0)]
    first = next((i for i, line in enumerate(early) if line.text.strip()), 0)
    if early and _CREDITS.match(early[first].text):
        del early[: next((i for i in range(first, len(early)) if not early[i].text.strip()), 0)]
    return chain(early, lines)


def _to_end(lines: Iterator[Line], report: Report) -> Iterator[Line]:
    for line in lines:
        if _ENDS.match(line.text):
            report.note(*_REMOVED)
            yield Line(line.number, "")
            return
        yield line


def _book(lines: Iterator[Line], variables: dict[str, str], report: Report) -> Iterator[Line]:
    """What follows the last marker among the early lines."""
    early = list(islice(lines, _HEADER_LINES))
    start = max((i for i, line in enumerate(early) if _STARTS.match(line.text)), default=None)
    if start is None:
        return chain(early, lines)
    _describe(early[:start], variables)
    report.note(*_REMOVED)
    return _after_opening(early[start], chain(early[start + 1 :], lines))


def without_gutenberg(lines: Iterator[Line], variables: dict[str, str], report: Report) -> Iterator[Line]:
    """The first header fills in the `variables` that are open. A file may have several books."""
    yield from _book(_to_end(lines, report), variables, report)
    for line in lines:
        if _STARTS.match(line.text):
            yield from _book(_to_end(chain([line], lines), report), {}, report)
