from itertools import combinations

import numpy as np
import pytest
from scipy import stats

from benchmarks.error_rate import false_alarms
from senseline.analysis._comparison import option_effects, rank_sums
from senseline.analysis._correlations import correlate
from senseline.analysis._resampling import beaten, held_out_scores, mean_intervals
from tests.support.data import shared


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_correlations_equal_scipys(rng):
    first = rng.integers(8, size=30).astype(float)
    second = first + rng.normal(size=30) * 4
    found, rho, r = correlate(first, second), stats.spearmanr(first, second), stats.pearsonr(first, second)
    assert list(found.values()) == pytest.approx([30, rho.statistic, rho.pvalue, r.statistic, r.pvalue])
    assert correlate(first, np.ones(30))["spearman"] is None


def test_intervals_equal_scipys_percentiles_at_the_widened_level(rng):
    scores, weights = rng.random(25), rng.integers(10, 200, size=25).astype(float)
    level = 1 - 2 * stats.norm.cdf(np.sqrt(25 / 24) * stats.t.ppf(0.025, 24))
    expected = stats.bootstrap(
        (scores, weights),
        lambda s, w, axis: np.average(s, axis, w),
        paired=True,
        method="percentile",
        confidence_level=level,
        rng=1,
    ).confidence_interval
    assert mean_intervals(scores[:, None], weights[:, None])[0] == pytest.approx(list(expected), abs=0.012)


def test_intervals_for_thirteen_words_cover_the_truth(rng):
    ends = np.array(mean_intervals(rng.normal(size=(13, 2000)), np.ones((13, 1))))
    assert 0.93 < np.mean((ends[:, 0] < 0) & (ends[:, 1] > 0)) < 0.97


def test_the_test_of_all_pairs_equals_scipys_permutation_test(rng):
    scores = rng.normal(size=(9, 4)) + np.array([0, 0.5, 1, 2])

    def gaps(values):
        differences = {(a, b): values[:, b] - values[:, a] for a, b in combinations(range(4), 2)}
        typical = np.median([np.linalg.norm(d) for d in differences.values()])
        return {pair: d.sum() / np.sqrt(d @ d + typical**2) for pair, d in differences.items()}

    def largest(signs):
        return max(map(abs, gaps(scores * signs[:, None]).values()))

    null = stats.permutation_test((np.ones(9),), largest, permutation_type="samples").null_distribution
    observed = max(gap for (a, _), gap in gaps(scores).items() if a == 0)
    assert beaten(scores, np.ones((9, 1)))[0] == pytest.approx(2 * np.mean(null >= observed - 1e-9))


@pytest.mark.parametrize("items", [150, 1200])
def test_equal_runs_are_told_apart_no_more_often_than_stated(rng, items):
    weights = rng.integers(50, 250, size=(13, 1)).astype(float)
    found = [beaten(rng.normal(size=(13, items)), weights).min() <= 0.05 for _ in range(100)]
    assert sum(found) <= 5
    better = rng.normal(size=(20, items)) + 5 * (np.arange(items) == 7)
    assert np.flatnonzero(beaten(better, np.ones((20, 1))) > 0.05).tolist() == [7]


def test_held_out_scores_choose_without_the_word():
    scores = np.array([[1.0, 0.0], [0.4, 0.5], [0.4, 0.5]])
    assert held_out_scores(scores, np.ones((3, 1))).tolist() == [0.0, 0.4, 0.4]


def test_an_effect_compares_only_runs_that_differ_in_nothing_else():
    settings = [{"m.a": a, "m.b": b} for a, b in ((1, "x"), (2, "x"), (2, "y"), (3, "y"))]
    effects = option_effects(settings, np.array([[0.1, 0.3, 0.9, 0.8]]), np.ones((1, 1)))
    found = {e["option"]: {v["value"]: v["effect"] for v in e["values"]} for e in effects}
    assert found == {
        "m.b": pytest.approx({"y": 0.3, "x": -0.3}),
        "m.a": pytest.approx({2: 0.075, 3: -0.05, 1: -0.1}),
    }


def test_rank_sums():
    rows = rank_sums("aab", np.array([0.9, 0.5, 0.5]), np.array([0.1, 0.2, 0.3]), "name")
    assert [(row["name"], row["rank_sum"]) for row in rows] == [("b", 2.5 + 1), ("a", 1.75 + 2.5)]


def test_shuffled_senses_show_a_difference_no_more_often_than_stated():
    assert false_alarms(shared("senses/polish-pseudowords.tsv"), "pl", 60) <= 3
