"""The exports of Sketch Engine, KonText and CQP that are no tables: text, XML and JSON Lines."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from senseline.corpus._occurrence import BOUNDARY_TAGS, Occurrence
from senseline.corpus.readers._file import File, Numbered, Reader
from senseline.corpus.readers._json_file import each_line, first_object, scalars
from senseline.corpus.readers._marks import word_key
from senseline.corpus.readers._markup import without_markup
from senseline.corpus.readers._one_word import GROUP, line_group, with_lemmas, without_collocates
from senseline.corpus.readers._xml import has_element, records, text_of

_CQP_LINE = re.compile(r"\s*(\d+):\s+((?:<[\w-]+(?: [^<>]*)?>)+: )?(.*)")
_KONTEXT_LINE = re.compile(r"(?:\s*(\d+)\) )?(-?\d+(?=#)|None)?([^|]{0,500}?)\s?\|\s(.*)")
_STRUCTURE = re.compile(r"<([\w-]+) ?([^<>]*)>")
_HIT = re.compile(r"<([^\s<>][^<>]*| [^<>]* |)>")
_PARALLEL = "Of a parallel concordance, only the first language is read"
_BOUNDARY = "\ue000"


class _Splitter:
    """Tells the brackets of the hit from those of structures, such as <s> and <text_id 7>."""

    def __init__(self, texts: Sequence[str]) -> None:
        names = {"s", "p", *(name for text in texts for name in re.findall(r"</([\w-]+)>", text))}
        self._tags = re.compile(rf"</?({'|'.join(sorted(names))})(?:_\w+)?(?: [^<>]*)?>|<g/>")
        hits = [_HIT.findall(self._bare(text)) for text in texts]
        self._usual = Counter(word_key(found[0]) for found in hits if len(found) == 1)

    def _bare(self, text: str) -> str:
        return self._tags.sub(
            lambda tag: f" {_BOUNDARY} " if tag[1] in ("s", "p") else " ", without_collocates(text)
        )

    def split(self, text: str) -> tuple[list[str], int] | None:
        """Left, target and right, and how many stretches were in brackets."""
        text = re.sub(rf"(?<=\s<)[\s{_BOUNDARY}]+(?=[^<>]*\S>)", "", f" {self._bare(text)}")
        if not (hits := list(_HIT.finditer(text))):
            return None
        hit = max(hits, key=lambda h: (self._usual[word_key(h[1])], -abs(2 * h.start() - len(text))))
        target = hit[1].replace(_BOUNDARY, " ")
        sides = (
            re.sub(rf"(?:{_BOUNDARY}\s*)+", "</s><s> ", x) for x in (text[: hit.start()], text[hit.end() :])
        )
        return [" ".join(part.split()) for part in (next(sides), target, next(sides))], len(hits)


def _line(splitter: _Splitter, text: str, number: int, count: int, file: File) -> Iterator[Occurrence]:
    if (found := splitter.split(text)) is None:
        file.report.reject(number, file.report.error(number, "no hit stands between < and >."))
        return
    if found[1] > 1:
        message = "Where several stretches are in < >, the one most like the other hits counts"
        file.report.note("several_targets", message, number)
    yield Occurrence(str(count), "", None, found[0][0], found[0][1], found[0][2])


def _unreadable(text: str, start: str, number: int, file: File) -> None:
    """A title or a prompt is skipped, but a line with a hit is data."""
    if _HIT.search(text):
        file.report.reject(number, file.report.error(number, f"it does not start with a {start}."))
    else:
        file.report.leave_out("not_lines", f"Lines with no {start} and no hit were skipped", number)


def _cqp(file: File) -> Numbered:
    splitter, count = _Splitter([m[3] for m in map(_CQP_LINE.fullmatch, file.first_lines) if m]), 0
    for number, text in enumerate(map(str.rstrip, file.lines()), 1):
        if match := _CQP_LINE.fullmatch(text):
            for line in _line(splitter, match[3], number, count := count + 1, file):
                line.variables = {"position": match[1], **dict(_STRUCTURE.findall(match[2] or ""))}
                yield number, line
        elif text.startswith("-->"):
            file.report.note("parallel_text", _PARALLEL)
        elif text and not text.startswith("#"):
            _unreadable(text, "corpus position", number, file)


def _languages(rows: Sequence[re.Match[str]], splitter: _Splitter) -> int:
    """Aligned lines follow their own, and only their hits tell them apart unless lines are numbered."""
    targets = [word_key(found[0][1]) if (found := splitter.split(row[4])) else "" for row in rows]
    for n in range(2, min(len(rows) // 2, 6) + 1):
        own = set(targets[::n])
        others = [target for i, target in enumerate(targets) if i % n]
        alternate = len(rows) >= 4 * n and 2 * len(own) <= len(targets[::n])
        if "" not in own and (
            not any(others) or (alternate and 10 * sum(t in own for t in others) <= len(others))
        ):
            return n
    return 1


def _kontext_rows(lines: Sequence[str]) -> list[re.Match[str]]:
    return [
        m for line in lines if (m := _KONTEXT_LINE.fullmatch(line)) and not line.startswith(("# ", "## "))
    ]


def _kontext(file: File) -> Numbered:
    early = _kontext_rows(file.first_lines)
    splitter, numbered = _Splitter([row[4] for row in early]), bool(early and early[0][1])
    languages, seen, count = 1 if numbered else _languages(early, splitter), -1, 0
    for number, text in enumerate(map(str.rstrip, file.lines()), 1):
        if not (rows := _kontext_rows([text])):
            if text and not text.startswith("#"):
                _unreadable(text, "reference and |", number, file)
        elif (seen := seen + 1) % languages or (numbered and not rows[0][1]):
            file.report.leave_out("parallel_text", f"{_PARALLEL}, which leaves out", number, f"{_PARALLEL}.")
        else:
            for line in _line(splitter, rows[0][4], number, count := count + 1, file):
                line.sense, line.variables = line_group(rows[0][2]), {"ref": rows[0][3].strip()}
                yield number, line


def _most_have_hits(file: File, texts: Sequence[str]) -> bool:
    lines = [
        line for line in file.first_lines if not line.startswith(("# ", "##", "#-", "-->")) and line != "#"
    ]
    hits = [text for text in texts if _HIT.search(text) and not re.search("<<<|</(?:b|m|head)>", text)]
    return 2 * len(hits) > len(lines)


def _is_kontext(file: File) -> bool:
    texts = [row[4] for row in _kontext_rows(file.first_lines) if "\t" not in row[3].strip()]
    return "## KWIC lines:" in file.first_lines[:40] or _most_have_hits(file, texts)


CQP = Reader(
    name="cqp",
    help="What CQP's `cat` prints, with any structures and attributes that it shows.",
    options=(GROUP,),
    recognises=lambda file: _most_have_hits(
        file, [m[3] for m in map(_CQP_LINE.fullmatch, file.first_lines) if m]
    ),
    read=lambda file: with_lemmas(without_markup(_cqp(file), file), file),
)
KONTEXT_TEXT = Reader(
    name="kontext-text",
    help="The text export of KonText and NoSketch Engine.",
    options=(GROUP,),
    recognises=_is_kontext,
    read=lambda file: with_lemmas(without_markup(_kontext(file), file), file),
)


_ANALYSIS = re.compile(r" /([^\s/]+)/(\S+)")  # after a token: /TAG/lemma
_SENSES = ("label", "line_group", "linegroup")
_XML_TEXTS = ("left", "left_context", "kwic", "right", "right_context")


def _xml_occurrence(line: Element, count: int) -> Occurrence:
    fields = dict(line.attrib)
    for child in line:
        fields[child.tag] = (
            ", ".join(map(text_of, child)) if child.tag == "ref" and len(child) else text_of(child)
        )
    sense = next(filter(None, (line_group(fields.get(name)) for name in _SENSES)), None)
    texts, analyses = {}, {}
    for side in ("left", "right"):
        text = without_collocates(fields.get(side, fields.get(f"{side}_context", "")))
        bare, found = _ANALYSIS.sub("", text), _ANALYSIS.findall(text)
        tagged = found and len(found) == len(BOUNDARY_TAGS.sub(" ", bare).split())
        texts[side] = bare if tagged else text
        if tagged:
            analyses[f"{side}_pos"], analyses[f"{side}_lemma"] = map(" ".join, zip(*found, strict=True))
    variables = {name: value for name, value in fields.items() if name not in (*_XML_TEXTS, *_SENSES)}
    target = _ANALYSIS.sub("", fields.get("kwic", ""))
    return Occurrence(str(count), "", sense, texts["left"], target, texts["right"], variables, analyses)


def _xml_lines(file: File) -> Iterator[tuple[int, Occurrence]]:
    found = records(file, lambda tag: tag in ("line", "parallel_lines"))
    for count, (number, element, _) in enumerate(found, 1):
        if (first := element.find("parline")) is not None:
            file.report.note("parallel_text", _PARALLEL)
        yield number, _xml_occurrence(element if first is None else first, count)


def _read_xml(file: File) -> Numbered:
    return with_lemmas(without_markup(_xml_lines(file), file), file)


CONCORDANCE_XML = Reader(
    name="concordance-xml",
    help="The XML export of Sketch Engine or KonText.",
    options=(GROUP,),
    recognises=lambda file: has_element(file, "kwic"),
    read=_read_xml,
)


_JSON_TEXTS = ("left_context", "kwic", "right_context")


def _json_lines(file: File) -> Numbered:
    for count, (number, record) in enumerate(each_line(file), 1):
        texts = [record.get(key, "") if isinstance(record, dict) else None for key in _JSON_TEXTS]
        if not all(isinstance(text, str) for text in texts):
            problem = "expected an object with the texts left_context, kwic and right_context."
            file.report.reject(number, file.report.error(number, problem))
            continue
        if record.get("aligned"):
            file.report.note("parallel_text", _PARALLEL)
        ref, (left, target, right) = record.get("ref"), (str(text).strip() for text in texts)
        variables = scalars({"ref": ", ".join(map(str, ref))} if isinstance(ref, list) else ref)
        variables |= scalars(record, *_JSON_TEXTS, "linegroup")
        yield (
            number,
            Occurrence(str(count), "", line_group(record.get("linegroup")), left, target, right, variables),
        )


KONTEXT_JSONL = Reader(
    name="kontext-jsonl",
    help="KonText's JSON Lines. A line's group is its sense.",
    options=(GROUP,),
    recognises=lambda file: file.start.startswith("{") and "kwic" in first_object(file),
    read=lambda file: with_lemmas(without_markup(_json_lines(file), file), file),
)
