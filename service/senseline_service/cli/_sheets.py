"""Sheets of labels that people filled in: reading them, and checking them against the dataset."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import click

from senseline.base import InputError, listing, show
from senseline.corpus import MAX_LABELS, SEEN_FIELDS, Occurrence, composed, other_text
from senseline.corpus.readers import open_small_file, read_sheet
from senseline_service.cli._client import Client
from senseline_service.cli._printing import plain, print_warnings

_MOST_ROWS = 1_000_000
# The roles of a dataset's own columns, as those of a sheet.
_ROLES = {name: name for name in ("id", "sense", *SEEN_FIELDS, "text")} | {"marked": "text"}


@dataclass(frozen=True)
class FilledRow:
    place: str
    cells: Mapping[str, str]


def _columns(dataset: Mapping[str, Any]) -> dict[str, list[str]]:
    """A sheet is one of ours, or the user's own table under its own headings."""
    names = {"id": ["id", "identifier", "contextid"], "sense": ["sense", "label"]}
    names |= {name: [name] for name in SEEN_FIELDS}
    for column in dataset["columns"]:
        if role := _ROLES.get(column["role"]):
            names.setdefault(role, []).append(column["name"])
    return names


def read_filled(paths: Sequence[Path], dataset: Mapping[str, Any]) -> dict[str, FilledRow]:
    """The rows that have a sense, by id. A later sheet's replace an earlier one's."""
    found: dict[str, FilledRow] = {}
    for path in paths:
        try:
            with path.open("rb") as stream:
                file = open_small_file(path.name, stream, dataset["language"])
                sheet = read_sheet(file, _columns(dataset), ("id", "sense"), _MOST_ROWS)
        except InputError as error:
            raise click.ClickException(plain(f"{path}: {error}")) from None
        own: dict[str, FilledRow] = {}
        for number, cells in sheet.rows:
            row = FilledRow(f"{path.name}, row {number}", cells | {"sense": composed(cells["sense"])})
            if cells["sense"] and (first := own.setdefault(row.cells["id"], row)).cells != row.cells:
                raise click.ClickException(plain(f"{row.place} has the id of {first.place}. Keep one."))
        print_warnings([] if own else [f"No row of {path} has anything in the column sense."])
        found |= own
    return found


def _mismatch(row: FilledRow, line: Mapping[str, Any] | None) -> str | None:
    if line is None:
        return "is not in the data"
    name = other_text(row.cells, Occurrence(line["id"], **{field: line[field] for field in SEEN_FIELDS}))
    return name and f"has another text in the data: its {name} is not {show(row.cells[name])}"


def _spelling(sense: str, known: Sequence[str]) -> str:
    """A sense that was typed in another case, or that a spreadsheet took for a number: 1 for 01."""

    def key(name: str) -> object:
        return float(name.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d+)?", name) else name.casefold()

    alike = [] if sense in known else [name for name in known if key(name) == key(sense)]
    return alike[0] if len(alike) == 1 else sense


def send_filled(
    client: Client, dataset: Mapping[str, Any], rows: Mapping[str, FilledRow], annotator: str | None = None
) -> None:
    """An id may be a row's number, which an edit of the data gives to another line. So texts must match."""
    path, known, labels = f"/v1/datasets/{dataset['id']}", dict[str, list[str]](), []
    for item in client.items(f"{path}/senses") if rows else ():
        if item["in_inventory"]:
            known.setdefault(item["lemma"], []).append(item["sense"])
    lines = {x["id"]: x for x in client.items(f"{path}/occurrences") if x["id"] in rows} if rows else {}
    respelled, new, gaps = dict[str, None](), dict[str, None](), []
    for id_, row in rows.items():
        if cause := _mismatch(row, lines.get(id_)):
            advice = "Give the data file and the options with which the sheet was made."
            raise click.ClickException(plain(f"{row.place}: the line {show(id_)} {cause}. {advice}"))
        lemma, typed = lines[id_]["lemma"], row.cells["sense"]
        sense = _spelling(typed, listed := known.get(lemma, []))
        if sense == "NA" and sense not in listed:
            gaps.append(row.place)
            continue
        if sense != typed:
            respelled[f"{typed} as {sense}"] = None
        elif listed and sense not in listed:
            new[f"{sense} ({lemma})"] = None
        labels.append({"id": id_, "sense": sense})
    notes = {
        "These labels were read as senses of the inventory": respelled,
        "These labels are not in the inventory, and count as new senses": new,
        "NA means no label, unless the inventory has such a sense": gaps,
    }
    print_warnings(f"{text}: {listing(found)}." for text, found in notes.items() if found)
    for start in range(0, len(labels), MAX_LABELS):
        body = {"labels": labels[start : start + MAX_LABELS], "annotator": annotator}
        client.request("POST", f"{path}/labels", json=body)
