"""CCL, the XML of the Polish corpus KPWr and the tools of CLARIN-PL."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from senseline.corpus._forms import FORMS, LEMMAS
from senseline.corpus.readers._file import File, Numbered, Reader
from senseline.corpus.readers._sentences import Row, Sentence, occurrences
from senseline.corpus.readers._xml import has_element, records, text_of

_SENSE = "sense:wsd_"


def _token(token: Element, number: int) -> Row:
    readings = token.findall("lex")
    reading = next((lex for lex in readings if lex.get("disamb") == "1"), next(iter(readings), token))
    row = Row(
        number, text_of(token.find("orth")), text_of(reading.find("base")), text_of(reading.find("ctag"))
    )
    for prop in token.iter("prop"):
        if (key := prop.get("key", "")).startswith(_SENSE):
            return row._replace(lemma=key.removeprefix(_SENSE), sense=text_of(prop))
    return row


def _sentences(file: File) -> Iterator[Sentence]:
    for number, sentence, _ in records(file, "sentence".__eq__):
        yield Sentence([_token(token, number) for token in sentence.iter("tok")], {})


def _read(file: File) -> Numbered:
    file.report.language = "pl"
    return occurrences(_sentences(file), file)


CCL = Reader(
    name="ccl",
    help="CCL, with senses in the property `sense:wsd_LEMMA`.",
    options=(LEMMAS, FORMS),
    recognises=lambda file: has_element(file, "orth"),
    read=_read,
)
