"""How well a space keeps labels apart, with no clustering, after Wielfaert and others."""

from collections.abc import Iterator, Sequence

import numpy as np

from senseline.base import Floats, Ints, inline, kernel
from senseline.clustering import Space
from senseline.evaluation._scaling import TIE, nonmetric_scaling

SPACES = ("cosine", "nmds")
SEPARABILITY = ("distance_ratio", "knn_quality", "silhouette")
_SHUFFLED_LINES = 2_000  # the silhouette's chance level averages over about so many, in up to 20 shuffles


@inline
def _silhouette(row: Floats, labels: Ints, i: int, sizes: Floats, sums: Floats) -> float:
    """Line i's silhouette. It leaves each label's total distance from the line in `sums`."""
    own = labels[i]
    for label in range(len(sums)):
        sums[label] = 0.0
    for j in range(len(row)):
        if labels[j] >= 0 and j != i:
            sums[labels[j]] += row[j]
    nearest = np.inf
    for label in range(len(sums)):
        if label != own and sizes[label] > 0:
            nearest = min(nearest, sums[label] / sizes[label])
    if sizes[own] == 1:
        return 0.0
    within = sums[own] / (sizes[own] - 1)
    return float((nearest - within) / max(nearest, within)) if max(nearest, within) > TIE else 0.0


@inline
def _neighbour_share(row: Floats, labels: Ints, i: int, weights: Floats, work: Floats) -> float:
    """Lines at one distance share the weights of the places that they take."""
    k = len(weights)
    nearest, tied, alike = work[0], work[1], work[2]
    for place in range(k):
        nearest[place], tied[place], alike[place] = np.inf, 0.0, 0.0
    for j in range(len(row)):
        if row[j] < nearest[k - 1] and labels[j] >= 0 and j != i:
            place = k - 1
            while place > 0 and nearest[place - 1] > row[j]:
                nearest[place] = nearest[place - 1]
                place -= 1
            nearest[place] = row[j]
    for j in range(len(row)):
        if row[j] <= nearest[k - 1] + TIE and labels[j] >= 0 and j != i:
            for place in range(k):
                if abs(row[j] - nearest[place]) <= TIE:
                    tied[place] += 1.0
                    alike[place] += labels[j] == labels[i]
    share = 0.0
    for place in range(k):
        share += weights[place] * alike[place] / tied[place]
    return share


@kernel
def _measure(
    block: Floats, start: int, shuffles: Ints, sizes: Floats, weights: Floats, out: Floats, chance: Floats
) -> None:
    """`shuffles[0]` has the true labels. `chance` sums each label's silhouettes under the other rows."""
    labels, n = shuffles[0], sizes.sum()
    sums, work = np.empty(len(sizes)), np.empty((3, len(weights)))
    for r in range(len(block)):
        i, row = start + r, block[r]
        if labels[i] < 0:
            continue
        own = labels[i]
        out[2, i] = _silhouette(row, labels, i, sizes, sums)
        between = (sums.sum() - sums[own]) / (n - sizes[own])
        if sizes[own] > 1 and between > TIE:
            out[0, i] = sums[own] / (sizes[own] - 1) / between
        out[1, i] = _neighbour_share(row, labels, i, weights, work)
        for shuffle in range(1, len(shuffles)):
            chance[shuffles[shuffle, i]] += _silhouette(row, shuffles[shuffle], i, sizes, sums)


def cosine_distances(space: Space) -> Floats:
    distances: Floats = np.maximum(1 - space.gram(), 0)
    np.fill_diagonal(distances, 0)
    return distances


def in_own_order(space: Space, tie_breaks: Sequence[Ints] = ()) -> Ints:
    """An order of the lines that does not depend on the file's, for whatever is random or iterative."""
    centrality = np.round(space.rows @ space.rows.sum(axis=0), 8)
    return np.lexsort((*tie_breaks, centrality))


def separability(
    space: Space,
    kind: str,
    labellings: Sequence[Ints],
    n_labels: Sequence[int],
    neighbours: int,
    weights: str,
) -> tuple[Floats, list[Floats], float | None]:
    """Measure each labelling, in which −1 marks no label. A labelling with one label gets only NaN.

    Returns values of shape (n_labellings, 3, n_lines), for each labelling the chance levels of shape
    (3, n_labels), and the stress of the scaling.
    """
    from scipy.spatial.distance import cdist

    values, stress = np.full((len(labellings), 3, space.n), np.nan), None
    chances = [np.full((3, count), np.nan) for count in n_labels]
    if kind == "nmds":
        points, stress = nonmetric_scaling(cosine_distances(space))

    def blocks() -> Iterator[tuple[int, Floats]]:
        if kind == "nmds":
            return ((start, cdist(points[start : start + 256], points)) for start in range(0, space.n, 256))
        return ((start, np.maximum(1 - block, 0)) for start, block in space.blocks())

    for labels, out, chance in zip(labellings, values, chances, strict=True):
        known = np.flatnonzero(labels >= 0)
        sizes = np.bincount(labels[known], minlength=chance.shape[1]).astype(float)
        if np.count_nonzero(sizes) < 2:
            continue
        k, draws = min(neighbours, len(known) - 1), min(_SHUFFLED_LINES // len(known) + 1, 20)
        places = np.arange(k, 0, -1.0) if weights == "linear" else np.ones(k)
        shuffles, summed = np.tile(labels.astype(np.int64), (draws + 1, 1)), np.zeros(len(sizes))
        shuffles[1:, known] = np.random.default_rng(0).permuted(
            np.tile(np.sort(labels[known]), (draws, 1)), axis=1
        )
        for start, block in blocks():
            _measure(block, start, shuffles, sizes, places / places.sum(), out, summed)
        chance[:] = np.ones(len(sizes)), (sizes - 1) / (len(known) - 1), summed / draws / np.maximum(sizes, 1)
    return values, chances, stress
