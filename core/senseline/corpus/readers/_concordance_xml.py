"""The XML concordances of Sketch Engine, NoSketch Engine and KonText."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from senseline.corpus._occurrence import BOUNDARY_TAGS, Occurrence
from senseline.corpus.readers._file import File, Numbered, Reader
from senseline.corpus.readers._markup import without_markup
from senseline.corpus.readers._one_word import GROUP, line_group, with_lemmas, without_collocates
from senseline.corpus.readers._xml import has_element, records, text_of

_ANALYSIS = re.compile(r" /([^\s/]+)/(\S+)")  # after a token: /TAG/lemma
_SENSES = ("label", "line_group", "linegroup")
_TEXTS = ("left", "left_context", "kwic", "right", "right_context")


def _occurrence(line: Element, count: int) -> Occurrence:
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
    variables = {name: value for name, value in fields.items() if name not in (*_TEXTS, *_SENSES)}
    target = _ANALYSIS.sub("", fields.get("kwic", ""))
    return Occurrence(str(count), "", sense, texts["left"], target, texts["right"], variables, analyses)


def _lines(file: File) -> Iterator[tuple[int, Occurrence]]:
    found = records(file, lambda tag: tag in ("line", "parallel_lines"))
    for count, (number, element, _) in enumerate(found, 1):
        if (first := element.find("parline")) is not None:
            file.report.note("parallel_text", "Of a parallel concordance, only the first language is read")
        yield number, _occurrence(element if first is None else first, count)


def _read(file: File) -> Numbered:
    return with_lemmas(without_markup(_lines(file), file), file)


CONCORDANCE_XML = Reader(
    name="concordance-xml",
    help="The XML export of Sketch Engine or KonText.",
    options=(GROUP,),
    recognises=lambda file: has_element(file, "kwic"),
    read=_read,
)
