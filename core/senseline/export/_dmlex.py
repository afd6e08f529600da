"""Entries in the JSON serialisation of OASIS DMLex 1.0.

DMLex has no fields for a verdict, a share, a warning or collocates, so these are labels of declared types.
"""

import json
from collections import Counter
from collections.abc import Iterator

from senseline.base import Item
from senseline.export._entry_set import EntrySet
from senseline.export._entry_wording import MARK_WORDS, VERDICT_WORDS, frequency_of

_LABEL_TYPES = {
    "verdict": "Whether the concordance shows one sense or several.",
    "basis": "What the shares rest on: clusters, labels, or a tagger's suggestions.",
    "share": "The sense's share of the lines that have a sense.",
    "mark": "A doubt about an automatic cluster.",
    "collocate": "A word that is typical of the sense.",
    "note": "What made the entries, or a warning about them.",
    "phrase": "A phrase that is typical of the sense.",
}
_SUBSENSING = {
    "type": "subsensing",
    "scopeRestriction": "sameEntry",
    "memberTypes": [
        {"role": "supersense", "type": "sense", "min": 1, "max": 1, "hint": "none"},
        {"role": "subsense", "type": "sense", "min": 1, "max": 1, "hint": "embed"},
    ],
}


def _example(example: Item) -> Item:
    start = len(example["left"])
    return {
        "text": example["text"],
        "sourceElaboration": ", ".join(filter(None, (example["citation"], f"line {example['id']}"))),
        "headwordMarkers": [{"startIndex": start, "endIndex": start + len(example["target"])}],
    }


def write_dmlex(found: EntrySet) -> Iterator[str]:
    tags: dict[str, Item] = {}

    def label(kind: str, value: str, description: str | None = None) -> str:
        tag = f"{kind}: {value}"
        tags[tag] = {"tag": tag, "typeTag": kind, "description": description or value}
        return tag

    def sense_item(sense: Item, id_: str) -> Item:
        labels = [label("share", frequency_of(sense))]
        labels += [label("mark", sense["mark"], MARK_WORDS[sense["mark"]])] if sense["mark"] else []
        labels += [label("collocate", x["word"]) for x in sense["collocates"]]
        labels += [label("phrase", x["text"]) for x in sense["phrases"]]
        return {
            "id": id_,
            "indicator": sense["name"],
            "labels": list(dict.fromkeys(labels)),
            "definitions": [{"text": sense["definition"]}] if sense["definition"] else [],
            "examples": list(map(_example, sense["examples"])),
        }

    entries, relations = [], []
    notes = [label("note", str(number), note) for number, note in enumerate(found.notes, 1)]
    homographs, seen = Counter(entry["headword"] for entry in found.entries), Counter[str]()
    for number, entry in enumerate(found.entries, 1):
        ids = {sense["name"]: f"e{number}.{n}" for n, sense in enumerate(entry["senses"], 1)}
        headword, verdict = entry["headword"], entry["verdict"]
        seen[headword] += 1
        entries.append(
            {
                "id": f"e{number}",
                "headword": headword,
                **({"homographNumber": str(seen[headword])} if homographs[headword] > 1 else {}),
                "partsOfSpeech": [entry["part_of_speech"]] if entry["part_of_speech"] else [],
                "labels": [
                    label("verdict", verdict, VERDICT_WORDS[verdict]),
                    label("basis", entry["basis"]),
                    *notes,
                ],
                "senses": [sense_item(x, f"e{number}.{n}") for n, x in enumerate(entry["senses"], 1)],
            }
        )
        relations += [
            {
                "type": "subsensing",
                "members": [
                    {"ref": ids[sense["parent"]], "role": "supersense"},
                    {"ref": ids[sense["name"]], "role": "subsense"},
                ],
            }
            for sense in entry["senses"]
            if sense["parent"] in ids
        ]
    resource = {
        "title": found.title,
        "langCode": found.language,
        "entries": entries,
        "labelTags": list(tags.values()),
        "labelTypeTags": [{"tag": tag, "description": text} for tag, text in _LABEL_TYPES.items()],
        **({"relations": relations, "relationTypes": [_SUBSENSING]} if relations else {}),
    }
    yield json.dumps(resource, ensure_ascii=False, indent=1) + "\n"
