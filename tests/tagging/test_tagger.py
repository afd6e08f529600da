import numpy as np
import pytest

from senseline import InputError, fit_tagger, make_dataset, read_dataset
from senseline.models._registry import MODELS
from senseline.tagging import _encoder
from senseline.tagging._new_lines import Lexicon
from tests.support.data import ENGLISH, line, read_tsv, topics
from tests.support.networks import needs_torch

ROWS = read_tsv(ENGLISH)
GOLD = {row["id"]: row["sense"] for row in ROWS}
RIVER = line("Reeds grew on the muddy [bank] of the river , near the water .")
MONEY = line("The [bank] lent money on the account at high interest .")
VARIANTS = [
    *({"type": "bow", "weighting": w} for w in ("tfidf", "logent", "lin_cos", "pmi", "rwf_lin", "rwf_pmi")),
    {"type": "bow", "weighting": "tfidf", "min_df": 2, "positional": 1, "form": 0.5, "svd": 10},
    {"type": "second_order", "weighting": "tfidf", "centre": True, "svd": 20},
    {"type": "second_order", "association": "ppmi"},
    {"type": "vectors", "weighting": "pmi"},
    {"type": "transformer", "model": "all-MiniLM-L6-v2"},
    {"type": "same_sense"},
    {"type": "same_sense_large"},
    pytest.param({"type": "substitutes", "model": "distilbert-base-uncased"}, marks=needs_torch),
]


def test_every_model_is_among_the_variants():
    assert {(x if isinstance(x, dict) else x.values[0])["type"] for x in VARIANTS} == MODELS.keys()


@pytest.mark.parametrize("model", VARIANTS, ids=lambda model: "-".join(map(str, model.values())))
def test_a_known_line_sent_as_new_gets_its_own_features_whatever_comes_with_it(model):
    rows = [row for row in ROWS if row["lemma"] != "pitch"][20:50]
    if model["type"] == "vectors":
        rows = [row | {"vector": dict.fromkeys(row["right"].split(), 1)} for row in rows]
    tagger = fit_tagger(make_dataset(rows, language="en"), model)
    encoder, lines = tagger._encoded.encoder("bank"), tagger._source.occurrences_of("bank")
    for sent in (lines[:2], [*lines[:2], *tagger._source.occurrences_of("crane")[:3], lines[0]]):
        assert encoder.features(sent)[:2] == pytest.approx(tagger._encoded.features("bank")[:2], abs=2e-3)


def test_labelling_the_queue_tags_the_rest_better_than_the_commonest_sense():
    tagger = fit_tagger(make_dataset([row | {"sense": None} for row in ROWS], language="en"), "classic")
    assert [x["abstained"] for x in tagger.predict([RIVER])] == ["no_labels"]
    queue = tagger.queue()
    tagger.label({x["id"]: GOLD[x["id"]] for x in queue})
    rest = [x for x in tagger.assignments() if x["sense"] is None]
    assert (len(queue), len(rest)) == (30, len(ROWS) - 30)
    assert np.mean([x["suggested"] == GOLD[x["id"]] for x in rest]) > 0.6  # the commonest: 0.49
    assert {x["id"] for x in tagger.queue(1000)} == {x["id"] for x in rest}


def test_new_lines_come_back_in_order_and_an_unknown_word_is_not_guessed():
    tagger = fit_tagger(read_dataset(ENGLISH, language="en"), "classic")
    unnamed = {"left": "Both", "target": "Banks", "right": "of the river were flooded with water"}
    found = tagger.predict([MONEY, line("a [bat] flew", lemma="bat"), RIVER, unnamed])
    assert [x["sense"] for x in found] == ["finance", None, "river", "river"]
    assert (found[1]["abstained"], found[1]["confidence"]) == ("unknown_word", None)
    assert tagger.predict([line("Xqz [bank] vvk")])[0]["confidence"] < 0.75 < found[0]["confidence"]


def test_features_do_not_depend_on_the_senses():
    variants = ROWS, [row | {"sense": None} for row in ROWS]
    one, other = (fit_tagger(make_dataset(rows, language="en"), "classic")._encoded for rows in variants)
    assert all(np.array_equal(one.features(x), other.features(x)) for x in one.source.info.by_lemma)


def test_a_word_too_large_to_know_whole_is_still_tagged(monkeypatch):
    monkeypatch.setattr(_encoder, "MOST_KNOWN", 128)
    rows, truth = topics(sizes=(200, 150, 80))
    senses = [str(sense) if i < 30 else None for i, sense in enumerate(truth)]
    lines = [{"lemma": "w", "sense": s, "vector": row.tolist()} for s, row in zip(senses, rows, strict=True)]
    assert [x["suggested"] for x in fit_tagger(make_dataset(lines)).assignments()] == list(map(str, truth))


@pytest.mark.parametrize(
    ("model", "field"),
    [
        ("broda-mazur", "model"),
        ({"type": "bow", "window": 0}, "model.window"),
        ({"type": "bow", "window": list(range(1, 10))}, "model"),
    ],
)
def test_a_bad_model_names_its_field(model, field):
    with pytest.raises(InputError) as caught:
        fit_tagger(read_dataset(ENGLISH, language="en"), model)
    assert caught.value.field == field


def test_targets_are_found_in_running_text():
    lexicon = Lexicon({"bank.n": {"bank": 2}, "give_up": {"gave up": 1}, "give": {"gave": 1}}, "en")
    text = "😀 Banks gave  up; the banker gave it."
    found = [(lemma, text[start:end]) for lemma, start, end in lexicon.find(text)]
    assert found == [("bank.n", "Banks"), ("give_up", "gave  up"), ("give", "gave")]
