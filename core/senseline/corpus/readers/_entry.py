"""A dictionary's entry, as the readers of all its formats give it."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from senseline.base import Item


@dataclass
class GivenSense:
    id: object  # unique in its entry
    parent: object = None  # an id
    gloss: str = ""
    definition: str = ""
    part_of_speech: str = ""  # in the file's words
    examples: list[str] = field(default_factory=list)
    # What Senseline's own files say of it: `kind`, and its source's `source`, `title`, `licence`, `language`.
    details: dict[str, str] = field(default_factory=dict)


@dataclass
class Dictionary:
    """What a file says of itself. A reader fills it in before it gives the first entry."""

    title: str = ""
    licence: str = ""
    is_ours: bool = False

    def source_of(self, sense: GivenSense, file_name: str) -> Item | None:
        if not self.is_ours:
            given = {"source": "dictionary", "title": self.title or file_name, "licence": self.licence}
        elif not (given := sense.details).get("title"):
            return None
        known = {key: given.get(key) or None for key in ("title", "licence", "language")}
        return {"kind": given.get("source", "dictionary"), **known}


Entries = Iterator[tuple[str, list[GivenSense]]]  # each one's headword and senses
