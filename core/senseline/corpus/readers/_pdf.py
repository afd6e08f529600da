"""A PDF's text layer, as running text."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from senseline.corpus.readers._file import Documents, File
from senseline.corpus.readers._foreign import Unreadable
from senseline.corpus.readers._paragraphs import CONTROL, ENDS_SENTENCE, PAGE_NUMBER, Line, without_digits
from senseline.corpus.readers._running_text import in_file, text_reader
from senseline.corpus.readers._unpacking import written_out

_EDGE = 2  # lines at the top and at the foot of a page
_LONGEST_HEAD = 120  # characters
_MOST_NOTES = 500  # lines that wait for the end of a paragraph
# A faulty web server may have put something before it.
_SIGNATURE = re.compile(rb"\s*%PDF-|[^\0]*%PDF-\d\.\d\s+(?:%|\d+ 0 obj)")
_NOTE = re.compile(r"[\d*†‡¹²³⁴-⁹]")
_NO_TITLE = re.compile(r"untitled|Microsoft Word - .*|.*\.\w{3,4}|", re.IGNORECASE)
_ACCENTS = {"`": "\u0300", "ˆ": "\u0302", "ˇ": "\u030c"} | {x: normalize("NFKD", x)[1] for x in "´˜¯˘˙¨˚˝¸"}
_ACCENTED = re.compile(f"([{''.join(_ACCENTS)}])([A-Za-zı])")


class _Printed(NamedTuple):
    text: str
    size: float  # of its type


def _pages(path: Path) -> Iterator[tuple[str, list[_Printed], bool]]:
    """Each one's label and lines, and whether it has a picture."""
    with path.open(encoding="utf-8") as pages:
        for label, lines, has_picture in map(json.loads, pages):
            printed = (_Printed(CONTROL.sub(" ", text).strip(), size) for text, size in lines)
            yield label, [line for line in printed if line.text], has_picture


def _layout(path: Path) -> tuple[set[str], float]:
    """The running heads, which three pages have at an edge, or both of two; and the usual size of type."""
    counts, sizes, n_pages = Counter[str](), Counter[float](), 0
    for _, lines, _ in _pages(path):
        edges = (text for text, _ in (*lines[:_EDGE], *lines[-_EDGE:]))
        counts.update(
            {without_digits(x) for x in edges if len(x) < _LONGEST_HEAD and not ENDS_SENTENCE.search(x)}
        )
        sizes.update(line.size for line in lines)
        n_pages += 1
    heads = {line for line, count in counts.items() if line and count >= (2 if n_pages == 2 else 3)}
    return heads, max(sizes, key=sizes.__getitem__, default=0)


def _lines(path: Path, file: File) -> Iterator[Line]:
    """A PDF has no paragraphs. One ends where a line stops short, and the next starts a sentence.

    Footnotes, which are in smaller type and start with a mark, wait for that end.
    """
    (heads, usual), number, is_short, scanned, notes = _layout(path), 0, False, [], list[Line]()
    for label, lines, has_picture in _pages(path):
        for edge in (0, -1) * _EDGE:
            if lines and (PAGE_NUMBER.fullmatch(text := lines[edge].text) or without_digits(text) in heads):
                del lines[edge]
        if not lines:
            scanned += [label] * has_picture
            continue
        width, in_note = sorted(len(line.text) for line in lines)[len(lines) * 3 // 4], False
        for text, size in lines:
            line, is_marked = Line(number := number + 1, text, {"page": label}), _NOTE.match(text) is not None
            if in_note := size < 0.93 * usual and (in_note or is_marked):
                notes += [Line(number, "")] * is_marked + [line]
                continue
            if (is_short and not text[0].islower()) or len(notes) > _MOST_NOTES:
                yield from (*notes, Line(number, ""))
                notes = []
            yield line
            is_short = (
                len(text) < width * (0.8 if ENDS_SENTENCE.search(text[-20:]) else 0.5)
                and text[-1] not in ",-"
            )
    yield from notes
    if not number:
        cause = (
            "with no text layer, as a scan is. Run text recognition (OCR) on it, for example with OCRmyPDF."
        )
        raise Unreadable(file.name, "a PDF", cause)
    for label in scanned:
        file.report.note(
            "pages_without_text", "Pages that are only a picture were not read", f"{file.name}, page {label}"
        )


def _with_accents(line: Line) -> Line:
    """TeX's own fonts have an accent as a sign before its letter."""
    return line._replace(text=_ACCENTED.sub(lambda x: x[2].replace("ı", "i") + _ACCENTS[x[1]], line.text))


def _documents(file: File) -> Documents:
    with written_out(file, "PDF") as (folder, found):
        if "error" in found:
            raise Unreadable(file.name, "a PDF", f"that cannot be opened: {found['error'].rstrip('.')}.")
        title, author = (CONTROL.sub("", found[name]).strip()[:500] for name in ("title", "author"))
        # Without a title, the author is only whose computer it was.
        own = {} if _NO_TITLE.fullmatch(title) else {"title": title, "author": author}
        lines = _lines(folder / "pages", file)
        yield from in_file(file, map(_with_accents, lines) if "TeX" in found["creator"] else lines, "", own)


PDF = text_reader(
    "pdf",
    "A PDF with a text layer, as running text.",
    lambda file: _SIGNATURE.match(file.head, 0, 1024) is not None,
    _documents,
)
