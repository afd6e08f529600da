import io
import json
import zipfile

import numpy as np
import pytest

import senseline
from tests.support.data import ENGLISH, ROOT

STORED = ROOT / "tests" / "library" / "saved"
NEW = [{"left": "Reeds line the river", "target": "bank", "right": "here."}]


@pytest.fixture(scope="module")
def dataset():
    return senseline.read_dataset(ENGLISH, language="en")


def test_results_come_back_whole(dataset, tmp_path):
    results = senseline.run_experiment(dataset, algorithms=["agglo", "kmeans"], exclude_senses=["none"])
    results.save(tmp_path / "a")
    senseline.load(tmp_path / "a").save(tmp_path / "a")
    loaded = senseline.load(tmp_path / "a")
    for name in (
        "metrics",
        "baselines",
        "assignments",
        "clusters",
        "entries",
        "separability",
        "methods",
        "record",
    ):
        assert getattr(loaded, name)() == getattr(results, name)(), name
    assert json.dumps(loaded.analysis) == json.dumps(results.analysis)
    assert [x.code for x in loaded.warnings] == [x.code for x in results.warnings] != []


def test_a_tagger_comes_back_with_its_labels_definitions_and_corpus(dataset, tmp_path):
    dataset = dataset.with_senses([{"lemma": "bank", "sense": "row", "definition": "a row of switches"}])
    (tmp_path / "corpus.txt").write_text("\n".join(f"{x.left} {x.right}" for x in dataset.occurrences))
    corpora = {"mine": senseline.read_corpus(tmp_path / "corpus.txt", language="en")}
    tagger = senseline.fit_tagger(dataset, {"type": "second_order", "corpus": "mine"}, corpora=corpora)
    tagger.label({"bank.1": "other", "bank.2": None})
    tagger.save(tmp_path / "a")
    loaded = senseline.load(tmp_path / "a")
    for labels in ({"bank.3": None}, {"bank.4": "row"}):
        assert (loaded.assignments(), loaded.predict(NEW)) == (tagger.assignments(), tagger.predict(NEW))
        loaded.label(labels), tagger.label(labels)


def test_files_of_the_first_format_open():
    results, tagger = (senseline.load(STORED / f"{kind}-1.zip") for kind in ("results", "tagger"))
    # Three lines of each sense, with no word shared between the senses.
    assert [x["cluster"] == results.assignments()[0]["cluster"] for x in results.assignments()] == [
        True
    ] * 3 + [False] * 3
    assert (results.metrics()[0]["ari"], len(results.entries()[0]["senses"])) == (1, 2)
    assert tagger.predict(NEW)[0]["sense"] == "river"


@pytest.mark.parametrize("damage", ["cut", "pickle", "newer"])
def test_other_files_are_refused(damage, tmp_path):
    source, path = STORED / "tagger-1.zip", tmp_path / "a"
    np.savez(pickled := io.BytesIO(), features=np.array([object()]))
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            content = pickled.getvalue() if damage == "pickle" and name.endswith(".npz") else old.read(name)
            new.writestr(
                name, content.replace(b'"version": 1', b'"version": 99') if damage == "newer" else content
            )
    if damage == "cut":
        path.write_bytes(source.read_bytes()[:500])
    with pytest.raises(senseline.InputError) as caught:
        senseline.load(path)
    assert caught.value.code == ("newer_format" if damage == "newer" else "unreadable_file")


def test_a_tagger_of_the_first_format_keeps_its_labels_and_what_its_definitions_said():
    lines = senseline.load(STORED / "tagger-defined-1.zip").assignments()
    assert [x["sense"] for x in lines] == ["river", *[None] * 11]
    assert [x["confidence"] for x in lines[:4]] == pytest.approx([0.699, 0.493, 0.505, 0.546], abs=2e-3)


def test_files_of_the_second_format_open():
    results, tagger, senses = (senseline.load(STORED / f"{x}-2.zip") for x in ("results", "tagger", "senses"))
    assert (results.metrics()[0]["ari"], tagger.predict(NEW)[0]["sense"]) == (1, "river")
    (kept,) = senses.entries()[0]["senses"]
    assert (kept["name"], kept["definition"], kept["n_lines"], len(kept["chosen_examples"])) == (
        "kept",
        "a text",
        3,
        1,
    )
