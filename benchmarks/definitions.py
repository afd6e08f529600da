"""How often lines and proposed senses get the right definition, on words that no adapter was trained on.

The shipped weights saw these words, so each figure is cross-validated over words.
"""

import json
import lzma
import re
import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cache
from unittest.mock import patch

import numpy as np

from benchmarks.homonyms import samples
from benchmarks.senses import unseen_lines
from senseline import make_dataset
from senseline.clustering import Space
from senseline.clustering._sense_tree import levels
from senseline.corpus import MemorySource, Word, stem_of
from senseline.dictionaries import Comparison, DictionarySense, _match, compare, open_wordnets
from senseline.models import SAME_SENSE, SAME_SENSE_LARGE
from tests.support.data import shared
from tools.adapter.data import never_trained_on, read

MODELS = {model.name: model for model in (SAME_SENSE_LARGE, SAME_SENSE)}
_FOLDS = 4
_HIDDEN = 0.15  # how often a dictionary is taken to lack a sense
_PARTS_OF_SPEECH = dict(zip("nvar", ("noun", "verb", "adjective", "adverb"), strict=True))
# The wordnet's senses that fit each label of the lexical samples, as a model read their definitions.
_LEXICAL = {
    "line.n": {
        "product": "1:06:08",
        "phone": "1:06:07 1:06:01",
        "text": "1:10:02",
        "cord": "1:06:00",
        "formation": "1:14:03 1:14:01",
    },
    "hard.a": {"HARD1": "3:00:06 5:00:01:effortful 5:00:00:bad", "HARD3": "3:00:01"},
    "serve.v": {
        "SERVE10": "2:34:00 2:34:01",
        "SERVE12": "2:33:00 2:41:01 2:41:02 2:41:13",
        "SERVE6": "2:41:00",
    },
    "interest.n": {"interest_6": "1:21:00", "interest_1": "1:09:00", "interest_5": "1:21:03"},
}


def _fold(lemma):
    return zlib.crc32(stem_of(lemma).encode()) // 6 % _FOLDS


@dataclass(frozen=True)
class Case:
    data: str
    lemma: str
    comparison: Comparison
    right: np.ndarray  # (n_lines, n_senses). A line whose sense is not known has no True.
    clusters: np.ndarray

    @property
    def fold(self):
        return _fold(self.lemma)

    def groups(self, kind):
        true = np.unique(self.right, axis=0, return_inverse=True)[1]
        return {"lines": np.arange(len(true)), "proposed senses": self.clusters, "true senses": true}[kind]

    def with_senses(self, numbers):
        """A dictionary of only these, which does not show what it lacks by a gap in its ranks."""
        own = self.comparison.of_senses(numbers)
        senses = [x if x.rank is None else replace(x, rank=i) for i, x in enumerate(own.senses)]
        return replace(self, comparison=replace(own, senses=senses), right=self.right[:, numbers])

    def of_one_sense(self):
        """As a word that has only its commonest sense, in the texts and in the dictionary."""
        rows = np.flatnonzero(self.right[:, best := self.right.sum(axis=0).argmax()])
        own, clusters = self.with_senses([best]), np.unique(self.clusters[rows], return_inverse=True)[1]
        return Case("one sense", self.lemma, own.comparison.of_lines(rows), own.right[rows], clusters)

    def hiding_each(self):
        """Without each attested sense in turn, and which lines had that sense."""
        for hidden in np.unique(self.right[self.right.any(axis=1)], axis=0):
            if not hidden.all():
                less = self.with_senses(np.flatnonzero(~hidden))
                yield less, self.right.any(axis=1) & ~less.right.any(axis=1)


@cache
def _sense_keys():
    """Of each of the wordnet's synsets, as SemCor writes them."""
    text, keys = lzma.decompress(shared("wordnets/oewn.xml.xz").read_bytes()).decode(), defaultdict(list)
    ids = dict(re.findall(r'<Synset id="(.*?)" ili="(i\d+)"', text))
    for word, key, synset in re.findall(r'<Sense id="oewn-(.*?)__(.*?)".*? synset="(.*?)"', text):
        keys[ids.get(synset, synset)].append(f"{word.lower()}%{key.replace('.', ':')}")
    return keys


def _by_word(rows):
    words = defaultdict(list)
    for row in rows:
        words[row["lemma"]].append(row)
    return words


def _in_wordnet(lemma):
    senses = open_wordnets("en").senses(stem_of(lemma).replace("_", " "))
    return [x for x in senses if x.part_of_speech == _PARTS_OF_SPEECH[lemma[-1]]]


def _english():
    """The data's name, the word, and its lines."""
    labels = {
        row["id"]: row["sense"] for x in ("semcor-large", "line-hard-serve-interest") for row in read(x)
    }
    for sample in samples():
        if sample.source != "pseudo-words" and sample.language == "en":
            lemma = next((x for x in _LEXICAL if stem_of(x) == sample.word), sample.word)
            yield f"homonyms, {sample.source}", lemma, [x | {"sense": labels[x["id"]]} for x in sample.lines]
    for name, title in (("semcor", "SemCor"), ("senseval2", "Senseval-2")):
        yield from ((title, lemma, rows) for lemma, rows in _by_word(unseen_lines(name)).items())
    words = _by_word(read("semcor-large"))
    fit = (x for x in words if len(words[x]) >= 16 and "_" not in x and never_trained_on(x))
    for lemma in sorted((x for x in fit if len(_in_wordnet(x)) > 1), key=lambda x: zlib.crc32(x.encode()))[
        :120
    ]:
        yield (
            "SemCor",
            lemma,
            [words[lemma][i] for i in np.linspace(0, len(words[lemma]) - 1, 16).astype(int)],
        )


def labelled_words():
    """The data's name, the word, its language, its lines, its senses, and which of those fit each line."""
    for data, lemma, rows in _english():
        senses, stem = _in_wordnet(lemma), stem_of(lemma)
        wanted = (_LEXICAL.get(lemma, {}).get(x["sense"], x["sense"] or "?").split() for x in rows)
        starts = [tuple(x if "%" in x else f"{stem}%{x}" for x in own) for own in wanted]
        right = [[any(key.startswith(own) for key in _sense_keys()[x.key]) for x in senses] for own in starts]
        yield data, lemma, "en", rows, senses, right
    russian = {x: own[:20] for x, own in _by_word(read("russian-wiktionary")).items() if len(own) >= 4}
    for data, name, language, words in (
        ("German", "german-defined", "de", _by_word(unseen_lines("german-defined"))),
        (
            "Russian",
            "russian-wiktionary",
            "ru",
            {x: own for x, own in russian.items() if never_trained_on(x)},
        ),
    ):
        inventory = _by_word(x for x in read(f"{name}-inventory") if x["definition"] != "andere")
        for lemma, rows in words.items():
            senses = [
                DictionarySense(x["sense"], x["definition"], rank=i) for i, x in enumerate(inventory[lemma])
            ]
            if len(senses) > 1:
                yield (
                    data,
                    lemma,
                    language,
                    rows,
                    senses,
                    [[r["sense"] == x.key for x in senses] for r in rows],
                )


@cache
def cases(name):
    """SemCor's words also come with the poorer dictionaries that other languages and users have."""
    model, found = MODELS[name], []
    for data, lemma, language, rows, senses, right in labelled_words():
        if not np.any(right):
            continue
        lines = [{key: row[key] for key in ("id", "lemma", "left", "target", "right")} for row in rows]
        source = MemorySource(make_dataset(lines, language=language))
        word = Word(source, source.info.words[0].lemma, np.arange(len(rows)))
        comparison, least = compare(word, model, senses), model.calibration.thresholds["normal"]
        found_levels = (
            x for x in levels(Space(comparison.vectors), model.calibration) if x.separation >= least
        )
        clusters = next((x.labels for x in found_levels), np.zeros(len(rows), int))
        found.append(case := Case(data, lemma, comparison, np.array(right), clusters))
        if data == "SemCor" or data.startswith("homonyms"):
            bare = [DictionarySense(x.key, x.definition, rank=x.rank) for x in senses]
            own = replace(case, data="SemCor, definitions alone", comparison=compare(word, model, bare))
            short = own.with_senses(np.flatnonzero(case.right.any(axis=0)))
            found.append(replace(short, data=f"{data.partition(',')[0]}, attested senses"))
        if data == "SemCor":
            unordered = compare(word, model, [replace(x, examples=(), rank=None) for x in senses])
            found += [own, replace(case, data="SemCor, no order or examples", comparison=unordered)]
    return found + [x.of_one_sense() for x in found if x.data.endswith("attested senses")]


def _examples(case):
    """For each group: its signals by sense, the shares of its lines' senses, and its weight."""
    known, hidden = case.right.any(axis=1), list(case.hiding_each())
    trials = [(case, 1 - 2 * _HIDDEN), *((less, _HIDDEN) for less, _ in hidden)]
    for kind, weight in (("lines", 1), ("proposed senses", 1), ("true senses", 0.5)):
        labels = case.groups(kind)
        members = np.eye(labels.max() + 1)[labels].T * known
        groups = np.flatnonzero(members.any(axis=1))[:16]
        each = weight / len(groups) ** (1 if kind == "lines" else 0.5)
        for number, (trial, chance) in enumerate(trials):
            signals = np.stack(
                np.broadcast_arrays(*_match.signals(trial.comparison, labels).values()), axis=2
            )
            shares = members @ (trial.right / trial.right.sum(axis=1, keepdims=True).clip(1))
            for group in groups:
                # It is as likely that another sense is missing as that the group's own is.
                lost = members[group] @ hidden[number - 1][1] / members[group].sum() if number else 1
                part = lost + (1 - lost) / max(len(hidden) - 1, 1)
                yield signals[group], shares[group] / members[group].sum(), each * chance * part


def _regression(examples):
    """Newton's method on the cross-entropy. "None of them" has the score 0."""
    signals, shares = (np.concatenate([x[i] for x in examples]) for i in (0, 1))
    sizes, weights = [len(x[1]) for x in examples], np.array([x[2] for x in examples])
    starts, each = np.cumsum([0, *sizes[:-1]]), np.repeat(weights, sizes)
    found, ridge = np.zeros(signals.shape[1]), 0.01
    for step in (0.5,) * 5 + (1,) * 6:
        odds = np.exp(signals @ found)
        chances = odds / np.repeat(np.add.reduceat(odds, starts) + 1, sizes)
        means = np.add.reduceat(chances[:, None] * signals, starts)
        curvature = (signals.T * each * chances) @ signals - (means.T * weights) @ means
        slope = signals.T @ (each * (chances - shares)) + ridge * found
        found -= step * np.linalg.solve(curvature + ridge * np.eye(len(found)), slope)
    return found


@cache
def _fitted(name):
    """The weights without each fold's words, and last with all. Each word of a set weighs the same."""
    repeats = Counter((x.data, x.lemma) for x in cases(name))
    examples = [
        (
            case.fold,
            (
                signals,
                shares,
                weight / repeats[case.data, case.lemma] / (3 if case.data.startswith("SemCor,") else 1),
            ),
        )
        for case in cases(name)
        for signals, shares, weight in _examples(case)
    ]
    names = _match.signals(cases(name)[0].comparison, cases(name)[0].clusters)
    fits = (_regression([x for own, x in examples if own != fold]) for fold in range(_FOLDS + 1))
    return [dict(zip(names, weights.round(3).tolist(), strict=True)) for weights in fits]


def fit_match():
    _match.WEIGHTS.write_text(json.dumps({name: _fitted(name)[-1] for name in MODELS}, indent=1) + "\n")
    _match._weights.cache_clear()


def weights_without(lemma):
    """Within this context, the library matches with weights that never saw the word."""
    return patch.object(_match, "_weights", lambda name: _fitted(name)[_fold(lemma)])


def _matches(case, labels):
    chances = _match.probabilities(case.comparison, labels, _fitted(case.comparison.model)[case.fold])
    return _match.matches_of(case.comparison, chances)


def _by_data(name):
    found = defaultdict(list)
    for case in cases(name):
        found[case.data].append(case)
    return found


def _mean(own, score):
    """`score` gives a case's rows of figures. Each word counts once, whatever its lines and samples."""
    words = defaultdict(list)
    for case in own:
        if len(rows := list(score(case))):
            words[case.lemma].append(np.mean(rows, axis=0))
    return np.mean([np.mean(x, axis=0) for x in words.values()] or [[np.nan]], axis=0)


def _right(case, kind):
    """For each group, whether the first sense and the likeliest are its commonest true one."""
    labels, senses = case.groups(kind), case.comparison.senses
    for group, match in enumerate(_matches(case, labels)):
        if (votes := case.right[labels == group].sum(axis=0)).any() and len(senses) > 1:
            yield votes[[0, senses.index(match.ranked[0][0])]] == votes.max()


def right_definitions(names=tuple(MODELS)):
    kinds = ("lines", "proposed senses", "true senses")
    print(f"| model | data | words | first sense → likeliest, for {' | '.join(kinds)} |")
    for name in names:
        for data, own in (x for x in _by_data(name).items() if x[0] != "one sense"):
            scores = [_mean(own, lambda case: _right(case, "lines"))]
            scores += [np.mean([x for case in own for x in _right(case, kind)], axis=0) for kind in kinds[1:]]
            n_words = len({x.lemma for x in own if len(x.comparison.senses) > 1})
            print(
                f"| {name} | {data} | {n_words} |",
                *("{:.3f} → {:.3f} |".format(*x) for x in scores),
                flush=True,
            )


def _shown(case):
    """For each line: right under the first sense; and under its entry's definition, a wrong one, or none."""
    matches, senses = _matches(case, case.clusters), case.comparison.senses
    for group, right in zip(case.clusters, case.right, strict=True):
        if right.any():
            sense = matches[group].sense
            fits = bool(sense) and right[senses.index(sense)]
            stated = matches[group].ranked[0]
            yield (
                right[0],
                fits,
                bool(sense) and not fits,
                not sense,
                stated[1],
                right[senses.index(stated[0])],
            )


def defined_lines(names=tuple(MODELS)):
    print("| model | data | lines under: the first sense | a right definition | a wrong one | none |", end="")
    print(" the likeliest: stated | right |")
    for name in names:
        for data, own in _by_data(name).items():
            print(f"| {name} | {data} |", *(f"{x:.1%} |" for x in _mean(own, _shown)), flush=True)


def _flagged(case, kind, lines):
    labels = case.groups(kind)
    return np.array([x.is_missing for x in _matches(case, labels)])[labels][lines, None]


def missing_senses(names=tuple(MODELS)):
    """With no labels: the lines that are marked when the dictionary has their sense, and when not."""
    print("| model | data | proposed senses: false alarms | found | single lines: false alarms | found |")
    for name in names:
        for data, own in _by_data(name).items():
            cells = (
                _mean(own, score)[0]
                for kind in ("proposed senses", "lines")
                for score in (
                    lambda case, kind=kind: _flagged(case, kind, case.right.any(axis=1)),
                    lambda case, kind=kind: [
                        _flagged(x, kind, lost).mean(axis=0) for x, lost in case.hiding_each()
                    ],
                )
            )
            print(f"| {name} | {data} |", *(f"{x:.1%} |" for x in cells), flush=True)
