"""Contrasts: the coverage of intervals, false positives, the ranking by change, and growth with the words.

make bench-contrasts ARGS='coverage usage false_positives documents power change growth'

DRAWS sets the draws for each word, and PRESET=auto uses the default model on the Dutch words that it was not
trained on.
"""

import os
import sys
import time
import zlib
from collections import defaultdict
from itertools import groupby, product
from unittest.mock import patch

import numpy as np
from scipy import stats

from benchmarks.timing import run_cases
from senseline import make_dataset, run_contrast
from senseline.contrasts._evidence import cross_fit
from senseline.contrasts._permutation import senses_p_value
from senseline.contrasts._sample import find_sample, places_in_groups
from senseline.contrasts._shares import estimate_shares
from senseline.corpus import MemorySource
from senseline.tagging import Encoder, make_tagger_plan
from tests.support.data import read_tsv, shared
from tests.support.simulations import SIX_SENSES, TWO_SENSES, significant

_PRESET, _DRAWS = os.environ.get("PRESET", "classic"), int(os.environ.get("DRAWS", 500))
_SIZE = 20  # labels of each word and country
# Enough to tell whether p ≤ 0.05, and much quicker.
_FEW_PERMUTATIONS = patch("senseline.contrasts._permutation._MOST", 999)
_TEXT = ("id", "lemma", "left", "target", "right")
_TOPIC = ["voetbal", "doelpunt", "trainer", "stadion", "wedstrijd", "scheidsrechter", "competitie", "speler"]


def _by_word(rows):
    return {
        lemma: list(own)
        for lemma, own in groupby(sorted(rows, key=lambda x: x["lemma"]), lambda x: x["lemma"])
    }


def _dutch():
    words = _by_word(read_tsv(shared("senses/dutch.tsv")))
    return {k: rows for k, rows in words.items() if _PRESET == "classic" or zlib.crc32(k.encode()) % 6 == 0}


def _encoded(words):
    """Each word's features, senses and countries. The model sees no sense."""
    lines = [{key: row[key] for key in _TEXT} for rows in words.values() for row in rows]
    source = MemorySource(make_dataset(lines, language="nl"))
    plan = make_tagger_plan({"model": _PRESET}, source)
    for lemma, rows in words.items():
        senses, groups = (
            np.unique([x[key] for x in rows], return_inverse=True)[1] for key in ("sense", "country")
        )
        yield Encoder(plan, source, lemma).own_features(), senses, groups


def _draw(features, senses, groups, rng):
    """A labelled sample, and predictions that were trained on it alone."""
    places = places_in_groups(groups, rng.permutation(len(groups)))
    sample = find_sample(groups, places, places < _SIZE)
    predicted = np.zeros((len(groups), senses.max() + 1))
    labels = [f"{sense:03}" if known else None for sense, known in zip(senses, sample.labelled, strict=True)]
    # The classifier sees only a row's length and its part in the span of the labelled rows. This is quicker.
    inside = features @ np.linalg.qr(features[sample.labelled].T)[0]
    outside = ((features**2).sum(axis=1) - (inside**2).sum(axis=1)).clip(0) ** 0.5
    predicted[:, np.unique(senses[sample.labelled])] = cross_fit(np.column_stack([inside, outside]), labels)[
        1
    ]
    return sample, predicted


def _true_shares(senses, groups):
    return np.array(
        [np.bincount(senses[groups == g], minlength=senses.max() + 1) / (groups == g).sum() for g in (0, 1)]
    )


def _intervals(draws, scopes, resample):
    rng, found = np.random.default_rng(0), defaultdict(list)
    for features, senses, groups in _encoded(_dutch()):
        truth = _true_shares(senses, groups)
        for _ in range(draws):
            rows = np.arange(len(groups))
            if resample:
                rows = np.concatenate([rng.choice(rows[groups == g], (groups == g).sum()) for g in (0, 1)])
            own = senses[rows], groups[rows]
            sample, predicted = _draw(features[rows], *own, rng)
            predicted = np.pad(predicted, ((0, 0), (0, truth.shape[1] - predicted.shape[1])))
            for scope in scopes:
                for name, given in (("corrected", predicted), ("labels alone", None)):
                    x = estimate_shares(
                        own[1], own[0], truth.shape[1], sample, predicted=given, usage=scope == "usage"
                    )
                    covered = (x.low <= truth + 1e-9) & (truth - 1e-9 <= x.high)
                    found[scope, name] += zip(
                        covered.flat, (x.high - x.low).flat, (x.share - truth).flat, strict=True
                    )
    for (scope, name), rows in found.items():
        covered, width, error = np.array(rows, float).T
        rmse = (error**2).mean() ** 0.5
        print(f"| {scope} | {name} | {covered.mean():.1%} | {width.mean():.3f} | {rmse:.3f} |", flush=True)


def coverage():
    print(f"\n{_PRESET}, {_DRAWS} draws, against the file: | scope | basis | coverage | width | error |")
    _intervals(_DRAWS, ("lines", "usage"), resample=False)


def usage():
    """The file stands for the language, and each draw takes a new corpus from it, with replacement."""
    print(f"\n{_PRESET}, {_DRAWS // 5} new corpora: | scope | basis | coverage | width | error |")
    _intervals(_DRAWS // 5, ("usage",), resample=True)


def _shuffled(words, rng, *, topic):
    def planted(row, country):
        if not topic or country != "Belgium":
            return row | {"country": country}
        left, right = (" ".join(rng.choice(_TOPIC, 2)) for _ in "lr")
        return row | {"country": country, "left": f"{row['left']} {left}", "right": f"{right} {row['right']}"}

    return {
        lemma: list(map(planted, rows, rng.permutation([row["country"] for row in rows]).tolist()))
        for lemma, rows in words.items()
    }


def false_positives():
    """The country is shuffled, so no sense differs. The naive test is chi-squared on the predicted senses."""
    rng, words, draws = np.random.default_rng(0), _dutch(), max(_DRAWS // 10, 5)
    print(f"\n{_PRESET}, words with p ≤ 0.05: | case | tests | corrected | all labels | naive |")
    cases = {
        "shuffled": ((f, y, rng.permutation(g)) for f, y, g in _encoded(words) for _ in range(draws)),
        "topic planted": (
            word
            for _ in range(5)
            for word in _encoded(_shuffled(words, rng, topic=True))
            for _ in range(draws // 5)
        ),
    }
    for name, each in cases.items():
        found = []
        for seed, (features, senses, groups) in enumerate(each):
            sample, predicted = _draw(features, senses, groups, rng)
            p_values = [
                senses_p_value(
                    groups,
                    senses,
                    x,
                    estimate_shares(groups, senses, senses.max() + 1, x, predicted=f),
                    None,
                    seed,
                )
                for x, f in (
                    (sample, predicted),
                    (find_sample(groups, groups, groups >= 0, all_random=True), None),
                )
            ]
            naive = stats.chi2_contingency(stats.contingency.crosstab(groups, predicted.argmax(axis=1)).count)
            found.append([*p_values, naive.pvalue])
        rates = " | ".join(f"{rate:.1%}" for rate in (np.array(found) <= 0.05).mean(axis=0))
        print(f"| {name} | {len(found):,} | {rates} |", flush=True)


@_FEW_PERMUTATIONS
def documents():
    """A text keeps to one sense, leans to one, or draws each line's sense anew. No country differs."""
    print(f"\n{2 * _DRAWS:,} words in 16 texts, p ≤ 0.05: | lines | texts | by text | lines as independent |")
    for lengths, kind in product(((8, 8), (3, 12)), ("keep", "lean", "draw")):
        rng, texts, found = np.random.default_rng(0), np.repeat(np.arange(16), np.tile(lengths, 8)), []
        groups, sample = texts % 2, find_sample(texts % 2, texts, texts >= 0, all_random=True)
        for seed in range(2 * _DRAWS):
            chances = {"keep": rng.integers(2, size=16), "lean": rng.random(16), "draw": np.full(16, 0.5)}
            senses = (rng.random(len(texts)) < chances[kind][texts]).astype(int)
            shares = estimate_shares(groups, senses, 2, sample)
            found.append([senses_p_value(groups, senses, sample, shares, x, seed) for x in (texts, None)])
        rates = " | ".join(f"{rate:.1%}" for rate in (np.array(found) <= 0.05).mean(axis=0))
        print(f"| {lengths[0]} and {lengths[1]}, by country | {kind} | {rates} |", flush=True)


@_FEW_PERMUTATIONS
def power():
    print(f"\n{_DRAWS} trials, p ≤ 0.05: | case | alike: corrected | labels | planted: corrected | labels |")
    for n_groups, size, shares, shift, options in (
        (2, 20, TWO_SENSES, 0.25, {}),
        (10, 10, TWO_SENSES, 0.35, {}),
        (10, 10, TWO_SENSES, 0.35, {"errors": 1}),
        (5, 20, SIX_SENSES, 0.3, {"errors": 0, "topic": 0.3}),
        (20, 5, SIX_SENSES, 0.5, {}),
    ):
        rates = (
            x
            for planted in (0, shift)
            for x in significant(_DRAWS, n_groups, size, shares, shift=planted, **options)
        )
        case = f"{n_groups} groups of {size} labels, {len(shares)} senses {options or ''}"
        print(f"| {case} | {' | '.join(f'{rate:.1%}' for rate in rates)} |", flush=True)


def german_lines(most=50):
    """Of each word and period, so many seeded lines, without their senses."""
    rng, lines = np.random.default_rng(0), []
    for rows in _by_word(read_tsv(shared("senses/german-periods.tsv"))).values():
        for period in "12":
            own = [row for row in rows if row["period"] == period]
            chosen = (own[i] for i in sorted(rng.permutation(len(own))[:most]))
            lines += ({key: row[key] for key in _TEXT} | {"variables": {"period": period}} for row in chosen)
    return lines


def change():
    gold = {
        row["lemma"]: float(row["change_graded"])
        for row in read_tsv(shared("senses/german-periods-change.tsv"))
    }
    contrast = run_contrast(make_dataset(german_lines(), language="de"), "period", preset=_PRESET)
    pairs = np.array([(word["change"], gold[word["lemma"]]) for word in contrast.words()])
    draws = np.random.default_rng(0).integers(len(pairs), size=(1_000, len(pairs)))
    low, high = np.percentile([stats.spearmanr(pairs[rows]).statistic for rows in draws], [2.5, 97.5])
    found = stats.spearmanr(pairs).statistic
    print(f"\n{_PRESET}, {len(pairs)} words: Spearman {found:.3f} ({low:.2f} to {high:.2f})")


def _many_words(n_words):
    """Dutch words under new names, each with 200 lines of its own choice."""
    rng, words = np.random.default_rng(0), list(_by_word(read_tsv(shared("senses/dutch.tsv"))).values())
    for number in range(n_words):
        rows = words[number % len(words)]
        for row in (rows[i] for i in rng.permutation(len(rows))[:200]):
            own = {"id": f"{number}/{row['id']}", "lemma": f"{row['lemma']}{number}"}
            yield {key: row[key] for key in _TEXT} | own | {"variables": {"country": row["country"]}}


def growth():
    """With no labels and the preset classic, in seconds of processor time."""
    seconds = {}
    for n_words in (2, 100, 1_000):  # the first compiles the kernels
        dataset, start = make_dataset(_many_words(n_words), language="nl"), time.process_time()
        assert len(run_contrast(dataset, "country", preset="classic").words()) == n_words
        seconds[n_words] = time.process_time() - start
        print(f"{n_words:,} words: {seconds[n_words]:.1f} s", flush=True)
    print(f"Ratio: {seconds[1_000] / seconds[100]:.1f}")


if __name__ == "__main__":
    run_cases(
        {
            case.__name__: case
            for case in (coverage, usage, false_positives, documents, power, change, growth)
        },
        sys.argv[1:],
    )
