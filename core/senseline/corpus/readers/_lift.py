"""LIFT, as FieldWorks and WeSay write it."""

from collections.abc import Iterable, Iterator
from xml.etree.ElementTree import Element

from senseline.corpus.readers._entry import Dictionary, Entries, GivenSense
from senseline.corpus.readers._file import File
from senseline.corpus.readers._xml import has_element, records, text_of


def is_lift(file: File) -> bool:
    return has_element(file, "lift")


def read_lift(file: File, dictionary: Dictionary) -> Entries:
    def text(forms: Iterable[Element]) -> str:
        """Of several writing systems, that of the dataset's language, or else the first. Glosses repeat."""
        ranked = sorted(forms, key=lambda form: form.get("lang", "").partition("-")[0] != file.language)
        found = [(form.get("lang"), own) for form in ranked if (own := text_of(form.find("text")))]
        return "; ".join(own for language, own in found if language == found[0][0])

    def senses(element: Element, parent: GivenSense | None) -> Iterator[GivenSense]:
        tag, definition = element.find("grammatical-info"), element.findall("definition/form")
        details = {x.get("name", ""): x.get("value", "") for x in element.findall("trait")}
        details |= {
            key: text(element.findall(f"note[@type='{note}']/form"))
            for key, note in (("title", "source"), ("licence", "bibliography"))
        }
        sense = GivenSense(
            element,
            parent and parent.id,
            text(element.findall("gloss")),
            text(definition),
            tag.get("value", "") if tag is not None else parent.part_of_speech if parent else "",
            [text(example.findall("form")) for example in element.findall("example")],
            details,
        )
        yield sense
        for child in element.findall("subsense"):
            yield from senses(child, sense)

    for _, entry, ancestors in records(file, lambda tag: tag == "entry"):
        dictionary.is_ours = any(x.get("producer") == "Senseline" for x in ancestors)
        if not entry.get("dateDeleted"):
            # The lexical unit may be a bare stem, and then the citation form is the headword.
            headword = text(entry.findall("citation/form")) or text(entry.findall("lexical-unit/form"))
            yield headword, [x for sense in entry.findall("sense") for x in senses(sense, None)]
