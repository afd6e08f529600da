"""What every registered algorithm must do."""

import numpy as np
import pytest
from scipy import sparse

from senseline import InputError, cluster, score
from senseline.clustering._registry import ALGORITHMS
from tests.support.data import groups, topics

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def _variants():
    for name, algorithm in ALGORITHMS.items():
        options = {option.name: option for option in algorithm.options}
        if algorithm.run is None:
            continue
        settings = ({"k": 3} if "k" in options else {}) | ({"cut": True} if "cut" in options else {})
        for criterion in options["criterion"].choices if "criterion" in options else [None]:
            extra = {"criterion": criterion} if criterion else {}
            yield pytest.param(name, settings | extra, id=f"{name}-{criterion}")


every = pytest.mark.parametrize(("name", "options"), list(_variants()))


def worst_ari(rows, truth, name, options):
    """One start of kmeans can stick in a local optimum, as its docs say, so it gets ten."""
    options = options | ({"trials": 10} if name == "kmeans" else {})
    return min(score(truth, cluster(rows, name, seed=seed, **options))["ari"] for seed in range(3))


@every
def test_clear_topics_are_found(name, options):
    rows, truth = topics((16, 15, 14), noise=0.05)
    assert worst_ari(rows, truth, name, options) > 0.9


@every
def test_a_seed_fixes_the_result_whatever_ran_between(name, options):
    rows = topics(noise=0.9)[0]
    first = cluster(rows, name, seed=5, **options)
    cluster(rows, "kmeans", k=4, seed=6)
    assert cluster(rows, name, seed=5, **options).tolist() == first.tolist()


@every
def test_storage_and_length_of_rows_do_not_matter(name, options):
    rows = topics(noise=0.3)[0]
    scaled = sparse.csr_array(rows * 2.0 ** np.arange(-200, 240, 10)[:, None])
    assert groups(cluster(scaled, name, **options)) == groups(cluster(rows, name, **options))


@every
def test_empty_rows_are_unclustered_and_change_nothing(name, options):
    rows = topics()[0]
    labels = cluster(np.insert(rows, [0, 7], 0, axis=0), name, **options)
    assert labels[[0, 8]].tolist() == [-1, -1]
    assert np.delete(labels, [0, 8]).tolist() == cluster(rows, name, **options).tolist()


@every
def test_degenerate_words_are_survived(name, options):
    assert cluster([[1.0, 2.0]], name, **options).tolist() == [0]
    assert cluster(np.ones((9, 3)), name, **options).tolist() == [0] * 9
    assert cluster(np.zeros((4, 3)), name, **options).tolist() == [-1] * 4
    for rows in (np.eye(2), np.eye(7), np.repeat(np.eye(2), 6, axis=0), [[1.0], [-1.0], [1.0], [-1.0]]):
        assert cluster(rows, name, **options).max() < options.get("k", len(rows))


@every
def test_centred_vectors_have_a_result(name, options):
    rows, truth = topics((15, 15, 15), noise=0.05)
    rows -= rows.mean(axis=0)
    assert worst_ari(rows, truth, name, options) > 0.5


@every
def test_a_sample_stands_for_the_rest(name, options):
    rows, truth = topics((60, 60, 60), noise=0.05)
    assert worst_ari(rows, truth, name, options | {"sample": 60}) > 0.8


def test_clusters_are_numbered_from_the_largest():
    assert np.bincount(cluster(topics((5, 20, 9))[0], "rbr", k=3)).tolist() == [20, 9, 5]


def test_k_shrinks_with_a_warning():
    with pytest.warns(UserWarning, match="k shrinks"):
        assert cluster([[1, 0], [2, 0], [0, 1]], "rbr", k=3).tolist() == [0, 0, 1]


@pytest.mark.parametrize("name", [name for name, algorithm in ALGORITHMS.items() if algorithm.quadratic])
def test_quadratic_methods_name_their_limit_and_the_way_out(name):
    with pytest.raises(InputError, match=r"at most 20,000.*`sample`"):
        cluster(np.ones((20_001, 1)), name, **({} if name in ("cbc", "hdbscan") else {"k": 2}))
