"""A scan's spec, and what all its steps work with."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from senseline.base import (
    InputError,
    Item,
    Notice,
    Option,
    Record,
    Records,
    listing,
    parse_options,
    reject_unknown,
)
from senseline.contrasts import make_groups, parse_bins
from senseline.corpus import GivenSenses, composed, spelling_key, stem_of
from senseline.indexing import Index, pack_json, unpack_json, variable_named
from senseline.models import QUICK
from senseline.senses import free_name

MOST_WORDS = 5_000
_WORDS_BY_VARIABLE, _MINUTES_AGAINST = 100, 5.0

SCAN_OPTIONS = (
    Option("name", str, None, "A name for your own use."),
    Option("by", str, None, "The variable of the documents whose values are compared."),
    Option("against", str, None, "In place of `by`.", choices=("dictionary",)),
    Option("document", str, None, "With `by`: a wider unit than the document, such as the variable author."),
    Option("lemmas", str, None, "Read only these words.", many=True),
    Option(
        "words",
        int,
        None,
        f"The most words to read. Default: {_WORDS_BY_VARIABLE} with `by`, unless `minutes` is set.",
        bounds=(1, MOST_WORDS),
    ),
    Option(
        "minutes",
        float,
        None,
        f"How long to read words for. Default: {_MINUTES_AGAINST:g} with `against`, unless words are given.",
        bounds=(0.01, 100_000),
    ),
    Option("seed", int, 0, "It fixes the samples.", bounds=(0, 2**32 - 1)),
)


@dataclass(frozen=True)
class Work:
    spec: Item
    index: Index
    records: Records  # the scan's
    keep: Callable[[Iterable[Record]], None]  # with the corpus, for its later scans

    @cached_property
    def setup(self) -> Record:
        return self.records.one("setup")

    @cached_property
    def dictionary(self) -> dict[str, list[Item]] | None:
        """The user's senses, by the key of the headword."""
        record = self.records.get("dictionary")
        return unpack_json(record.arrays["entries"]) if record else None

    def entry(self, lemma: str) -> list[Item]:
        """Its senses in the user's dictionary, if there is one."""
        return (self.dictionary or {}).get(spelling_key(lemma, self.index.contents.language), [])


def _entries(senses: GivenSenses, language: str | None) -> Record:
    """Homographs make one entry, in which each sense needs a name of its own."""
    entries, names = defaultdict[str, list[Item]](list), dict[tuple[str, str], str]()
    for place, row in senses.rows:
        if not (headword := row.get("lemma")):
            raise InputError(f"{place}lemma is empty. A scan needs each sense's headword.", field="senses")
        entry, parent = entries[spelling_key(stem_of(headword), language)], row.get("parent")
        name = names[headword, row["sense"]] = free_name(row["sense"], (x["sense"] for x in entry))
        entry.append(row | {"sense": name, "parent": parent and names.get((headword, parent), parent)})
    notes = list(senses.notes)
    if bare := [word for word, entry in entries.items() if not any(x.get("definition") for x in entry)]:
        message = f"These words have no definition, so they can give no lead: {listing(bare)}."
        notes.append(Notice("no_definitions", message))
    return Record("dictionary", arrays={"entries": pack_json(entries)}, warnings=notes)


def draft_scan(
    given: Mapping[str, Any], index: Index, senses: GivenSenses | None
) -> tuple[Item, list[Record]]:
    """The spec with its defaults filled in, and the records to start with."""
    reject_unknown(given, (*(option.name for option in SCAN_OPTIONS), "bins"), "field")
    plain = {name: value for name, value in given.items() if name != "bins"}
    if isinstance(lemmas := plain.get("lemmas"), str):  # as in an upload
        plain["lemmas"] = [lemma for lemma in lemmas.split(",") if lemma.strip()]
    spec: Item = parse_options(SCAN_OPTIONS, plain) | {"bins": parse_bins(given.get("bins"))}
    if bool(spec["by"]) == bool(spec["against"]):
        raise InputError('Give either `by`, with a variable, or `against`: "dictionary".', field="by")
    for name, other in (("bins", "by"), ("document", "by"), ("senses", "against")):
        if (spec | {"senses": senses})[name] and not spec[other]:
            raise InputError(f"{name} goes only with `{other}`.", field=name)
    if spec["lemmas"]:
        spec["lemmas"] = list(dict.fromkeys(composed(lemma.strip()) for lemma in spec["lemmas"]))
        if len(spec["lemmas"]) > MOST_WORDS or not all(spec["lemmas"]):
            raise InputError(f"lemmas must be at most {MOST_WORDS:,} words, and none blank.", field="lemmas")
    elif not (spec["words"] or spec["minutes"]):
        spec |= {"words": _WORDS_BY_VARIABLE} if spec["by"] else {"minutes": _MINUTES_AGAINST}
    for name in ("by", "document"):
        spec[name] = spec[name] and variable_named(spec[name], index, name)
    if by := spec["by"]:
        if spec["document"] == by:
            raise InputError(f"document must be another variable than {by}.", field="document")
        if len(names := make_groups(index.values(by, "by"), by, spec["bins"], None)[0].names) < 2:
            raise InputError(
                f"All texts have the same {by}, {names[0]}. A scan compares two or more.", field="by"
            )
    QUICK.require_offer("same_sense")
    return spec, [_entries(senses, index.contents.language)] if senses else []
