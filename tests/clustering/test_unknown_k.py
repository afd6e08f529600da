import numpy as np
import pytest
from scipy import sparse
from scipy.cluster.hierarchy import fcluster, linkage
from sklearn.cluster import HDBSCAN

from senseline import cluster, score
from senseline.clustering._choose_k import pedersen_kulkarni
from senseline.clustering._confidence import confidence_and_fit
from senseline.clustering._method import CHOICE_OF_K
from senseline.clustering._run import Vectors, joined
from senseline.clustering._space import Space
from tests.support import plain
from tests.support.data import groups, topics

RULES = CHOICE_OF_K[1].choices


@pytest.mark.parametrize("rule", ["cohesion", "silhouette", "pk3", "gap"])
@pytest.mark.parametrize("name", ["agglo", "rbr", "consensus"])
def test_clear_topics_are_counted(name, rule):
    rows, truth = topics((25, 20, 18, 15))
    labels = cluster(rows, name, k="auto", k_rule=rule)
    assert score(truth, labels)["purity"] == 1
    assert labels.max() == 3 or (name, rule) == ("rbr", "gap")  # the gap still grows as rbr splits noise


@pytest.mark.parametrize("rule", ["pk1", "pk2"])
@pytest.mark.parametrize("name", ["agglo", "rbr", "consensus"])
def test_the_cautious_rules_may_merge_clear_topics_but_never_split_one(name, rule):
    rows, truth = topics((25, 20, 18, 15))
    labels = cluster(rows, name, k="auto", k_rule=rule)
    assert all(len(set(labels[truth == topic])) == 1 for topic in range(4))


@pytest.mark.parametrize("name", ["agglo", "rbr"])
def test_pk2_tells_two_clear_topics_apart(name):
    rows, truth = topics((25, 20))
    assert groups(cluster(rows, name, k="auto", k_rule="pk2")) == groups(truth)


@pytest.mark.parametrize("rule", RULES)
def test_lines_without_structure_are_one_sense(rule):
    rng = np.random.default_rng(0)
    blob, words = 1 + 0.2 * rng.normal(size=(80, 20)), rng.random((80, 300)) < 2 / np.arange(3, 303)
    for rows in (blob, sparse.csr_array(words * np.log(np.arange(3, 303)))):
        assert cluster(rows, "rbr", k="auto", k_rule=rule).max() == 0


def test_the_pk_rules_worked_by_hand():
    f = np.array([10, 20, 30, 36, 37, 38, 39.0])
    # z-scores −1.8, −0.9, 0…; PK2 2, 1.5, 1.2, 1.03, 1.03 (bar 1.76); PK3 1, 1.07, 1.07, 1, 1 (bar 1.069)
    assert [pedersen_kulkarni(rule, f) for rule in ("pk1", "pk2", "pk3")] == [2, 2, 3]


def test_ward_equals_scipys():
    rows = plain.unit(np.random.default_rng(0).normal(size=(120, 6)))
    assert groups(cluster(rows, "agglo", criterion="ward", k=6)) == groups(
        fcluster(linkage(rows, "ward"), 6, "maxclust")
    )


def test_hdbscan_keeps_or_assigns_its_noise():
    rows = np.vstack([topics()[0], np.ones(30)])
    expected = HDBSCAN(5, 3, metric="cosine", copy=True).fit_predict(rows)
    with pytest.warns(UserWarning, match="noise unclustered"):
        assert groups(cluster(rows, "hdbscan", noise="keep")) == groups(expected)
    assert cluster(rows, "hdbscan").min() == 0


@pytest.mark.parametrize("least", [{"min_size": 3}, {"min_share": 0.1}])
def test_outliers_do_not_use_up_the_clusters(least):
    rows, truth = topics((20, 15), noise=0.5)
    rows = np.vstack([np.hstack([rows, np.zeros((35, 2))]), np.hstack([rows[:2] / 20, np.eye(2)])])
    assert np.bincount(cluster(rows, "agglo", k=2)).tolist() == [36, 1]
    assert groups(cluster(rows, "agglo", k=2, **least)) == groups([*truth, *truth[:2]])


def test_models_have_equal_say_whatever_the_spread_of_their_cosines():
    wide, narrow = (plain.unit(topics(seed=seed, noise=noise)[0]) for seed, noise in ((0, 0.1), (1, 0.9)))
    upper = np.triu_indices(44, 1)
    parts = [(rows @ rows.T)[upper] for rows in (wide, narrow)]
    expected = np.average(parts, axis=0, weights=[1 / part.std() for part in parts])
    assert np.allclose(
        joined([Vectors(wide), Vectors(sparse.csr_array(narrow))]).space.gram()[upper], expected
    )


def test_confidence_is_lowest_between_clusters_and_marks_the_mistakes():
    rows, truth = topics((60, 60), noise=0.72)
    labels = cluster(rows, "rbr", k=2)
    confidence, fit = confidence_and_fit(Space(plain.unit(rows)), labels)
    wrong = (labels == truth) != (np.mean(labels == truth) > 0.5)
    assert 0.5 < score(truth, labels)["purity"] < 1
    assert confidence[wrong].mean() < confidence[~wrong].mean() <= 1
    others = np.flatnonzero(labels == labels[0])[1:]
    assert fit[0] == pytest.approx((plain.unit(rows)[others] @ plain.unit(rows)[0]).mean())
