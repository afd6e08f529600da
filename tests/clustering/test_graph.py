"""`graph` without METIS, and its neighbours in a large word."""

import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics import adjusted_rand_score

from senseline import cluster, make_dataset, run_experiment
from senseline.clustering import Space, _bisection, _graph, nearest_neighbours, unit_rows
from tests.support.data import topics


@pytest.fixture
def no_metis(monkeypatch):
    for module in (_bisection, _graph):
        monkeypatch.setattr(module, "has_metis", lambda: False)
    monkeypatch.delattr(_bisection, "_by_metis")


def test_the_spectral_cut_finds_the_one_weak_edge(no_metis):
    """Two triangles with edges of 10, joined by an edge of 1. Each side has a volume of 61."""
    weights = np.kron(np.eye(2), 10 * (1 - np.eye(3)))
    weights[2, 3] = weights[3, 2] = 1
    graph = sparse.csr_array(weights)
    parts = tuple(x.astype(np.int64) for x in (graph.indptr, graph.indices, graph.data))
    cut, sides = _bisection.bisect(parts, np.arange(6), 0)
    assert cut == pytest.approx(2 / 61)
    assert sides.tolist() in ([0, 0, 0, 1, 1, 1], [1, 1, 1, 0, 0, 0])


def test_without_metis_it_still_runs_and_says_so(no_metis):
    rows, truth = topics(sizes=(120, 100, 80))
    assert adjusted_rand_score(truth, cluster(rows, "graph", k=3, neighbours=150)) > 0.95
    dataset = make_dataset({"lemma": "x", "vector": row.tolist()} for row in rows)
    results = run_experiment(dataset, models=["vectors"], algorithms=["graph"], k=3, stability=0)
    assert "spectral_cuts" in [warning.code for warning in results.warnings]


@pytest.mark.parametrize("stored", [np.asarray, sparse.csr_array])
def test_approximate_neighbours_are_true_cosines_and_mostly_the_nearest(stored):
    rng = np.random.default_rng(0)
    rows = rng.random((60, 12))[rng.integers(60, size=8_000)] ** 4 + 0.1 * rng.random((8_000, 12))
    space = Space(unit_rows(stored(rows))[0])
    (exact, _), (lines, cosines) = (nearest_neighbours(space, 10, most) for most in (8_000, 0))
    units = unit_rows(rows)[0]
    assert np.allclose(cosines, np.einsum("if,ikf->ik", units, units[lines]))
    assert all(len({i, *own}) == 11 for i, own in enumerate(lines.tolist()))
    assert (exact[:, :, None] == lines[:, None]).any(axis=2).mean() > 0.98
