"""Stored occurrences as a stream, and as rows of the user's own table."""

from collections.abc import Iterator, Sequence

from senseline.base import Ints
from senseline.corpus import Occurrence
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
