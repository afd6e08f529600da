"""The large encoder's sample, on made-up vectors."""

import numpy as np
import pytest

from senseline.models._sample import SAMPLE, UNSURE_SHARE, Sample, choose_sample, unit


def vectors(senses, width, seed, apart=0.3):
    """The cosine is 0.75 within a sense, and less by `apart` between two. A sense may be a mixture."""
    noise = unit(np.random.default_rng(seed).standard_normal((len(senses), width))) * 0.5
    noise[:, 0] += (0.75 - apart) ** 0.5
    noise[:, 1 : 1 + senses.shape[1]] += apart**0.5 * unit(senses)
    return unit(noise)


def senses_of(sizes):
    return np.repeat(np.eye(len(sizes)), sizes, axis=0)


def test_a_rare_sense_gets_into_the_sample_ahead_of_odd_lines():
    """Of 12 lines in 20,000, a random sample would have three or more once in a thousand times."""
    quick, rng = vectors(senses_of((12_000, 7_988, 12)), 128, 0), np.random.default_rng(0)
    quick[:300] = unit(rng.standard_normal((300, 128)))
    chosen = choose_sample(quick, rng.permutation(len(quick)))
    assert (len(chosen), len(set(chosen))) == (SAMPLE, SAMPLE)
    assert (chosen >= 19_988).sum() == 12


@pytest.fixture(scope="module")
def word():
    """The quick encoder mistakes nothing, but cannot tell the last 40 lines' sense."""
    senses, order = senses_of((1_200, 800)), np.random.default_rng(0).permutation(2_000)
    seen = (senses := senses[order]).copy()
    seen[-40:] = 1
    quick, large = vectors(seen, 768, 1), vectors(senses, 1_024, 2)
    return quick, large, Sample(quick[:SAMPLE], large[:SAMPLE])


def test_a_line_that_is_read_keeps_its_exact_cosines_with_the_sample(word):
    quick, large, sample = word
    rows = unit(sample.joined(quick, sample.projected(large)))
    exact = 0.4 * quick @ quick[:SAMPLE].T + 0.6 * large @ large[:SAMPLE].T
    assert rows @ rows[:SAMPLE].T == pytest.approx(exact)


def test_a_line_that_is_not_read_is_on_average_no_nearer_to_the_others_than_it_should_be(word):
    quick, large, sample = word
    rest = slice(SAMPLE, -40)
    rows = unit(sample.joined(quick[rest], sample.predicted(quick[rest])))
    errors = rows @ rows.T - 0.4 * quick[rest] @ quick[rest].T - 0.6 * large[rest] @ large[rest].T
    assert abs(errors.mean()) < 0.005
    assert errors.std() < 0.03


def test_the_lines_that_are_passed_on_are_those_between_two_senses(word):
    quick, _, sample = word
    unsure = sample.doubt(quick) > sample.least_doubt(quick)
    assert unsure.mean() <= UNSURE_SHARE
    assert unsure[-40:].mean() > 0.7
    assert unsure[:-40].mean() < 0.01
