"""What concordancers leave in the text besides the words: HTML, and attributes glued to tokens."""

import re
from collections.abc import Sequence
from html import unescape
from itertools import chain, islice

from senseline.corpus._occurrence import BOUNDARY_TAGS, Occurrence
from senseline.corpus.readers._file import File, Numbered
from senseline.corpus.readers._marks import discover, word_key

_SAMPLE = 200  # lines
_HTML_NAMES = "a|b|i|u|em|strong|span|font|mark|sub|sup|small|code|hi|ins|br|div|td|tr"
_HTML = re.compile(rf"</?({_HTML_NAMES})(?:\s[^<>]*)?/?>", re.IGNORECASE)
_BREAKS = (
    "br|div|t[dhr]|table|tbody|thead|p|s|li|ul|ol|d[dlt]|h[1-6]|hr|img|doc|text|blockquote|pre|center|figure"
    "|figcaption|section|article|iframe|html|body"
)
_IN_PROSE = re.compile(
    rf"(?i:</?({_HTML_NAMES}|{_BREAKS})(?:\s+[\w:-]+=[^<>]*)?\s*/?>)|\[(?:(?:Pg|Page) \w+|Illustration)\]"
    r"|<!--[^<>]*-->|<(script|style)\b[^<]*</\2>"
)
_ENTITY = re.compile(r"&(?:#\d+|#x[\da-fA-F]+|\w+);")
_TAG_LIKE = re.compile(r"[^a-z]*[A-Z][^/]*|[A-Z]{2}.*|[a-z]+\d*:\S+|_")


def without_entities(text: str) -> str:
    """Only whole ones: `unescape` alone would also read "R&copy"."""
    return _ENTITY.sub(lambda entity: unescape(entity[0]), text) if "&" in text else text


def _gap(tag: re.Match[str]) -> str:
    return " " if re.fullmatch(_BREAKS, (tag[1] or "").lower()) else ""


def without_html(text: str) -> str:
    bare = _HTML.sub(_gap, text)
    plain = without_entities(bare)
    return text if plain == text else " ".join(plain.split())


def without_tags(text: str) -> str:
    """Scraped text keeps some of its HTML, and Project Gutenberg's has notes such as [Pg 12]."""
    if "<" in text or "[" in text:
        text = _IN_PROSE.sub(_gap, text)
    return without_entities(text)


def strip_html(line: Occurrence, place: int, file: File) -> None:
    parts = [line.left, line.target, line.right]
    if (plain := list(map(without_html, parts))) != parts:
        line.left, line.target, line.right = plain
        file.report.note("markup_removed", "HTML tags and entities were turned into plain text", place)


def _tokens(text: str) -> list[str]:
    return BOUNDARY_TAGS.sub(" ", text).replace(" /", "/").split()


def _attributes(lines: Sequence[Occurrence], file: File) -> list[str]:
    """The layers that follow each target's tokens, as in banks/bank/NNS. "km/h" and "and/or" have none."""
    targets = [token for line in lines for token in _tokens(line.target)]
    slashes = sorted(token.count("/") for token in targets)
    if not slashes or not (n := slashes[len(slashes) // 10]):
        return []
    split = [token.rsplit("/", n) for token in targets if token.count("/") >= n]
    context = [token for line in lines for token in _tokens(f"{line.left} {line.right}")]
    everywhere = 5 * sum(token.count("/") >= n for token in context) > 4 * len(context) > 0
    layers: list[str] = []
    for i in range(1, n + 1):
        alike = (word_key(p[i])[:2] == word_key(p[0])[:2] or file.lemma_of(p[0]) == p[i] for p in split)
        if "lemma" not in layers and 2 * sum(alike) > len(split):
            layers.append("lemma")
        elif "pos" not in layers and (everywhere or all(_TAG_LIKE.fullmatch(p[i]) for p in split)):
            layers.append("pos")
        else:
            layers.append("")
    capitals = all(parts[0].isupper() or not parts[0].strip("0123456789") for parts in split)  # TCP/IP
    return layers if everywhere or (any(layers) and not capitals) else []


def _strip_attributes(line: Occurrence, layers: Sequence[str]) -> None:
    n, analyses = len(layers), dict(line.analyses)
    line.target = " ".join(token.rsplit("/", n)[0] or "/" for token in _tokens(line.target))
    for side in ("left", "right"):
        tokens = _tokens(text := getattr(line, side))
        if not tokens or 5 * sum(token.count("/") >= n for token in tokens) < 4 * len(tokens):
            continue
        chunks = re.sub("(</?[sp]>)", r" \1 ", text.replace(" /", "/")).split()
        split = [[c] if BOUNDARY_TAGS.fullmatch(c) else [*c.rsplit("/", n), *"_" * n] for c in chunks]
        setattr(line, side, " ".join(parts[0] or "/" for parts in split))
        for i, layer in enumerate(layers, 1):
            if layer:
                analyses[f"{side}_{layer}"] = " ".join(parts[i] or "_" for parts in split if len(parts) > 1)
    line.analyses = analyses


def without_markup(numbered: Numbered, file: File) -> Numbered:
    """The first targets show what the concordancer added."""
    early = list(islice(numbered, _SAMPLE))
    lines, targets = [line for _, line in early], [line.target for _, line in early]
    html = any(_HTML.search(target) for target in targets)
    layers = [] if html else _attributes(lines, file)
    marks = None if html or layers else discover(targets, targets if len(targets) < 2 else None)
    if layers:
        file.report.note(
            "attributes_split", "Attributes after a slash, as in banks/bank/NNS, were taken off the words"
        )
    for place, line in chain(early, numbered):
        if html or ("<" in line.target and _HTML.search(line.target)):
            strip_html(line, place, file)
        elif layers:
            _strip_attributes(line, layers)
        elif marks and (parts := marks.find(line.target)) and not (parts[0] or parts[2]):
            line.target = parts[1]
            file.report.note("markup_removed", f"The marks {marks.name} were taken off the targets")
        yield place, line
