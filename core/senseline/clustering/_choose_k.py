"""Choosing the number of clusters, without labels."""

from collections.abc import Callable, Iterator

import numpy as np
from scipy import sparse

from senseline.base import Floats, Ints, Matrix
from senseline.clustering._confidence import mean_cosines
from senseline.clustering._criteria import I1
from senseline.clustering._partitional import lines_of
from senseline.clustering._rows import seed_kernels
from senseline.clustering._sizes import Partitions
from senseline.clustering._space import Space, unit_rows
from senseline.clustering._trials import divide

_REFERENCES = 10
_TESTED_LINES = 1_000
_DEVIATIONS = 3  # about the 1% point of Student's t, for ten references
_PK1_THRESHOLD = -0.7


def _references(space: Space, seed: int) -> Iterator[Space]:
    """The same features with the same values, each dealt out to the lines at random."""
    rng = np.random.default_rng(seed)
    for _ in range(_REFERENCES):
        rows: Matrix
        if sparse.issparse(space.rows):
            rows = sparse.csc_array(space.rows)
            counts = np.diff(rows.indptr)
            rows.indices = rng.integers(space.n, size=rows.nnz).astype(rows.indices.dtype)
            for column in np.flatnonzero(counts > 1):  # no line may get a feature twice
                start = rows.indptr[column]
                rows.indices[start : start + counts[column]] = rng.choice(
                    space.n, counts[column], replace=False
                )
        else:
            rows = rng.permuted(space.rows, axis=0)
        yield Space(unit_rows(rows)[0])


def _split_gain(space: Space) -> float:
    """The share of the sum of squares that the best bisection explains."""
    if space.n_distinct < 2:
        return 0.0
    n, q, _ = divide(lines_of(space, gram=True), np.arange(space.n), 2, I1, 10, 10)[1]
    whole = 1 + (space.n - 1) * space.mean_cosine
    return float(((q / n).sum() - whole) / max(space.n - whole, 1e-300))


def has_structure(space: Space) -> bool:
    """Whether the lines split clearly better than lines whose features have nothing to do with each other.

    It has a seed of its own, so that all algorithms on one model share one answer.
    """
    return space.shared("structure", lambda: _beats_chance(space, 0))


def _beats_chance(space: Space, seed: int) -> bool:
    if space.n > _TESTED_LINES:
        space = space.subset(
            np.sort(np.random.default_rng(seed).choice(space.n, _TESTED_LINES, replace=False))
        )
    seed_kernels(seed)
    chance = [_split_gain(reference) for reference in _references(space, seed)]
    return bool(_split_gain(space) > np.mean(chance) + _DEVIATIONS * np.std(chance, ddof=1))


def _sizes_and_squares(space: Space, labels: Ints) -> tuple[Floats, Floats]:
    """n and q of each cluster, with each unclustered line as one more."""
    sums, alone = space.sums(labels), np.ones(np.count_nonzero(labels < 0))
    return np.append(np.bincount(labels[labels >= 0]), alone), np.append((sums * sums).sum(axis=1), alone)


def _cohesion(space: Space, labels: Ints) -> float:
    """Over the pairs that share a cluster, the sum of their cosine less the mean cosine."""
    n, q = _sizes_and_squares(space, labels)
    return float((q - n - space.mean_cosine * n * (n - 1)).sum())


def _silhouette(space: Space, labels: Ints) -> float:
    if labels.max() < 1:
        return -1.0
    own, other = mean_cosines(*space.csr, labels)
    return float(np.nan_to_num((own - other) / np.maximum(1 - np.minimum(own, other), 1e-12)).mean())


def pedersen_kulkarni(rule: str, f: Floats) -> int:
    """From the criterion at 1, 2, … clusters, of which the last is no candidate."""
    if rule == "pk1":
        return max(int(np.argmax(f - f.mean() > _PK1_THRESHOLD * f.std(ddof=1))), 1)
    scores = f[1:-1] / f[:-2] if rule == "pk2" else 2 * f[1:-1] / (f[:-2] + f[2:])
    above = np.flatnonzero(scores > scores.mean() + scores.std(ddof=len(scores) > 1))
    return int(above[scores[above].argmin()] if len(above) else scores.argmax()) + 2


def _gap(partitions: Partitions, like: Callable[[Space], Partitions], most: int, seed: int) -> int:
    """The first k whose gap is within a standard error of the next one's (Tibshirani, Walther and Hastie)."""
    everyone = [partitions, *map(like, _references(partitions.space, seed))]

    def gap(k: int) -> tuple[float, float]:
        terms = (_sizes_and_squares(p.space, p(min(k, p.space.n_distinct))) for p in everyone if p.space.n)
        own, *chance = (np.log(max(1 - (q / n).sum() / n.sum(), 1e-12)) for n, q in terms)
        return float(np.mean(chance) - own), float(np.std(chance) * np.sqrt(1 + 1 / len(chance)))

    before = gap(1)[0]
    for k in range(1, most):
        after, error = gap(k + 1)
        if before >= after - error:
            return k
        before = after
    return most


def choose(space: Space, like: Callable[[Space], Partitions], rule: str, most: int, seed: int) -> Ints:
    """The solution that `rule` prefers. `like` gives the algorithm's solutions for any space."""
    partitions, most = like(space), min(most, space.n_distinct)
    if rule == "gap":
        return partitions(_gap(partitions, like, most, seed))
    if rule in ("cohesion", "silhouette"):
        worth = _cohesion if rule == "cohesion" else _silhouette
        return max(map(partitions, range(2, most + 1)), key=lambda labels: round(worth(space, labels), 9))
    solutions = (partitions(min(m, space.n_distinct)) for m in range(1, most + 2))
    i2 = np.array([np.sqrt(_sizes_and_squares(space, labels)[1]).sum() for labels in solutions])
    return partitions(pedersen_kulkarni(rule, np.maximum(i2, 1e-12)))
