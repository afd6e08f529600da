"""Files that hold no text that Senseline reads, so that a refusal can name them."""

import re
import zipfile

from senseline.base import InputError
from senseline.corpus.readers._file import File
from senseline.corpus.readers._unpacking import DAMAGED

_NOT_READ = " and cannot be read here"
_AS_TEXT = "Save it as plain text, or its table as CSV."
# By a part of the media type.
_KINDS = (
    ("/pdf", "a PDF", "Copy or export its text to a plain text file."),
    ("^image/", "an image", "Export the text or the concordance from the program that showed it."),
    ("^(?:audio|video)/", "a recording", "Upload its transcript."),
    ("bzip2|xz|7z|rar|zstd|tar", "an archive but no ZIP", "Unpack it, or pack its files as a ZIP."),
    ("sqlite|parquet|arrow", "a database or data frame", "Export it as CSV."),
    ("", "a binary file", "If it is text, set `encoding`, or save it as UTF-8."),
)
WEB_PAGE = re.compile(
    r"(?:(?:<\?xml[^>]*>|<!--(?:(?!-->).)*-->)\s*)*(?:<!doctype html|<html[\s>])", re.I | re.S
)
_WEB_ARCHIVE = re.compile(r"(?:[\w-]+: .*\n(?:[ \t].*\n)*){1,9}Content-Type: multipart/related")
_LATEX = re.compile(r"(?:\s*+(?:%|\\(?!document)).*+)*+\s*\\document(?:class|style)\b")
_PARTS = {
    "word/document.xml": "a Word file",
    "word/document2.xml": "a Word file",
    "ppt/presentation.xml": "a PowerPoint file",
    "META-INF/container.xml": "an e-book",
    "Index/Document.iwa": "a Pages or Numbers file",
}


class Unreadable(InputError):
    """A file that yields no text. In a folder it is skipped."""

    def __init__(self, name: str, kind: str, rest: str) -> None:
        super().__init__(f"{name} is {kind} {rest}", code="unreadable_file", field="file")
        self.what = f"{kind} {rest}".partition(". ")[0].removesuffix(".").removesuffix(_NOT_READ)


def packed_kind(file: File) -> str | None:
    if file.is_old_office:  # its parts are listed anywhere
        file.stream.seek(0)
        content = file.stream.read(64 << 20)
        word, book = ("WordDocument".encode("utf-16-le") in content), ("book".encode("utf-16-le") in content)
        return "a Word file" if word and not (book and file.name.lower().endswith(".xls")) else None
    try:
        archive = zipfile.ZipFile(file.stream)
        names = set(archive.namelist())
        if "mimetype" in names and b"opendocument.text" in archive.open("mimetype").read(100):
            return "a word processor's file (ODT)"
    except DAMAGED:
        return None  # opening it as an archive names the damage
    return next((kind for part, kind in _PARTS.items() if part in names), None)


def _kind(file: File) -> tuple[str, str] | None:
    """What the file is, and what to do about it."""
    if file.is_zip or file.is_old_office:
        return (document, _AS_TEXT) if (document := packed_kind(file)) else None
    media_type = file.detected["mime_type"] or ""
    if media_type == "application/gzip":
        return None
    if not file.detected["encoding"] and not (file.options.get("encoding") and "octet" in media_type):
        return next((kind, advice) for part, kind, advice in _KINDS if re.search(part, media_type))
    if file.start.startswith("{\\rtf"):
        return "a Word file (RTF)", _AS_TEXT
    if _LATEX.match(file.start):
        return "a LaTeX source", "Its commands would count as words, so upload its PDF."
    if _WEB_ARCHIVE.match(file.start):
        return "a web archive (MHTML)", "Save the page as HTML."
    return ("a web page", _AS_TEXT) if WEB_PAGE.match(file.start) else None


def refuse_foreign(file: File, *, pages: bool = True) -> None:
    if (found := _kind(file)) and (pages or found[0] != "a web page"):
        raise Unreadable(file.name, found[0], f"{_NOT_READ.strip()}. {found[1]}")


def lemmas_needed() -> InputError:
    message = "This is running text, so name the words to look for in `lemmas`."
    return InputError(message, code="no_targets", field="lemmas")


def pairs_refused() -> InputError:
    message = (
        "Each row is a pair of sentences, as in WiC, and not one line with one sense. "
        "Put each sentence on a row of its own, with its target marked."
    )
    return InputError(message, code="unreadable_file", field="file")


def no_texts(file: File) -> InputError:
    message = f"{file.name} holds a concordance or annotations, not running text. Upload it as a dataset."
    return InputError(message, code="no_texts", field="file")
