"""`python -m tools.warm_up`: load the compiled kernels, or compile them if this install has not yet."""

import numpy as np

from senseline import make_dataset, run_experiment
from senseline.clustering import ALGORITHMS


def warm_up() -> None:
    """Run a tiny grid of everything. Benchmarks do so first, so that they time no compiling."""
    words = np.random.default_rng(0).choice(list("abcdefgh"), (40, 5))
    lines = [
        {"lemma": str(i % 2), "sense": str(i % 3), "left": " ".join(row), "target": "x"}
        for i, row in enumerate(words)
    ]
    _ = run_experiment(
        make_dataset(lines),
        models=["bow", {"type": "second_order", "association": "ppmi"}],
        algorithms=[name for name, algorithm in ALGORITHMS.items() if algorithm.run],
        separability={"spaces": ["cosine", "nmds"]},
        stability=0,
    ).analysis


if __name__ == "__main__":
    warm_up()
