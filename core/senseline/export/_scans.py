"""A scan's leads as a table, and as one HTML page."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from senseline.base import Item
from senseline.export import _entry_wording
from senseline.export._entries import templates
from senseline.export._export import Export
from senseline.export._tables import Table

_MOST_UNLISTED = 300


def _after(line: Mapping[str, Any]) -> str:
    """What follows the target. No space comes before a stop, a hyphen or a possessive."""
    return " " * (not re.match(r"[.,;:!?)’-]|'s?(?!\w)|$", line["right"])) + str(line["right"])


def _line(line: Mapping[str, Any]) -> str:
    return f"{line['left']} [{line['target']}]{_after(line)} ({line['citation']})".strip()


def _cells(lead: Item) -> Iterator[tuple[str, Any]]:
    first, *others = lead["senses"]
    yield from ((name, lead[name]) for name in ("rank", "lemma", "score"))
    yield from {"sense": first["name"], "definition": first["definition"]}.items()
    if "nearest" in first:
        yield from {"share": first["share"], "nearest": first["nearest"]["definition"]}.items()
    else:
        yield from (
            (f"{x} {group['value']}", group[x]) for x in ("share", "per_million") for group in first["groups"]
        )
        yield "p_value", first["p_value"]
    yield from {"n_documents": first["n_documents"], "example": _line(first["lines"][0])}.items()
    yield "other_senses", "; ".join(sense["name"] for sense in others)


def leads_table(leads: Sequence[Item]) -> Table:
    """A row for each word, with the figures of its first sense."""
    rows = [dict(_cells(lead)) for lead in leads]
    header = list(rows[0]) if rows else ["rank", "lemma", "score", "sense"]
    return Table("words", header, [list(row.values()) for row in rows])


def scan_page(
    corpus: str,
    by: str | None,
    leads: Sequence[Item],
    unlisted: Sequence[Item],
    counts: Item,
    warnings: Sequence[str],
) -> Export:
    values: Item = {"corpus": corpus, "by": by, "leads": leads, "counts": counts, "warnings": warnings}
    values |= {
        "unlisted": unlisted[:_MOST_UNLISTED],
        "n_unlisted": len(unlisted),
        "wording": _entry_wording,
        "after": _after,
    }
    return Export("scan.html", "text/html", [templates().get_template("scan.html").render(values)])
