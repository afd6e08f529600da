"""One use of a word in context."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, field

FIELDS = ("id", "lemma", "sense", "left", "target", "right")
# Optional analyses, each with one space-separated item for every token of `left` or `right`.
ANALYSES = tuple(f"{side}_{layer}" for side in ("left", "right") for layer in ("lemma", "pos", "path"))

# Concordancers write sentence and paragraph boundaries into the text as tags.
BOUNDARY_TAGS = re.compile(r"""(?:</?[sp](?: [\w:.-]+=(?:"[^"<>]*"|'[^'<>]*'|\w+))*>\s*)+""")
_STOPPED = re.compile(r"[.!?…。！？][\"'”’»)]*$")

ANNOTATOR = "annotator_"  # starts the name of an annotator's variable
SAMPLE_WEIGHT = "sample_weight"  # the variable that says how many lines of a corpus a sampled one stands for

Vector = list[float] | dict[str, float]


@dataclass(slots=True)
class Occurrence:
    """A concordance line. `sense` is None where it has no label."""

    id: str
    lemma: str
    sense: str | None = None
    left: str = ""
    target: str = ""
    right: str = ""
    variables: Mapping[str, str] = field(default_factory=dict)
    analyses: Mapping[str, str] = field(default_factory=dict)
    vector: Vector | None = None
    # The file's own cells, by column, where the fields above do not repeat them exactly.
    cells: Mapping[str, str] = field(default_factory=dict)
    labelled_by: str | None = None  # the annotator who gave `sense` after the upload
    # Annotators' own labels since the upload, by name. Each is also in the annotator's variable.
    views: Mapping[str, str | None] = field(default_factory=dict)

    def label_in(self, variable: str) -> str | None:
        """NA is a gap in a file's column, and a sense where an annotator gave it."""
        if variable.startswith(ANNOTATOR) and (name := variable.removeprefix(ANNOTATOR)) in self.views:
            return self.views[name]
        return as_label(self.variables.get(variable))

    def drop_boundary_tags(self) -> None:
        """A boundary that no punctuation shows, as after a headline, stays as an empty line."""
        if BOUNDARY_TAGS.search(self.left):
            self.left = _without_tags(self.left).lstrip().rstrip(" ")
        if BOUNDARY_TAGS.search(self.right):
            self.right = _without_tags(self.right).rstrip().lstrip(" ")
        if BOUNDARY_TAGS.search(self.target):
            self.target = " ".join(BOUNDARY_TAGS.sub(" ", self.target).split()) or self.target

    def text_fields(self) -> dict[str, str | None]:
        return {name: getattr(self, name) for name in ("id", "sense", "left", "target", "right")}


def _without_tags(text: str) -> str:
    *ended, last = BOUNDARY_TAGS.split(text)
    parts = map(str.rstrip, ended)
    return "".join(part + (" " if _STOPPED.search(part[-9:]) else "\n\n") for part in parts) + last


def composed(text: str) -> str:
    """Accents typed as one character or as two are the same text."""
    return unicodedata.normalize("NFC", text)


def stem_of(lemma: str) -> str:
    """Without the part of speech that datasets add: `art` for `art.n`, `art-n` or `art_nn`."""
    return re.sub(r"(?<=.)[._/-](?:[nvajr]|nn|vb|adj|adv|noun|verb)$", "", lemma)


def part_of_speech_in(lemma: str) -> str | None:
    """The one that `stem_of` leaves out."""
    endings = {"noun": "n nn noun", "verb": "v vb verb", "adjective": "a j adj", "adverb": "r adv"}
    return next(
        (name for name, own in endings.items() if lemma[len(stem_of(lemma)) + 1 :] in own.split()), None
    )


def as_label(text: str | None) -> str | None:
    """The label that a cell holds: None for an empty cell and for R's NA."""
    label = composed(text.strip()) if text else ""
    return None if label in ("", "NA") else label


def annotator_variable(annotator: str) -> str:
    return ANNOTATOR + annotator
