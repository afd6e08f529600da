"""How time and memory grow from 10,000 to 100,000 lines of one word."""

import multiprocessing
import os
import random
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks.matrices import classic_lines, matrices
from benchmarks.timing import peak_megabytes, report, seconds
from senseline import cluster, make_dataset
from senseline.clustering import Space, nearest_neighbours, unit_rows
from senseline.clustering._neighbours import MOST_EXACT
from tools.warm_up import warm_up


def spliced_lines(count):
    """Lines with real vocabulary: one line's left context with another's right, of the same sense."""
    real, by_sense, rng = classic_lines(), defaultdict(list), random.Random(0)
    for line in real:
        by_sense[line["sense"]].append(line["right"])
    return (line | {"right": rng.choice(by_sense[line["sense"]])} for line in rng.choices(real, k=count))


def _measure(count, algorithms):
    warm_up()
    rows = next(matrices(make_dataset(spliced_lines(count), language="en"), ["pmi"]))[0]
    with threadpool_limits(1):
        times = [
            sum(seconds(lambda n=name, s=seed: cluster(rows, n, k=19, seed=s)) for seed in range(seeds))
            / seeds
            for name, seeds in algorithms.items()
        ]
    peak = peak_megabytes(os.getpid())
    return times, peak, _recall(rows) if count > MOST_EXACT else 1.0


def _recall(rows, count=40):
    """Of 300 lines' nearest neighbours, the share that is found. One that is as near counts as the same."""
    space = Space(unit_rows(rows)[0])
    exact = space.similarities(0, 300)
    np.fill_diagonal(exact, 0)
    return (nearest_neighbours(space, count)[1][:300] >= np.sort(exact)[:, [-count]] - 1e-9).mean()


def lines():
    algorithms, results = {"rbr": 2, "direct": 2, "kmeans": 10, "graph": 1}, []
    for count in (100_000, 10_000):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            results.append(fresh.submit(_measure, count, algorithms).result())
    for name, large, small in zip(algorithms, results[0][0], results[1][0], strict=True):
        report(f"`{name}`, 100,000 lines against 10,000", large, small)
    print(f"Peak memory for all four on 100,000 lines, text and tokens included: {results[0][1]:.0f} MB")
    print(f"Of the 40 nearest neighbours, {results[0][2]:.0%} are found.")
