"""The growing hierarchical self-organising map of Rauber, Merkl and Dittenbach, under the cosine."""

from dataclasses import dataclass, replace

import numpy as np

from senseline.base import Floats, Ints, Notice, Option, kernel
from senseline.clustering._agglo import merge_down
from senseline.clustering._method import AROUND, CHOICE_OF_K, Algorithm, K, Problem
from senseline.clustering._rows import add, dots, seed_kernels, shuffle, take_rows
from senseline.clustering._space import Space

_RATE = (0.5, 0.02)  # the learning rate falls from the first to the second, geometrically
_RADIUS = (0.8, 0.25)  # likewise the width of the neighbourhood, in grid steps
_MAX_STEPS = 50_000  # lines presented in one training, which bounds the time for large words
_MIN_LINES = 8  # a child map has four units, and fewer than two lines for each would say nothing


@kernel
def _train(indptr: Ints, indices: Ints, data: Floats, weights: Floats, columns: int, steps: int) -> None:
    """Kohonen's rule, w += a (x − w), on `weights` of shape (n_features, n_units), in place.

    A unit's vector is kept as scale × column, so that a step touches only the line's own features.
    """
    lines, units = len(indptr) - 1, weights.shape[1]
    scale, square, product = np.ones(units), np.zeros(units), np.empty(units)
    for feature in range(weights.shape[0]):
        for u in range(units):
            square[u] += weights[feature, u] ** 2
    order, pull = np.arange(lines), np.empty(3)
    for step in range(steps):
        if step % lines == 0:
            shuffle(order, lines)
        if step % 16 == 0:  # the schedule changes slowly
            rate = _RATE[0] * (_RATE[1] / _RATE[0]) ** (step / steps)
            radius = _RADIUS[0] * (_RADIUS[1] / _RADIUS[0]) ** (step / steps)
            for distance in range(3):
                pull[distance] = rate * np.exp(-distance / (2.0 * radius * radius))
        i = order[step % lines]
        dots(indptr, indices, data, i, weights, product)
        winner, best = 0, -np.inf
        for u in range(units):
            product[u] *= scale[u]
            if product[u] / np.sqrt(square[u]) > best:
                winner, best = u, product[u] / np.sqrt(square[u])
        y, x = divmod(winner, columns)
        for row in range(max(y - 1, 0), min(y + 2, units // columns)):
            for column in range(max(x - 1, 0), min(x + 2, columns)):
                u, a = row * columns + column, pull[abs(row - y) + abs(column - x)]
                square[u] = (1 - a) ** 2 * square[u] + 2 * a * (1 - a) * product[u] + a * a
                scale[u] *= 1 - a
                add(indptr, indices, data, i, weights, u, a / scale[u])
                if scale[u] < 1e-100:
                    for feature in range(weights.shape[0]):
                        weights[feature, u] *= scale[u]
                    scale[u] = 1.0
    for feature in range(weights.shape[0]):
        for u in range(units):
            weights[feature, u] *= scale[u]


@kernel
def _quantise(indptr: Ints, indices: Ints, data: Floats, directions: Floats) -> tuple[Ints, Floats]:
    """Each line's nearest unit, and its distance from it, 1 − cosine."""
    lines, product = len(indptr) - 1, np.empty(directions.shape[1])
    winners, distances = np.zeros(lines, np.int64), np.empty(lines)
    for i in range(lines):
        dots(indptr, indices, data, i, directions, product)
        for u in range(len(product)):
            if product[u] > product[winners[i]]:
                winners[i] = u
        distances[i] = 1.0 - product[winners[i]]
    return winners, distances


def _insert(grid: Floats, directions: Floats, worst: int) -> Floats:
    """Add a row or column between the worst unit and its least similar neighbour.

    `grid` has shape (n_features, rows, columns). The new units start halfway between their neighbours.
    """
    rows, columns = grid.shape[1:]
    y, x = divmod(worst, columns)
    cosines = (directions[:, worst] @ directions).reshape(rows, columns)
    around = [(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)]
    other = min(((r, c) for r, c in around if 0 <= r < rows and 0 <= c < columns), key=cosines.__getitem__)
    axis, place = (1, max(y, other[0])) if other[1] == x else (2, max(x, other[1]))
    return np.insert(grid, place, (grid.take(place - 1, axis) + grid.take(place, axis)) / 2, axis)


@dataclass(frozen=True)
class _Growth:
    tau1: float
    tau2: float
    expand: str
    max_units: int
    max_depth: int
    epochs: int

    def one_map(
        self, space: Space, members: Ints, parent_error: float, rng: np.random.Generator
    ) -> tuple[Ints, Floats]:
        """Each member's unit, and each unit's mean error. Only units that have lines are numbered."""
        indptr, indices, data, width, _ = take_rows(*space.csr, members, 1)
        grid = np.zeros((width, 2, 2))
        for unit, i in enumerate(np.resize(rng.permutation(len(members)), 4)):
            grid[indices[indptr[i] : indptr[i + 1]], unit // 2, unit % 2] = data[indptr[i] : indptr[i + 1]]
        while True:
            weights = grid.reshape(width, -1)
            _train(indptr, indices, data, weights, grid.shape[2], min(self.epochs * len(members), _MAX_STEPS))
            directions = weights / np.maximum(np.sqrt(np.einsum("fu,fu->u", weights, weights)), 1e-150)
            winners, distances = _quantise(indptr, indices, data, directions)
            sizes = np.bincount(winners)
            used = np.flatnonzero(sizes)
            errors = np.bincount(winners, distances)[used] / sizes[used]
            if errors.mean() < max(self.tau1 * parent_error, 1e-9):
                break
            grid = np.ascontiguousarray(_insert(grid, directions, int(used[errors.argmax()])))
            if grid[0].size > min(self.max_units, len(members)):
                break
        return np.searchsorted(used, winners), errors

    def hierarchy(self, space: Space, seed: int) -> tuple[Ints, Ints]:
        """Each line's unit in the first map, and in the deepest map that holds it."""
        rng = np.random.default_rng(seed)
        seed_kernels(seed)
        root_error = 1.0 - float(np.linalg.norm(space.rows.sum(axis=0))) / space.n
        first, leaves = np.zeros(space.n, np.int64), np.zeros(space.n, np.int64)
        waiting, numbered = [(np.arange(space.n), root_error, 1)], 0
        while waiting:
            members, parent_error, depth = waiting.pop()
            units, errors = self.one_map(space, members, parent_error, rng)
            leaves[members] = numbered + units
            numbered += len(errors)
            if depth == 1:
                first[:] = units
            reference = root_error if self.expand == "root" else errors.mean()
            for unit in np.flatnonzero(errors >= max(self.tau2 * reference, 1e-9)):
                below = members[units == unit]
                if depth < self.max_depth and _MIN_LINES <= len(below) < len(members):
                    waiting.append((below, float(errors[unit]), depth + 1))
        return first, np.unique(leaves, return_inverse=True)[1]


def _ghsom(problem: Problem, *, layer: str, cut: bool, **settings: float) -> Ints:
    space, growth = problem.space, _Growth(**settings)  # type: ignore[arg-type]
    first, leaves = space.shared((growth, problem.seed), lambda: growth.hierarchy(space, problem.seed))
    labels = first if layer == "first" else leaves
    if not cut:
        return labels
    if labels.max() + 1 < problem.k:
        problem.warn(
            Notice(
                "fewer_clusters",
                "The map has fewer than k units with lines, so ghsom's cut returns fewer clusters",
            )
        )
    return merge_down(space, labels, problem.k)


GHSOM = Algorithm(
    name="ghsom",
    help="Growing hierarchical self-organising map. Each unit is a cluster, so it needs k only for `cut`.",
    options=(
        Option(
            "layer",
            str,
            "all",
            "Read the units of the deepest maps, or of the first map alone.",
            choices=("all", "first"),
            headline=True,
            readout=True,
        ),
        Option("cut", bool, False, "Merge the units by i2 until k are left.", readout=True),
        Option("tau1", float, 0.9, "A map grows while its error is τ1 of its parent's.", bounds=(0.01, 1)),
        Option("tau2", float, 0.9, "A unit with τ2 of the reference error gets a map.", bounds=(0.01, 10)),
        Option(
            "expand",
            str,
            "map",
            "The reference error: the unit's own map's (Broda & Mazur) or the root's (Rauber and others).",
            choices=("map", "root"),
        ),
        Option("max_units", int, 16, "The most units in one map.", bounds=(4, 100)),
        Option("max_depth", int, 3, "The most layers of maps.", bounds=(1, 6)),
        Option("epochs", int, 5, "Passes over a map's lines in one training.", bounds=(1, 1_000)),
        replace(K, only_with=("cut", (True,))),
        *CHOICE_OF_K[1:],
        *AROUND,
    ),
    run=_ghsom,
)
