"""What one file of entries holds."""

from dataclasses import dataclass

from senseline.base import Item


@dataclass(frozen=True)
class EntrySet:
    entries: list[Item]
    title: str
    language: str  # "und" if it is not known
    notes: list[str]
