"""The presets `auto` and `quick`, with the real quick model."""

import pytest

from senseline import InputError, make_dataset, run_experiment
from senseline.models.encoders import SAME_SENSE_BASE
from tests.support.data import ENGLISH, read_tsv, shared
from tests.support.networks import SMALL, folder_of

ROWS = read_tsv(ENGLISH)
BANK = [row for row in ROWS if row["lemma"] == "bank"]


def run(rows, labelled=0, language="en", **spec):
    lines = [row | {"sense": None} if i >= labelled else row for i, row in enumerate(rows)]
    return run_experiment(make_dataset(lines, language=language), **spec)


def clusters(results):
    return [item["cluster"] for item in results.assignments(1) if item["lemma"] == "bank"]


def test_a_homonym_is_split_and_each_of_its_senses_is_left_whole():
    results = run(BANK)
    assert clusters(results) == [int(row["sense"] == "river") for row in BANK]
    assert [item["verdict"] for item in results.verdicts()] == ["several"]
    assert results.warnings == []
    for sense in ("river", "finance"):
        alone = run([row for row in BANK if row["sense"] == sense])
        assert (set(clusters(alone)), alone.verdicts()[0]["verdict"]) == ({0}, "one_sense")


def test_real_lines_of_a_word_that_it_was_not_trained_on():
    rows = [{key: row[key] for key in BANK[0]} for row in read_tsv(shared("senses/dutch.tsv"))]
    hurdle, crowd = ([row for row in rows if row["sense"] == sense][:20] for sense in ("horde_2", "horde_1"))
    results = run(hurdle + crowd, labelled=40, language="nl", k="auto")
    assert results.metrics()[0]["ari"] > 0.7


def test_other_words_change_nothing():
    def of_bank(rows):
        results = run(rows)
        return [x for x in results.assignments(1) + results.verdicts() if x["lemma"] == "bank"]

    assert of_bank(ROWS) == of_bank(BANK)


def test_a_few_labels_of_one_sense_do_not_decide_k():
    results = run(BANK, labelled=2)
    assert (results.spec["k"], clusters(results)) == ("auto", clusters(run(BANK)))
    assert results.metrics()[0]["n_labelled"] == 2
    assert "partly_labelled" in [warning.code for warning in results.warnings]
    assert set(clusters(run(BANK, labelled=2, k="gold"))) == {0}


def test_each_word_takes_k_from_its_labels_only_if_they_cover_it():
    crane = [row | {"sense": str(i % 4)} for i, row in enumerate(ROWS) if row["lemma"] == "crane"]
    results = run(crane + BANK, labelled=len(crane) + 2)
    found = {item["lemma"]: item["n_clusters"] for item in results.metrics(by="word")}
    assert (results.spec["k"], found) == ("covered", {"crane": 4, "bank": 2})


def test_a_grain_is_heeded_or_else_reported():
    assert run(BANK, labelled=len(BANK), grain="fine").spec["k"] == "auto"
    results = run(BANK, preset="classic", grain="fine")
    assert [warning.code for warning in results.warnings] == ["grain_unused"]
    assert results.verdicts()[0]["verdict"] == "unclear"
    assert "cannot tell one sense from several" in results.verdicts()[0]["reason"]


@pytest.mark.parametrize("former", ["classic", "contextual"])
def test_a_stored_spec_of_the_former_default_keeps_its_meaning(former, monkeypatch):
    monkeypatch.setenv("SENSELINE_MODELS", f"{SMALL},{SAME_SENSE_BASE}")
    first = run(BANK, preset=former, stability=0)
    stored = {name: value for name, value in first.spec.items() if name != "grain"} | {"preset": "auto"}
    again = run(BANK, **stored)
    assert (again.spec, again.assignments()) == (first.spec | {"preset": None}, first.assignments())


def test_the_adapter_goes_on_no_other_weights(monkeypatch, tmp_path):
    monkeypatch.setenv("SENSELINE_MODELS", f"{SAME_SENSE_BASE}={folder_of(SMALL)}")
    assert "which the adapter needs" in run(BANK).warnings[0]
    monkeypatch.setenv("SENSELINE_MODELS", SMALL)
    with pytest.raises(InputError, match="SENSELINE_MODELS lacks"):
        run(BANK, models=["same_sense"], algorithms=["sense_tree"])
