"""Evidence accumulation: lines are alike as often as clusterings of subsamples put them together."""

from collections.abc import Callable

import numpy as np
from scipy import sparse

from senseline.base import Ints, Option
from senseline.clustering._agglo import tree_of
from senseline.clustering._method import SHARED, Algorithm, Problem
from senseline.clustering._space import Space
from senseline.clustering._tree import cut_tree

_DRAWN = 0.7


def votes(space: Space, cluster: Callable[[Space], Ints], draws: int, seed: int) -> Space:
    """A space whose cosine is the share of draws in which two lines got one cluster."""
    rng, columns, width = np.random.default_rng(seed), [], 0
    space.gram()  # for the subsamples to take theirs from
    for _ in range(draws):
        drawn, rest = map(np.sort, np.split(rng.permutation(space.n), [max(round(_DRAWN * space.n), 2)]))
        labels = np.full(space.n, -1)
        labels[drawn] = cluster(space.subset(drawn))
        labels[rest] = space.to_centroids(labels, rest).argmax(axis=1)
        columns.append(labels + width)
        width += labels.max() + 1
    parts = (
        np.full(space.n * draws, draws**-0.5),
        np.array(columns).T.ravel(),
        np.arange(space.n + 1) * draws,
    )
    return Space(sparse.csr_array(parts, shape=(space.n, width)))


def _average_link(problem: Problem, *, draws: int) -> Ints:
    return cut_tree(tree_of(problem.space, "upgma"), problem.k)


CONSENSUS = Algorithm(
    name="consensus",
    help="One run over all the models. Average link clusters subsamples by the models' mean cosine, and then "
    "all lines by how often they fell together.",
    options=(
        Option("draws", int, 15, "Subsamples. With 0, the mean cosine is clustered once.", bounds=(0, 200)),
        *SHARED,
    ),
    run=_average_link,
    models="all",
    quadratic=True,
    nested=True,
)
