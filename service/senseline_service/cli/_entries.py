"""Entries in the terminal, and their files."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from rich.padding import Padding
from rich.text import Text

from senseline.export import ENTRY_FORMATS, MARK_WORDS, VERDICT_WORDS, frequency_of, lists_of
from senseline_service.cli._client import Client
from senseline_service.cli._printing import OUT, plain

_MOST_WORDS = 5
_MOST_SENSES = 10


def write_entries(client: Client, path: str, out: Path) -> None:
    """`path` is that of a run or a tagger."""
    names = {format: f"entries{chosen.ending}" for format, chosen in ENTRY_FORMATS.items()}
    for format, name in names.items():
        client.download(f"{path}/entries?format={format}", out / name)


def print_entries(client: Client, path: str) -> None:
    found = client.get(f"{path}/entries", limit=_MOST_WORDS)
    for entry in found["items"]:
        _print_entry(entry)
    if (more := found["total"] - len(found["items"])) > 0:
        OUT.print(f"\nentries.html has {more:,} more word{'s' * (more > 1)}.")


def _print(indent: int, *parts: tuple[str, str]) -> None:
    """Each part is a text and its style."""
    text = Text.assemble(*((plain(part), style) for part, style in parts))
    OUT.print(Padding(text, (0, 0, 0, indent), expand=False), width=min(OUT.width, 110))


def _print_entry(entry: Mapping[str, Any]) -> None:
    OUT.print()
    _print(0, (entry["lemma"], "bold cyan"), (f": {VERDICT_WORDS[entry['verdict']]}. {entry['reason']}", ""))
    for number, sense in enumerate(entry["senses"][:_MOST_SENSES], 1):
        OUT.print()
        _print(2, (f"{number}. {sense['name']}", "bold"), (f" ({frequency_of(sense)})", ""))
        if sense["definition"]:
            _print(5, (sense["definition"], ""))
        if sense["mark"]:
            _print(5, (f"{MARK_WORDS[sense['mark']]}. {sense['mark_reason']}", "yellow"))
        for x in sense["examples"]:
            source = f" ({x['citation']})" if x["citation"] else "", "dim"
            _print(5, (f"- {x['left']}", ""), (x["target"], "bold underline"), (x["right"], ""), source)
        for heading, items in lists_of(sense).items():
            _print(5, (f"{heading}: ", "dim"), (", ".join(text for text, _ in items), ""))
    OUT.print()
    if (more := len(entry["senses"]) - _MOST_SENSES) > 0:
        _print(2, (f"entries.html has {more:,} more sense{'s' * (more > 1)}.", ""))
    _print(2, (entry["basis_note"], "dim"))
