"""Word, ODT and EPUB, which are ZIPs of markup, as running text."""

import posixpath
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import replace
from urllib.parse import unquote
from xml.etree.ElementTree import Element
from zipfile import ZipFile

from senseline.base import InputError
from senseline.corpus._report import Report
from senseline.corpus.readers._file import Documents, File
from senseline.corpus.readers._flow import Flow, Role, documents, raised, roles
from senseline.corpus.readers._foreign import Unreadable, packed_kind
from senseline.corpus.readers._pages import Html, feed_html
from senseline.corpus.readers._running_text import text_reader
from senseline.corpus.readers._unpacking import MAX_WRITTEN, open_zip, spooled
from senseline.corpus.readers._xml import feed_xml, records, text_of

_WORD_PARTS = re.compile(r"word/(?:document\d?|footnotes|endnotes)\.xml")
_REISSUERS = re.compile(r"gutenberg\.org|standardebooks\.org")  # whose date is not that of the work
_WORD_SIGNS = {"tab": " ", "ptab": " ", "sym": " ", "noBreakHyphen": "-"}
_WORD = roles(
    block="tc", line="br cr", note="txbxContent", skipped="del moveFrom Fallback rt pPrChange rPrChange"
)
_ODT = roles(
    block="p h",
    line="line-break",
    note="note text-box",
    skipped="""tracked-changes annotation note-citation ruby-text desc title table-of-content meta settings
    scripts styles master-styles binary-data""",
)


def _attribute(attributes: Mapping[str, str], name: str) -> str:
    return next((value for key, value in attributes.items() if key.rpartition("}")[2] == name), "")


class _Word(Flow):
    """With the tracked changes accepted. Deleting a paragraph's mark joins it to the next."""

    def __init__(self) -> None:
        super().__init__()
        self._unmarked: set[int] = set()  # the depths of open paragraphs whose mark is deleted
        self._run: dict[str, str] = {}  # its properties
        self._gallery = ""  # the kind of a content control

    def role(self, name: str, attributes: Mapping[str, str]) -> Role:
        if name in ("del", "moveFrom") and self.path[-3:-1] == ["pPr", "rPr"]:
            self._unmarked.add(len(self.path) - 3)
        elif name in _WORD_SIGNS and self.parent == "r":
            self.write(_WORD_SIGNS[name])
        elif name == "r":
            self._run = {}
        elif self.path[-3:-1] == ["r", "rPr"]:
            self._run[name] = _attribute(attributes, "val")
        elif name in ("sdt", "docPartGallery"):
            self._gallery = _attribute(attributes, "val")
        elif name == "sdtContent" and self._gallery == "Table of Contents":
            return "skipped"
        return _WORD.get(name, "inline")

    def end(self, tag: str) -> None:
        if self.path[-1] == "p" and not self.is_skipping:
            if len(self.path) not in self._unmarked:
                self.end_paragraph()
            self._unmarked.discard(len(self.path))
        super().end(tag)

    def data(self, text: str) -> None:
        if self.path[-1:] == ["t"] and self._run.get("vanish", "0") in ("0", "false"):
            super().data(raised(text) if self._run.get("vertAlign") == "superscript" else text)


class FlatWord(_Word):
    """Saved as one XML file, with its comments, running heads and notes."""

    def role(self, name: str, attributes: Mapping[str, str]) -> Role:
        if name == "part" and not _WORD_PARTS.search(_attribute(attributes, "name")):
            return "skipped"
        if name in ("hdr", "ftr") or _attribute(attributes, "type") in ("Word.Comment", "Word.Deletion"):
            return "skipped"
        return "note" if name in ("footnote", "endnote") else super().role(name, attributes)


class Odt(Flow):
    def role(self, name: str, attributes: Mapping[str, str]) -> Role:
        if name in ("s", "tab"):
            self.write(" ")
        return _ODT.get(name, "inline")


class _Chapter(Html):
    def describe(self, name: str, value: str) -> None:
        """Its title is not the book's."""

    def comment(self, text: str) -> None:
        """XHTML's character data is a comment to an HTML parser."""
        if text.startswith("[CDATA["):
            self.data(text.removeprefix("[CDATA[").removesuffix("]]"))


@contextmanager
def _part(file: File, archive: ZipFile, name: str, encoding: str | None = "utf-8") -> Iterator[File]:
    try:
        with spooled(lambda: archive.open(name)) as stream:
            yield replace(file, stream=stream, options={"encoding": encoding}, report=Report())
    except (InputError, KeyError) as error:
        cause = str(error) if isinstance(error, InputError) else "It is missing."
        raise Unreadable(
            file.name, packed_kind(file) or "", f"whose part {name} cannot be read. {cause}"
        ) from None


def _elements(file: File, archive: ZipFile, name: str, *tags: str) -> list[Element]:
    with _part(file, archive, name) as part:
        return [element for _, element, _ in records(part, tags.__contains__)]


def _office(file: File, flow: Flow, parts: re.Pattern[str], properties: str) -> Documents:
    archive = open_zip(file, MAX_WRITTEN)

    def steps() -> Iterator[object]:
        for name in sorted(filter(parts.fullmatch, archive.namelist())):
            with _part(file, archive, name) as part:
                yield from feed_xml(part, flow)

    elements = (
        _elements(file, archive, properties, "title", "creator") if properties in archive.namelist() else []
    )
    found = {element.tag: text_of(element) for element in elements}
    if found.get("title", "") not in ("", "Word Document"):  # else the author is only whose computer it was
        flow.describe("title", found["title"])
        flow.describe("author", found.get("creator", ""))
    return documents(file, flow, steps())


def _about_book(elements: list[Element]) -> dict[str, str]:
    def texts(tag: str) -> list[tuple[Element, str]]:
        return [(x, text_of(x)) for x in elements if x.tag == tag]

    roles = {x.get("refines"): text for x, text in texts("meta") if x.get("property") == "role"}
    authors = [
        name
        for x, name in texts("creator")
        if (_attribute(x.attrib, "role") or roles.get(f"#{x.get('id')}", "aut")) == "aut"
    ]
    dates = [
        date
        for x, date in texts("date")
        if _attribute(x.attrib, "event") not in ("conversion", "modification")
        and not date.startswith("0101")  # calibre's unknown date
    ]
    is_reissue = any(_REISSUERS.search(text) for _, text in texts("identifier"))
    title = next((text for _, text in texts("title")), "")
    return {
        "title": title,
        "author": "; ".join(authors),
        "date": "" if is_reissue else min(dates, default=""),
    }


def _epub(file: File) -> Documents:
    archive, flow = open_zip(file, MAX_WRITTEN), _Chapter()
    roots = _elements(file, archive, "META-INF/container.xml", "rootfile")
    package = roots[0].get("full-path", "") if roots else "content.opf"
    tags = "title", "creator", "date", "identifier", "meta", "item", "itemref"
    elements = _elements(file, archive, package, *tags)
    flow.text.variables |= {name: value for name, value in _about_book(elements).items() if value}
    folder = posixpath.dirname(package)
    paths = {
        x.get("id"): posixpath.normpath(posixpath.join(folder, unquote(x.get("href", "").partition("#")[0])))
        for x in elements
        if x.tag == "item"
        and "html" in x.get("media-type", "html")
        and "nav" not in x.get("properties", "").split()
    }
    spine = list(dict.fromkeys(paths[id_] for x in elements if (id_ := x.get("idref", "")) in paths))
    if "META-INF/encryption.xml" in archive.namelist():
        locked = _elements(file, archive, "META-INF/encryption.xml", "CipherReference")
        if not {unquote(x.get("URI", "")) for x in locked}.isdisjoint(spine):
            raise Unreadable(file.name, "an e-book", "whose text is locked by copy protection (DRM).")

    def steps() -> Iterator[object]:
        for name in spine:
            with _part(file, archive, name, None) as part:
                yield from feed_html(part, flow) if part.head else ()

    return documents(file, flow, steps())


DOCX = text_reader(
    "docx",
    "A Word file, with its tracked changes accepted, as running text.",
    lambda file: file.is_zip and packed_kind(file) == "a Word file",
    lambda file: _office(file, _Word(), _WORD_PARTS, "docProps/core.xml"),
)
ODT = text_reader(
    "odt",
    "The same for LibreOffice Writer.",
    lambda file: file.is_zip and packed_kind(file) == "a word processor's file (ODT)",
    lambda file: _office(file, Odt(), re.compile(r"content\.xml"), "meta.xml"),
)
EPUB = text_reader(
    "epub",
    "An e-book, as running text.",
    lambda file: file.is_zip and packed_kind(file) == "an e-book",
    _epub,
)
