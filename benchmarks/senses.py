"""How well senses are found with no labels and no k, on words that the adapter was not trained on."""

from collections import Counter, defaultdict
from functools import cache

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from senseline import make_dataset, run_experiment
from senseline.clustering import unit_rows
from senseline.corpus import MemorySource, Word
from senseline.models import SAME_SENSE, same_sense_probability
from tools.adapter.data import MIX, NOT_SENSES, held_out, read

LANGUAGES = {
    "semcor": "en",
    "senseval2": "en",
    "dutch": "nl",
    "russian": "ru",
    "german-defined": "de",
    "line-hard-serve-interest": "en",
    "polish-pseudowords": "pl",
    "semeval2010": "en",
}
DEVELOPMENT = ("semcor", "senseval2", "dutch", "russian", "german-defined")
_FEWEST_LINES, _MOST_LINES = 12, 150  # the second only for the four very large words
_QUICK = {"k": "auto", "separability": False, "stability": 0}
_RUNS = {
    "`auto`, coarse": {"grain": "coarse"},
    "**`auto`**": {},
    "`auto`, fine": {"grain": "fine"},
    "`contextual`": {"preset": "contextual"},
    "`classic`": {"preset": "classic"},
}


def unseen_lines(name):
    """Labels that are no senses count as none. Their lines are clustered, but not scored."""
    rows, seen = read(name), Counter()
    sizes = Counter(row["lemma"] for row in rows)
    for row in rows:
        lemma = row["lemma"]
        seen[lemma] += 1
        if sizes[lemma] > 1_000 and seen[lemma] > _MOST_LINES:
            continue
        if name not in MIX or (held_out(lemma) and sizes[lemma] >= _FEWEST_LINES):
            sense = None if row["sense"] in (*NOT_SENSES, "andere") else row["sense"]
            yield {key: row[key] for key in ("id", "lemma", "left", "target", "right")} | {"sense": sense}


@cache
def unseen(name):
    return make_dataset(list(unseen_lines(name)), language=LANGUAGES[name])


def _row(name, label, item):
    overall = (item["v_measure"] * item["pair_f1"]) ** 0.5
    cells = (
        f"{x:.3f}" for x in (item["ari"], item["bcubed_f1"], item["v_measure"], item["pair_f1"], overall)
    )
    print(f"| {name} | {label} | {' | '.join(cells)} | {item['n_clusters']:.1f} |", flush=True)


def senses(names=DEVELOPMENT, runs=tuple(_RUNS)):
    print("| Data | Run | ARI | B-cubed F | V-measure | Pair F1 | √(V × F) | Clusters |")
    for name in names:
        for label in runs:
            results = run_experiment(unseen(name), **_QUICK, **_RUNS[label])
            if label == runs[0]:
                size = (
                    f"{name} ({len(unseen(name).info.words)} words, {len(unseen(name).occurrences):,} lines)"
                )
                _row(size, "one cluster", results.baselines()["one_cluster"])
            _row("", label, results.metrics()[0])


def semeval():
    """For reporting only."""
    senses(["semeval2010"], tuple(_RUNS)[:3])


def one_sense_samples(names=("dutch", "russian", "german-defined", "line-hard-serve-interest")):
    """For each sense of a word that has several, random lines of that sense alone."""
    rng = np.random.default_rng(0)
    for name in names:
        by_sense = defaultdict(list)
        for row in unseen_lines(name):
            if row["sense"]:
                by_sense[row["lemma"], row["sense"]].append(row | {"sense": None})
        for rows in by_sense.values():
            for size in (size for size in (15, 30, 60, 120) if size <= len(rows)):
                yield size, make_dataset(list(rng.permutation(rows)[:size]), language=LANGUAGES[name])


def one_sense(runs=tuple(_RUNS)[:3]):
    """Each sample is a dataset of one word."""
    whole, verdicts = defaultdict(lambda: defaultdict(list)), Counter()
    for size, dataset in one_sense_samples():
        for label in runs:
            results = run_experiment(dataset, **_QUICK, **_RUNS[label])
            whole[label][size].append(results.metrics()[0]["n_clusters"] == 1)
            verdicts[results.verdicts()[0]["verdict"]] += not _RUNS[label]
    for label, by_size in whole.items():
        cells = (f"{size} lines: {sum(found)} of {len(found)}" for size, found in sorted(by_size.items()))
        print(f"{label} leaves whole {np.mean(np.concatenate([*by_size.values()])):.0%} ({', '.join(cells)})")
    print(f"Verdicts: {dict(verdicts)}")


def word_vectors(name):
    """Each word's unit vectors and senses, of the lines that have one."""
    source = MemorySource(unseen(name), None)
    for word in source.info.words:
        labels = np.array([line.sense or "" for line in source.occurrences_of(word.lemma)])
        rows = np.flatnonzero(labels != "")
        yield unit_rows(SAME_SENSE.build(Word(source, word.lemma, rows), {}))[0], labels[rows]


def _pairs(name):
    """Cosine, whether the senses are equal, and a weight that gives each word as much as it has lines."""
    for vectors, labels in word_vectors(name):
        first, second = np.triu_indices(len(labels), 1)
        weight = np.full(len(first), len(labels) / len(first))
        yield np.array([(vectors @ vectors.T)[first, second], labels[first] == labels[second], weight])


def _calibration_error(probabilities, same, weights):
    """The expected calibration error, in ten bins of equal width."""
    bins = (probabilities * 10).astype(int)
    return np.abs(np.bincount(bins, weights * (probabilities - same))).sum() / weights.sum()


def calibration():
    """The model's two constants are fitted on the first four sets. German has no part in that."""
    words = {name: list(_pairs(name)) for name in DEVELOPMENT}
    pairs = {name: np.hstack(own) / [[1], [1], [sum(x[2].sum() for x in own)]] for name, own in words.items()}
    cosines, same, weights = pairs["the first four"] = np.hstack([pairs[name] for name in DEVELOPMENT[:4]])

    def loss(constants):
        return -(weights * np.log(expit((2 * same - 1) * constants[0] * (cosines - constants[1])))).sum()

    print("The best slope and even point are {:.2f} and {:.3f}.".format(*minimize(loss, [9, 0.7]).x))
    for name, (cosines, same, weights) in pairs.items():
        error = _calibration_error(same_sense_probability(cosines), same, weights)
        several = [x for x in words.get(name, ()) if 0 < x[1].mean() < 1]
        auc = (
            f", AUC within a word {np.mean([roc_auc_score(x[1], x[0]) for x in several]):.3f}"
            if several
            else ""
        )
        print(f"{name}: calibration error {error:.3f}{auc}")
