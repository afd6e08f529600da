"""Against SciPy where it has the method, and else by simulation from known shares."""

import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import cdist, jensenshannon

from senseline.contrasts._evidence import cross_fit
from senseline.contrasts._permutation import contexts_p_value, senses_p_value
from senseline.contrasts._sample import Sample, find_sample, places_in_groups
from senseline.contrasts._shares import context_distance, estimate_shares, only_in, share_distance
from tests.support.simulations import SIX_SENSES, significant


def counted(table):
    table = np.array(table)
    groups, senses = np.divmod(np.repeat(np.arange(table.size), table.ravel()), table.shape[1])
    sample = Sample(np.ones(len(groups), bool), np.ones(len(groups), bool))
    return groups, senses, sample, estimate_shares(groups, senses, table.shape[1], sample)


def first(groups, size, rng):
    drawn = places_in_groups(groups, rng.permutation(len(groups))) < size
    return Sample(drawn, drawn)


def test_labels_give_wilsons_interval_and_the_jensen_shannon_distance():
    shares = counted(table := [[30, 10, 0], [5, 50, 5]])[3]
    for (group, sense), count in np.ndenumerate(table):
        wilson = stats.binomtest(count, sum(table[group])).proportion_ci(method="wilson")
        assert (shares.low[group, sense], shares.high[group, sense]) == pytest.approx(wilson)
    assert share_distance(shares) == pytest.approx(jensenshannon(*table, base=2))


def test_a_worked_correction():
    # The labels rise by 1 where f rises by 0.8, so λ stops at 1: 0.66 + (0.5 − 0.5).
    f, senses = (
        np.array([0.9, 0.9, 0.1, 0.1, 0.9, 0.9, 0.9, 0.9, 0.9, 0.1]),
        np.array([0, 0, 1, 1, *[-1] * 6]),
    )
    shares = estimate_shares(
        np.zeros(10, int), senses, 2, Sample(senses >= 0, senses >= 0), predicted=np.column_stack([f, 1 - f])
    )
    assert shares.share[0] == pytest.approx([0.66, 0.34])


@pytest.mark.parametrize("table", [[[12, 5], [6, 11]], [[9, 8], [8, 9]], [[14, 3], [4, 13]]])
def test_the_test_of_labels_is_fishers_for_equal_margins(table):
    found = [senses_p_value(*counted(table), None, seed) for seed in range(8)]
    assert np.mean(found) == pytest.approx(stats.fisher_exact(table).pvalue, rel=0.15)


def test_three_groups_agree_with_chi_squared():
    table = [[100, 60, 40], [85, 80, 35], [90, 55, 55]]
    found = [senses_p_value(*counted(table), None, seed) for seed in range(8)]
    assert np.mean(found) == pytest.approx(stats.chi2_contingency(table).pvalue, rel=0.15)


TAGGERS = {
    "good": lambda y, groups, rng: np.where(rng.random(len(y)) < 0.93, y, 1 - y),
    "misses a sense": lambda y, groups, rng: y * (rng.random(len(y)) < 0.75),
    "follows the topic": lambda y, groups, rng: np.where(rng.random(len(y)) < 0.6, y, groups),
    "random": lambda y, groups, rng: rng.random(len(y)),
    "backwards": lambda y, groups, rng: 1 - y,
}


@pytest.mark.parametrize("tagger", TAGGERS)
def test_corrected_intervals_and_tests_hold_however_poor_the_tagger(tagger):
    rng, groups, found = np.random.default_rng(0), np.repeat([0, 1], 200), []
    for draw in range(300):
        y, sample = (rng.random(400) < 0.35).astype(int), first(groups, 20, rng)
        f = TAGGERS[tagger](y, groups, rng)
        shares, alone = (
            estimate_shares(groups, y, 2, sample, predicted=p) for p in (np.column_stack([1 - f, f]), None)
        )
        covered = (shares.low[:, 1] <= 0.35) & (shares.high[:, 1] >= 0.35)
        width = (shares.high - shares.low).mean() / (alone.high - alone.low).mean()
        p = senses_p_value(groups, y, sample, shares, None, draw)
        found.append((covered.mean(), shares.share[:, 1].mean(), width, p <= 0.05))
    coverage, share, width, false = np.mean(found, axis=0)
    assert (coverage >= 0.93, false <= 0.06) == (True, True), (coverage, false)
    assert share == pytest.approx(0.35, abs=0.015)
    assert width < (0.85 if tagger == "good" else 1.005)


@pytest.mark.parametrize(("n_groups", "size", "shift"), [(10, 10, 0.4), (20, 5, 0.55)])
def test_correcting_adds_power_however_many_groups(n_groups, size, shift):
    corrected, alone = significant(60, n_groups, size, shift=shift, errors=0.05, n_lines=100)
    assert corrected > max(2 * alone, 0.5)


def test_one_groups_topic_makes_no_finding_among_many_groups_and_senses():
    assert significant(120, 5, 20, SIX_SENSES, errors=0, topic=0.3)[0] <= 0.07


def test_a_text_that_keeps_to_one_sense_counts_once_however_long():
    """In both groups four texts have each sense, but the long ones differ."""
    documents = np.repeat(np.arange(16), np.tile([3, 3, 30, 30], 4))
    groups, y = documents % 2, np.tile([0, 1, 1, 0], 4)[documents]
    everything = Sample(documents >= 0, documents >= 0)
    shares = estimate_shares(groups, y, 2, everything)
    assert senses_p_value(groups, y, everything, shares, documents, 0) > 0.9


def test_no_prediction_sees_its_own_label():
    rng = np.random.default_rng(0)
    y, features = rng.integers(2, size=60), np.eye(60)  # a classifier can only learn these by heart
    chances = cross_fit(features, [str(sense) for sense in y])[1]
    assert chances[np.arange(60), y].mean() < 0.55


@pytest.mark.parametrize(
    "documents",
    [np.arange(240) // 10, np.append(np.arange(120) // 20, np.arange(6, 126)), np.arange(240) % 12],
    ids=["equal", "long in one group", "speakers in both groups"],
)
def test_documents_keep_intervals_and_tests_honest(documents):
    rng, groups, found = np.random.default_rng(1), np.repeat([0, 1], 120), []
    everything = Sample(np.ones(240, bool), np.ones(240, bool))
    for draw in range(250):
        y = (rng.random(240) < rng.beta(0.8, 1.2, 240)[documents]).astype(int)
        row = []
        for given in (documents, None):
            shares = estimate_shares(groups, y, 2, everything, documents=given)
            row += [shares.low[0, 1] <= 0.4 <= shares.high[0, 1]]
        found.append([*row, senses_p_value(groups, y, everything, shares, documents, draw) <= 0.05])
    coverage, naive_coverage, false = np.mean(found, axis=0)
    assert (coverage >= 0.93, naive_coverage < 0.8, false <= 0.075) == (True,) * 3, np.mean(found, axis=0)


def test_a_real_difference_is_found_across_documents():
    groups, documents, rng = np.repeat([0, 1], 120), np.arange(240) // 6, np.random.default_rng(0)
    y, sample = (rng.random(240) < 0.2 + 0.5 * groups).astype(int), first(groups, 120, rng)
    assert senses_p_value(groups, y, sample, estimate_shares(groups, y, 2, sample), documents, 0) < 0.001


def test_skipped_lines_cannot_make_a_finding():
    # Both groups are half and half, but in each the lines of another sense were skipped.
    groups, senses, whole, _ = counted([[200, 200], [200, 200]])
    sample = Sample(whole.drawn, (senses != groups) | (np.arange(800) % 200 >= 80))
    shares = estimate_shares(groups, senses, 2, sample)
    assert stats.chi2_contingency(shares.counts).pvalue < 1e-6
    assert ((shares.low < 0.5) & (shares.high > 0.5)).all()
    assert senses_p_value(groups, senses, sample, shares, None, 0) > 0.5


def test_the_sample_is_told_from_other_labels():
    rng, groups = np.random.default_rng(0), np.repeat([0, 1, 2], [150, 90, 12])
    for _ in range(100):
        places = places_in_groups(groups, rng.permutation(len(groups)))
        for rate in (0.1, 0.5, 0.7):
            assert find_sample(groups, places, rng.random(len(groups)) < rate) is None
        assert (find_sample(groups, places, places < 20).drawn == (places < 20)).all()
        others = (places > 21) & (rng.random(len(groups)) < 0.15)
        assert (find_sample(groups, places, (places < 20) | others).drawn == (places < 20)).all()
    for place in (0, 7, 19):
        skipped = (groups == 1) & (places == place)
        sample = find_sample(groups, places, (places < 20) & ~skipped)
        assert (sample.drawn & ~sample.labelled == skipped).all()
    assert find_sample(groups, places, (places < 20) & (groups != 1)) is None
    assert find_sample(groups, places, places < 4) is None


def test_contexts_differ_only_where_they_do():
    rng, groups = np.random.default_rng(0), np.repeat([0, 1], [25, 15])

    def cosines(shift):
        rows = (
            rng.standard_normal((40, 6))
            + 3 * rng.integers(2, size=(40, 1))
            + shift * groups[:, None] * np.eye(6)[0]
        )
        return 1 - cdist(rows, rows, "cosine")

    alike = [contexts_p_value(groups, cosines(0), None, seed) for seed in range(150)]
    assert stats.kstest(alike, "uniform").pvalue > 0.01
    assert contexts_p_value(groups, apart := cosines(-6), None, 0) < 0.01
    assert context_distance(groups, apart) == pytest.approx(1 - apart[:25, 25:].mean())


def test_the_test_of_contexts_is_that_of_the_energy_distance():
    rows = np.random.default_rng(3).standard_normal((12, 4)) + np.repeat([0, 0.8], [7, 5])[:, None]
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)

    def energy(i, j):
        a, b = rows[i], rows[j]
        return 2 * cdist(a, b).mean() - cdist(a, a).mean() - cdist(b, b).mean()

    exact = stats.permutation_test((np.arange(7), np.arange(7, 12)), energy, alternative="greater").pvalue
    found = [contexts_p_value(np.repeat([0, 1], [7, 5]), rows @ rows.T, None, seed) for seed in range(4)]
    assert np.mean(found) == pytest.approx(exact, rel=0.05)
    # Two senses in each group, at opposite poles, so that the means are the same.
    rows = np.repeat([[1, 0], [-1, 0], [0, 1], [0, -1]], 10, axis=0)
    assert contexts_p_value(np.repeat([0, 1], 20), rows @ rows.T, None, 0) < 0.001


@pytest.mark.parametrize(
    ("table", "gained"),
    [
        ([[98, 2], [95, 5]], True),
        ([[97, 3], [50, 50]], False),
        ([[100, 0], [96, 4]], False),
        ([[990, 10], [900, 100]], True),
        ([[1000, 0], [990, 10]], False),
        ([[10, 0], [90, 10]], False),  # ten lines would often lack a sense of 10%
    ],
)
def test_gained_senses(table, gained):
    shares = counted(table)[3]
    assert (only_in(shares, 1, 0).tolist(), only_in(shares, 0, 1).any()) == ([False, gained], False)
