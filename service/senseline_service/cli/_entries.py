"""`senseline entries`, and any command's entries in the terminal and in files."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click
from rich.padding import Padding
from rich.text import Text

from senseline.base import InputError
from senseline.client import ServiceError
from senseline.export import (
    ENTRY_FORMATS,
    VERDICT_WORDS,
    credit_of,
    dictionary_notes,
    findings_of,
    frequency_of,
    lists_of,
    sections_of,
)
from senseline_service.cli._client import Client, Data
from senseline_service.cli._out import new_results
from senseline_service.cli._printing import OUT, plain, print_warnings

_MOST_WORDS = 5
_MOST_SENSES = 10


def send_dictionary(client: Client, dataset: Mapping[str, Any], file: Path) -> None:
    with file.open("rb") as stream:
        added = client.request(
            "POST", f"/v1/datasets/{dataset['id']}/senses", files={"file": (file.name, stream)}
        )
    print_warnings(added.json()["warnings"])


def _draft_definitions(client: Client, path: str) -> None:
    """Of the senses that have none. One that fails costs no other."""
    for entry in list(client.items(f"{path}/entries")):
        for sense in (
            x for x in entry["senses"] if x["examples"] and x["kind"] == "sense" and not x["definition"]
        ):
            try:
                client.request("POST", f"{path}/senses/{sense['id']}/draft", json={})
            except (InputError, ServiceError) as error:
                print_warnings([f"No draft for {entry['lemma']}, {sense['name']}. {error}"])


def make_entries(
    client: Client, data: Data, spec: Mapping[str, Any], senses: Path | None, out: Path, *, draft: bool
) -> None:
    with client.dataset(data, out) as dataset:
        path = f"/v1/datasets/{dataset['id']}"
        if draft and not client.get(f"{path}/entries", limit=1)["can_draft"]:
            raise click.ClickException(
                "--draft needs a language model. Name its server in SENSELINE_LLM_URL."
            )
        if senses:
            send_dictionary(client, dataset, senses)
        induction = client.start("/v1/inductions", {**spec, "dataset": dataset["id"]})
    warnings = client.follow(induction)["warnings"]
    if draft:
        _draft_definitions(client, path)
    print_entries(client, path)
    with new_results(out, filter(None, (data.file, senses))) as folder:
        write_entries(client, path, folder)
        client.download(f"{path}/assignments?format=csv", folder / "assignments.csv")
        written = sorted(file.name for file in folder.iterdir())
    print_warnings(warnings)
    OUT.print(f"\nWrote to {out}: {', '.join(written)}.", soft_wrap=True)
    OUT.print(f"To read or print the entries, open {out / 'entries.html'}", soft_wrap=True)


def write_entries(client: Client, path: str, out: Path) -> None:
    """`path` is that of a dataset, a run or a tagger."""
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


def _print_sense(number: int, sense: Mapping[str, Any]) -> None:
    OUT.print()
    _print(2, (f"{number}. {sense['name']}", "bold"), (f" ({frequency_of(sense)})", ""))
    if sense["definition"]:
        _print(
            5,
            (sense["definition"], ""),
            (f" ({credit_of(sense['source'])})" if sense["source"] else "", "dim"),
        )
    for finding in findings_of(sense).values():
        _print(5, (". ".join(finding), "yellow"))
    for x in sense["examples"]:
        source = f" ({x['citation']})" if x["citation"] else "", "dim"
        _print(5, (f"- {x['left']}", ""), (x["target"], "bold underline"), (x["right"], ""), source)
    for heading, items in lists_of(sense).items():
        _print(5, (f"{heading}: ", "dim"), (", ".join(text for text, _ in items), ""))


def _print_entry(entry: Mapping[str, Any]) -> None:
    OUT.print()
    part_of_speech = f", {entry['part_of_speech']}" * (
        bool(entry["part_of_speech"]) and entry["lemma"] == entry["headword"]
    )
    _print(
        0,
        (entry["lemma"], "bold cyan"),
        (f"{part_of_speech}: {VERDICT_WORDS[entry['verdict']]}. {entry['reason']}", ""),
    )
    for heading, section in sections_of(entry).items():
        if heading and section[0][0] <= _MOST_SENSES:
            OUT.print()
            _print(0, (heading, "italic cyan"))
        for number, sense in (x for x in section if x[0] <= _MOST_SENSES):
            _print_sense(number, sense)
    OUT.print()
    if (more := len(entry["senses"]) - _MOST_SENSES) > 0:
        _print(2, (f"entries.html has {more:,} more sense{'s' * (more > 1)}.", ""))
    _print(2, (" ".join([entry["basis_note"], *dictionary_notes(entry)]), "dim"))
