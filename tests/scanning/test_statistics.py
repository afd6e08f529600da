from itertools import permutations

import numpy as np
import pytest
from scipy.stats import chi2_contingency, f

from senseline.corpus import GAP
from senseline.scanning._counts import Profiles, z_score
from senseline.scanning._differences import difference


def test_the_z_score_is_that_of_all_permutations():
    rows, sides = (
        np.random.default_rng(0).normal(size=(7, 3)),
        np.array([[1, 0], [1, 1], [0, 0]])[[0, 0, 0, 1, 1, 2, 2]],
    )
    products, centred = (rows - rows.mean(axis=0)) @ (rows - rows.mean(axis=0)).T, sides - sides.mean(axis=0)
    np.fill_diagonal(products, 0)
    drawn = [np.vdot(products, centred[list(x)] @ centred[list(x)].T) for x in permutations(range(7))]
    assert z_score(rows, sides) == pytest.approx((drawn[0] - np.mean(drawn)) / np.std(drawn))


def test_profiles_are_plain_sums_over_windows():
    rng = np.random.default_rng(0)
    tokens, units = rng.integers(GAP, 9, 300), np.repeat([0, -1, 1], 100)
    vectors, words = rng.normal(size=(7, 2)).astype(np.float32), np.array([4, 1])
    expected = np.zeros((2, 2, 2))
    for place in np.flatnonzero(np.isin(tokens, words) & (units >= 0)):
        for other in range(max(place - 5, 0), min(place + 6, 300)):
            between = tokens[min(place, other) : max(place, other) + 1]
            if GAP not in between and tokens[place] != tokens[other] < 7:
                expected[int(tokens[place] == 1), units[place]] += (
                    vectors[tokens[other]] / abs(place - other) ** 0.5
                )
    (profiles := Profiles(words, 2, vectors)).add(tokens, units)
    assert np.allclose(profiles.sums, expected, atol=1e-4)


def test_lines_of_different_documents_give_the_likelihood_ratio():
    side, member = np.arange(80) < 40, np.isin(np.arange(80), [*range(20), 50, 51])
    ratio = chi2_contingency([[20, 20], [2, 38]], False, lambda_="log-likelihood").statistic
    found = difference(member, ~side, np.arange(80))
    assert (found.p_value, found.size) == pytest.approx((f.sf(ratio * 39 / 40, 1, 78), -0.45))


def test_one_books_subject_is_no_difference():
    side, member = np.arange(160) < 80, np.arange(160) < 24
    in_one_book = np.maximum(np.arange(160), 21)
    assert difference(member, side, np.arange(160)).p_value < 1e-6
    assert difference(member, side, in_one_book).p_value > 0.05


@pytest.mark.parametrize("n_documents", [12, 100])
def test_documents_that_keep_to_their_own_senses_seldom_pass(n_documents):
    rng, p_values = np.random.default_rng(0), []
    for _ in range(1_000):
        units = rng.integers(0, n_documents, 128)
        member = rng.random(128) < rng.beta(0.6, 1.4, n_documents)[units]
        p_values.append(difference(member, units % 2 == 0, units).p_value)
    assert np.mean(np.array(p_values) < 0.01) <= 0.02
