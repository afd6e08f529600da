"""How firmly each line sits in its cluster."""

import numpy as np
from scipy.special import expit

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
        own, other = mean_cosines(*space.csr, labels)
        known = ~np.isnan(own)
        out[:, labels >= 0], out[1, known] = 0.0, own[known]
        if labels.max() == 0:
            out[0, labels >= 0] = 1.0
        elif known.any():
            margins = (own - other)[known]
            out[0, known] = expit(2 * max(margins.mean(), 0) * margins / max(margins.var(), 1e-18))
    return out
