"""The text of an HTML fragment, and places in it as Label Studio's HyperText names them."""

import re
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping
from html.parser import HTMLParser
from typing import Any

_EMPTY = ("br", "hr", "img", "input", "meta", "link", "wbr")
_BLOCKS = re.compile(r"p|div|br|hr|li|ul|ol|t[dhr]|h[1-6]|blockquote|section|article|pre|d[dt]")


class HtmlText(HTMLParser):
    """A browser runs paragraphs together when it counts characters. `text` has a space between them."""

    def __init__(self, html: str) -> None:
        super().__init__()
        self._parts: list[str] = []
        self._length = 0
        self._gaps: list[int] = []  # where spaces were added, as the browser counts
        self._nodes: dict[str, int] = {}  # each text node's XPath, and where it starts
        self._open = [("", "", Counter[str]())]
        self.feed(html.replace("\r\n", "\n").replace("<![", "<!"))
        self.close()
        self.text = "".join(self._parts)

    def _child(self, name: str) -> str:
        _, path, counts = self._open[-1]
        counts[name] += 1
        return f"{path}/{name}[{counts[name]}]"

    def _part(self, tag: str) -> None:
        if _BLOCKS.fullmatch(tag):
            self._parts.append(" ")
            self._gaps.append(self._length)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self._part(tag)
        if tag not in (*_EMPTY, "html", "body") and len(self._open) < 200:
            self._open.append((tag, self._child(tag), Counter()))

    def handle_endtag(self, tag: str) -> None:
        self._part(tag)
        if depths := [i for i, (name, _, _) in enumerate(self._open) if name == tag]:
            del self._open[depths[-1] :]

    def handle_data(self, data: str) -> None:
        if self._open[-1][0] not in ("script", "style"):
            self._nodes[self._child("text()")] = self._length
            self._parts.append(data)
            self._length += len(data)

    def locate(self, value: Mapping[str, Any]) -> tuple[int, int] | None:
        """By XPath, by `globalOffsets`, or as the stated text nearest to those."""
        stated, places = str(value.get("text") or "").replace("\\n", "\n").split(), []
        nodes = [self._nodes.get(str(value.get(side))) for side in ("start", "end")]
        whole = value["globalOffsets"] if isinstance(value.get("globalOffsets"), dict) else {}
        for (a, b), start, end in (
            (nodes, value.get("startOffset"), value.get("endOffset")),
            ([0, 0], whole.get("start"), whole.get("end")),
        ):
            if a is not None and b is not None and type(start) is int and type(end) is int:
                start, end = a + start, b + end
                places.append((start + bisect_right(self._gaps, start), end + bisect_left(self._gaps, end)))
        for start, end in places:
            if not stated or "".join(self.text[start:end].split()) == "".join(stated):
                return start, end
        found = (
            [m.span() for m in re.finditer(r"\s*".join(map(re.escape, stated)), self.text)] if stated else []
        )
        if len(found) > 1 and places:
            return min(found, key=lambda span: abs(span[0] - places[0][0]))
        return found[0] if len(found) == 1 else None
