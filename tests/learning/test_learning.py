import numpy as np
import pytest
from sklearn.linear_model import Ridge

from senseline.learning import _classifier, _queue
from senseline.learning._folds import cross_validate, features_of
from senseline.learning._suggestions import suggest
from tests.support.data import topics


def encoded(**options):
    rows, truth = topics(**options)
    return features_of(lambda: [rows], len(rows)), truth


def plain_scores(features, labels, wanted):
    def extended(rows):
        return np.column_stack([rows, np.full(len(rows), _classifier._BIAS**0.5)])

    ridge = Ridge(_classifier._RIDGE, fit_intercept=False).fit(extended(features), np.eye(3)[labels])
    return ridge.predict(extended(wanted))


def test_held_out_chances_equal_refitting_without_each_line():
    features, truth = encoded(noise=0.8)
    classifier, held_out = _classifier.fit(features, truth, "abc")
    others = [np.arange(len(truth)) != i for i in range(len(truth))]
    left_out = np.vstack([plain_scores(features[o], truth[o], features[~o]) for o in others])
    for found, scores in (
        (held_out, left_out),
        (classifier.probabilities(features), plain_scores(features, truth, features)),
    ):
        odds = np.exp(classifier.slope * scores)
        assert found == pytest.approx(odds / (1 + odds.sum(axis=1, keepdims=True)), abs=1e-4)


def test_covering_equals_the_plain_greedy_choice():
    features, _ = encoded(noise=0.8)
    cosines, weights = features.astype(float) @ features.T, np.random.default_rng(0).random(len(features))
    chosen = []
    for _ in range(12):
        chosen.append(
            int(np.argmax([weights @ cosines[:, [*chosen, i]].max(1) for i in range(len(cosines))]))
        )
    assert _queue._cover(cosines, np.full(len(cosines), -1.0), weights, 12, []) == chosen


@pytest.mark.parametrize(("sizes", "reason"), [((40, 30, 30, 4), "novel"), ((60, 20, 6, 4), "uncertain")])
def test_the_queue_reaches_every_cluster_and_holds_each_unlabelled_line_once(sizes, reason):
    features, truth = encoded(sizes=sizes)
    suggestions = suggest(features, [None] * len(truth), len(truth))[1]
    assert set(truth[suggestions.queue[:10]]) == {0, 1, 2, 3}
    assert [_queue.REASONS[reason] for reason in suggestions.reasons[:10]] == ["typical"] * 10
    senses = [str(sense) if sense < 3 and i % 2 else None for i, sense in enumerate(truth)]
    suggestions = suggest(features, senses, len(truth))[1]
    assert sorted(suggestions.queue) == [i for i, sense in enumerate(senses) if sense is None]
    assert (truth[suggestions.queue[0]], _queue.REASONS[suggestions.reasons[0]]) == (3, reason)


def test_wrong_labels_are_the_most_doubted_and_get_the_right_suggestion():
    features, truth = encoded()
    given = truth.copy()
    given[[3, 17]] = (given[[3, 17]] + 1) % 3
    suggestions = suggest(features, list(map(str, given)), len(truth))[1]
    assert set(np.argsort(-suggestions.doubt)[:2]) == {3, 17}
    assert suggestions.suggested[[3, 17]].tolist() == truth[[3, 17]].tolist()
    # The wrong labels mislead one other line, which is then neither sure nor suspected.
    (misled,) = np.flatnonzero(suggestions.suggested != truth)
    assert (suggestions.confidence[misled] < 0.5, suggestions.doubt[misled] < 0.05) == (True, True)
    assert suggest(features, list(map(str, truth)), len(truth))[1].suggested.tolist() == truth.tolist()


@pytest.mark.parametrize("rows", [np.ones((1, 3)), np.ones((5, 3)), np.zeros((4, 3)), np.eye(4)], ids=len)
@pytest.mark.parametrize("senses", [[], ["a"], ["a", "b"]], ids=len)
def test_one_line_twins_and_empty_rows_are_survived(rows, senses):
    senses = (senses + [None] * len(rows))[: len(rows)]
    suggestions = suggest(features_of(lambda: [rows], len(rows)), senses, len(rows))[1]
    assert len(suggestions.queue) == senses.count(None)
    assert (
        (suggestions.confidence >= 0) & (suggestions.confidence < 1) & np.isfinite(suggestions.doubt)
    ).all()


def test_cross_validation_learns_real_senses_but_no_random_ones_even_from_repeated_lines():
    rows, truth = topics(sizes=(50, 50), noise=0.5)
    features, texts = features_of(lambda: [np.vstack([rows, rows])], 200), list(map(str, range(100))) * 2
    assert (cross_validate(features, np.tile(truth, 2), texts, 0) == np.tile(truth, 2)).mean() > 0.95
    random = np.tile(np.random.default_rng(1).permutation(truth), 2)
    assert (cross_validate(features, random, texts, 0) == random).mean() < 0.62
