"""Web pages and TEI, as running text."""

import re
from collections.abc import Iterator, Mapping

from lxml import etree

from senseline.corpus.readers._file import Documents, File
from senseline.corpus.readers._flow import Flow, Role, documents, roles
from senseline.corpus.readers._foreign import WEB_PAGE
from senseline.corpus.readers._paragraphs import PIECE
from senseline.corpus.readers._running_text import text_reader, year_in

_HTML = roles(
    block="""address article aside blockquote body caption center dd div dl dt fieldset figcaption figure form
    h1 h2 h3 h4 h5 h6 header hr li main ol p pre section summary table td th tr ul""",
    skipped="""button del footer iframe math nav noscript object rp rt script select style svg template
    textarea""",
    raised="sup",
)
_TEI = roles(
    block="""ab back body byline castItem cell closer dateline div div1 div2 div3 div4 docAuthor docDate
    docImprint entry epigraph front head item lg list opener p row salute signed sp table text titlePart
    trailer u zone""",
    skipped="del desc facsimile figDesc formula fw index speaker standOff teiHeader",
    line="addrLine cb l lb line pb",
    note="figure note stage",
)
_TEI_GAPS = ("incident", "kinesic", "pause", "space", "vocal")
_BESIDE_NAME = frozenset(("affiliation", "birth", "date", "death", "email", "idno", "note"))
_FRAGMENT = re.compile(r"<(?:!--|(?:article|body|div|h[1-6]|main|meta|p|section|table)[\s>])", re.IGNORECASE)
_META = re.compile(
    r"(?:dc\.|dcterms\.|citation_|article:)?(author|creator|title|date|publication_date|published_time)"
)
_META_NAMES = {"creator": "author", "publication_date": "date", "published_time": "date"}
_NO_TEXT = re.compile(r"page-?(?:num|no\b|break)|noteref|fnanchor|mw-editsection")  # as an inline class
_MENU_ROLES = ("contentinfo", "menu", "menubar", "navigation", "search")
# Only its whole name counts, as a class such as "has-menu" may be on the page's text.
_MAY_BE_MENU = ("div", "ol", "p", "table", "td", "ul")
_MENU = re.compile(r"(?:(?:main|top|side|site)[-_]?)?(?:menu|nav(?:bar|igation)?)|breadcrumbs?", re.I)
_UNSEEN = re.compile(r"display: *none")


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
            or (name not in ("body", "html") and _UNSEEN.search(attributes.get("style", "")))
            or (_NO_TEXT.search(kinds) if name in ("a", "span") else "pagenum" in kinds.split())
            or attributes.get("role") in _MENU_ROLES
            or (name in _MAY_BE_MENU and _MENU.fullmatch(attributes.get("id", attributes.get("class", ""))))
        ):
            return "skipped"
        return _HTML.get(name, "inline")


class Tei(Flow):
    def __init__(self) -> None:
        super().__init__()
        self._chosen: set[int] = set()  # the depths at which one of several readings has been taken
        self._dates: list[str] = []

    def role(self, name: str, attributes: Mapping[str, str]) -> Role:
        if name in ("TEI", "TEI.2"):
            self.next_text()
        if "teiHeader" in self.path:
            return self._in_header(name, attributes)
        if self._is_rejected(name):
            return "skipped"
        if name == "g" and "EOL" in attributes.get("ref", ""):  # the Text Creation Partnership's hyphen
            name, attributes = "lb", {"break": "no"}
        if name in ("cb", "lb", "pb") and attributes.get("break") == "no":
            self.break_word()
        if name == "pb" and "n" in attributes:
            self.move("page", attributes["n"])
        if name in ("s", "w", "gap") and attributes.get("join") not in ("left", "both"):
            self.space()
        if name in _TEI_GAPS:
            self.write(" ")
        style = attributes.get("rend", "") + attributes.get("rendition", "")
        if name in ("hi", "ref") and ("sup" in style or "note" in attributes.get("type", "")):
            return "raised"
        return "block" if self.parent == "listBibl" else _TEI.get(name, "inline")

    def _is_rejected(self, name: str) -> bool:
        """Of several readings, the editor's counts, or else the first."""
        depth = len(self.path)
        self._chosen.discard(depth + 1)
        if self.parent not in ("app", "choice") or name == "note":
            return False
        if name in ("abbr", "orig", "sic") or depth in self._chosen:
            return name != "lem"
        self._chosen.add(depth)
        return False

    def _in_header(self, name: str, attributes: Mapping[str, str]) -> Role:
        """The date is that of the work or its source. The header's own is that of the digital edition."""
        when = attributes.get("when") or attributes.get("notBefore") or attributes.get("from", "")
        if name in ("title", "author") and self.parent in ("titleStmt", "bibl", "analytic", "monogr"):
            self.collect(name)
        elif name in ("forename", "surname"):
            self.data(" ")
        elif name in ("date", "origDate") and "author" not in self.path:
            of_work = not {"sourceDesc", "creation", "correspDesc"}.isdisjoint(self.path)
            if of_work or self.parent == "publicationStmt":
                self.describe(variable := "date" if of_work else "published", when)
                self.collect(variable)
        return "skipped"

    def data(self, text: str) -> None:
        if "author" not in self.path or _BESIDE_NAME.isdisjoint(self.path[self.path.index("author") :]):
            super().data(text)

    def end(self, tag: str) -> None:
        name, variables = self.path[-1], self.text.variables
        super().end(tag)
        if "teiHeader" in self.path and "date" in variables:
            self._dates.append(variables.pop("date"))
        elif name == "teiHeader":  # which may list several editions
            first = min(self._dates, key=lambda date: int(year_in(date) or 9999), default="")
            self._dates, published = [], variables.pop("published", "")
            self.describe("date", first or published)


def feed_html(file: File, flow: Flow) -> Iterator[None]:
    """libxml2 reads broken HTML as browsers do. It fetches nothing, and HTML has no entities of its own."""
    parser = etree.HTMLParser(target=flow, no_network=True, huge_tree=True)
    parser.feed(" ")
    for piece in file.lines(PIECE):
        yield parser.feed(piece)
    parser.close()


def _page(file: File) -> Documents:
    return documents(file, flow := Html(), feed_html(file, flow))


HTML = text_reader(
    "html",
    "A web page, as running text.",
    lambda file: bool(
        WEB_PAGE.match(file.start)
        or (_FRAGMENT.match(file.start) and file.name.lower().endswith((".htm", ".html")))
    ),
    _page,
)
