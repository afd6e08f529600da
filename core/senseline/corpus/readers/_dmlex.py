"""OASIS DMLex, in JSON or XML."""

import re
from typing import Any
from xml.etree.ElementTree import Element

from senseline.base import Item
from senseline.corpus.readers._entry import Dictionary, Entries, GivenSense
from senseline.corpus.readers._file import File
from senseline.corpus.readers._json_file import each_line, is_json_lines, whole
from senseline.corpus.readers._xml import has_element, records, text_of

_TEXTS = ("headword", "indicator", "text")
_JSON_KEYS = re.compile(r'"langCode"\s*:|"entries"\s*:\s*\[|^\[?\s*\{[^\[]*"headword"\s*:')
_PLURALS = {"entry": "entries", "partOfSpeech": "partsOfSpeech"}


def is_dmlex(file: File) -> bool:
    if file.start.startswith(("{", "[")):
        return _JSON_KEYS.search(file.start) is not None
    return has_element(file, "lexicographicResource|headword")


def _as_json(element: Element) -> Item:
    found: Item = dict(element.attrib)
    for child in element:
        if child.tag in _TEXTS:
            found[child.tag] = text_of(child)
        elif isinstance(items := found.setdefault(_PLURALS.get(child.tag, f"{child.tag}s"), []), list):
            items.append(child.get("tag") if child.tag in ("partOfSpeech", "label") else _as_json(child))
    return found


def _resource(file: File) -> Any:
    if file.start.startswith(("{", "[")):
        found = [entry for _, entry in each_line(file)] if is_json_lines(file) else whole(file)
        return {"entries": found} if isinstance(found, list) else found
    root = Element("file")
    for _, element, ancestors in records(file, lambda tag: tag in ("entry", "relation")):
        root.attrib |= ancestors[-1].attrib if ancestors else {}
        root.append(element)
    return _as_json(root)


def _each(item: Item, key: str, kind: type = dict) -> list[Any]:
    return [x for x in found if isinstance(x, kind)] if isinstance(found := item.get(key), list) else []


def _texts(item: Item, key: str) -> list[str]:
    return [str(x["text"]) for x in _each(item, key) if x.get("text")]


def _parents(resource: Item) -> dict[str, str]:
    """Each dictionary names its own relations and roles, but nearly all say "subsense" for one."""
    parents: dict[str, str] = {}
    for members in (_each(relation, "members") for relation in _each(resource, "relations")):
        below = [x for x in members if re.match("sub|child", str(x.get("role")), re.IGNORECASE)]
        if len(above := [x for x in members if x not in below]) == 1:
            parents |= {str(x.get("ref")): str(above[0].get("ref")) for x in below}
    return parents


def read_dmlex(file: File, dictionary: Dictionary) -> Entries:
    resource = _resource(file)
    dictionary.title, parents = str(resource.get("title") or ""), _parents(resource)
    dictionary.is_ours = {"verdict", "basis"} <= {str(x.get("tag")) for x in _each(resource, "labelTypeTags")}
    for entry in [resource] if "headword" in resource else _each(resource, "entries"):
        senses = []
        for number, sense in enumerate(_each(entry, "senses")):
            details = dict(label.partition(": ")[::2] for label in _each(sense, "labels", str))
            senses.append(
                GivenSense(
                    str(sense["id"]) if "id" in sense else number,
                    parents.get(str(sense.get("id"))),
                    str(sense.get("indicator") or ", ".join(_texts(sense, "headwordTranslations"))),
                    "; ".join(_texts(sense, "definitions") or _texts(sense, "headwordExplanations")),
                    details.get("part of speech") or next(iter(_each(entry, "partsOfSpeech", str)), ""),
                    _texts(sense, "examples"),
                    details,
                )
            )
        yield str(entry.get("headword") or ""), senses
