"""A WN-LMF file as an index that opens at once, since reading a large wordnet takes a quarter of a minute.

The index is a ZIP file of small JSON objects, among which the keys are spread by their hash.
"""

import json
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from senseline.base import InputError, Item
from senseline.corpus import composed, parse_language

VERSION = 1  # of the index's layout
_N_PARTS = 1_024
_BROADER = ("hypernym", "instance_hypernym", "similar")
# wn's index has these individual languages, where datasets name the macrolanguage.
_MACROLANGUAGES = {"arb": "ar", "cmn": "zh", "zsm": "ms", "no": "nb"}


def language_code(tag: str | None) -> str | None:
    with suppress(InputError):
        code = parse_language(tag)
        return _MACROLANGUAGES.get(code or "", code)
    return None


def _part(key: str) -> str:
    return str(zlib.crc32(key.encode(errors="replace")) % _N_PARTS)


def _word_key(word: str) -> str:
    return "word " + composed(word).casefold().replace("_", " ")


@dataclass(frozen=True)
class Wordnet:
    path: Path  # of the index
    id: str
    title: str
    licence: str
    language: str | None
    has_definitions: bool

    def _get(self, keys: list[str]) -> list[Any]:
        with zipfile.ZipFile(self.path) as index:
            names = set(index.namelist())
            parts = {name: json.loads(index.read(name)) for name in set(map(_part, keys)) & names}
        return [parts.get(_part(key), {}).get(key) for key in keys]

    def entries(self, word: str) -> list[tuple[str, list[str]]]:
        """In any letter case: each one's written form, and its synsets in order."""
        return self._get([f"{self.id} {_word_key(word)}"])[0] or []

    def has(self, words: Sequence[str]) -> list[bool]:
        return [bool(found) for found in self._get([f"{self.id} {_word_key(word)}" for word in words])]

    def synsets(self, ids: list[str]) -> list[Item]:
        """By their ids or their ids in the interlingual index. One that is not here is empty."""
        return [found or {} for found in self._get([f"{self.id} synset {id_}" for id_ in ids])]


def open_index(path: Path) -> list[Wordnet]:
    with zipfile.ZipFile(path) as index:
        return [Wordnet(path, **fields) for fields in json.loads(index.read("wordnets"))]


def _items(lexicon: Any) -> Iterator[tuple[str, Any]]:
    """A synset goes by its id in the interlingual index where it has one, so that wordnets can be linked."""
    ids, taken = dict[str, str](), {None, "", "in"}
    for synset in lexicon.get("synsets", ()):
        ids[synset["id"]] = synset["id"] if synset.get("ili") in taken else synset["ili"]
        taken.add(synset.get("ili"))
    words, members = defaultdict[str, list[Any]](list), defaultdict[str, list[tuple[str, str, str]]](list)
    for entry in lexicon.get("entries", ()):
        written = entry["lemma"]["writtenForm"].replace("_", " ")
        senses = [sense for sense in entry.get("senses", ()) if sense["synset"] in ids]
        words[_word_key(written)].append([written, [ids[sense["synset"]] for sense in senses]])
        for sense in senses:
            members[sense["synset"]].append((written, entry["id"], sense["id"]))
    yield from words.items()
    for synset in lexicon.get("synsets", ()):
        places = {id_: place for place, id_ in enumerate(synset.get("members", ()))}
        own = sorted(members[synset["id"]], key=lambda x: places.get(x[1], places.get(x[2], len(places))))
        relations = [
            x for x in synset.get("relations", ()) if x["relType"] in _BROADER and x["target"] in ids
        ]
        yield (
            f"synset {ids[synset['id']]}",
            {
                "part_of_speech": synset.get("partOfSpeech"),
                "definition": next((x["text"] for x in synset.get("definitions", ())), None),
                "examples": [x["text"] for x in synset.get("examples", ())],
                "members": [written for written, _, _ in own],
                "broader": [ids[x["target"]] for x in relations[:1]],
                "is_name": any(x["relType"] == "instance_hypernym" for x in relations),
            },
        )


def write_index(source: Path, path: Path) -> None:
    """`source` may be compressed, or one of wn's packages. Raises ValueError if it is no wordnet."""
    import wn.lmf  # slow to import
    import wn.project

    parts, wordnets = defaultdict[str, Item](dict), list[Item]()
    try:
        for package in wn.project.iterpackages(source):
            for lexicon in wn.lmf.load(package.resource_file(), progress_handler=None)["lexicons"]:
                if lexicon.get("extends"):
                    continue
                for key, value in _items(lexicon):
                    parts[_part(key := f"{lexicon['id']} {key}")][key] = value
                wordnets.append(
                    {
                        "id": lexicon["id"],
                        "title": f"{lexicon['label']} {lexicon['version']}",
                        "licence": {"wordnet": "the WordNet licence"}.get(
                            lexicon["license"], lexicon["license"]
                        ),
                        "language": language_code(lexicon["language"]),
                        "has_definitions": any(x.get("definitions") for x in lexicon.get("synsets", ())),
                    }
                )
    except OSError:
        raise
    except Exception as error:  # wn checks with `assert`, and passes on the errors of every decompressor
        raise ValueError("it is no wordnet in WN-LMF") from error
    draft = path.with_suffix(".draft")
    with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as index:
        for name, content in (*parts.items(), ("wordnets", wordnets)):
            index.writestr(name, json.dumps(content))
    draft.replace(path)
