"""Corpora in markup whose tokens have senses: SemCor, all-words XML, and CCL from CLARIN-PL."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from senseline.corpus._forms import FORMS, LEMMAS
from senseline.corpus.readers._file import File, Numbered, Reader
from senseline.corpus.readers._markup import without_entities
from senseline.corpus.readers._sentences import Row, Sentence, occurrences
from senseline.corpus.readers._xml import has_element, records, text_of

_SGML = re.compile(r"<(wf|punc|s|context)(\s[^<>]*)?>([^<]*)|</s>")
_ATTRIBUTE = re.compile(r"""(\w+)=("[^"]*"|[^\s"]+)""")


def _xml_sentences(file: File) -> Iterator[Sentence]:
    for number, sentence, ancestors in records(file, "sentence".__eq__):
        above = {f"{ancestor.tag}.{key}": value for ancestor in ancestors for key, value in ancestor.items()}
        if re.fullmatch("[a-z]{2}", language := above.get("corpus.lang", "").lower()):
            file.report.language = language
        tokens = [
            Row(number, text_of(e), e.get("lemma", ""), e.get("pos", ""), id=e.get("id", ""))
            for e in sentence.iter()
            if e.tag in ("wf", "instance")
        ]
        yield Sentence(tokens, {"document": above["text.id"]} if "text.id" in above else {})


def _semcor_sentences(file: File) -> Iterator[Sentence]:
    """It is SGML, whose attributes have no quote marks."""
    tokens: list[Row] = []
    variables: dict[str, str] = {}
    for number, line in enumerate(file.lines(), 1):
        for name, attributes, text in _SGML.findall(line):
            given = {key: without_entities(value.strip('"')) for key, value in _ATTRIBUTE.findall(attributes)}
            if name in ("wf", "punc"):
                sense, *others = given.get("lexsn", "").split(";")
                if others:
                    file.report.note("several_labels", "Of a word's several senses, the first counts", number)
                form = without_entities(text.strip())
                tokens.append(Row(number, form, given.get("lemma", ""), given.get("pos", ""), sense or None))
                continue
            if tokens:
                yield Sentence(tokens, variables)
            tokens, variables = [], {"document": given["filename"]} if "filename" in given else variables
    if tokens:
        yield Sentence(tokens, variables)


def _read_semcor(file: File) -> Numbered:
    file.report.language = "en"
    return occurrences(_semcor_sentences(file), file)


SEMCOR = Reader(
    name="semcor",
    help="SemCor's own files. The sense is `lexsn`.",
    options=(LEMMAS, FORMS),
    recognises=lambda file: (
        has_element(file, "wf")
        and not has_element(file, "lexelt")
        and re.search("<contextfile|<wf cmd=", file.start) is not None
    ),
    read=_read_semcor,
)
ALL_WORDS = Reader(
    name="all-words",
    help="All-words XML, as in the framework of Raganato and others and in XL-WSD. Its key gives the senses.",
    options=(LEMMAS, FORMS),
    recognises=lambda file: (
        has_element(file, "sentence")
        and has_element(file, "wf|instance")
        and not has_element(file, "lexelt|context")
    ),
    read=lambda file: occurrences(_xml_sentences(file), file),
    gives_ids=True,
)


_CCL_SENSE = "sense:wsd_"


def _ccl_token(token: Element, number: int) -> Row:
    readings = token.findall("lex")
    reading = next((lex for lex in readings if lex.get("disamb") == "1"), next(iter(readings), token))
    row = Row(
        number, text_of(token.find("orth")), text_of(reading.find("base")), text_of(reading.find("ctag"))
    )
    for prop in token.iter("prop"):
        if (key := prop.get("key", "")).startswith(_CCL_SENSE):
            return row._replace(lemma=key.removeprefix(_CCL_SENSE), sense=text_of(prop))
    return row


def _ccl_sentences(file: File) -> Iterator[Sentence]:
    for number, sentence, _ in records(file, "sentence".__eq__):
        yield Sentence([_ccl_token(token, number) for token in sentence.iter("tok")], {})


def _read_ccl(file: File) -> Numbered:
    file.report.language = "pl"
    return occurrences(_ccl_sentences(file), file)


CCL = Reader(
    name="ccl",
    help="CCL, with senses in the property `sense:wsd_LEMMA`.",
    options=(LEMMAS, FORMS),
    recognises=lambda file: has_element(file, "orth"),
    read=_read_ccl,
)
