"""Texts in which every content word has a sense: the XML of Raganato and others and of XL-WSD, and SemCor."""

import re
from collections.abc import Iterator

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
