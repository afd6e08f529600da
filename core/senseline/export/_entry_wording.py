"""What the page, the Word file and the terminal all say of an entry."""

from collections.abc import Mapping
from typing import Any

from senseline.base import counted

VERDICT_WORDS = {"one_sense": "One sense", "several": "Several senses", "unclear": "Unclear"}
MARK_WORDS = {"mixed": "Looks mixed", "topical": "May be only a topic"}


def percent(share: float) -> str:
    """Never 0% for some lines, nor 100% for nearly all."""
    return "<1%" if 0 < share < 0.01 else ">99%" if 0.99 < share < 1 else f"{share:.0%}"


def frequency_of(sense: Mapping[str, Any]) -> str:
    if not sense["n_lines"]:
        return "no lines"
    labelled = f", {sense['n_labelled']:,} labelled" * (0 < sense["n_labelled"] < sense["n_lines"])
    return f"{percent(sense['share'])}, {counted(sense['n_lines'], 'line')}{labelled}"


def lists_of(sense: Mapping[str, Any]) -> dict[str, list[tuple[str, int]]]:
    """By their heading, the collocates and the phrases, each with its number of lines."""
    found = {
        "Collocates": [(x["word"], x["n_lines"]) for x in sense["collocates"]],
        "Phrases": [(x["text"], x["n_lines"]) for x in sense["phrases"]],
    }
    return {heading: items for heading, items in found.items() if items}
