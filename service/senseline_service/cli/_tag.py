"""`senseline tag`: one round of labelling with no browser."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from rich import box
from rich.table import Column
from rich.table import Table as Printed

from senseline.base import counted, listing
from senseline.export import Table, save, table_file
from senseline_service.cli._client import Client, Data
from senseline_service.cli._entries import send_dictionary, write_entries
from senseline_service.cli._out import new_results
from senseline_service.cli._printing import OUT, plain, print_warnings
from senseline_service.cli._sheets import read_filled, send_filled

_SHEET = ("id", "lemma", "sense", "suggested", "left", "target", "right")
_CONTEXT = 300  # characters on each side, in the sheet
_MOST_IN_WORKBOOK = 100_000  # lines; more are slow to write and to open
_MOST_PRINTED = 40  # senses


@dataclass(frozen=True)
class Round:
    senses: Path | None
    sheets: Sequence[Path]
    model: str | None
    per_word: int
    annotator: str | None
    out: Path


def _fit(client: Client, dataset: Mapping[str, Any], asked: Round) -> str:
    """Returns the tagger's path."""
    rows = read_filled(asked.sheets, dataset)
    if asked.senses:
        send_dictionary(client, dataset, asked.senses)
    send_filled(client, dataset, rows, asked.annotator)
    path = client.start("/v1/taggers", {"dataset": dataset["id"], "model": asked.model})
    print_warnings(client.follow(path)["warnings"])
    return path


def tag_dataset(client: Client, data: Data, asked: Round) -> None:
    with client.dataset(data, asked.out) as dataset:
        path = _fit(client, dataset, asked)
    senses, labelled = list(client.items(f"/v1/datasets/{dataset['id']}/senses")), list[Any]()
    suggested = Counter[tuple[str, str]]()
    for line in client.items(f"{path}/assignments"):
        if line["sense"] is None:
            suggested[line["lemma"], line["suggested"]] += 1
        elif asked.sheets and len(labelled) < _MOST_IN_WORKBOOK:
            labelled.append(line)
    formats = ("csv", "xlsx") if dataset["n_occurrences"] <= _MOST_IN_WORKBOOK else ("csv",)
    files = {f"tagged.{format}": f"assignments?format={format}" for format in formats if senses}
    if senses:
        _print_senses(senses, suggested)
        files |= {"new-senses.csv": "new-senses?format=csv", "suspects.csv": "suspects?format=csv"}
    if untagged := [lemma for lemma, sense in suggested if sense is None]:
        OUT.print(plain(f"Not tagged, for want of a label or a definition: {listing(untagged)}."))
    _print_candidates(client, path)
    with new_results(asked.out, [data.file, *asked.sheets]) as draft:
        for name, route in files.items():
            client.download(f"{path}/{route}", draft / name)
        if files:
            write_entries(client, path, draft)
        written = sorted(file.name for file in draft.iterdir())
    if written:
        OUT.print(f"Wrote to {asked.out}: {', '.join(written)}.", soft_wrap=True)
    if queue := list(client.items(f"{path}/queue", per_word=asked.per_word)):
        sheet = _write_sheet(asked.out, queue, labelled, senses)
        OUT.print(
            f"To go on, fill in the column sense of {sheet} ({counted(len(queue), 'line')}), and run this "
            f"command again with --labels {sheet}"
            + ", which also has your labels so far" * bool(labelled)
            + ".",
            soft_wrap=True,
        )


def _write_sheet(
    out: Path, queue: Sequence[Any], labelled: Sequence[Any], senses: Sequence[Mapping[str, Any]]
) -> Path:
    """Under a new name, as an earlier sheet may hold someone's work."""
    stems = ("to-label" if number == 1 else f"to-label-{number}" for number in count(1))
    stem = next(stem for stem in stems if not any(out.glob(f"{stem}.*")))
    lines = (x | {"left": x["left"][-_CONTEXT:], "right": x["right"][:_CONTEXT]} for x in (*queue, *labelled))
    rows = [[line[name] for name in _SHEET] for line in lines]
    notes = [f"{x['lemma']} {x['sense']}: {x['definition']}" for x in senses if x["definition"]]
    for format in ("csv", "xlsx"):
        save(table_file(Table("to label", _SHEET, rows, notes), format), out / f"{stem}.{format}")
    return out / f"{stem}.xlsx"


def _print_senses(senses: Sequence[Mapping[str, Any]], suggested: Counter[tuple[str, str]]) -> None:
    numbers = (Column(title, justify="right") for title in ("labelled", "suggested"))
    table = Printed("word", "sense", *numbers, "definition", box=box.SIMPLE_HEAD, pad_edge=False)
    for x in senses[:_MOST_PRINTED]:
        counts = f"{x['n_lines']:,}", f"{suggested[x['lemma'], x['sense']]:,}"
        table.add_row(plain(x["lemma"]), plain(x["sense"]), *counts, plain(x["definition"] or ""))
    OUT.print(table)
    if len(senses) > _MOST_PRINTED:
        OUT.print(f"And {len(senses) - _MOST_PRINTED:,} more senses.")
    if suggested and not any(x["n_lines"] for x in senses):
        OUT.print("The suggestions rest on the definitions alone. A few labels make them much better.")


def _print_candidates(client: Client, path: str) -> None:
    groups = [x for x in client.items(f"{path}/new-senses") if x["n_lines"] > 1]
    for group in sorted(groups, key=lambda x: -x["n_lines"] * x["fits_none"])[:3]:
        x = group["lines"][0]
        example = " ".join((*x["left"].split()[-7:], f"[{x['target']}]", *x["right"].split()[:7]))
        OUT.print(
            plain(f"Perhaps a new sense of {x['lemma']}, in {group['n_lines']:,} lines like: {example}")
        )
