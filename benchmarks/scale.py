"""How time and memory grow from 10,000 to 100,000 lines of one word."""

import multiprocessing
import os
import random
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor

from threadpoolctl import threadpool_limits

from benchmarks.matrices import classic_lines, matrices
from benchmarks.timing import peak_megabytes, report, seconds
from senseline import cluster, make_dataset
from senseline.experiment import warm_up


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
    return times, peak_megabytes(os.getpid())


def lines():
    algorithms, results = {"rbr": 2, "direct": 2, "kmeans": 10, "graph": 1}, []
    for count in (100_000, 10_000):
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as fresh:
            results.append(fresh.submit(_measure, count, algorithms).result())
    for name, large, small in zip(algorithms, results[0][0], results[1][0], strict=True):
        report(f"`{name}`, 100,000 lines against 10,000", large, small)
    print(f"Peak memory for all four on 100,000 lines, text and tokens included: {results[0][1]:.0f} MB")
