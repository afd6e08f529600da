import numpy as np
import pytest

from senseline.evaluation._sampling import Stratum, draw, estimate_purity


def population(rng, n_clusters, purity):
    clusters = rng.choice(n_clusters, 3000, p=rng.dirichlet([2] * n_clusters))
    senses = np.where(rng.random(3000) < purity, clusters % 4, rng.integers(4, size=3000))
    return clusters, senses


def strata(clusters, senses, share, seed):
    drawn = draw("word", clusters, share, seed)
    return [Stratum(int((clusters == c).sum()), list(map(str, senses[rows]))) for c, rows in drawn.items()]


def true_purity(clusters, senses):
    return sum(np.bincount(senses[clusters == c]).max() for c in set(clusters)) / len(senses)


@pytest.mark.parametrize(("n_clusters", "purity"), [(3, 0.0), (3, 0.95), (10, 0.5), (40, 0.2)])
def test_the_interval_holds_the_true_purity(n_clusters, purity):
    clusters, senses = population(np.random.default_rng(0), n_clusters, purity)
    truth = true_purity(clusters, senses)
    found = [estimate_purity(strata(clusters, senses, 200 / 3000, seed)) for seed in range(100)]
    assert sum(low <= truth <= high for _, (low, high) in found) >= 93
    assert np.mean([estimate for estimate, _ in found]) == pytest.approx(truth, abs=0.03)
    assert np.mean([high - low for _, (low, high) in found]) < 0.4


def test_a_sample_of_everything_gives_the_purity_itself():
    clusters, senses = population(np.random.default_rng(0), 5, 0.6)
    estimate, interval = estimate_purity(strata(clusters, senses, 1, 0))
    assert [estimate, *interval] == pytest.approx([true_purity(clusters, senses)] * 3)


def test_a_larger_sample_keeps_the_smaller_ones_lines():
    clusters, _ = population(np.random.default_rng(0), 5, 0.6)
    small, large = (set(np.concatenate(list(draw("word", clusters, s, 0).values()))) for s in (0.01, 0.1))
    assert small < large


def test_missing_labels_widen_the_interval_and_withhold_the_estimate():
    whole = estimate_purity([Stratum(100, ["a"] * 8 + ["b"] * 2)])
    partial = estimate_purity([Stratum(100, ["a"] * 7 + [None, None, "b"])])
    assert partial[0] is None
    assert partial[1][0] < whole[1][0] < whole[0] < whole[1][1] < partial[1][1]
