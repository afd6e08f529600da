"""Files that hold no text that Senseline reads, so that a refusal can name them."""

import re
import zipfile
import zlib

from senseline.base import InputError
from senseline.corpus.readers._file import File

_AS_TEXT = "Save it as plain text, or its table as CSV."
_UNPACK = "Unpack it, or pack its files as a ZIP."
_KINDS = (
    (rb"\s*%PDF-", "a PDF", "Copy or export its text to a plain text file."),
    (
        rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|II\*\0|MM\0\*|RIFF....WEBP|BM....\0\0\0\0|....ftyp(?:hei|mif1|avif)",
        "an image",
        "Export the text or the concordance from the program that showed it.",
    ),
    (rb"RIFF....(?:WAVE|AVI )|ID3[\2-\4]|OggS\0|fLaC\0|\0\0\0.ftyp", "a recording", "Upload its transcript."),
    (rb"\{\\rtf", "a Word file (RTF)", _AS_TEXT),
    (
        rb"7z\xbc\xaf|Rar!\x1a|BZh[1-9]1AY|\xfd7zXZ|\x28\xb5\x2f\xfd|.{257}ustar[\0 ]",
        "an archive but no ZIP",
        _UNPACK,
    ),
    (
        rb"SQLite format 3\0|PAR1\x15|RD[XA][23]\n|X\n\0\0\0[\2\3]",
        "a database or data frame",
        "Export it as CSV.",
    ),
    (rb"(?:\xef\xbb\xbf)?\s*(?:<\?xml[^>]*>\s*)?(?i:<!doctype html|<html[\s>])", "a web page", _AS_TEXT),
)
_PARTS = {
    "word/document.xml": "a Word file",
    "ppt/presentation.xml": "a PowerPoint file",
    "META-INF/container.xml": "an e-book",
    "Index/Document.iwa": "a Pages or Numbers file",
}


def _document(file: File) -> str | None:
    if file.head.startswith(b"\xd0\xcf\x11\xe0"):  # old Office files, whose parts are listed anywhere
        file.stream.seek(0)
        content = file.stream.read(64 << 20)
        word, book = ("WordDocument".encode("utf-16-le") in content), ("book".encode("utf-16-le") in content)
        return "a Word file" if word and not (book and file.name.lower().endswith(".xls")) else None
    if not file.is_zip:
        return None
    try:
        archive = zipfile.ZipFile(file.stream)
        names = set(archive.namelist())
        if "mimetype" in names and b"opendocument.text" in archive.open("mimetype").read(100):
            return "a word processor's file (ODT)"
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, OSError, ValueError):
        return None  # opening it as an archive names the damage
    return next((kind for part, kind in _PARTS.items() if part in names), None)


def foreign_kind(file: File) -> tuple[str, str] | None:
    """What the file is, and what to do about it."""
    for pattern, kind, advice in _KINDS:
        if re.match(pattern, file.head, re.DOTALL):
            return kind, advice
    return (document, _AS_TEXT) if (document := _document(file)) else None


def refuse_foreign(file: File) -> None:
    if found := foreign_kind(file):
        message = f"{file.name} is {found[0]}, which Senseline does not read. {found[1]}"
        raise InputError(message, code="unreadable_file", field="file")


def pairs_refused() -> InputError:
    message = (
        "Each row is a pair of sentences, as in WiC, and not one line with one sense. "
        "Put each sentence on a row of its own, with its target marked."
    )
    return InputError(message, code="unreadable_file", field="file")
