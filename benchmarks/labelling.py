"""Taggers against a simple baseline, on the words that have 50 lines or more and were not trained on."""

from collections import Counter, defaultdict

import kmedoids
import numpy as np
from sklearn.metrics.pairwise import cosine_similarity

from benchmarks.senses import LANGUAGES, unseen_lines
from senseline import fit_tagger, make_dataset
from senseline.base._options import Config
from senseline.corpus._dataset import MemorySource
from senseline.corpus._word import Word
from senseline.models._registry import MODELS

_LABELS, _NEIGHBOURS, _SEEDS = 10, 10, 5
_PLAIN = {"auto": ("same_sense_large", {}), "classic": ("bow", {})}


def _words(name):
    words = defaultdict(list)
    for row in unseen_lines(name):
        if row["sense"]:
            words[row["lemma"]].append(row)
    return {lemma: rows for lemma, rows in words.items() if len(rows) >= 50}


def _unlabelled(name, rows):
    return make_dataset([row | {"sense": None} for row in rows], language=LANGUAGES[name])


class Baseline:
    """Label the medoids, copy the nearest label, and doubt what the neighbours contradict."""

    def __init__(self, dataset, words, preset):
        kind, options = _PLAIN[preset]
        model, source = Config.parse(MODELS[kind], options), MemorySource(dataset, None)
        self._ids, self._senses = {lemma: [row["id"] for row in rows] for lemma, rows in words.items()}, {}
        self._cosines = {
            lemma: cosine_similarity(
                model.method.build(Word(source, lemma, np.arange(len(ids))), model.values)
            )
            for lemma, ids in self._ids.items()
        }

    def label(self, senses):
        self._senses |= senses

    def queue(self, count):
        for lemma, ids in self._ids.items():
            yield from ({"id": ids[i]} for i in kmedoids.pam(1 - self._cosines[lemma], count).medoids)

    def assignments(self):
        for lemma, ids in self._ids.items():
            known = [i for i, id_ in enumerate(ids) if id_ in self._senses]
            for id_, nearest in zip(ids, self._cosines[lemma][:, known].argmax(axis=1), strict=True):
                yield {"id": id_, "suggested": self._senses[ids[known[nearest]]]}

    def suspects(self):
        found = []
        for lemma, ids in self._ids.items():
            senses = np.array([self._senses[id_] for id_ in ids])
            near = np.argsort(9 * np.eye(len(ids)) - self._cosines[lemma], axis=1)[:, :_NEIGHBOURS]
            found += zip(
                (senses[near] != senses[:, None]) @ (1 / np.arange(1, _NEIGHBOURS + 1)), ids, strict=True
            )
        return [{"id": id_} for _, id_ in sorted(found, key=lambda pair: -pair[0])]


def _planted(words, seed):
    """Wrong labels for 5% of all lines, each another sense of its word."""
    rng, senses = (
        np.random.default_rng(seed),
        {lemma: {row["sense"] for row in rows} for lemma, rows in words.items()},
    )
    rows = [row for lemma, rows in words.items() for row in rows if len(senses[lemma]) > 1]
    chosen = rng.choice(rows, round(0.05 * sum(map(len, words.values()))), replace=False)
    return {row["id"]: str(rng.choice(sorted(senses[row["lemma"]] - {row["sense"]}))) for row in chosen}


def _figures(tagger, words):
    gold = {row["id"]: row["sense"] for rows in words.values() for row in rows}
    given = {item["id"]: gold[item["id"]] for item in tagger.queue(_LABELS)}
    tagger.label(given)
    rest, caught = [item for item in tagger.assignments() if item["id"] not in given], []
    for seed in range(_SEEDS):
        tagger.label(gold | (wrong := _planted(words, seed)))
        caught.append(
            sum(item["id"] in wrong for item in tagger.suspects()[: round(0.1 * len(gold))]) / len(wrong)
        )
    accuracy = np.mean([item["suggested"] == gold[item["id"]] for item in rest])
    sure = f"{np.mean([item['confidence'] for item in rest]):.3f}" if "confidence" in rest[0] else "–"
    return f"{accuracy:.3f} | {sure} | {np.mean(caught):.3f}"


def labelling(names=("senseval2", "dutch", "semeval2010"), presets=("auto", "classic")):
    print("| data | tagger | accuracy after 10 labels | mean confidence | planted errors found |")
    for name in names:
        words = _words(name)
        dataset = _unlabelled(name, [row for rows in words.values() for row in rows])
        commonest = sum(max(Counter(row["sense"] for row in rows).values()) for rows in words.values())
        print(f"| {name}, {len(words)} words | commonest sense | {commonest / len(dataset):.3f} | | |")
        for preset in presets:
            print(f"| | baseline for `{preset}` | {_figures(Baseline(dataset, words, preset), words)} |")
            print(f"| | `{preset}` | {_figures(fit_tagger(dataset, preset), words)} |", flush=True)


def new_lines(names=("senseval2", "dutch", "semeval2010")):
    """Whether `predict` is as sure as it is right, on every fourth line, with the others labelled."""
    for name in names:
        words = _words(name).values()
        known = [row for rows in words for i, row in enumerate(rows) if i % 4]
        tagger = fit_tagger(make_dataset(known, language=LANGUAGES[name]), "classic")
        found = [pair for rows in words for pair in zip(tagger.predict(rows[::4]), rows[::4], strict=True)]
        sure, right = np.array([(item["confidence"], item["sense"] == row["sense"]) for item, row in found]).T
        print(f"{name}: confidence {sure.mean():.3f}, accuracy {right.mean():.3f}", end=", ")
        print(f"and {right[sure > 0.9].mean():.3f} where the confidence is above 0.9")
