"""Gold senses from outside a line: key files, and the majority of several annotators.

A key is `lemma id label[/weight] …`, or has no lemma in all-words datasets. The heaviest label counts.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import PurePath
from typing import IO, NamedTuple

from senseline.base import InputError, listing, show, unknown
from senseline.corpus._occurrence import Occurrence, as_label, stem_of
from senseline.corpus._report import Report
from senseline.corpus.readers._file import File, Numbered
from senseline.corpus.readers._foreign import refuse_foreign

_TOKEN_ID = re.compile(r".*d\d+\.s\d+\.t\d+")
_WEIGHTED = re.compile(r"(.+)/((?:\d+(?:\.\d*)?|\.\d+)(?:[eE][-+]?\d+)?)")


def _weigh(item: str) -> tuple[str, float]:
    match = _WEIGHTED.fullmatch(item)
    return (match[1], float(match[2])) if match else (item, 1.0)


class _Entry(NamedTuple):
    lemma: str
    label: str
    line: int


def _items(file: File) -> Iterator[tuple[int, list[str]]]:
    rows = (line.partition("!!")[0].split() for line in file.lines())  # Senseval's comment mark
    return ((number, items) for number, items in enumerate(rows, 1) if items)


def _read_key(name: str, stream: IO[bytes], field: str) -> dict[str, list[_Entry]]:
    """By id. Words may number their lines alike."""
    file, entries = File(name, stream, {}, Report()), dict[str, list[_Entry]]()
    refuse_foreign(file)
    early = [items for _, items in islice(_items(file), 200)]
    all_words = 2 * sum(len(items) == 2 or bool(_TOKEN_ID.fullmatch(items[0])) for items in early) > len(
        early
    )
    for number, items in _items(file):
        lemma, *items = ["", *items] if all_words else items
        if len(items) < 2:
            problem = f"expected `{'' if all_words else 'lemma '}id label`"
        elif any(entry.lemma == lemma for entry in entries.get(items[0], ())):
            problem = f"the id {show(items[0])} comes twice"
        else:
            label = max(map(_weigh, items[1:]), key=lambda weighed: weighed[1])[0]
            entries.setdefault(items[0], []).append(_Entry(lemma, label, number))
            continue
        raise InputError(f"{name}, line {number}: {problem}.", code="invalid_key", field=field, line=number)
    return entries


def _word(lemma: str) -> str:
    return stem_of(lemma.strip()).lower()


def _take(entries: dict[str, list[_Entry]], words: set[str], line: Occurrence, report: Report) -> str | None:
    """The lemmas must agree too, where the key knows the line's or where an id alone names no one line."""
    own, renumbered = line.id.strip(), not report.id_variables.isdisjoint(line.variables)
    given = report.given_id(line).removeprefix(f"{line.variables.get('file')}/")
    id_, word = given if renumbered or own not in entries else own, _word(line.lemma)
    found = entries.get(id_, [])
    by_id = id_ == own and not renumbered and len(found) == 1 and word not in words
    for entry in sorted(found, key=lambda entry: entry.lemma != line.lemma):
        if by_id or _word(entry.lemma) == word:
            found.remove(entry)
            return entry.label
    return None


def apply_keys(
    numbered: Numbered,
    report: Report,
    gold: tuple[str, IO[bytes]] | None,
    others: Sequence[tuple[str, IO[bytes]]],
    *,
    partial: bool = False,
) -> Numbered:
    """Take the senses from the key `gold`, and one variable from each of `others`.

    The lines are `partial` if `lemmas` chose them, and then a key has others too.
    """
    keys = [(name, PurePath(name).stem, _read_key(name, stream, "labels")) for name, stream in others]
    if gold:
        keys.append((gold[0], "", _read_key(*gold, "key")))
    sizes = [sum(map(len, labels.values())) for _, _, labels in keys]
    words = {name: {_word(x.lemma) for found in labels.values() for x in found} for name, _, labels in keys}
    for place, line in numbered:
        for name, variable, labels in keys:
            label = _take(labels, words[name], line, report)
            if variable in line.variables and variable:
                message = f"{name} would replace the variable {show(variable)}. Rename the file."
                raise InputError(message, code="invalid_key", field="labels")
            if label is None:
                report.note("key_lacks_lines", f"{name} has no label for some lines", place)
            elif variable:
                line.variables = {**line.variables, variable: label}
            else:
                if line.sense and line.sense != label:
                    report.note("sense_replaced", f"{name} replaces a different sense in the file", place)
                line.sense = label
        yield place, line
    for (name, variable, labels), size in zip(keys, sizes, strict=True):
        if sum(map(len, labels.values())) == size and not report.has_faults:
            message = f"None of the ids in {name} ({listing(labels, 3)}) is in the data. Check id_column."
            raise InputError(message, code="invalid_key", field="labels" if variable else "key")
        if partial:
            continue
        for unused, number in ((id_, entry.line) for id_, entries in labels.items() for entry in entries):
            report.note(
                "key_has_unknown_ids",
                f"{name} names ids that the data lacks",
                f"{show(unused)} (its line {number})",
            )


NO_MAJORITY = "Lines on which no label has a majority are unlabelled"


def majority(labels: Iterable[str | None]) -> str | None:
    """The label that more than half of those who gave one chose."""
    counts = Counter(filter(None, map(as_label, labels)))
    return next((label for label, count in counts.items() if 2 * count > counts.total()), None)


def by_majority(numbered: Numbered, report: Report, variables: Sequence[str]) -> Numbered:
    seen: dict[str, str] = {}
    for place, line in numbered:
        seen.update(line.variables)
        labels, own = [line.variables.get(name) for name in variables], as_label(line.sense)
        line.sense = majority(labels)
        if line.sense is None and any(map(as_label, labels)):
            report.note("no_majority", NO_MAJORITY, place)
        if own not in (None, line.sense):
            report.note("sense_replaced", "The majority replaces a different sense in the file", place)
        yield place, line
    for name in variables:
        if name not in seen:
            raise unknown("variable", name, seen, "majority")
