"""Dictionaries in TEI, of which Lex-0 is the tidy kind."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element

from senseline.corpus.readers._entry import Dictionary, Entries, GivenSense
from senseline.corpus.readers._file import File
from senseline.corpus.readers._xml import has_element, records, text_of

_XML = "{http://www.w3.org/XML/1998/namespace}"
_ENTRIES = ("entry", "entryFree", "re")


def is_lex0(file: File) -> bool:
    return has_element(file, "TEI|TEI.2|teiCorpus") or (
        has_element(file, "entry") and has_element(file, "orth")
    )


def _first(element: Element, *paths: str) -> str:
    return next(filter(None, (text_of(x) for path in paths for x in element.findall(path))), "")


def _part_of_speech(element: Element) -> str:
    paths = (f"{at}gramGrp/{tag}" for at in ("", "form/") for tag in ("gram[@type='pos']", "pos"))
    return next(
        (x.get("norm") or text_of(x) or x.get("value", "") for path in paths for x in element.findall(path)),
        "",
    )


def _senses(element: Element, parent: object, part_of_speech: str) -> Iterator[GivenSense]:
    part_of_speech = _part_of_speech(element) or part_of_speech
    for child in element:
        if child.tag == "sense":
            yield (sense := _sense(child, parent, _part_of_speech(child) or part_of_speech))
            yield from _senses(child, sense.id, part_of_speech)
        elif child.tag == "hom" or (child.tag == "entry" and not _headword(child)):
            yield from _senses(child, None, part_of_speech)


def _sense(element: Element, parent: object, part_of_speech: str) -> GivenSense:
    above = element.find("xr[@type='hypernymy']/ref[@type='sense'][@target]")
    details = {key: _first(element, f"note[@type='{key}']") for key in ("licence", "kind")}
    if (source := element.find("note[@type='source']")) is not None:
        details |= {"source": source.get("subtype", "dictionary"), "title": text_of(source)}
        details["language"] = next((x.get(f"{_XML}lang", "") for x in element.findall("def")), "")
    examples = (x for x in element if x.tag in ("cit", "eg") and x.get("type", "") in ("example", "eg", ""))
    translations = (
        _first(x, "form/orth", "form", "quote", "tr")
        for x in element
        if x.tag == "trans" or (x.tag == "cit" and x.get("type", "").startswith("trans"))
    )
    definitions = [*element.findall("def"), *element.findall("dictScrap/def")]
    return GivenSense(
        element.get(f"{_XML}id") or element,
        parent if above is None else parent or above.get("target", "").removeprefix("#"),
        _first(element, "gloss") or ", ".join(filter(None, translations)),
        "; ".join(filter(None, map(text_of, definitions if len(element) else [element]))),
        part_of_speech,
        [_first(x, "quote", "q") for x in examples if x.get("subtype") != "phrase"],
        details,
    )


def _headword(entry: Element) -> str:
    return _first(entry, "form[@type='lemma']/orth", "form/orth", "form/form/orth", "orth")


def _fill_in(entry: Element) -> None:
    """A homograph's number is no part of the headword, and <oRef/> stands for that."""
    for part in entry.findall("form//orth/*"):
        if text_of(part).isdigit():
            part.text = None
    for reference in entry.iter("oRef"):
        reference.text = reference.text or _headword(entry)


def read_lex0(file: File, dictionary: Dictionary) -> Entries:
    for _, element, _ in records(file, lambda tag: tag == "teiHeader" or tag in _ENTRIES):
        if element.tag == "teiHeader":
            dictionary.title = _first(element, ".//titleStmt/title")
            dictionary.licence = next((x.get("target") or text_of(x) for x in element.iter("licence")), "")
            dictionary.is_ours = _first(element, ".//notesStmt/note").startswith("Senseline drafted")
            continue
        for entry in (x for x in element.iter() if x.tag in _ENTRIES and _headword(x)):
            _fill_in(entry)
            senses = list(_senses(entry, None, ""))
            if not senses and entry.find("def") is not None:  # an entry of one sense may leave it unmarked
                senses = [_sense(entry, None, _part_of_speech(entry))]
            yield _headword(entry), senses
