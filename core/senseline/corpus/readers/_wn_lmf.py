"""A wordnet in WN-LMF, as a dataset's own dictionary."""

from collections import defaultdict
from xml.etree.ElementTree import Element

from senseline.corpus.readers._entry import Dictionary, Entries, GivenSense
from senseline.corpus.readers._file import File
from senseline.corpus.readers._xml import has_element, records, text_of

_PARTS_OF_SPEECH = {"s": "adjective", "r": "adverb"}


def is_wn_lmf(file: File) -> bool:
    return has_element(file, "LexicalResource")


def _examples(element: Element) -> list[str]:
    return list(map(text_of, element.findall("Example")))


def read_wn_lmf(file: File, dictionary: Dictionary) -> Entries:
    """Synsets follow the entries, so nothing is given before the end."""
    entries, members = list[tuple[str, list[GivenSense]]](), defaultdict[object, list[str]](list)
    synsets: dict[object, tuple[str, list[str]]] = {}
    for _, element, ancestors in records(file, lambda tag: tag in ("LexicalEntry", "Synset")):
        if element.tag == "Synset":
            definition = text_of(element.find("Definition")) or text_of(element.find("ILIDefinition"))
            synsets[element.get("id")] = definition, _examples(element)
        elif (lemma := element.find("Lemma")) is not None and ancestors:
            dictionary.title, dictionary.licence = (ancestors[-1].get(x, "") for x in ("label", "license"))
            word, tag = lemma.get("writtenForm", ""), lemma.get("partOfSpeech", "")
            senses = [
                GivenSense(x.get("synset"), None, "", "", _PARTS_OF_SPEECH.get(tag, tag), _examples(x))
                for x in element.findall("Sense")
            ]
            entries.append((word, senses))
            for sense in senses:
                members[sense.id].append(word)
    for word, senses in entries:
        for sense in senses:
            sense.definition, examples = synsets.get(sense.id, ("", []))
            sense.gloss = next((x for x in members[sense.id] if word not in x), "")
            sense.examples += examples
        yield word, senses
