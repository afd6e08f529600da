"""`make bench-quality`, or `make bench-quality ARGS=senses`. The manual has the results.

The first run of `senses` or `labelling` computes neural vectors, which takes over an hour on one core.
"""

import sys

from threadpoolctl import threadpool_limits

from benchmarks.cached import load
from benchmarks.error_rate import error_rate
from benchmarks.findings import broda_mazur, leuven
from benchmarks.labelling import labelling, new_lines
from benchmarks.timing import run_cases
from senseline import run_experiment

_NOT_SENSES = ["none", "remove", "both", "headline"]  # labels in the Dutch data


def _row(name, label, item):
    overall = (item["v_measure"] * item["pair_f1"]) ** 0.5
    cells = (f"{value:.3f}" for value in (item["ari"], item["v_measure"], item["pair_f1"], overall))
    print(f"| {name} | {label} | {' | '.join(cells)} | {item['n_clusters']:.1f} |", flush=True)


def senses(names=("dutch", "russian", "semeval2010")):
    for name in names:
        dataset, quick = load(name), {"separability": False, "stability": 0}
        grid = run_experiment(dataset, preset="broda-mazur", **quick)
        _row(name, "one cluster", grid.baselines()["one_cluster"])
        _row(name, "best of `broda-mazur`, gold k", grid.metrics()[0])
        for preset, k in (("classic", "gold"), ("classic", "auto"), ("auto", "gold"), ("auto", "auto")):
            label = f"`{preset}`, {'gold k' if k == 'gold' else 'k unknown'}"
            _row(name, label, run_experiment(dataset, preset=preset, k=k, **quick).metrics()[0])
        if name == "dutch":
            results = run_experiment(dataset, preset="auto", k="auto", exclude_senses=_NOT_SENSES, **quick)
            _row(name, "the same, without labels that are no senses", results.metrics()[0])


def polish():
    """Which neural model suits Polish."""
    names = ["xlm-roberta-base", "paraphrase-multilingual-MiniLM-L12-v2", "bert-base-multilingual-cased"]
    models, quick = [{"type": "transformer", "model": names}], {"min_size": 3, "stability": 0}
    results = run_experiment(load("polish-pseudowords"), models=models, algorithms=["agglo"], **quick)
    for run, model in zip(results.metrics(sort="run"), results.separability(), strict=True):
        print(f"{model['model']['model']}: ARI {run['ari']:.3f}, kNN quality {model['knn_quality']:.3f}")


if __name__ == "__main__":
    with threadpool_limits(1):
        run_cases(
            {
                case.__name__: case
                for case in (senses, labelling, new_lines, polish, broda_mazur, leuven, error_rate)
            },
            sys.argv[1:],
        )
