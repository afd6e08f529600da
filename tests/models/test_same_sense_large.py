"""The default, with both real encoders."""

import hashlib

import numpy as np
import pytest

import senseline
from senseline import InputError, make_dataset, run_experiment
from senseline.models import _same_sense_large, _sample
from senseline.models._adapted import AdaptedEncoder
from senseline.models._same_sense import QUICK
from senseline.models._same_sense_large import LARGE
from senseline.models.encoders import KEEP_VECTORS, SAME_SENSE_BASE
from tests.support.data import ENGLISH, ROOT, read_tsv
from tests.support.networks import needs_torch
from tests.support.services import Embedded

ROWS = read_tsv(ENGLISH)
TEXTS = [
    ("The tall", "crane", "lifted a steel beam onto the roof of the new hall."),
    (
        "Высоко над болотом летел серый",
        "журавль",
        ", и мы долго смотрели ему вслед, пока он не скрылся за лесом на том берегу реки.",
    ),
]
NEW = [
    {"left": "A flock of grey", "target": "cranes", "right": "landed in the marsh to feed."},
    {"left": "The container was hoisted by a", "target": "crane", "right": "on the quay."},
]


@pytest.fixture(autouse=True)
def the_default_model(monkeypatch):
    monkeypatch.delenv("SENSELINE_DEFAULT_MODEL")


def unlabelled(rows):
    return make_dataset([row | {"sense": None} for row in rows], language="en")


def senses_by_cluster(rows, assignments):
    found = {}
    for row, item in zip(rows, assignments, strict=True):
        found.setdefault((row["lemma"], item["cluster"]), []).append(row["sense"])
    return found.values()


def test_the_homonyms_of_the_example_come_apart():
    results = run_experiment(unlabelled(ROWS))
    clusters = senses_by_cluster(ROWS, results.assignments(1))
    commonest = [max(senses, key=senses.count) for senses in clusters]
    assert sorted(commonest) == sorted({row["sense"] for row in ROWS})
    assert sum(senses.count(sense) for senses, sense in zip(clusters, commonest, strict=True)) >= 0.95 * len(
        ROWS
    )
    assert ({item["verdict"] for item in results.verdicts()}, results.warnings) == ({"several"}, [])
    assert results.spec["models"] == [{"type": "same_sense_large"}]
    assert "xlm-roberta-large" in " ".join(results.record()["versions"]["analysers"])


@pytest.mark.parametrize("sense", ["river", "finance", "bird", "machine", "sport"])
def test_one_sense_stays_whole(sense):
    results = run_experiment(unlabelled([row for row in ROWS if row["sense"] == sense]))
    assert {item["cluster"] for item in results.assignments(1)} == {0}


@pytest.mark.parametrize(
    ("encoder", "expected"),
    [(QUICK, "844fbc5d9c828abd"), (LARGE, "4da9eaef54795280")],
    ids=["quick", "large"],
)
def test_a_vectors_bytes_are_the_same_on_every_x64_processor(encoder, expected, monkeypatch):
    """With AVX2 or later. `make emulated` runs this test on an emulated processor of another kind."""
    monkeypatch.setenv("SENSELINE_ENCODER", "onnx")
    monkeypatch.delenv(KEEP_VECTORS)
    assert hashlib.sha256(encoder.encode(TEXTS).tobytes()).hexdigest()[:16] == expected


@needs_torch
def test_the_large_encoder_agrees_with_torch(monkeypatch):
    ours = _sample.unit(LARGE.encode(TEXTS))
    monkeypatch.setenv("SENSELINE_ENCODER", "torch")
    assert (ours * _sample.unit(LARGE.encode(TEXTS))).sum(axis=1).min() > 0.97


@pytest.fixture
def small_sample(monkeypatch):
    """A sample of 72 lines, and the texts that the large encoder is asked for."""
    for module in (_sample, _same_sense_large):
        monkeypatch.setattr(module, "SAMPLE", 72)
    monkeypatch.setattr(_sample, "_OUTLYING", 12)
    read, encode = [], AdaptedEncoder.encode

    def recorded(self, texts):
        read.extend(texts if self is LARGE else ())
        return encode(self, texts)

    monkeypatch.setattr(AdaptedEncoder, "encode", recorded)
    return read


# The three words behind one form, which makes a word of seven senses.
MIXED = [row | {"lemma": "crane", "target": "crane"} for row in ROWS]


def agreement(*assignments):
    return senseline.score(*([item["cluster"] for item in items] for items in assignments))["ari"]


def test_a_large_word_is_read_in_part_and_its_order_changes_nothing(small_sample, monkeypatch):
    forward = run_experiment(unlabelled(MIXED), stability=0).assignments(1)
    read = set(small_sample)
    assert 72 <= len(small_sample) == len(read) <= 72 + 0.05 * len(MIXED)
    backward = run_experiment(unlabelled(MIXED[::-1]), stability=0).assignments(1)[::-1]
    assert set(small_sample) == read
    assert agreement(forward, backward) == 1
    monkeypatch.setattr(_same_sense_large, "SAMPLE", len(MIXED))
    assert agreement(forward, run_experiment(unlabelled(MIXED), stability=0).assignments(1)) > 0.85


def test_a_tagger_of_a_large_word_tags_a_line_alike_in_any_company(small_sample):
    tagger = senseline.fit_tagger(make_dataset(MIXED, language="en"))
    together = tagger.predict(NEW)
    assert [item["sense"] for item in together] == ["bird", "machine"]
    assert tagger.predict(NEW[1:])[0]["confidence"] == pytest.approx(together[1]["confidence"])


def test_a_saved_tagger_of_the_default_model_keeps_its_weights(monkeypatch):
    """It was saved with four labels of the example's crane. Other weights would give other confidences."""
    monkeypatch.setenv("SENSELINE_DEFAULT_MODEL", "same_sense")
    tagger = senseline.load(ROOT / "tests" / "library" / "saved" / "tagger-1-default.zip")
    assert tagger.weights == sorted([QUICK.weights(), LARGE.weights()])
    found = [(item["sense"], item["confidence"]) for item in tagger.predict(NEW)]
    assert found == [("bird", pytest.approx(0.976, abs=0.01)), ("machine", pytest.approx(0.963, abs=0.01))]
    monkeypatch.setattr(AdaptedEncoder, "weights", lambda self: "others")
    with pytest.raises(InputError, match=r"was made with .*xlm-roberta-large"):
        tagger.predict(NEW)


def test_the_default_is_refused_where_its_model_is_not_on_offer(monkeypatch):
    monkeypatch.setenv("SENSELINE_MODELS", SAME_SENSE_BASE)
    for start in (run_experiment, senseline.fit_tagger):
        with pytest.raises(InputError, match=r"SENSELINE_MODELS lacks.*SENSELINE_DEFAULT_MODEL=same_sense"):
            start(unlabelled(ROWS))


@pytest.mark.parametrize(("then", "now"), [("same_sense", ""), ("", "same_sense")])
def test_a_spec_that_is_run_again_keeps_its_model(then, now, monkeypatch):
    dataset = unlabelled(ROWS[:14])
    monkeypatch.setenv("SENSELINE_DEFAULT_MODEL", then)
    first = run_experiment(dataset)
    monkeypatch.setenv("SENSELINE_DEFAULT_MODEL", now)
    again = run_experiment(dataset, first.spec)
    assert (again.spec["models"], again.assignments(1)) == (first.spec["models"], first.assignments(1))


def test_the_service_reads_a_sample_as_the_library_does(tmp_path):
    """The lines are repeated, so that the word is a large one and yet quick to read."""
    lines = [
        {key: row[key] for key in ("lemma", "left", "target", "right")}
        for row in ROWS
        if row["lemma"] == "crane"
    ] * 14
    expected = run_experiment(make_dataset(lines, language="en")).assignments(1)
    with Embedded(tmp_path, 1, SENSELINE_DEFAULT_MODEL="", **{KEEP_VECTORS: "1"}) as service:
        api = service.api
        dataset = api.post("/v1/datasets", json={"language": "en", "occurrences": lines}).json()
        path = api.run(dataset)
        found = api.json(f"{path}/runs/1/assignments?limit=1000")["items"]
        tagger = api.finish(api.post("/v1/taggers", json={"dataset": dataset["id"]}).headers["Location"])
        # Seven blocks of the quick model, sixteen pieces of the sample, one of doubtful lines, and the run.
        assert api.json(path)["progress"] == {"done": 25, "total": 25}
    assert [item["cluster"] for item in found] == [item["cluster"] for item in expected]
    assert np.bincount([item["cluster"] for item in found]).size == 2
    assert tagger["versions"]["weights"] == sorted([QUICK.weights(), LARGE.weights()])
