"""A contrast's records as tables.

| Record | For each | Holds |
| --- | --- | --- |
| setup | | the groups, and the plan of the models |
| contrast | word | its figures, shares and examples |
| lines | word | each line's place in the file, group, random rank and sense |
| features, clusters, contexts | word | what the models gave, if it was needed |
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
import scipy  # which loads scipy.stats only at its first use

from senseline.base import ALL, FAILED, InputError, Item, Notice, Record, Records, counted, unknown
from senseline.contrasts._groups import Groups
from senseline.contrasts._sample import LEAST_SAMPLE, places_in_groups
from senseline.contrasts._setup import is_ordered
from senseline.contrasts._shares import only_in_one
from senseline.contrasts._word import no_figures
from senseline.corpus import FIELDS
from senseline.experiment import Read, gather_warnings
from senseline.export import (
    Export,
    SharesPlot,
    Table,
    contrast_page,
    in_order,
    only_in_words,
    p_value_text,
    shares_svg,
)

DEFAULT_SAMPLE = 20  # lines of each word and value
# Of the warnings that sum up the words, and so change with the labels.
_WORD_CODES = (
    *(FAILED, "uncorrected", "too_few_labels", "skipped_lines", "unpredicted_lines", "no_senses", "no_lines"),
    *(
        "one_value",
        "missing_group",
        "few_documents",
        "unequal_weights",
        "repeated_lines",
        "conflicting_duplicates",
        "more_warnings",
    ),
)

_WORD_COLUMNS = (
    *("rank", "lemma", "basis", "change", "p_value", "p_adjusted", "gained", "lost", "n_lines", "n_labelled"),
    *("predicted_by", "context_distance", "context_p_value", "context_p_adjusted", "message", "only_in"),
)
_SHARE_COLUMNS = (
    *("lemma", "sense", "value", "basis", "share", "low", "high", "n_lines", "n_counted", "count"),
    *("per_million", "n_words"),
)
_LINE_COLUMNS = ("id", "lemma", "value", "sense", "labelled", "left", "target", "right")
_ON_BASIS = {
    "labels": "The shares are counts of labels.",
    "corrected": "The shares are predictions, corrected by a random labelled sample.",
    "uncorrected": "The shares are uncorrected predictions: a lead to follow, not a finding. The intervals "
    "leave out the errors of the predictions.",
}
_MARKS = {"labels": "", "corrected": "†", "uncorrected": "‡"}
_ON_SCOPE = {
    "usage": "The 95% intervals are about the usage that the lines were drawn from.",
    "lines": "The 95% intervals are about these lines alone.",
}
_ON_CHANGE = (
    "With labels or corrected shares, change is the Jensen–Shannon distance between the shares, and p tests "
    "whether the senses differ. For uncorrected words, change is the mean distance between contexts, and "
    "only the contexts are tested, which topics alone can make differ. Adjusted p-values are Benjamini and "
    "Hochberg's."
)
_ON_ONLY_IN = (
    "The groups have no order in time. A sense is only in one group if all the others all but lack it."
)
_ON_LINES = "Lines count as independent, as if each came from a document of its own."
_ON_RATES = (
    "A rate per million words is the sense's part of all the word's occurrences in a group, repeated lines "
    "included, over the group's running words. The tests are about shares, not rates."
)
_NO_RATES = (
    "There are no rates per million words, as the number of words in each group is not known. Give the "
    "groups' sizes, or upload the whole texts."
)
_ON_UNLABELLED = "Not all lines have a label that counts, and the intervals allow for the others."


def _notices(record: Record) -> Sequence[Notice]:
    return [Notice(FAILED, f"Failed ({record.error})")] if record.error else record.warnings


def _on_unlabelled(shares: Iterable[Item]) -> list[str]:
    return [_ON_UNLABELLED] * any(x["basis"] == "labels" and x["n_counted"] < x["n_lines"] for x in shares)


def _adjust(items: Sequence[Item], prefix: str) -> None:
    tested = [item for item in items if item[f"{prefix}p_value"] is not None]
    adjusted = (
        scipy.stats.false_discovery_control([item[f"{prefix}p_value"] for item in tested]) if tested else ()
    )
    for item in items:
        item[f"{prefix}p_adjusted"] = None
    for item, p in zip(tested, np.atleast_1d(adjusted), strict=True):
        item[f"{prefix}p_adjusted"] = float(p)


def _only_in(shares: Sequence[Item]) -> list[Item]:
    """From a word's shares, which list all values for each sense in turn."""
    if not (values := list(dict.fromkeys(x["value"] for x in shares))):
        return []
    share, seen, n_lines = (
        np.reshape([x[key] for x in shares], (-1, len(values))) for key in ("share", "n_counted", "n_lines")
    )
    homes = zip(shares[:: len(values)], only_in_one(share.T, seen[0], n_lines[0]), strict=True)
    return [{"sense": x["sense"], "value": values[home]} for x, home in homes if home >= 0]


def _word_item(record: Record, ordered: bool) -> Item:
    data, notices = record.data or {"word": no_figures(), "shares": [], "examples": []}, _notices(record)
    word = data["word"] | (
        {"only_in": []} if ordered else {"gained": [], "lost": [], "only_in": _only_in(data["shares"])}
    )
    return {
        "lemma": record.lemma,
        **word,
        **{
            f"{how}_lines": [x for x in data["examples"] if x["sense"] in word[how]]
            for how in ("gained", "lost")
        },
        "only_in_lines": [
            x for x in data["examples"] if {"sense": x["sense"], "value": x["value"]} in word["only_in"]
        ],
        "message": " ".join(f"{notice}." for notice in notices) or None,
        "message_codes": [notice.code for notice in notices],
    }


def _table(
    name: str,
    columns: Sequence[str],
    items: Iterable[Item],
    notes: Sequence[str] = (),
    warnings: Sequence[str] = (),
) -> Table:
    def cell(item: Item, column: str) -> Any:
        value = only_in_words(item) if column == "only_in" else item[column]
        return "; ".join(value) if isinstance(value, list) else value

    return Table(name, columns, ([cell(item, x) for x in columns] for item in items), notes, warnings)


def _for_print(
    name: str, rows: Sequence[Item], text: Sequence[str], notes: Sequence[str], warnings: Sequence[str]
) -> Table:
    """`rows` are by heading, and `text` names those that are no figures. Empty columns are left out."""
    header = [x for x in (rows[0] if rows else ()) if any(row[x] is not None for row in rows)] or ["Word"]
    figures = [x for x in header if x not in text]
    return Table(name, header, ([row[x] for x in header] for row in rows), notes, warnings, figures)


def _printed_word(word: Item) -> Item:
    def p_value(name: str) -> str | None:
        return None if word[name] is None else p_value_text(word[name])

    senses = {"Gained": word["gained"], "Lost": word["lost"], "Senses of one group": only_in_words(word)}
    return {
        "Word": word["lemma"],
        "Basis": word["basis"],
        "Change": None if word["change"] is None else f"{word['change']:.2f}",
        "Adjusted p": p_value("p_adjusted"),
        "Contexts: adjusted p": p_value("context_p_adjusted") if word["basis"] == "uncorrected" else None,
        **{heading: "; ".join(names) or None for heading, names in senses.items()},
    }


def _printed_share(x: Item) -> Item:
    rate = x["per_million"]
    return {
        "Word": x["lemma"] + _MARKS[x["basis"]],
        "Sense": x["sense"],
        "Group": x["value"],
        "Lines": f"{x['n_lines']:,}",
        "Labelled": None if x["basis"] == "uncorrected" else f"{x['n_counted']:,}",
        "% (95% interval)": f"{100 * x['share']:.1f} ({100 * x['low']:.1f}–{100 * x['high']:.1f})",
        "Per million": None if rate is None else f"{rate:.2g}" if 0 < rate < 1 else f"{rate:,.1f}",
    }


def sample_table(items: Iterable[Item]) -> Table:
    """Without the variable, so as to sway no one."""
    return _table("sample", FIELDS, items)


class ContrastReader:
    def __init__(
        self, spec: Mapping[str, Any], records: Records, read: Read, warnings: Iterable[Notice]
    ) -> None:
        """`warnings` are the contrast's so far. Those that sum up its words are made anew."""
        self._spec, self._records, self._read = spec, records, read
        self._lasting = [notice for notice in warnings if notice.code not in _WORD_CODES]
        setup = records.one("setup").data
        self.groups = Groups(**setup["groups"])
        blocks = setup["plan"]["model" if "model" in setup["plan"] else "models"]  # a tagger's, or a run's
        self.models: list[str] = list(dict.fromkeys(x["type"] for x in blocks if setup["unlabelled"]))
        self.ordered = is_ordered(spec, self.groups)
        self.rates_note = _ON_RATES if self.groups.sizes else _NO_RATES

    @cached_property
    def _words(self) -> dict[str, Record]:
        return {record.lemma: record for record in self._records.find("contrast")}

    def words(self, lemma: str | None = None, order: str | None = None) -> list[Item]:
        """Most changed first. The two measures of change are on different scales, so tested words lead."""
        items = [_word_item(record, self.ordered) for record in self._words.values()]
        _adjust(items, "")
        _adjust(items, "context_")
        items.sort(key=lambda x: (x["change"] is None, x["basis"] == "uncorrected", -(x["change"] or 0)))
        ranked = [{"rank": rank, **x} for rank, x in enumerate(items, 1) if lemma in (None, x["lemma"])]
        return in_order(ranked, order)

    def shares(self, lemma: str | None = None, order: str | None = None) -> list[Item]:
        places = {name: place for place, name in enumerate(self.groups.names)}
        sizes = dict(zip(places, self.groups.sizes or (), strict=False))
        items = [
            {"lemma": record.lemma, "per_million": None, **item, "n_words": sizes.get(item["value"])}
            for record in self._records.find("contrast", lemma)
            if record.data
            for item in record.data["shares"]
        ]
        if order in ("value", "-value"):  # the groups have an order of their own
            return sorted(items, key=lambda item: places[item["value"]], reverse=order != "value")
        return in_order(items, order)

    def warnings(self) -> list[Notice]:
        found = gather_warnings(
            (notice, x.lemma, None) for x in self._words.values() for notice in _notices(x)
        )
        words = (x.data for x in self._words.values() if x.data)
        if leads := sum(bool(x["shares"]) and x["word"]["basis"] == "uncorrected" for x in words):
            message = (
                f"The shares of {counted(leads, 'word')} are uncorrected predictions, which can follow "
                "topics rather than senses. Take them as leads. To correct and test them, label the "
                "contrast's random sample."
            )
            found.append(Notice("uncorrected", message))
        return [*self._lasting, *found]

    def sample(self, size: int, lemma: str | None = None, page: slice = ALL) -> tuple[Iterator[Item], int]:
        """And their number. A word's groups take turns, so that its first lines are a sample too."""
        if size < 1:
            raise InputError(
                f"size must be 1 or more. It takes {LEAST_SAMPLE} to correct shares.", field="size"
            )
        drawn: list[tuple[int, int]] = []
        for record in self._records.find("lines", lemma, arrays=True):
            groups, ranks = record.arrays["groups"], record.arrays["ranks"]
            places = places_in_groups(groups, ranks)
            chosen = np.lexsort((ranks, places))[: np.count_nonzero(places < size)]
            drawn += zip(record.arrays["positions"][chosen].tolist(), groups[chosen].tolist(), strict=True)
        lines = self._read([position for position, _ in drawn[page]])
        items = (
            {"lemma": line.lemma, **line.text_fields(), "value": self.groups.names[group]}
            for line, (_, group) in zip(lines, drawn[page], strict=True)
        )
        return items, len(drawn)

    def lines(
        self, lemma: str | None = None, sense: str | None = None, value: str | None = None, page: slice = ALL
    ) -> tuple[Iterator[Item], int]:
        """The lines behind the shares, and their number. Unless `labelled`, `sense` is a prediction."""
        if value is not None and value not in self.groups.names:
            raise unknown("value", value, self.groups.names, "value")
        found: list[tuple[int, str, str | None]] = []
        for record in self._records.find("lines", lemma, arrays=True):
            names = [*record.data, None]
            rows = zip(
                *(record.arrays[name].tolist() for name in ("positions", "groups", "senses")), strict=True
            )
            named = ((position, self.groups.names[group], names[number]) for position, group, number in rows)
            found += (row for row in named if value in (None, row[1]) and sense in (None, row[2]))
        items = (
            {"lemma": line.lemma, **line.text_fields(), "sense": name, "value": group}
            | {"labelled": name is not None and line.sense == name}
            for line, (_, group, name) in zip(
                self._read([row[0] for row in found[page]]), found[page], strict=True
            )
        )
        return items, len(found)

    def _notes(self) -> list[str]:
        names = self.groups.names
        direction = (
            f"Gains and losses compare a word's first and last groups, in the order {names[0]} … {names[-1]}."
            if self.ordered
            else _ON_ONLY_IN
        )
        return [_ON_CHANGE, direction, *self._on_lines()]

    def _on_lines(self) -> list[str]:
        read = [f"Unlabelled lines were read by the model {' with '.join(self.models)}."] * bool(self.models)
        return [_ON_LINES] * (self._spec["document"] == "none") + read

    def words_table(self, items: Sequence[Item], *, for_print: bool = False) -> Table:
        if not for_print:
            return _table("words", _WORD_COLUMNS, items, self._notes(), self.warnings())
        text = ("Word", "Basis", "Gained", "Lost", "Senses of one group")
        return _for_print("words", list(map(_printed_word, items)), text, self._notes(), self.warnings())

    def shares_table(self, items: Sequence[Item], *, for_print: bool = False) -> Table:
        bases = [basis for basis in _ON_BASIS if any(x["basis"] == basis for x in items)]
        signs = {basis: _MARKS[basis] or "Unmarked:" if for_print else f"{basis}:" for basis in bases}
        notes = [_ON_BASIS[x] if bases == ["labels"] else f"{signs[x]} {_ON_BASIS[x]}" for x in bases]
        notes += [*_on_unlabelled(items), _ON_SCOPE[self._spec["scope"]], *self._on_lines()]
        if not for_print:
            return _table("shares", _SHARE_COLUMNS, items, [*notes, self.rates_note], self.warnings())
        notes = [f"The groups are by {self._spec['by']}.", *notes, *[_ON_RATES] * bool(self.groups.sizes)]
        rows = list(map(_printed_share, items))
        return _for_print("shares", rows, ("Word", "Sense", "Group"), notes, self.warnings())

    @staticmethod
    def lines_table(items: Iterable[Item]) -> Table:
        return _table("lines", _LINE_COLUMNS, items)

    def _plot(self, lemma: str, kind: str, warnings: Sequence[str] = ()) -> SharesPlot | None:
        data = self._words[lemma].data
        if not data or not data["shares"]:
            return None
        names, positions = self.groups.names, self.groups.positions
        over_time = kind == "lines" or (kind == "auto" and positions is not None and len(names) > 2)
        axis = dict(zip(names, positions or range(len(names)), strict=True))
        notes = [
            _ON_BASIS[data["word"]["basis"]],
            *_on_unlabelled(data["shares"]),
            _ON_SCOPE[self._spec["scope"]],
            *warnings,
        ]
        return SharesPlot(f"{lemma} by {self._spec['by']}", data["shares"], axis, over_time, notes)

    def plot(self, lemma: str | None, kind: str = "auto") -> Export:
        """One word's shares as SVG."""
        if lemma is None and len(self._words) > 1:
            raise InputError(
                "A plot shows one word. Name it in lemma.", field="lemma", choices=list(self._words)[:1000]
            )
        lemma = lemma or next(iter(self._words))
        own = [f"{notice}." for notice in _notices(self._words[lemma])]
        if (plot := self._plot(lemma, kind, [*self._on_lines(), *self._lasting, *own])) is None:
            message = " ".join(["There are no shares to plot.", *own])
            raise InputError(message, code="no_shares", field="lemma")
        return shares_svg(plot)

    def page(self, lemma: str | None = None, kind: str = "auto") -> Export:
        """The ranking, and each word's plot and examples, as one HTML file."""
        words = self.words(lemma)
        sections = (
            (x, self._plot(x["lemma"], kind), (self._words[x["lemma"]].data or {}).get("examples", ()))
            for x in words
        )
        return contrast_page(
            self._spec["by"], words, sections, self._notes(), self.warnings(), ordered=self.ordered
        )
