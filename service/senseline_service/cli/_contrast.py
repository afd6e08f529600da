"""`senseline contrast`: compare each word's senses by a variable, and write the tables and plots."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import click
from rich import box
from rich.table import Column, Table

from senseline.base import counted
from senseline.export import only_in_words, p_value_text
from senseline_service.cli._client import Client, Data
from senseline_service.cli._out import new_results
from senseline_service.cli._printing import OUT, plain, print_warnings
from senseline_service.cli._sheets import read_filled, send_filled

_PLOTTED = 20  # words that get an SVG file of their own
_MOST_SHARES = 40  # rows to print


def parse_sizes(given: Sequence[str]) -> dict[str, int]:
    """Each is GROUP=WORDS, where the number may have marks between its thousands."""
    pairs = [text.rpartition("=") for text in given]
    for name, _, number in pairs:
        if not name or not re.fullmatch(r"\d+|\d{1,3}([,. _]\d{3})+", number.strip()):
            raise click.BadParameter(
                "Write a group and its number of words, as in old=250000.", param_hint="--size"
            )
    return {name.strip(): int(re.sub(r"\D", "", number)) for name, _, number in pairs}


def _print_groups(client: Client, dataset: Mapping[str, Any], spec: Mapping[str, Any]) -> None:
    groups = client.get(f"/v1/datasets/{dataset['id']}/groups", by=spec["by"], bins=spec["bins"])["items"]
    listed = "; ".join(f"{x['value']} ({counted(x['n_lines'], 'line')})" for x in groups)
    OUT.print(plain(f"The groups are: {listed}."))


def _print_words(words: Mapping[str, Any]) -> None:
    numbers = (Column(title, justify="right") for title in ("change", "senses: adj. p", "contexts: adj. p"))
    titles = ("gained", "lost") if words["ordered"] else ("senses of one group",)
    table = Table("word", "basis", *numbers, *titles, box=box.SIMPLE_HEAD, pad_edge=False)
    for word in words["items"]:
        senses = (word["gained"], word["lost"]) if words["ordered"] else (only_in_words(word),)
        table.add_row(
            plain(word["lemma"]),
            word["basis"],
            "–" if word["change"] is None else f"{word['change']:.3f}",
            *(p_value_text(word[name]) for name in ("p_adjusted", "context_p_adjusted")),
            *(plain("; ".join(names)) for names in senses),
        )
    OUT.print(table)
    if more := words["total"] - len(words["items"]):
        OUT.print(f"There {'is' if more == 1 else 'are'} {counted(more, 'more word')} in words.csv.\n")


def _print_shares(lemma: str, shares: Sequence[Mapping[str, Any]]) -> None:
    has_rates = shares[0]["per_million"] is not None
    numbers = (
        Column(title, justify="right")
        for title in ("lines", "share", "95% interval", *["per million"] * has_rates)
    )
    table = Table(plain(f"sense of {lemma}"), "value", *numbers, box=box.SIMPLE_HEAD, pad_edge=False)
    for x in shares:
        figures = f"{x['n_lines']:,}", f"{x['share']:.0%}", f"{x['low']:.0%} to {x['high']:.0%}"
        table.add_row(
            plain(x["sense"]),
            plain(x["value"]),
            *figures,
            *([f"{x['per_million']:,.1f}"] if has_rates else []),
        )
    OUT.print(table)


def _write_plots(client: Client, path: str, out: Path) -> None:
    """A file is named by its word's rank, as a lemma may be no name for a file."""
    (folder := out / "plots").mkdir()
    for word in client.get(f"{path}/words", limit=_PLOTTED)["items"]:
        if client.get(f"{path}/shares", lemma=word["lemma"], limit=0)["total"]:
            name = re.sub(r"\W+", "_", word["lemma"])[:40]
            plot = client.request("GET", f"{path}/plot", params={"lemma": word["lemma"]})
            (folder / f"rank-{word['rank']:02}-{name}.svg").write_bytes(plot.content)


def _write_sample(client: Client, path: str, size: int, out: Path) -> Path:
    """Never over an earlier one, which may hold someone's labels."""
    names = (out / f"sample{f'-{number}' * (number > 1)}.xlsx" for number in range(1, 10_000))
    client.download(
        f"{path}/sample?size={size}&format=xlsx", file := next(x for x in names if not x.exists())
    )
    return file


def run_contrast(
    client: Client,
    data: Data,
    spec: dict[str, Any],
    sheets: Sequence[Path],
    sample_size: int,
    out: Path,
    top: int,
) -> None:
    with client.dataset(data, out) as dataset:
        rows = read_filled(sheets, dataset)
        if sheets and not rows:
            raise click.ClickException("There are no labels. Type a sense beside each line.")
        send_filled(client, dataset, rows)
        if spec["bins"] and not spec["values"]:
            _print_groups(client, dataset, spec)
        path = client.start("/v1/contrasts", spec | {"dataset": dataset["id"]})
    contrast = client.follow(path)
    words = client.get(f"{path}/words", limit=top)
    _print_words(words)
    if any(word["gained"] or word["lost"] for word in words["items"]):
        first, *_, last = words["values"]
        OUT.print(
            plain(f"Gains and losses compare a word's first and last groups, in the order {first} … {last}.")
        )
    lemma = words["items"][0]["lemma"]
    if 0 < (shares := client.get(f"{path}/shares", lemma=lemma))["total"] <= _MOST_SHARES:
        _print_shares(lemma, shares["items"])
    print_warnings(contrast["warnings"])
    files = {
        f"{x}.{format}": f"{x}?format={format}"
        for x in ("words", "shares")
        for format in ("csv", "xlsx", "md", "tex")
    }
    files |= {"lines.csv": "lines?format=csv", "contrast.html": "plot?format=html"}
    with new_results(out, [data.file]) as draft:
        for name, route in files.items():
            client.download(f"{path}/{route}", draft / name)
        _write_plots(client, path, draft)
        methods = client.get(f"{path}/methods")
        (draft / "methods.txt").write_text(f"{methods['paragraph']}\n", encoding="utf-8")
        (draft / "methods.bib").write_text(methods["bibtex"], encoding="utf-8")
        (draft / "contrast.json").write_text(
            json.dumps(contrast, indent=2, ensure_ascii=False), encoding="utf-8"
        )
    OUT.print(
        f"\nWrote to {out}: {', '.join(sorted(files))}, methods.txt and plots. Start with contrast.html.",
        soft_wrap=True,
    )
    if {"uncorrected", "skipped_lines"} & set(contrast["warning_codes"]) or "corrected" in {
        word["basis"] for word in words["items"]
    }:
        file = _write_sample(client, path, sample_size, out)
        OUT.print(
            f"{file} has {sample_size} random lines of each word and value. Fill in the column sense for the "
            f"words that matter to you, and run this again with --labels {file}.",
            soft_wrap=True,
        )
