"""A sense as a dictionary has it, and the credit that goes wherever its definition does."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Credit:
    kind: str  # wordnet, dictionary or model
    title: str
    licence: str | None = None
    language: str | None = None  # of the definition, if that is not the word's


@dataclass(frozen=True)
class DictionarySense:
    key: str  # unique among the word's senses
    definition: str
    part_of_speech: str | None = None
    examples: tuple[str, ...] = ()
    synonyms: tuple[str, ...] = ()
    broader: tuple[str, ...] = ()  # words for what it is a kind of
    rank: int | None = None  # from 0, where the dictionary's order says which senses are common
    source: Credit | None = None
    translations: tuple[str, ...] = ()  # the English words for it, where the definition is theirs

    @property
    def in_wordnet(self) -> bool:
        return self.source is not None and self.source.kind == "wordnet"
