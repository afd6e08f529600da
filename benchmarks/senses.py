"""How well senses are found with no labels and no k, on words that the adapter was not trained on."""

from collections import Counter, defaultdict
from functools import cache

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from sklearn.metrics import roc_auc_score

from benchmarks.homonyms import samples
from senseline import make_dataset, run_experiment
from senseline.clustering import unit_rows
from senseline.corpus import MemorySource, Word
from senseline.models import SAME_SENSE, SAME_SENSE_LARGE
from tools.adapter.data import NOT_SENSES, QUICK_SETS, held_out, read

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
    "`auto`": {},
    "`quick`": {"preset": "quick"},
    "`auto`, coarse": {"grain": "coarse"},
    "`auto`, fine": {"grain": "fine"},
    "`contextual`": {"preset": "contextual"},
    "`classic`": {"preset": "classic"},
}
_SAME_SENSE_RUNS = tuple(_RUNS)[:4]


def unseen_lines(name):
    """Labels that are no senses count as none. Their lines are clustered, but not scored."""
    rows, seen = read(name), Counter()
    sizes = Counter(row["lemma"] for row in rows)
    for row in rows:
        lemma = row["lemma"]
        seen[lemma] += 1
        if sizes[lemma] > 1_000 and seen[lemma] > _MOST_LINES:
            continue
        if name not in QUICK_SETS or (held_out(lemma) and sizes[lemma] >= _FEWEST_LINES):
            sense = None if row["sense"] in NOT_SENSES else row["sense"]
            yield {key: row[key] for key in ("id", "lemma", "left", "target", "right")} | {"sense": sense}


@cache
def unseen(name):
    return make_dataset(list(unseen_lines(name)), language=LANGUAGES[name])


def _interval(scores, weights=None):
    """Of the mean, from resampling the words."""
    scores, weights = np.array(scores), np.array(weights or [1] * len(scores))
    drawn = np.random.default_rng(0).integers(len(scores), size=(2_000, len(scores)))
    means = (scores * weights)[drawn].sum(axis=1) / weights[drawn].sum(axis=1)
    return "{:.2f}–{:.2f}".format(*np.quantile(means, [0.025, 0.975]))


def _row(name, label, item, by_word=()):
    def cell(measure):
        own = [(x[measure], x["n_labelled"]) for x in by_word if x[measure] is not None]
        return f"{item[measure]:.3f}" + (f" ({_interval(*zip(*own, strict=True))})" if own else "")

    overall = (item["v_measure"] * item["pair_f1"]) ** 0.5
    cells = [
        cell("ari"),
        cell("bcubed_f1"),
        *(f"{x:.3f}" for x in (item["v_measure"], item["pair_f1"], overall)),
    ]
    print(f"| {name} | {label} | {' | '.join(cells)} | {item['n_clusters']:.1f} |", flush=True)


def senses(names=DEVELOPMENT, runs=_SAME_SENSE_RUNS):
    print("| Data | Run | ARI | B-cubed F | V-measure | Pair F1 | √(V × F) | Clusters |")
    for name in names:
        for label in runs:
            results = run_experiment(unseen(name), **_QUICK, **_RUNS[label])
            if label == runs[0]:
                size = (
                    f"{name} ({len(unseen(name).info.words)} words, {len(unseen(name).occurrences):,} lines)"
                )
                _row(size, "one cluster", results.baselines()["one_cluster"])
            _row("", label, results.metrics()[0], results.metrics(by="word"))


def other_presets():
    senses(DEVELOPMENT[:4], ("`contextual`", "`classic`"))


def semeval():
    """For reporting only."""
    senses(["semeval2010"])


def homonyms(runs=_SAME_SENSE_RUNS[:2]):
    """Each sample is a dataset of one word, and each word counts once. One cluster's ARI is 0."""
    for label in runs:
        found = defaultdict(lambda: defaultdict(list))
        for sample in samples():
            dataset = make_dataset(sample.lines, language=sample.language)
            item = run_experiment(dataset, **_QUICK, **_RUNS[label]).metrics()[0]
            for part in ("all", sample.source, sample.shares):
                found[part][sample.source, sample.word].append((item["ari"], item["n_clusters"] == 1))
        for part, words in found.items():
            ari, merged = np.array([np.mean(own, axis=0) for own in words.values()]).T
            size = f"{len(words)} words, {sum(map(len, words.values()))} samples"
            scores = f"ARI {ari.mean():.3f} ({_interval(ari)}) | {merged.mean():.0%} left as one sense"
            print(f"| {label} | {part} | {size} | {scores} |", flush=True)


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


def one_sense(runs=_SAME_SENSE_RUNS):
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


def word_vectors(name, model):
    """Each word's unit vectors and senses, of the lines that have one."""
    source = MemorySource(unseen(name), None)
    for word in source.info.words:
        labels = np.array([line.sense or "" for line in source.occurrences_of(word.lemma)])
        rows = np.flatnonzero(labels != "")
        yield unit_rows(model.build(Word(source, word.lemma, rows), {}))[0], labels[rows]


def _pairs(name, model):
    """Cosine, whether the senses are equal, and a weight that gives each word as much as it has lines."""
    for vectors, labels in word_vectors(name, model):
        first, second = np.triu_indices(len(labels), 1)
        weight = np.full(len(first), len(labels) / len(first))
        yield np.array([(vectors @ vectors.T)[first, second], labels[first] == labels[second], weight])


def _calibration_error(probabilities, same, weights):
    """The expected calibration error, in ten bins of equal width."""
    bins = (probabilities * 10).astype(int)
    return np.abs(np.bincount(bins, weights * (probabilities - same))).sum() / weights.sum()


def calibration():
    for model in (SAME_SENSE_LARGE, SAME_SENSE):
        print(f"{model.name}:")
        _calibrate(model)


def _calibrate(model):
    """The model's two constants are fitted on the first four sets. German has no part in that."""
    words = {name: list(_pairs(name, model)) for name in DEVELOPMENT}
    pairs = {name: np.hstack(own) / [[1], [1], [sum(x[2].sum() for x in own)]] for name, own in words.items()}
    cosines, same, weights = pairs["the first four"] = np.hstack([pairs[name] for name in DEVELOPMENT[:4]])

    def loss(constants):
        return -(weights * np.log(expit((2 * same - 1) * constants[0] * (cosines - constants[1])))).sum()

    print("The best slope and even point are {:.2f} and {:.3f}.".format(*minimize(loss, [9, 0.7]).x))
    for name, (cosines, same, weights) in pairs.items():
        error = _calibration_error(model.calibration.probability(cosines), same, weights)
        several = [x for x in words.get(name, ()) if 0 < x[1].mean() < 1]
        auc = (
            f", AUC within a word {np.mean([roc_auc_score(x[1], x[0]) for x in several]):.3f}"
            if several
            else ""
        )
        print(f"{name}: calibration error {error:.3f}{auc}")
