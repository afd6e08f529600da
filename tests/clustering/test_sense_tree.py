"""On made-up vectors whose cosines are like the same-sense model's: 0.77 within a sense, 0.5 between two."""

import numpy as np
import pytest

from senseline import cluster, score
from senseline.base import Config
from senseline.clustering import SENSE_TREE, Space, Vectors, unit_rows, verdict_of
from senseline.clustering._sense_tree import _separations
from senseline.models import SAME_SENSE


def lines(sizes, between=0.5, topics=0.0, seed=0):
    """`topics` is the part of the cosine that lines of a sense owe to one of its five topics."""
    rng, senses = np.random.default_rng(seed), np.repeat(range(len(sizes)), sizes)
    rows = rng.standard_normal((len(senses), 96)) * ((0.23 - topics) / 96) ** 0.5
    parts = (np.full(len(senses), 0), 1 + senses, 10 + 5 * senses + rng.integers(5, size=len(senses)))
    for column, share in zip(parts, (between, 0.77 - between, topics), strict=True):
        rows[np.arange(len(senses)), column] += share**0.5
    return rows, senses


def find(rows, **options):
    return cluster(rows, "sense_tree", k="auto", sample=2_000, **options)


def verdict(rows):
    return verdict_of(
        Vectors(rows, SAME_SENSE.calibration), Config.parse(SENSE_TREE, {"k": "auto", "sample": 2_000}), 0
    ).verdict


def test_separation_equals_its_definition_over_pairs():
    rows, labels = unit_rows(lines((4, 3))[0])[0], np.repeat([0, 1], [4, 3])
    distances = 1 - rows @ rows.T
    own = [distances[np.ix_(m, m)][np.triu_indices(len(m), 1)] for m in (range(4), range(4, 7))]
    within = [((n - 1) * x.mean() + np.concatenate(own).mean()) / n for n, x in zip((4, 3), own, strict=True)]
    between = distances[:4, 4:].mean()
    expected = between / 2 + (between - max(within)) / (between + 0.02) / 4
    assert _separations(Space(rows), labels, SAME_SENSE.calibration)[0, 1] == pytest.approx(expected)


@pytest.mark.parametrize("n", [15, 150, 1_500, 100_000])
def test_more_lines_do_not_mean_more_senses(n):
    one = lines((n,), topics=0.06)[0]
    assert (find(one).max(), verdict(one)) == (0, "one_sense")
    two, senses = lines((n - n // 3, n // 3), topics=0.06)
    assert (find(two).tolist(), verdict(two)) == (senses.tolist(), "several")


@pytest.mark.parametrize("sizes", [(17, 3), (197, 3), (1_000, 985, 15)])
def test_a_clear_rare_sense_survives(sizes):
    rows, senses = lines(sizes, topics=0.06)
    assert find(rows).tolist() == senses.tolist()


def test_one_odd_line_is_no_sense_however_often_it_is_repeated():
    rows = lines((40, 1))[0]
    assert find(np.vstack([rows, *[rows[-1]] * 10])).max() == 0


def test_the_order_of_the_lines_changes_nothing():
    rows, order = lines((30, 20, 10), between=0.62)[0], np.random.default_rng(0).permutation(60)
    assert score(find(rows, grain="fine")[order], find(rows[order], grain="fine"))["rand"] == 1


def test_a_finer_grain_divides_a_coarser_one():
    counts = set()
    for between in np.linspace(0.55, 0.72, 18):
        rows = lines((30, 20, 10), between)[0]
        coarse, normal, fine = (find(rows, grain=grain) for grain in ("coarse", "normal", "fine"))
        assert score(coarse, normal)["purity"] == score(normal, fine)["purity"] == 1
        counts.add((coarse.max() + 1, normal.max() + 1, fine.max() + 1))
        assert verdict(rows) in ("unclear", "several" if normal.max() else "one_sense")
    assert {(1, 1, 1), (1, 1, 3), (1, 3, 3), (3, 3, 3)} <= counts


def test_too_few_lines_leave_the_verdict_unclear():
    assert verdict(lines((4, 4))[0]) == "unclear"


def test_a_given_k_is_met_beyond_the_usual_proposals():
    assert cluster(lines((40,))[0], "sense_tree", k=15).max() == 14
