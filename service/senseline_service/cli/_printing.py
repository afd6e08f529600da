"""Tables and warnings for the terminal."""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from rich import box
from rich.console import Console
from rich.table import Column, Table

# Users' text is never markup. Output to a file or pipe is not squeezed into 80 columns.
OUT = Console(markup=False, emoji=False, highlight=False, width=None if sys.stdout.isatty() else 160)
ERR = Console(markup=False, emoji=False, highlight=False, stderr=True, soft_wrap=True)

LISTED = 30  # words of a word list
_METRICS = {
    "ari": "ARI",
    "purity": "purity",
    "nmi": "NMI",
    "pair_f1": "pair F1",
    "n_clusters": "k",
    "coverage": "cover",
}


def plain(text: str) -> str:
    """Without control characters, which a terminal would obey."""
    return re.sub(r"[\x00-\x1f\x7f-\x9f]", " ", text)


def print_forms(dataset: Mapping[str, Any], console: Console = ERR, most: int = 12) -> None:
    """Those that were taken for each of `lemmas`."""
    for word in dataset.get("forms", ()):
        if forms := [f"{form} {count:,}" for form, count in word["counted"].items()]:
            more = f" and {len(forms) - most:,} more" * (len(forms) > most)
            console.print(
                plain(f"Forms of {word['lemma']}: {', '.join(forms[:most])}{more}."), soft_wrap=True
            )


def print_word_list(words: Sequence[Mapping[str, Any]]) -> None:
    """For texts that came with no words to look for."""
    numbers = (Column(title, justify="right") for title in ("frequency", "per million", "documents"))
    table = Table("word", *numbers, box=box.SIMPLE_HEAD, pad_edge=False)
    for x in words:
        table.add_row(
            plain(x["lemma"]), f"{x['frequency']:,}", f"{x['per_million']:,.0f}", f"{x['n_documents']:,}"
        )
    OUT.print(table)
    example = ",".join(x["lemma"] for x in words[:2]) or "bank,spring"
    OUT.print("These are the commonest words of your texts, function words aside.", soft_wrap=True)
    OUT.print(
        plain(f"Choose some, and run the command again with them, as in: --lemmas {example}"), soft_wrap=True
    )


def print_warnings(warnings: Iterable[str]) -> None:
    for warning in warnings:
        ERR.print(f"Warning: {plain(warning)}", style="yellow")


def score_table(
    first: str, columns: Mapping[str, str], sections: Sequence[Sequence[Mapping[str, Any]]]
) -> Table:
    table = Table(box=box.SIMPLE_HEAD, pad_edge=False, collapse_padding=True)
    table.add_column(first, overflow="fold")
    for title in columns.values():
        table.add_column(title, justify="right", no_wrap=True)
    for number, section in enumerate(sections):
        for item in section:
            cells = (_number(item.get(name), 1 if name == "n_clusters" else 3) for name in columns)
            table.add_row(plain(item["label"]), *cells, style="italic" if number else None)
        table.add_section()
    return table


def _number(value: float | None, digits: int) -> str:
    return "–" if value is None else f"{round(value, digits) + 0.0:.{digits}f}"


def print_metrics(metrics: Mapping[str, Any]) -> None:
    runs = [
        item | {"label": item["label"] + " (lacks words)" * (not item["complete"])}
        for item in metrics["items"]
    ]
    if all(item["purity"] is None for item in runs):
        OUT.print(
            score_table("run", {"n_clusters": "k", "coverage": "cover", "stability": "stability"}, [runs])
        )
        OUT.print("No line has a sense, so there are no scores.")
        return
    baselines = [{"label": f"baseline: {name}", **scores} for name, scores in metrics["baselines"].items()]
    OUT.print(score_table("run", _METRICS, [runs, baselines]))
    if counted := runs[0].get("n_labelled"):
        OUT.print(f"The scores rest on {counted:,} labelled line{'s' * (counted > 1)}.")
    if accuracy := metrics["baselines"].get("supervised", {}).get("accuracy"):
        OUT.print(f"The supervised baseline has the accuracy {accuracy:.3f}.")
    if metrics["total"] > 1:
        OUT.print(
            f"The best {len(runs)} of {metrics['total']:,} runs by ARI; means over words, weighted by lines."
        )


def print_models(comparison: Mapping[str, Any], top: int) -> None:
    rows = [{"label": item["label"], **item["scores"]} for item in comparison["items"][:top]]
    columns = {
        name: name.replace("_", " ").replace(" (", "\n(")
        for name in rows[0]
        if "(" in name and "silh" not in name
    }
    OUT.print(score_table("model", columns, [rows]))
    OUT.print(
        f"The best {len(rows)} of {len(comparison['items']):,} models for {plain(comparison['against'])}"
        f", on the {comparison['n_lines']:,} lines that all cover. A low distance ratio is good."
    )


def print_preview(found: Mapping[str, Any]) -> None:
    words, mapped = found["words"], [c for c in found["columns"] if c["role"] != "variable"]
    labelled = sum(sum(word["senses"].values()) for word in words)
    facts = {
        "Format": ", ".join(filter(None, (found["format"], found["encoding"]))),
        "Language": found["language"] or "not given",
        "Lines": f"{found['n_occurrences']:,}, of which {labelled:,} have a sense",
        "Words": ", ".join(f"{w['lemma']} ({w['n_occurrences']:,})" for w in words[:12])
        + f" and {len(words) - 12:,} more" * (len(words) > 12),
        "Header": f"row {header}" if isinstance(header := found["header"], int) else header,
        "Columns": ", ".join(f"{column['name']} → {column['role']}" for column in mapped),
        "Variables": ", ".join(found["variables"]),
    }
    for name, fact in facts.items():
        if fact:
            OUT.print(f"{name + ':':11}{plain(fact)}", soft_wrap=True)
    table = Table(
        "id", "lemma", "sense", Column("left", justify="right"), "target", "right", box=box.SIMPLE_HEAD
    )
    for line in found["occurrences"][:8]:
        cells = (
            line["id"],
            line["lemma"],
            line["sense"] or "",
            line["left"][-35:],
            line["target"],
            line["right"][:35],
        )
        table.add_row(*map(plain, cells))
    OUT.print(table)
    print_forms(found, OUT)
    for row in found["left_out"]:
        OUT.print(plain(f"Left out, {row['place']}: {row['reason']}"), soft_wrap=True)
    print_warnings(found["warnings"])
