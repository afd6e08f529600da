"""A dictionary in any of its formats, as the rows of an inventory."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator

from senseline.base import InputError, Item
from senseline.corpus._inventory import KINDS
from senseline.corpus._scripts import spelling
from senseline.corpus._tokens import WORD_CLASSES, word_class
from senseline.corpus.readers._dmlex import is_dmlex, read_dmlex
from senseline.corpus.readers._entry import Dictionary, GivenSense
from senseline.corpus.readers._file import File
from senseline.corpus.readers._lex0 import is_lex0, read_lex0
from senseline.corpus.readers._lift import is_lift, read_lift
from senseline.corpus.readers._wn_lmf import is_wn_lmf, read_wn_lmf

_FORMATS = ((is_lift, read_lift), (is_wn_lmf, read_wn_lmf), (is_lex0, read_lex0), (is_dmlex, read_dmlex))
_HOMOGRAPH = re.compile(r"(?<=[^\W\d]{3}) ?[¹²³⁴-⁹]$")  # as in bank², and not in km²
_LONGEST_NAME = 4  # words of a gloss that can name its sense


def _part_of_speech(written: str) -> str | None:
    """Of `n.`, `Noun` or `transitive verb`."""
    words = written.lower().replace(".", " ").split()
    return next(filter(None, (x if x in WORD_CLASSES else word_class(x) for x in words)), None)


def _names(
    senses: list[GivenSense], taken: dict[str, None], counts: Counter[object], ours: bool
) -> dict[object, str]:
    """By id: a short gloss, or else a number such as 2.1. Homographs count on from each other."""
    numbers: dict[object, str] = {}
    names: dict[object, str] = {}
    for sense in senses:
        above = numbers.get(sense.parent)
        counts[above] += 1
        number = numbers[sense.id] = f"{above}.{counts[above]}" if above else str(counts[above])
        name = sense.gloss if sense.gloss and (ours or len(sense.gloss.split()) <= _LONGEST_NAME) else number
        names[sense.id] = f"{name} ({number})" if name in taken else name
        taken[names[sense.id]] = None
    return names


def is_dictionary(file: File) -> bool:
    return file.start.startswith("<") or is_dmlex(file)


def dictionary_rows(file: File) -> Iterator[Item]:
    if not (read := next((read for recognises, read in _FORMATS if recognises(file)), None)):
        message = f"{file.name} is XML, but no dictionary in LIFT, TEI Lex-0, DMLex or WN-LMF."
        raise InputError(message, code="unreadable_file", field="file")
    dictionary = Dictionary()
    taken, counts = defaultdict[str, dict[str, None]](dict), defaultdict[str, Counter[object]](Counter)
    for headword, senses in read(file, dictionary):
        if not (headword := _HOMOGRAPH.sub("", headword)):
            file.report.note("no_headword", "Entries with no headword were left out")
            continue
        plain = spelling(headword, file.language)  # homographs may differ in their stress marks
        names = _names(senses, taken[plain], counts[plain], dictionary.is_ours)
        for sense in senses:
            # In Senseline's own files a gloss is only the name.
            definition = sense.definition or (None if dictionary.is_ours else sense.gloss) or None
            yield {
                "lemma": headword,
                "sense": names[sense.id],
                "definition": definition,
                "parent": names.get(sense.parent),
                "part_of_speech": _part_of_speech(sense.part_of_speech),
                "examples": list(filter(None, sense.examples)),
                "source": dictionary.source_of(sense, file.name) if definition else None,
                "kind": kind
                if dictionary.is_ours and (kind := sense.details.get("kind")) in KINDS
                else KINDS[0],
            }
