"""Entries in the JSON serialisation of OASIS DMLex 1.0.

DMLex has no fields for a verdict, a share, a warning, a definition's source or collocates, so these are
labels of declared types.
"""

import json
from collections import Counter
from collections.abc import Iterator

from senseline.base import Item
from senseline.export._entry_set import EntrySet
from senseline.export._entry_wording import (
    VERDICT_WORDS,
    dictionary_notes,
    findings_of,
    frequency_of,
    own_examples,
    sections_of,
)

_LABEL_TYPES = {
    "verdict": "Whether the concordance shows one sense or several.",
    "basis": "What the shares rest on: clusters, labels, or a tagger's suggestions.",
    "share": "The sense's share of the lines that have a sense.",
    "mark": "A doubt about an automatic cluster, or a difference between the texts and the dictionary.",
    "kind": "A name, a compound or a fixed phrase, and not a sense of the word alone.",
    "part of speech": "The sense's own, where that is not its entry's.",
    "source": "What the definition is from: a wordnet, a dictionary, a model's draft, or several joined.",
    "title": "The title of the definition's source.",
    "licence": "The licence of the definition.",
    "language": "The language of the definition, where that is not the headword's.",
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

    def sense_item(sense: Item, id_: str, part_of_speech: str | None) -> Item:
        source = sense["source"] or {}
        details = source | {"source": source.get("kind"), "kind": sense["kind"] != "sense" and sense["kind"]}
        details["part of speech"] = sense["part_of_speech"] != part_of_speech and sense["part_of_speech"]
        labels = [label("share", frequency_of(sense))]
        labels += [label(kind, value) for kind, value in details.items() if value]
        labels += [label("mark", code, finding) for code, (finding, _) in findings_of(sense).items()]
        labels += [label("collocate", x["word"]) for x in sense["collocates"]]
        labels += [label("phrase", x["text"]) for x in sense["phrases"]]
        return {
            "id": id_,
            "indicator": sense["name"],
            "labels": list(dict.fromkeys(labels)),
            "definitions": [{"text": sense["definition"]}] if sense["definition"] else [],
            "examples": [*({"text": x} for x in own_examples(sense)), *map(_example, sense["examples"])],
        }

    entries, relations = [], []
    notes = [label("note", str(number), note) for number, note in enumerate(found.notes, 1)]
    # Each part of speech is a homograph, and so is each kind of expression.
    divided = [(x, list(sections_of(x).values()) or [[]]) for x in found.entries]
    homographs, seen = Counter(x["headword"] for x, sections in divided for _ in sections), Counter[str]()
    for number, (entry, sections) in enumerate(divided, 1):
        ids = {sense["name"]: f"e{number}.{n}" for section in sections for n, sense in section}
        headword, verdict = entry["headword"], entry["verdict"]
        labels = [label("verdict", verdict, VERDICT_WORDS[verdict]), label("basis", entry["basis"]), *notes]
        labels += [label("note", note) for note in dictionary_notes(entry)]
        for place, section in enumerate(sections, 1):
            top = [x for _, x in section if not x["parent"]]
            parts = {x["part_of_speech"] if x["kind"] == "sense" else None for x in top}
            part_of_speech = parts.pop() if len(parts) == 1 else None if section else entry["part_of_speech"]
            seen[headword] += 1
            entries.append(
                {
                    "id": f"e{number}" + f"-{place}" * (place > 1),
                    "headword": headword,
                    **({"homographNumber": str(seen[headword])} if homographs[headword] > 1 else {}),
                    "partsOfSpeech": [part_of_speech] if part_of_speech else [],
                    "labels": labels,
                    "senses": [sense_item(x, f"e{number}.{n}", part_of_speech) for n, x in section],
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
