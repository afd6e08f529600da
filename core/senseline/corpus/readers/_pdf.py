"""A PDF's text layer, as running text."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from senseline.corpus.readers._file import Documents, File
from senseline.corpus.readers._foreign import Unreadable
from senseline.corpus.readers._paragraphs import ENDS_SENTENCE, PAGE_NUMBER, Line
from senseline.corpus.readers._running_text import in_file, text_reader
from senseline.corpus.readers._unpacking import written_out

_EDGE = 2  # lines at the top and at the foot of a page
_LONGEST_HEAD = 120  # characters
_CONTROL = re.compile(r"[\0-\x09\x0b-\x1f\ud800-\udfff]")
_NO_TITLE = re.compile(r"untitled|Microsoft Word - .*|.*\.\w{3,4}|", re.IGNORECASE)


def _pages(path: Path) -> Iterator[tuple[str, list[str], bool]]:
    """Each one's label and lines, and whether it has a picture."""
    with path.open(encoding="utf-8") as pages:
        for label, text, has_picture in map(json.loads, pages):
            text = _CONTROL.sub(" ", re.sub("[\x02\ufffe]", "-\n", text))  # PDFium's hyphen at a line's end
            yield label, [line for written in text.split("\n") if (line := written.strip())], has_picture


def _pattern(line: str) -> str:
    return re.sub(r"\d+", "", line).strip()


def _running_heads(path: Path) -> set[str]:
    """Lines that three pages have at an edge, whatever their numbers; or both pages of two."""
    counts, n_pages = Counter[str](), 0
    for _, lines, _ in _pages(path):
        counts.update(
            {
                _pattern(x)
                for x in (*lines[:_EDGE], *lines[-_EDGE:])
                if len(x) < _LONGEST_HEAD and not ENDS_SENTENCE.search(x)
            }
        )
        n_pages += 1
    return {line for line, count in counts.items() if line and count >= (2 if n_pages == 2 else 3)}


def _lines(path: Path, file: File) -> Iterator[Line]:
    """A PDF has no paragraphs. One ends where a line stops short, and the next starts a sentence."""
    heads, number, is_short, scanned = _running_heads(path), 0, False, []
    for label, lines, has_picture in _pages(path):
        for edge in (0, -1) * _EDGE:
            if lines and (PAGE_NUMBER.fullmatch(lines[edge]) or _pattern(lines[edge]) in heads):
                del lines[edge]
        if not lines:
            scanned += [label] * has_picture
            continue
        width, place = sorted(map(len, lines))[len(lines) * 3 // 4], {"page": label}
        for line in lines:
            if is_short and not line[0].islower():
                yield Line(number, "")
            yield Line(number := number + 1, line, place)
            is_short = (
                len(line) < width * (0.8 if ENDS_SENTENCE.search(line[-20:]) else 0.5)
                and line[-1] not in ",-"
            )
    if not number:
        cause = (
            "with no text layer, as a scan is. Run text recognition (OCR) on it, for example with OCRmyPDF."
        )
        raise Unreadable(file.name, "a PDF", cause)
    for label in scanned:
        file.report.note(
            "pages_without_text", "Pages that are only a picture were not read", f"{file.name}, page {label}"
        )


def _documents(file: File) -> Documents:
    with written_out(file, "PDF") as (folder, found):
        if "error" in found:
            raise Unreadable(file.name, "a PDF", f"that cannot be opened: {found['error'].rstrip('.')}.")
        title, author = (_CONTROL.sub("", found[name]).strip()[:500] for name in ("title", "author"))
        # Without a title, the author is only whose computer it was.
        own = {} if _NO_TITLE.fullmatch(title) else {"title": title, "author": author}
        yield from in_file(file, _lines(folder / "pages", file), "", own)


PDF = text_reader(
    "pdf",
    "A PDF with a text layer, as running text.",
    lambda file: file.head.lstrip().startswith(b"%PDF-"),
    _documents,
)
