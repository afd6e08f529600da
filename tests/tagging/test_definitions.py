import numpy as np
import pytest
from sklearn.metrics import roc_auc_score

from senseline import fit_tagger, make_dataset
from senseline.learning import Prior, learn, suggest
from tests.support.data import ENGLISH, line, read_tsv

ROWS = read_tsv(ENGLISH)
GOLD = {row["id"]: row["sense"] for row in ROWS}
SENSES = ENGLISH.with_name("english-senses.csv")


def three_senses(rng, n=30):
    """Unit vectors around three directions, centred as features are."""
    features = np.repeat(np.eye(3, 12), n, axis=0) + rng.normal(0, 0.2, (3 * n, 12))
    features -= features.mean(axis=0)
    return features / np.linalg.norm(features, axis=1, keepdims=True), np.repeat(list("abc"), n)


def test_definitions_alone_tag_old_and_new_lines_and_labels_overrule_them():
    dataset = make_dataset([row | {"sense": None} for row in ROWS], language="en").with_senses(SENSES)
    tagger = fit_tagger(dataset, "classic")
    items = tagger.assignments()
    assert np.mean([x["suggested"] == GOLD[x["id"]] for x in items]) > 0.7  # the commonest sense: 0.49
    assert all(0 < x["fits_none"] < 1 for x in items)
    new = [line("Reeds grew on the muddy [bank] of the river , near the water .")]
    assert [(x["sense"], x["abstained"]) for x in tagger.predict(new)] == [("river", None)]
    again = tagger.predict([{key: ROWS[0][key] for key in ("left", "target", "right")}])[0]
    assert (again["confidence"], again["fits_none"]) == pytest.approx(
        (items[0]["confidence"], items[0]["fits_none"]), abs=0.01
    )
    swapped = {"river": "finance", "finance": "river"}
    tagger.label({id_: swapped[sense] for id_, sense in GOLD.items() if sense in swapped})
    assert tagger.predict(new)[0]["sense"] == "finance"


@pytest.mark.parametrize("same_sense", [False, True])
def test_held_out_chances_with_definitions_are_those_of_fitting_without_each_label(same_sense):
    features, gold = three_senses(rng := np.random.default_rng(0), 4)
    prior = Prior(["c", "a", "d"], rng.normal(size=(3, 13)), same_sense)
    classifier, _, held_out = learn(features, list(gold), prior)
    for i in range(len(gold)):
        other = learn(features, [None if j == i else x for j, x in enumerate(gold)], prior)[0]
        odds = np.exp(classifier.slope * other.scores(features[i : i + 1])[0])
        assert held_out[i] == pytest.approx(odds / (1 + odds.sum()))


@pytest.mark.parametrize("same_sense", [False, True])
def test_a_hidden_sense_fits_none_and_forms_the_first_group_until_it_is_labelled(same_sense):
    features, gold = three_senses(np.random.default_rng(0))
    senses = [x if x != "c" and i % 6 == 0 else None for i, x in enumerate(gold)]
    found = suggest(features, senses, len(gold), Prior(same_sense=same_sense))[1]
    rest = found.labels < 0
    assert roc_auc_score(gold[rest] == "c", found.fits_none[rest]) > 0.95
    assert set(gold[found.groups == 0]) == {"c"}
    assert (found.groups == 0).sum() >= 20
    assert not found.fits_none[~rest].any()
    senses = [x if i % 6 == 0 else None for i, x in enumerate(gold)]
    assert suggest(features, senses, len(gold), Prior(same_sense=same_sense))[1].fits_none.mean() < 0.1
