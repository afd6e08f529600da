"""XML as running text. Its elements show which vocabulary it has."""

import re
from collections.abc import Mapping

from senseline.corpus.readers._books import FlatWord, Odt
from senseline.corpus.readers._delimited import looks_like_table
from senseline.corpus.readers._file import Documents, File
from senseline.corpus.readers._flow import Flow, Role, documents, roles
from senseline.corpus.readers._markup import without_tags
from senseline.corpus.readers._pages import Tei, feed_html
from senseline.corpus.readers._paragraphs import Line
from senseline.corpus.readers._running_text import text_reader
from senseline.corpus.readers._vertical import VERTICAL
from senseline.corpus.readers._xml import feed_xml, has_element

_ALTO = roles(block="TextBlock", line="TextLine", skipped="BottomMargin TopMargin")
_NO_TEXT_REGION = re.compile(r"\b(?:catch-word|footer|header|page-number|signature-mark)\b")
_OTHER = roles(
    block="p",
    inline="a b c em hi i name pc q ref s seg span strong u w",
    line="br lb pb",
    note="footnote",
    raised="sup superscript xref",
    skipped="binary script style",
)
_RECORDS = re.compile("article|doc|document|entry|item|letter|post|record|speech|story|text", re.IGNORECASE)
_FIELDS = {"pubdate": "date"} | {x: x for x in ("author", "date", "genre", "speaker", "title", "year")}


class _Alto(Flow):
    """The recognised text of a scanned page, as libraries publish it. Its words are attributes."""

    _is_mended = False  # the file gives the last word whole, though it is broken

    def role(self, name: str, attributes: Mapping[str, str]) -> Role:
        if name == "Page" and (page := attributes.get("PRINTED_IMG_NR")):
            self.move("page", page)
        elif name == "String":
            part = attributes.get("SUBS_TYPE") if (whole := attributes.get("SUBS_CONTENT")) else None
            if not (part == "HypPart2" and self._is_mended):
                self.write(f" {whole if part == 'HypPart1' else attributes.get('CONTENT', '')}")
            self._is_mended = part == "HypPart1"
        elif name == "HYP" and not self._is_mended:
            self.write("-")
        return _ALTO.get(name, "inline")

    def data(self, text: str) -> None:
        """It is only about the file, or other guesses at a word."""


class _PageXml(Flow):
    """As Transkribus and eScriptorium write it. It has its text again for each word, line and region."""

    _lines_read = _line_read = False

    def role(self, name: str, attributes: Mapping[str, str]) -> Role:
        if name == "TextRegion":
            self._lines_read = False
            kind = f"{attributes.get('type')} {attributes.get('custom')}"
            return "skipped" if _NO_TEXT_REGION.search(kind) else "block"
        if name == "TextLine":
            self._line_read = False
            return "line"
        if name != "TextEquiv":
            return "inline"
        is_read = {"TextLine": self._line_read, "TextRegion": self._lines_read}.get(self.parent, True)
        if not is_read:
            self._lines_read = self._line_read = True
        return "skipped" if is_read else "inline"

    def data(self, text: str) -> None:
        if self.path[-1:] == ["Unicode"]:
            super().data(text)


class _OtherXml(Flow):
    """An element such as <doc> is a text, which its attributes and such children as <year> describe."""

    keeps_empty_lines = True

    def role(self, name: str, attributes: Mapping[str, str]) -> Role:
        name, parent = name.lower(), self.parent.lower()
        if _RECORDS.fullmatch(name):
            in_record = any(map(_RECORDS.fullmatch, self.path[-4:-1]))
            if (name == "item" and parent == "list") or (name == "text" and in_record):
                return "block"
            self.next_text()
            for key, value in attributes.items():
                self.describe(key.rpartition("}")[2], value)
            return "block"
        describes = _RECORDS.fullmatch(parent) or parent in ("meta", "metadata", "header")
        if name in _FIELDS and describes and not self.is_amid_text:
            return self.collect(_FIELDS[name])
        if name in ("s", "w"):
            self.space()
        return _OTHER.get(name, "either")

    def emit(self, line: Line) -> None:
        """A feed has HTML as its text."""
        super().emit(line._replace(text=without_tags(line.text)))


_VOCABULARIES: dict[str, type[Flow]] = {
    r"(?:\w+:)?(?:TEI(?:\.2)?|teiCorpus)": Tei,
    "pkg:package|w:(?:word)?Document": FlatWord,
    "office:document(?:-content)?": Odt,
    r"(?:\w+:)?alto(?=\s+(?:xmlns|xsi|ID|SCHEMA)|>\s*<(?:Description|Styles|Layout))": _Alto,
    r"(?:\w+:)?PcGts": _PageXml,
}


def _vocabulary(file: File) -> type[Flow] | None:
    return next((flow for root, flow in _VOCABULARIES.items() if has_element(file, root)), None)


def _xml(file: File) -> Documents:
    """Tags without a declaration are often not well-formed."""
    vocabulary = _vocabulary(file)
    flow = (vocabulary or _OtherXml)()
    is_strict = vocabulary or re.search(r"^<\?xml|xmlns|<!\[CDATA", file.start)
    return documents(file, flow, (feed_xml if is_strict else feed_html)(file, flow))


def _is_tagged(file: File) -> bool:
    """A list of lines with marked targets can start with a tag too."""
    opening = re.match(r"<(?:!--|([A-Za-z][\w:.-]*)[\s>])", file.start)
    is_closed = opening and (
        f"</{opening[1]}>" in file.start or file.start.count("</") > 3 or len(file.head) < file.size
    )
    return (
        file.may_be_prose
        and bool(is_closed)
        and (not looks_like_table(file) or file.start.rstrip().endswith(">"))
    )


XML = text_reader(
    "xml",
    "TEI, ALTO, PAGE, Word's or other XML, as running text.",
    lambda file: bool(
        _vocabulary(file)
        or ((file.start.startswith("<?xml") or _is_tagged(file)) and not VERTICAL.recognises(file))
    ),
    _xml,
)
