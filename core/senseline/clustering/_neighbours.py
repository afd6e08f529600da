"""Each line's nearest lines: exactly, or in a large word among those of the nearest cells."""

from collections.abc import Iterator

import numpy as np
from scipy import sparse

from senseline.base import Floats, Ints, densify, kernel
from senseline.clustering._space import Space

MOST_EXACT = 20_000  # lines
_CELL, _MOST_CELLS = 400, 1_000  # lines in an average cell
_PROBES = 10  # cells that a line searches
_PASSES = 2  # of k-means
_CHUNK = 2_000  # lines


@kernel
def _keep_nearest(block: Floats, rows: Ints, columns: Ints, lines: Ints, cosines: Floats) -> None:
    """Add the largest positive cosines of `block` to `lines` and `cosines`. Earlier lines win ties."""
    last = lines.shape[1] - 1
    for r in range(block.shape[0]):
        row, best_lines, best = block[r], lines[rows[r]], cosines[rows[r]]
        floor = best[last]
        for j in range(len(row)):
            if row[j] > floor and columns[j] != rows[r]:
                place = last
                while place > 0 and best[place - 1] < row[j]:
                    best[place], best_lines[place] = best[place - 1], best_lines[place - 1]
                    place -= 1
                best[place], best_lines[place] = row[j], columns[j]
                floor = best[last]


def _chunks(lines: Ints) -> list[Ints]:
    return np.split(lines, range(_CHUNK, len(lines), _CHUNK)) if len(lines) else []


def _nearest_cells(space: Space) -> Ints:
    """Of shape (n_lines, n_probes), the nearest first. The cells are those of spherical k-means."""
    rng, n_cells = np.random.default_rng(0), min(space.n // _CELL, _MOST_CELLS)
    sample, rows = (
        space.subset(np.sort(rng.permutation(space.n)[: 100 * n_cells])),
        space.rows.astype(np.float32),
    )
    labels = np.full(sample.n, -1)
    labels[rng.permutation(sample.n)[:n_cells]] = np.arange(n_cells)
    for _ in range(_PASSES + 1):
        centres = densify(sample.sums(labels).astype(np.float32).T)
        centres = np.ascontiguousarray(centres / np.linalg.norm(centres, axis=0).clip(1e-30))
        labels = (sample.rows.astype(np.float32) @ centres).argmax(axis=1)
    found = (
        np.argsort(-(rows[part] @ centres), axis=1)[:, :_PROBES].copy()
        for part in _chunks(np.arange(space.n))
    )
    return np.vstack(list(found))


def _near_blocks(space: Space) -> Iterator[tuple[Floats, Ints, Ints]]:
    """The cosines of each cell's lines with the lines that search it."""
    probes, stack = _nearest_cells(space), sparse.vstack if sparse.issparse(space.rows) else np.vstack
    for cell in np.unique(probes[:, 0]):
        searching = np.flatnonzero(probes.ravel() == cell) // probes.shape[1]
        for columns in _chunks(np.flatnonzero(probes[:, 0] == cell)):
            for rows in _chunks(searching):
                both = Space(stack([space.rows[rows], space.rows[columns]]))
                yield both.similarities(0, len(rows), len(rows)), rows, columns


def nearest_neighbours(space: Space, count: int, most_exact: int = MOST_EXACT) -> tuple[Ints, Floats]:
    """Each line's nearest lines and their cosines, of shape (n_lines, count); cosine 0 marks a gap."""
    lines, cosines = np.zeros((space.n, count), np.int64), np.zeros((space.n, count))
    every = np.arange(space.n)
    exact = ((block, every[start : start + len(block)], every) for start, block in space.blocks())
    for block, rows, columns in exact if space.n <= most_exact else _near_blocks(space):
        _keep_nearest(block, rows, columns, lines, cosines)
    return lines, cosines
