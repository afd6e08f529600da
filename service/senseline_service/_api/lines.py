"""Stored occurrences as a stream, and as rows of the user's own table."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from senseline.base import Ints
from senseline.corpus import ANALYSES, FIELDS, Column, DatasetInfo, Occurrence
from senseline_service._api.context import services
from senseline_service._api.problems import ApiError
from senseline_store import StoredDataset, occurrences_at, positions_of

_CHUNK = 5_000

Positions = Sequence[int] | Ints


def all_positions(dataset: StoredDataset, lemma: str | None) -> Positions:
    if lemma is None:
        return range(dataset.info.n_occurrences)
    with services().db.read() as tx:
        return positions_of(tx, dataset.id, lemma)


def stream_lines(dataset: StoredDataset, positions: Positions) -> Iterator[Occurrence]:
    """In bounded memory, and without holding a transaction open while a slow client reads."""
    for start in range(0, len(positions), _CHUNK):
        chunk = positions[start : start + _CHUNK]
        with services().db.read() as tx:
            lines = occurrences_at(tx, dataset, chunk)
        if len(lines) < len(chunk):
            raise ApiError(404, "not_found", "The dataset was deleted meanwhile.")
        yield from lines


def lines_at(dataset: StoredDataset, positions: Sequence[int]) -> list[Occurrence]:
    """In any order."""
    ordered = sorted(set(positions))
    lines = dict(zip(ordered, stream_lines(dataset, ordered), strict=True))
    return [lines[position] for position in positions]


def own_table(
    info: DatasetInfo, added: Sequence[str] = ()
) -> tuple[list[str], Callable[[Occurrence], list[Any]]]:
    """The header of the user's own table with the names `added` after it, and a line's own cells.

    Data that came in no table gets the standard columns. What came from key files follows the file's columns.
    """
    analyses = [name for name in ANALYSES if name.partition("_")[2] in info.contents]
    columns = list(info.columns) or [Column(name, name) for name in (*FIELDS, *analyses)]
    if any(word.senses for word in info.words) and all(column.role != "sense" for column in columns):
        columns.append(Column("sense", "sense"))
    present = {column.name for column in columns if column.role == "variable"}
    columns += [Column(name, "variable") for name in info.variables if name not in present]

    def cell(line: Occurrence, column: Column) -> Any:
        if column.name in line.cells:
            return line.cells[column.name]
        if column.role == "variable":
            return line.variables.get(column.name)
        return getattr(line, column.role) if column.role in FIELDS else line.analyses.get(column.role)

    header: list[str] = []
    for name in (*(column.name for column in columns), *added):
        header.append(name if name not in header else f"{name} ({len(header) + 1})")
    return header, lambda line: [cell(line, column) for column in columns]
