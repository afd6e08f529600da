"""How firmly each line sits in its cluster."""

import numpy as np

from senseline.base import Floats, Ints, kernel
from senseline.clustering._space import Space


@kernel
def mean_cosines(
    indptr: Ints, indices: Ints, data: Floats, width: int, labels: Ints
) -> tuple[Floats, Floats]:
    """Each line's mean cosine with the rest of its cluster, and with the closest other cluster."""
    own, other = np.full(len(labels), np.nan), np.full(len(labels), -np.inf)
    for cluster in range(labels.max() + 1):
        total, size = np.zeros(width), 0
        for i in range(len(labels)):
            if labels[i] == cluster:
                size += 1
                for p in range(indptr[i], indptr[i + 1]):
                    total[indices[p]] += data[p]
        for i in range(len(labels)):
            product = 0.0
            for p in range(indptr[i], indptr[i + 1]):
                product += data[p] * total[indices[p]]
            if labels[i] != cluster:
                other[i] = max(other[i], product / size)
            elif size > 1:
                own[i] = (product - 1.0) / (size - 1)
    return own, other


def confidence_and_fit(space: Space, labels: Ints) -> Floats:
    """Shape (2, n_lines), with NaN for unclustered lines. The fit is the mean cosine within the cluster.

    A line's margin m is its fit less its mean cosine with the closest other cluster. If margins were normal,
    with the mean μ in the right cluster and −μ in the wrong one, the log-odds of being right would be
    2 μ m / σ². A line alone in its cluster has confidence 0; in a word with one cluster all have 1.
    """
    out = np.full((2, space.n), np.nan)
    if labels.max(initial=-1) >= 0:
        _fill(labels, *mean_cosines(*space.csr, labels), out)
    return out


@kernel
def _fill(labels: Ints, own: Floats, other: Floats, out: Floats) -> None:
    total = squares = count = 0.0
    for i in range(len(labels)):
        if not np.isnan(own[i]):
            total, count = total + (own[i] - other[i]), count + 1
    for i in range(len(labels)):
        if not np.isnan(own[i]):
            squares += (own[i] - other[i] - total / count) ** 2
    slope, one_cluster = 2 * max(total / count, 0.0) / max(squares / count, 1e-18), labels.max() == 0
    for i in range(len(labels)):
        if not np.isnan(own[i]):
            out[0, i] = 1.0 if one_cluster else 1 / (1 + np.exp(-slope * (own[i] - other[i])))
            out[1, i] = own[i]
        elif labels[i] >= 0:
            out[0, i], out[1, i] = 1.0 if one_cluster else 0.0, 0.0
