"""A word's entry, from the way in which a run or a tagger divides its lines."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from senseline.base import Bools, Floats, Ints, Item
from senseline.corpus import Word, stem_of
from senseline.lexicon._collocates import Collocations
from senseline.lexicon._examples import ExampleChooser

BASES = ("clusters", "labels", "tagger")
MARKS = ("mixed", "topical")

_PARTS_OF_SPEECH = {
    "noun": ("n", "nn", "noun"),
    "verb": ("v", "vb", "verb"),
    "adjective": ("a", "j", "adj"),
    "adverb": ("r", "adv"),
}


@dataclass(frozen=True)
class Group:
    """A sense or a cluster. One with no name is named after its collocates."""

    name: str | None = None
    definition: str | None = None
    parent: str | None = None
    cluster: int | None = None
    mark: str | None = None  # one of `MARKS`
    mark_reason: str | None = None


@dataclass(frozen=True)
class Division:
    """The arrays have an entry for each line."""

    groups: Sequence[Group]
    labels: Ints  # into `groups`, or −1
    typicality: Floats  # only its order within a group matters; a line with −∞ is never an example
    labelled: Bools  # whether a person gave the line the sense of its group
    verdict: str
    reason: str
    basis: str
    basis_note: str

    def made_by(self, models: Iterable[str]) -> "Division":
        """With the models' names in its note, which every file of the entry has."""
        names = " with ".join(dict.fromkeys(models))
        return replace(self, basis_note=f"{self.basis_note} The model is {names}.") if names else self


def make_entry(word: Word, analyser: str, division: Division) -> Item:
    labels, language, headword = division.labels, word.info.language, stem_of(word.lemma)
    members = [np.flatnonzero(labels == number) for number in range(len(division.groups))]
    order = sorted(range(len(members)), key=lambda number: -len(members[number]))
    n_assigned, senses = sum(map(len, members)), list[Item]()
    has_text = "text" in word.info.contents and n_assigned > 0
    if has_text:
        lines = [word.all_lines[row] for row in word.rows]
        collocations = Collocations(word.lemma, lines, word.contexts(analyser), labels, language)
        chooser = ExampleChooser(lines, division.typicality, division.labelled, language)
    names = set[str]()
    for number in order:
        group, rows = division.groups[number], members[number]
        found: dict[str, list[Item]] = {"examples": [], "collocates": [], "phrases": []}
        if has_text and len(rows):
            found["collocates"], shown = collocations.collocates(rows)
            found |= {"examples": chooser.choose(rows, shown), "phrases": collocations.phrases(rows)}
        name = group.name or ", ".join(x["word"] for x in found["collocates"][:3])
        if not name or name in names:
            name = f"{name} (cluster {group.cluster})" if name else f"cluster {group.cluster}"
        names.add(name)
        senses.append(
            {
                "name": name,
                "definition": group.definition,
                "parent": group.parent,
                "cluster": group.cluster,
                "n_lines": len(rows),
                "n_labelled": int(division.labelled[rows].sum()),
                "share": len(rows) / n_assigned if n_assigned else None,
                "mark": group.mark,
                "mark_reason": group.mark_reason,
                **found,
            }
        )
    suffix = word.lemma[len(headword) + 1 :]
    return {
        "lemma": word.lemma,
        "headword": headword,
        "part_of_speech": next((name for name, tags in _PARTS_OF_SPEECH.items() if suffix in tags), None),
        "verdict": division.verdict,
        "reason": division.reason,
        "n_lines": len(labels),
        "n_unassigned": len(labels) - n_assigned,
        "basis": division.basis,
        "basis_note": division.basis_note,
        "senses": senses,
    }
