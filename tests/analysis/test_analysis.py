import numpy as np
import pytest
from scipy import stats
from scipy.spatial.distance import cdist

from senseline import make_dataset, read_dataset, run_experiment
from tests.support.data import ENGLISH, line
from tests.support.vectors import first_word, matrix

DATASET = read_dataset(ENGLISH, language="en")
MODELS = [
    {"type": "bow", "window": [1, 2, 4, 20], "function_words": [True, False]},
    {"type": "bow", "window": 2, "min_df": 2},
]


@pytest.fixture(scope="module")
def results():
    return run_experiment(DATASET, models=MODELS, algorithms=["rbr", "agglo", "kmeans"])


def test_correlations_are_those_of_the_table(results):
    table = results.metrics()
    for item in results.analysis["correlations"]:
        columns = [np.round([row[item[side]] for row in table], 12) for side in "ab"]
        assert item["spearman"] == pytest.approx(stats.spearmanr(*columns).statistic)
        assert item["pearson_p"] == pytest.approx(stats.pearsonr(*columns).pvalue, abs=1e-9)
    assert {item["run"]: item["score"] for item in results.analysis["runs"]["items"]} == pytest.approx(
        {row["run"]: row["ari"] for row in table}
    )


def test_models_are_ranked_on_the_lines_that_all_cover(results):
    ranking, lines = results.analysis["models"], results.separability(by="occurrence")
    ranked = {item["model_number"] for item in ranking["items"]}
    assert ranked == {item["model_number"] for item in results.separability() if item["coverage"] >= 0.9}
    assert "bow(pmi, window=1, function_words=false)" in results.analysis["notes"][1]
    lost = {item["id"] for item in lines if item["model_number"] in ranked and not item["coverage"]}
    assert ranking["n_lines"] == 97 - len(lost) < 97
    for model in ranking["items"]:
        own = [
            i["knn_quality"]
            for i in lines
            if i["model_number"] == model["model_number"] and i["id"] not in lost
        ]
        assert model["score"] == pytest.approx(np.mean(own))


def test_a_users_ranking_is_correlated_with_each_measure(results):
    order = [item["label"] for item in results.analysis["models"]["items"]]
    found = {item["measure"]: item["spearman"] for item in results.compare_ranking(order)}
    assert found["knn_quality (cosine)"] == pytest.approx(1)
    assert found["ari"] > 0


def test_distances_between_models_equal_the_plain_version():
    found = run_experiment(DATASET, models=MODELS, words=["bank"]).analysis["model_distances"]
    profiles = []
    for options in ({"window": 2, "function_words": False}, {"window": 20}):
        rows = matrix(first_word(DATASET), "bow", **options)
        kept, profile = rows.any(axis=1), np.full((36, 36), np.nan)
        distances = cdist(rows[kept], rows[kept], "cosine").round(11) - np.eye(kept.sum())
        profile[np.ix_(kept, kept)] = np.log(1 + np.log(stats.rankdata(distances, axis=1)))
        profiles.append(profile)
    both = ~np.isnan(sum(profiles).diagonal())
    expected = np.linalg.norm((profiles[0] - profiles[1])[np.ix_(both, both)], axis=1).mean()
    assert found["matrix"][3][6] == pytest.approx(expected, abs=1e-5)
    for item, row in zip(found["items"], found["matrix"], strict=True):
        assert item["medoid"] == min(found["medoids"], key=lambda medoid: row[medoid - 1])


def test_one_word_supports_no_inference():
    analysis = run_experiment(DATASET, words=["bank"], algorithms=["rb", "agglo"]).analysis
    assert {(item["interval"], item["p"]) for item in analysis["runs"]["items"]} == {(None, None)}
    assert "describe these lines only" in " ".join(analysis["conclusion"])


def test_clusters_are_described():
    texts = {
        "x": ["loan cash the", "loan cash", "loan fee", "river loan cash"],
        "y": ["river mud the", "river mud"],
    }
    dataset = make_dataset(
        [line(f"{text} [bank]", sense) for sense in texts for text in texts[sense]], language="en"
    )
    first, second = run_experiment(
        dataset, models=[{"type": "bow", "weighting": "none"}], algorithms=["agglo"]
    ).clusters(1)
    assert (first["size"], first["senses"], first["label"], first["typical"][0]["left"]) == (
        4,
        {"x": 4},
        "x",  # its name in the entry
        "loan cash",
    )
    assert [x["word"] for x in first["key_words"]] == ["loan", "cash"]
    assert second["key_words"] == [
        {"word": "mud", "lines": 2, "precision": 1, "recall": 1},
        {"word": "river", "lines": 2, "precision": 2 / 3, "recall": 1},
    ]
