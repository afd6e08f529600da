"""Web pages, TEI and other XML, as running text."""

import re
from collections.abc import Iterator, Mapping

from lxml import etree

from senseline.corpus.readers._delimited import looks_like_table
from senseline.corpus.readers._file import Documents, File
from senseline.corpus.readers._flow import Flow, Role, documents
from senseline.corpus.readers._foreign import WEB_PAGE
from senseline.corpus.readers._paragraphs import PIECE
from senseline.corpus.readers._running_text import text_reader
from senseline.corpus.readers._vertical import VERTICAL
from senseline.corpus.readers._xml import feed_xml, has_element


def _roles(**names: str) -> dict[str, Role]:
    return {name: role for role, own in names.items() for name in own.split()}  # type: ignore[misc]


_HTML = _roles(
    block="""address article aside blockquote body caption center dd div dl dt fieldset figcaption figure form
    h1 h2 h3 h4 h5 h6 header hr li main ol p pre section summary table td th tr ul""",
    skipped="button footer iframe math nav noscript object rp rt script select style svg template textarea",
    raised="sup",
)
_TEI = _roles(
    block="""ab back body byline cell closer dateline div div1 div2 div3 div4 epigraph front head item lg
    list opener p row salute signed sp stage table text titlePart trailer u""",
    skipped="del desc facsimile figDesc formula fw index rdg speaker standOff teiHeader",
    line="cb l lb pb",
    note="figure note",
)
_INLINE = _roles(inline="a b c em hi i name pc q ref s seg span strong u w")
_FRAGMENT = re.compile(r"<(?:!--|(?:article|body|div|h[1-6]|main|meta|p|section|table)[\s>])", re.IGNORECASE)
_META = re.compile(
    r"(?:dc\.|dcterms\.|citation_|article:)?(author|creator|title|date|publication_date|published_time)"
)
_META_NAMES = {"creator": "author", "publication_date": "date", "published_time": "date"}
_NO_TEXT = re.compile(r"pagenum|page-?break|page-?number|noteref")
_RECORDS = (
    "article",
    "doc",
    "document",
    "entry",
    "item",
    "letter",
    "post",
    "record",
    "speech",
    "story",
    "text",
)
_FIELDS = ("author", "date", "genre", "speaker", "title", "year")


class Html(Flow):
    _after_break = False

    @property
    def keeps_empty_lines(self) -> bool:  # type: ignore[override]
        return "pre" in self.path[-2:]

    def role(self, name: str, attributes: Mapping[str, str]) -> Role:
        if name == "meta" and (
            meta := _META.fullmatch(attributes.get("name", attributes.get("property", "")).lower())
        ):
            self.describe(_META_NAMES.get(meta[1], meta[1]), attributes.get("content", ""))
        elif name == "title":
            return "skipped" if "svg" in self.path else self.collect("title")
        elif name == "br" and not self.end_line() and self._after_break:
            self.end_paragraph()
        self._after_break = name == "br"
        kinds = " ".join(attributes.get(key, "") for key in ("class", "role", "epub:type"))
        if (
            "hidden" in attributes
            or (name in ("a", "span") and _NO_TEXT.search(kinds))
            or attributes.get("role") == "navigation"
        ):
            return "skipped"
        return _HTML.get(name, "inline")


class Tei(Flow):
    def role(self, name: str, attributes: Mapping[str, str]) -> Role:
        if name in ("TEI", "TEI.2"):
            self.next_text()
        if "teiHeader" in self.path:
            return self._in_header(name, attributes)
        if name in ("cb", "lb", "pb") and attributes.get("break") == "no":
            self.break_word()
        if name == "pb" and "n" in attributes:
            self.move("page", attributes["n"])
        if name in ("s", "w", "gap") and attributes.get("join") not in ("left", "both"):
            self.space()
        is_emended = name in ("abbr", "orig", "sic") and self.path[-2] == "choice"
        return "skipped" if is_emended else _TEI.get(name, "inline")

    def _in_header(self, name: str, attributes: Mapping[str, str]) -> Role:
        """The date is that of the work or its source. The header's own is that of the digital edition."""
        if name in ("title", "author") and self.path[-2] in ("titleStmt", "bibl", "analytic", "monogr"):
            self.collect(name)
        elif name in ("forename", "surname"):
            self.data(" ")
        elif name in ("date", "origDate") and not {"sourceDesc", "creation", "correspDesc"}.isdisjoint(
            self.path
        ):
            self.describe(
                "date", attributes.get("when") or attributes.get("notBefore") or attributes.get("from", "")
            )
            self.collect("date")
        elif name == "date" and self.path[-2] == "publicationStmt":
            self.describe("published", attributes.get("when", ""))
            self.collect("published")
        return "skipped"

    def end(self, tag: str) -> None:
        if self.path[-1] == "teiHeader":
            self.describe("date", self.text.variables.pop("published", ""))
        super().end(tag)


class OtherXml(Flow):
    """An element such as <doc> is a text, which its attributes and such children as <year> describe."""

    keeps_empty_lines = True

    def role(self, name: str, attributes: Mapping[str, str]) -> Role:
        name, parent = name.lower(), "".join(self.path[-2:-1]).lower()
        in_record = parent in _RECORDS
        if name in _RECORDS and not (in_record and name == "text"):
            self.next_text()
            for key, value in attributes.items():
                self.describe(key.rpartition("}")[2], value)
            return "block"
        if (
            name in _FIELDS
            and (in_record or parent in ("meta", "metadata", "header"))
            and not self.is_amid_text
        ):
            return self.collect(name)
        if name in ("s", "w"):
            self.space()
        return (
            "line" if name in ("br", "lb", "pb") else "block" if name == "p" else _INLINE.get(name, "either")
        )


def feed_html(file: File, flow: Flow) -> Iterator[None]:
    """libxml2 reads broken HTML as browsers do. It fetches nothing, and HTML has no entities of its own."""
    parser = etree.HTMLParser(target=flow, no_network=True, huge_tree=True)
    parser.feed(" ")
    for piece in file.lines(PIECE):
        yield parser.feed(piece)
    parser.close()


def _page(file: File) -> Documents:
    return documents(file, flow := Html(), feed_html(file, flow))


def _is_tei(file: File) -> bool:
    return has_element(file, r"(?:\w+:)?(?:TEI(?:\.2)?|teiCorpus)")


def _xml(file: File) -> Documents:
    """Tags without a declaration are often not well-formed."""
    flow = Tei() if _is_tei(file) else OtherXml()
    is_strict = _is_tei(file) or re.search(r"^<\?xml|xmlns|<!\[CDATA", file.start)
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


HTML = text_reader(
    "html",
    "A web page, as running text.",
    lambda file: bool(
        WEB_PAGE.match(file.start)
        or (_FRAGMENT.match(file.start) and file.name.lower().endswith((".htm", ".html")))
    ),
    _page,
)
XML = text_reader(
    "xml",
    "TEI or other XML, as running text.",
    lambda file: (
        _is_tei(file)
        or ((file.start.startswith("<?xml") or _is_tagged(file)) and not VERTICAL.recognises(file))
    ),
    _xml,
)
