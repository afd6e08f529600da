"""What no skill at all scores."""

from collections.abc import Mapping

import numpy as np

from senseline.base import Floats
from senseline.evaluation._means import mean_defined
from senseline.evaluation._measures import Scorer

_DRAWS = 20


def baselines(score: Scorer, n_lines: int, random_ks: Mapping[str, int], seed: int) -> dict[str, Floats]:
    """One cluster, one cluster for each line, and for each name of `random_ks` labels drawn evenly."""
    found = {"one_cluster": score(np.zeros(n_lines, np.int64)), "singletons": score(np.arange(n_lines))}
    for name, k in random_ks.items():
        rng = np.random.default_rng(seed)
        found[name] = mean_defined(np.array([score(rng.integers(k, size=n_lines)) for _ in range(_DRAWS)]))
    return found
