"""Run any algorithm on a word's vectors, with the rules that all algorithms share."""

import math
from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from senseline.base import UNCLUSTERED, Calibration, Config, InputError, Ints, Matrix, Notice, densify
from senseline.clustering._choose_k import choose, has_structure
from senseline.clustering._consensus import votes
from senseline.clustering._method import SHARED, Algorithm, Problem
from senseline.clustering._sizes import Partitions, absorb, least_size
from senseline.clustering._space import QUADRATIC_LIMIT, Space, unit_rows

Count = int | str | None  # of clusters: a number, "auto", or None for an algorithm that finds its own

_LEAST_DEVIATION = 0.01
_FEWEST_SAMPLED = 50
_DENSE_CELLS = 2_000_000
_SHARED_OPTIONS = {option.name for option in SHARED}


class Vectors:
    """A word's lines under one model. `kept` numbers those whose vector is not empty; `space` holds them.

    `sampled` marks the lines that the model has read in full, if those are to decide the clusters.
    """

    def __init__(
        self, matrix: Matrix, calibration: Calibration | None = None, sampled: NDArray[np.bool_] | None = None
    ) -> None:
        rows, self.kept = unit_rows(matrix)
        self.space = Space(rows)
        self.n_lines: int = matrix.shape[0]
        self.calibration = calibration
        self._sampled = np.ones(len(self.kept), bool) if sampled is None else sampled[self.kept]

    def sample(self, size: int | None, seed: int) -> tuple[Ints, Space]:
        """The lines of `space` that decide the clusters: the model's sample, and at most `size` of that."""
        members = np.flatnonzero(self._sampled)
        if len(members) < _FEWEST_SAMPLED:  # a selection of lines has left little of it
            members = np.arange(self.space.n)
        if size and size < len(members):
            members = members[np.sort(np.random.default_rng(seed).choice(len(members), size, replace=False))]
        if len(members) == self.space.n:
            return members, self.space
        return members, self.space.shared(("sample", members.tobytes()), lambda: self.space.subset(members))

    def subset(self, members: Ints) -> "Vectors":
        """Some lines of `space`, as a word of their own."""
        part = copy(self)
        part.space, part.kept, part.n_lines = (
            self.space.subset(members),
            np.arange(len(members)),
            len(members),
        )
        part._sampled = self._sampled[members]
        return part


def weight_in_a_mean(space: Space) -> float:
    """The inverse deviation of a model's cosines. Unweighted, the widest spread would decide alone."""
    cosines = space.subset(np.arange(0, space.n, space.n // 500 + 1)).triangle()
    return float(1 / max(cosines.std(), _LEAST_DEVIATION)) if len(cosines) else 1.0


def joined(parts: Sequence[Vectors]) -> Vectors:
    """Side by side, so that a cosine is a mean of the parts' cosines. A line that one lacks is 0 there."""
    blocks = []
    for part in parts:
        weight, places = weight_in_a_mean(part.space), (part.kept, np.arange(part.space.n))
        spread = sparse.csr_array((np.full(part.space.n, weight**0.5), places), (part.n_lines, part.space.n))
        blocks.append(spread @ part.space.rows)
    if sum(math.prod(block.shape) for block in blocks if sparse.issparse(block)) <= _DENSE_CELLS:
        return Vectors(np.hstack([densify(block) for block in blocks]))
    return Vectors(sparse.hstack(list(map(sparse.csr_array, blocks)), "csr"))


def uses_k(algorithm: Config[Algorithm]) -> bool:
    return any(option.name == "k" and option.applies(algorithm.values) for option in algorithm.method.options)


def check_size(algorithm: Config[Algorithm], n_lines: int, word: str = "The matrix") -> None:
    if algorithm.method.quadratic and min(n_lines, algorithm.values["sample"] or n_lines) > QUADRATIC_LIMIT:
        raise InputError(
            f"{word} has {n_lines:,} lines, and {algorithm.method.name} takes at most {QUADRATIC_LIMIT:,} "
            f"because it holds every pair. Set `sample` to {QUADRATIC_LIMIT:,} or less to cluster a sample "
            "and assign the rest, or choose rbr, direct, kmeans or graph.",
            code="too_many_lines",
            field="sample",
        )


def run_algorithm(
    vectors: Vectors, algorithm: Config[Algorithm], k: Count, seed: int, warn: Callable[[Notice], None]
) -> Ints:
    """Labels of shape (n_lines,), numbered from the largest cluster; −1 where a line is unclustered."""
    labels = np.full(vectors.n_lines, UNCLUSTERED)
    space, (members, sample) = vectors.space, vectors.sample(algorithm.values["sample"], seed)
    problem = Problem(sample, 0, seed, warn, vectors.calibration)
    if sample.n < space.n:
        found = np.full(space.n, UNCLUSTERED)
        found[members] = by_size(_solve(problem, algorithm, k))
        if found.max() >= 0:
            rest = np.setdiff1d(np.arange(space.n), members)
            found[rest] = space.to_centroids(found, rest).argmax(axis=1)
        labels[vectors.kept] = found
    elif space.n:
        labels[vectors.kept] = _solve(problem, algorithm, k)
    return by_size(labels)


def _solve(problem: Problem, algorithm: Config[Algorithm], k: Count) -> Ints:
    space, seed, warn = problem.space, problem.seed, problem.warn
    method, values = algorithm.method, algorithm.values
    options = {name: value for name, value in values.items() if name not in _SHARED_OPTIONS}

    def least(part: Space) -> int:
        return least_size(part.n, values["min_size"], values["min_share"])

    def find(part: Space, count: int) -> Ints:
        assert method.run is not None
        return method.run(replace(problem, space=part, k=count), **options)

    def like(part: Space) -> Partitions:
        return Partitions(part, partial(find, part), least(part), nested=method.nested)

    def cluster(part: Space) -> Ints:
        if isinstance(k, int) or part.n_distinct == 1:
            return like(part)(min(k, part.n_distinct) if isinstance(k, int) else 1)
        return choose(part, like, values["k_rule"], values["max_k"], seed)

    if isinstance(k, int) and k > space.n_distinct:
        warn(Notice("fewer_clusters", "Fewer distinct vectors than k remain, so k shrinks"))
    if k == "auto" and method.run_auto and space.n_distinct > 1:
        return absorb(space, method.run_auto(replace(problem, k=values["max_k"]), **options), least(space))
    if k == 1 or space.n_distinct == 1 or (k == "auto" and not has_structure(space)):
        return np.zeros(space.n, np.int64)
    if k is None:
        return absorb(space, find(space, space.n), least(space))
    labels = cluster(votes(space, cluster, values["draws"], seed) if values.get("draws") else space)
    if (
        isinstance(k, int)
        and labels.max() + 1 < min(k, space.n_distinct)
        and (least(space) > 1 or "draws" in values)
    ):
        warn(Notice("fewer_clusters", "Fewer than k clusters are large or stable enough"))
    return labels


def by_size(labels: Ints) -> Ints:
    """Renumber from 0 by falling size, then by first line, so that equal partitions have equal labels."""
    sizes = np.bincount(labels + 1, minlength=1)
    first = np.full(len(sizes), len(labels))
    np.minimum.at(first, labels + 1, np.arange(len(labels)))
    numbers = np.full(len(sizes), UNCLUSTERED)
    numbers[1 + np.lexsort((first[1:], -sizes[1:]))] = np.arange(len(sizes) - 1)
    return numbers[labels + 1]
