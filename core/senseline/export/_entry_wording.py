"""What the page, the Word file and the terminal all say of an entry."""

from collections.abc import Mapping
from itertools import chain, count
from typing import Any

from senseline.base import Item, counted

VERDICT_WORDS = {"one_sense": "One sense", "several": "Several senses", "unclear": "Unclear"}
MARK_WORDS = {"mixed": "Looks mixed", "topical": "May be only a topic"}
_APART = {"name": "names", "compound": "compounds", "phrase": "fixed phrases"}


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


def sections_of(entry: Mapping[str, Any]) -> dict[str, list[tuple[int, Item]]]:
    """The numbered senses by part of speech, and then the expressions. A subsense stays with its parent.

    The heading is empty where there is nothing to tell apart, or where a person's order mixes the sections.
    """
    senses, headings, sections = entry["senses"], dict[str, str](), dict[str, list[Item]]()
    is_divided = len({x["part_of_speech"] for x in senses if x["kind"] == "sense"} - {None}) > 1
    for sense in senses:
        own = _APART.get(sense["kind"]) or ((sense["part_of_speech"] or "other uses") if is_divided else "")
        headings[sense["name"]] = headings.get(sense["parent"], own)
        sections.setdefault(headings[sense["name"]], []).append(sense)
    if all(sense["status"] != "kept" for sense in senses):
        sections |= {heading: sections.pop(heading) for heading in _APART.values() if heading in sections}
    elif list(chain.from_iterable(sections.values())) != senses:
        sections = {"": senses}
    numbers = count(1)
    return {heading: [(next(numbers), sense) for sense in own] for heading, own in sections.items()}


def in_order(entry: Mapping[str, Any]) -> list[Item]:
    return [sense for section in sections_of(entry).values() for _, sense in section]


def credit_of(source: Mapping[str, Any]) -> str:
    """What stands after a definition."""
    if source["kind"] == "model":
        return f"a model's draft: {source['title']}"
    if source["kind"] == "joined":
        return f"in part from {source['title']}"
    language = {None: "", "en": "in English; "}.get(source["language"], f"in {source['language']}; ")
    return f"{language}{source['title']}"


def dictionary_notes(entry: Mapping[str, Any]) -> list[str]:
    """What was consulted, and the licence of each source."""
    sources = (x["source"] for x in entry["senses"] if x["source"] and x["source"]["licence"])
    licences = dict.fromkeys(f"The definitions from {x['title']} are under {x['licence']}." for x in sources)
    return [*filter(None, [entry["dictionary_note"]]), *licences]


def findings_of(sense: Mapping[str, Any]) -> dict[str, tuple[str, str]]:
    """By their codes, what the model and the dictionary make of a sense: a heading and a reason."""
    found = {sense["mark"]: (MARK_WORDS[sense["mark"]], sense["mark_reason"])} if sense["mark"] else {}
    if sense["possibly_missing"]:
        found["possibly_missing"] = (
            "Possibly missing from the dictionary",
            "No sense of the dictionary fits these lines well.",
        )
    elif sense["alternatives"] and not sense["definition"]:
        found["undecided"] = "Not defined", "It is unclear which of the dictionary's senses this is."
    if sense["attested"] is False:
        found["unattested"] = "Not found in these texts", "A rare sense can hide in a commoner one's lines."
    return found


def own_examples(sense: Mapping[str, Any]) -> list[str]:
    """Those of the user's dictionary, unless they are shown as lines."""
    shown = {" ".join((x["left"] + x["target"] + x["right"]).split()) for x in sense["examples"]}
    return [text for text in sense["dictionary_examples"] if text not in shown]


def summary_of(sense: Mapping[str, Any]) -> str:
    """For a format that has only a note for all this."""
    lists = (
        f"{heading}: {', '.join(text for text, _ in items)}." for heading, items in lists_of(sense).items()
    )
    return " ".join([f"{frequency_of(sense)}.", *map(". ".join, findings_of(sense).values()), *lists])
