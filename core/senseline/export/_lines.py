"""Occurrences as rows of the user's own table."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from itertools import starmap
from typing import Any

from senseline.base import Item
from senseline.corpus import ANALYSES, FIELDS, Column, DatasetInfo, Occurrence
from senseline.export._tables import Table


def own_table(
    info: DatasetInfo, added: Sequence[str] = (), *, labelled: bool = False
) -> tuple[list[str], Callable[[Occurrence], list[Any]]]:
    """The header of the user's own table with the names `added` after it, and a line's own cells.

    Data that came in no table gets the standard columns. What came from key files follows the file's columns.
    With `labelled`, there is a column for the sense even if no line has one.
    """
    analyses = [name for name in ANALYSES if name.partition("_")[2] in info.contents]
    columns = list(info.columns) or [Column(name, name) for name in (*FIELDS, *analyses)]
    labelled = labelled or any(word.senses for word in info.words)
    if labelled and all(column.role != "sense" for column in columns):
        columns.append(Column("sense", "sense"))
    present = {column.name for column in columns if column.role == "variable"}
    columns += [Column(name, "variable") for name in info.variables if name not in present]
    columns += [Column("labelled_by", "labelled_by")] * bool(info.annotators)

    def cell(line: Occurrence, column: Column) -> Any:
        if column.role == "labelled_by":
            return line.labelled_by
        if column.name in line.cells:
            return line.cells[column.name]
        if column.role == "variable":
            return line.variables.get(column.name)
        return getattr(line, column.role) if column.role in FIELDS else line.analyses.get(column.role)

    header: list[str] = []
    for name in (*(column.name for column in columns), *added):
        header.append(name if name not in header else f"{name} ({len(header) + 1})")
    return header, lambda line: [cell(line, column) for column in columns]


def assignments_table(info: DatasetInfo, lines: Iterable[tuple[Occurrence, Item]]) -> Table:
    """The user's own table, whose column of senses has the label or else the suggestion."""
    header, cells = own_table(info, added := ("basis", "confidence"), labelled=True)

    def row(line: Occurrence, item: Item) -> list[Any]:
        if item["sense"] != line.sense:
            info.relabel(line := replace(line), item["sense"], None, {})
        return [*cells(line), *(item[name] for name in added)]

    return Table("assignments", header, starmap(row, lines))
