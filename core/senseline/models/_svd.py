"""Truncated singular value decomposition."""

import numpy as np

from senseline.base import Floats, Matrix, densify

_DIRECT = 1_500


def reduce(matrix: Matrix, dimensions: int, n_known: int | None = None) -> Floats:
    """The rows in the space of the first right singular vectors, U Σ, of the first `n_known` rows."""
    from scipy.sparse.linalg import svds

    known = matrix if n_known in (None, matrix.shape[0]) else matrix[:n_known]
    small = min(known.shape)
    if not small or not abs(known).max():
        return np.zeros((matrix.shape[0], 1))
    if small <= max(_DIRECT, 2 * dimensions):
        wide = known.shape[0] == small
        product = known @ known.T if wide else known.T @ known
        product = densify(product).astype(float)
        squares, axes = (part[..., -dimensions:] for part in np.linalg.eigh(product))
        squares[squares < 1e-12 * squares.max()] = 0
        rows: Floats = axes * np.sqrt(squares) if wide else matrix @ axes
        if wide and known is not matrix:
            inverse = np.divide(axes, np.sqrt(squares), out=np.zeros_like(axes), where=squares > 0)
            rows = np.vstack([rows, matrix[n_known:] @ known.T @ inverse])
    else:
        rows = matrix @ svds(known, dimensions, rng=0, return_singular_vectors="vh")[2].T
    # A row outside that space is left with rounding error, which must not pass for a direction.
    lengths = np.linalg.norm(rows, axis=1)
    rows[lengths < 1e-6 * lengths.max()] = 0
    return rows
