"""How often the analysis finds a difference between runs where there can be none."""

import numpy as np

from senseline import read_dataset, run_experiment
from senseline.analysis._resampling import LEVEL, beaten
from senseline.evaluation._contingency import Contingency
from senseline.evaluation._measures import MEASURES
from tests.support.data import shared


def false_alarms(path, language, shuffles):
    """Shuffling senses within a word changes no clustering, so one grid serves every shuffle."""
    results = run_experiment(read_dataset(path, language=language), preset="broda-mazur", separability=False)
    runs = [results.assignments(run) for run in range(1, 151)]
    lemmas, senses = (np.array([item[key] for item in runs[0]]) for key in ("lemma", "sense"))
    clusters = np.array(
        [[-1 if item["cluster"] is None else item["cluster"] for item in run] for run in runs]
    )
    words = [
        (np.unique(senses[lemmas == x], return_inverse=True)[1], clusters[:, lemmas == x])
        for x in np.unique(lemmas)
    ]
    words = [word for word in words if word[0].any()]
    rng, weights, alarms = np.random.default_rng(0), np.array([[len(gold)] for gold, _ in words], float), 0
    for _ in range(shuffles):
        shuffled = [(rng.permutation(gold), found) for gold, found in words]
        scores = [
            [MEASURES["ari"].compute(Contingency(gold, labels)) for labels in found]
            for gold, found in shuffled
        ]
        alarms += beaten(np.array(scores), weights).min() <= LEVEL
    return alarms


def error_rate():
    for name, language, shuffles in (("polish-pseudowords", "pl", 1_000), ("dutch", "nl", 300)):
        alarms = false_alarms(shared(f"senses/{name}.tsv"), language, shuffles)
        print(f"{name}: a difference among 150 runs in {alarms} of {shuffles:,} shuffles", flush=True)
