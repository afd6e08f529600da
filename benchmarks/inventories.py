"""What definitions add to a tagger, and how well `fits_none` finds a sense that was hidden from it."""

import json
from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score

from benchmarks.senses import LANGUAGES, unseen_lines
from senseline import make_dataset
from senseline.corpus import MemorySource
from senseline.dictionaries import DictionarySense
from senseline.learning import Fitted, _novelty, learn
from senseline.learning._queue import order_queue
from senseline.tagging import Encoder, make_tagger_plan
from tests.support.data import read_tsv, shared

_DEFINED, _UNDEFINED = ("german-defined", "semcor"), ("senseval2", "dutch")
_FOLDS = 4
_PRESETS = {"auto": "same_sense", "classic": "other"}


@dataclass(frozen=True)
class _Word:
    features: np.ndarray
    gold: np.ndarray  # "" where a line has no label
    prior: object

    def without(self, dropped):
        kept = [i for i, name in enumerate(self.prior.senses) if not dropped(name)]
        prior = replace(
            self.prior, senses=[self.prior.senses[i] for i in kept], weights=self.prior.weights[kept]
        )
        return replace(self, prior=prior)

    def labelled(self, count, hidden=None, rng=None):
        """The first lines of the queue, or random ones, but none of the hidden sense; and the other lines."""
        pool = np.flatnonzero((self.gold != "") & (self.gold != hidden))
        if rng or not count:
            given = rng.permutation(pool)[:count] if rng else pool[:0]
        else:
            given = order_queue(self.features, pool, self.features[:0], np.zeros(len(self.gold)))[0][:count]
        senses = np.full(len(self.gold), None)
        senses[given] = self.gold[given]
        return list(senses), np.setdiff1d(np.flatnonzero(self.gold != ""), given)


@cache
def _words(name, preset):
    gold, definitions, rows = defaultdict(list), defaultdict(dict), list(unseen_lines(name))
    for row in rows:
        gold[row["lemma"]].append(row["sense"] or "")
    for row in read_tsv(shared(f"senses/{name}-inventory.tsv")) if name in _DEFINED else ():
        if row["definition"] != "andere":
            definitions[row["lemma"]][row["sense"]] = row["definition"]
    source = MemorySource(make_dataset([row | {"sense": None} for row in rows], language=LANGUAGES[name]))
    plan, words = make_tagger_plan({"model": preset}, source), []
    for lemma, senses in gold.items():
        encoder = Encoder(plan, source, lemma)
        defined = enumerate(definitions[lemma].items())
        prior = encoder.prior([DictionarySense(key, text, rank=rank) for rank, (key, text) in defined])
        words.append(_Word(encoder.own_features(), np.array(senses, object), prior))
    return [word for word in words if word.prior.senses or name not in _DEFINED]


def _tagged(word, count):
    """Whether each other line's suggestion is right, and its confidence."""
    senses, rest = word.labelled(count)
    classifier = learn(word.features, senses, word.prior)[0]
    chances = classifier.probabilities(word.features[rest])
    return np.array(
        [np.array(classifier.senses)[chances.argmax(axis=1)] == word.gold[rest], chances.max(axis=1)]
    )


def definitions(presets=tuple(_PRESETS)):
    print("| data | tagger | accuracy (mean confidence) with 0 labels | 3 labels | 10 labels |")
    for name in _DEFINED:
        for preset in presets:
            words = _words(name, preset)
            for title, used in (("with", words), ("without", [x.without(lambda _: True) for x in words])):
                found = (
                    "{:.3f} ({:.2f})".format(*np.hstack([_tagged(x, n) for x in used]).mean(axis=1))
                    if n or title == "with"
                    else "–"
                    for n in (0, 3, 10)
                )
                print(f"| {name} | `{preset}` {title} definitions | {' | '.join(found)} |", flush=True)
        counts = [Counter(filter(None, x.gold)) for x in words]
        total = sum(x.total() for x in counts)
        commonest = sum(max(x.values()) for x in counts) / total
        chance = sum(
            n[s] / len(x.prior.senses) for x, n in zip(words, counts, strict=True) for s in x.prior.senses
        )
        print(
            f"| {len(words)} words, {total} lines | commonest {commonest:.3f}, random {chance / total:.3f} |"
        )


def _trials(word, count, rng=None, *, hide=True):
    """With each sense hidden in turn, or none: the fit, the other lines, and which fit none."""
    attested = sorted(set(word.gold) - {""})
    for hidden in attested * (len(attested) > 1) if hide else [None]:
        (senses, rest), prior = (
            word.labelled(count, hidden, rng),
            word.without(lambda x, h=hidden: x == h).prior,
        )
        fitted = Fitted.of(word.features, senses, prior)
        if fitted.classifier.senses and len(rest) and sum(map(bool, senses)) == count:
            yield fitted, word.features[rest], ~np.isin(word.gold[rest], fitted.classifier.senses)


def _examples(word, rng):
    """Half of the weight is on trials with a hidden sense. Each word weighs the same, whatever its size."""
    for count in (0, 1, 3, 6, 10, 20, 35, 100):
        for hide in (True, False):
            used = word.without(lambda _: True) if count and rng.random() < 0.4 else word
            trials = list(_trials(used, count, rng if count > 10 or rng.random() < 0.5 else None, hide=hide))
            for fitted, features, outside in trials:
                some = rng.permutation(len(outside))[:30]
                weights = np.full(len(some), 30 / len(some) / len(trials))
                yield fitted.novelty.signals(fitted.classifier, features[some]), outside[some], weights


def _fit(preset, fold=None):
    """On the two sets with definitions, less the words of one fold."""
    rng, words = np.random.default_rng(0), (x for name in _DEFINED for x in enumerate(_words(name, preset)))
    found = [x for number, word in words if number % _FOLDS != fold for x in _examples(word, rng)]
    model = LogisticRegression(C=3, fit_intercept=False, solver="newton-cholesky")
    return model.fit(*map(np.concatenate, zip(*found, strict=True))).coef_[0]


def fit_fits_none():
    fitted = {key: _fit(preset).round(3).tolist() for preset, key in _PRESETS.items()}
    _novelty.COEFFICIENTS.write_text(json.dumps(fitted) + "\n")
    _novelty._coefficients.cache_clear()


def _judged(words, folds, count, hide):
    found = [
        (expit(fitted.novelty.signals(fitted.classifier, features) @ folds[number % len(folds)]), outside)
        for number, word in enumerate(words)
        for fitted, features, outside in _trials(word, count, hide=hide)
    ]
    return found, *map(np.concatenate, zip(*found, strict=True))


def fits_none(presets=tuple(_PRESETS)):
    """The shipped coefficients saw the sets with definitions, so those are cross-validated over words."""
    print("| data | tagger | labels | AUC | within words | a sense hidden: mean, true share | none hidden |")
    for preset in presets:
        refitted = [_fit(preset, fold) for fold in range(_FOLDS)]
        for name in (*_DEFINED, *_UNDEFINED):
            folds = refitted if name in _DEFINED else [_novelty._coefficients(preset == "auto")]
            for count in (0, 3, 10) if name in _DEFINED else (10,):
                found, chances, outside = _judged(_words(name, preset), folds, count, True)
                within = np.mean([roc_auc_score(y, p) for p, y in found if 0 < y.sum() < len(y)])
                _, usual, rare = _judged(_words(name, preset), folds, count, False)
                print(
                    f"| {name} | `{preset}` | {count} | {roc_auc_score(outside, chances):.2f} | "
                    f"{within:.2f} | {chances.mean():.2f}, {outside.mean():.2f} | "
                    f"{usual.mean():.2f}, {rare.mean():.2f} |",
                    flush=True,
                )
