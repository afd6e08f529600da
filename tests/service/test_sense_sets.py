"""A dataset's sense sets over HTTP."""

import csv
import io
import json

import pytest

import senseline
from senseline_store._tables import datasets, words
from tests.support.data import ENGLISH, read_tsv

BARE = [row | {"sense": None} for row in read_tsv(ENGLISH) if row["lemma"] != "pitch"]


class Word:
    def __init__(self, api):
        self.api, self.dataset = api, api.upload(BARE, language="en")
        self.path, self.induction = f"/v1/datasets/{self.dataset['id']}", api.induce(self.dataset)
        self.first, self.second = self.senses()[:2]

    def senses(self, lemma="bank"):
        return self.api.json(f"{self.path}/entries", lemma=lemma)["items"][0]["senses"]

    def edit(self, sense, headers=None, **fields):
        return self.api.patch(f"{self.path}/senses/{sense['id']}", json=fields, headers=headers)

    def label(self, dataset_version=None, **label):
        seen = {} if dataset_version is None else {"dataset_version": dataset_version}
        return self.api.post(f"{self.path}/labels", json={"labels": [label], **seen})


@pytest.fixture
def word(embedded):
    return Word(embedded)


def rounded(value):
    """The workers' BLAS may differ from this process's in the last digits."""
    return json.loads(json.dumps(value), parse_float=lambda text: pytest.approx(float(text), abs=2e-4))


def edits(sets):
    """It yields after each. The first two senses of `bank` are edited in every way."""
    first, second, *_ = sets.entries("bank")[0]["senses"]
    yield sets.edit(first["id"], name="one", definition="the first", examples=[first["examples"][1]["id"]])
    yield sets.label(
        {first["examples"][0]["id"]: second["name"], second["examples"][0]["id"]: second["name"]}
    )
    yield sets.edit(second["id"], order=1, rejected_examples=[second["examples"][1]["id"]])
    larger, smaller = sets.parts(second["id"])
    yield sets.split(
        second["id"], [{"name": "small", "lines": smaller["lines"]}], name="large", lines=larger["lines"]
    )
    yield sets.edit(first["id"], parent=second["id"])
    yield sets.edit(second["id"], merge_into="small")
    yield sets.delete(next(x["id"] for x in sets.entries("bank")[0]["senses"] if x["name"] == "small"))


def test_the_service_and_the_library_give_the_same_after_every_edit_and_undo(service):
    client = senseline.connect(service.url, service.key)
    remote = client.induce_senses(client.make_dataset(BARE, language="en"), preset="classic")
    local = senseline.induce_senses(senseline.make_dataset(BARE, language="en"), preset="classic")

    def compare():
        assert remote.entries("bank") == rounded(local.entries("bank"))
        assert remote.assignments("bank") == rounded(local.assignments("bank"))

    untouched, count = remote.entries("crane"), 0
    for _ in zip(edits(remote), edits(local), strict=True):
        compare()
        count += 1
    assert remote.entries()[1:] == untouched
    for name in ("queue", "suspects", "new_senses"):
        assert getattr(remote, name)(lemma="bank") == rounded(getattr(local, name)(lemma="bank"))
    for _ in range(count):
        remote.undo(), local.undo()
        compare()
    assert {x["status"] for x in remote.entries("bank")[0]["senses"]} == {"proposed"}
    for sets in (remote, local):
        with pytest.raises(senseline.InputError, match="left to undo"):
            sets.undo()


def test_a_new_induction_keeps_what_was_edited_and_the_table_has_the_present_senses(word):
    word.edit(word.second, name="kept").raise_for_status()
    word.label(id="bank.1", sense="kept").raise_for_status()
    word.api.induce(word.dataset, lemmas=["bank"])
    assert [(x["id"], x["status"]) for x in word.senses()[:2]] == [
        (word.first["id"], "proposed"),
        (word.second["id"], "kept"),
    ]
    found = word.api.json(f"{word.path}/assignments")
    text = word.api.get(f"{word.path}/assignments", params={"format": "csv"}).content.decode("utf-8-sig")
    rows = [(x["id"], x["sense"], x["basis"]) for x in csv.DictReader(io.StringIO(text))]
    assert rows == [(x["id"], x["sense"], x["basis"]) for x in found["items"]]
    assert (rows[0], found["dataset_version"]) == (("bank.1", "kept", "label"), 2)
    assert all(sense for _, sense, _ in rows)

    # Without its inductions, a word has what people decided.
    for job in word.api.json("/v1/inductions", dataset=word.dataset["id"])["items"]:
        word.api.delete(f"/v1/inductions/{job['id']}").raise_for_status()
    assert ([x["name"] for x in word.senses()], word.senses("crane")) == (["kept"], [])


@pytest.mark.parametrize("guard", ["field", "header"])
def test_the_second_writer_of_a_field_is_told(word, guard):
    seen = {"dataset_version": 0} if guard == "field" else {"headers": {"If-Match": '"0"'}}
    assert word.edit(word.first, definition="mine", **seen).json()["definition"] == "mine"
    refused = word.edit(word.first, definition="yours", name="lost", **seen)
    assert (refused.status_code, refused.json()["field"], "mine" in refused.json()["detail"]) == (
        409,
        "definition",
        True,
    )
    again = [{"lemma": "bank", "sense": word.first["name"], "definition": "yours"}]
    assert (
        word.api.post(f"{word.path}/senses", json={"senses": again, "dataset_version": 0}).status_code == 409
    )
    assert word.edit(word.first, name="other field", **seen).status_code == 200
    path = f"{word.path}/senses/{word.first['id']}"
    assert word.api.delete(path, params={"dataset_version": 0}).status_code == 409
    assert [(x["name"], x["definition"]) for x in word.senses()[:1]] == [("other field", "mine")]
    assert word.api.delete(path, params={"dataset_version": 2}).status_code == 204
    assert word.edit(word.first, name="gone").status_code == 404


def test_a_stale_label_follows_renames_and_merges_and_revives_no_sense(word):
    old = {"sense": word.first["name"], "dataset_version": 0}
    word.edit(word.first, name="new").raise_for_status()
    word.label(id="bank.1", **old).raise_for_status()
    assert word.api.senses(word.dataset)["bank.1"] == "new"
    word.edit(word.first, merge_into=word.second["id"]).raise_for_status()
    word.label(id="bank.2", **old).raise_for_status()
    assert word.api.senses(word.dataset)["bank.2"] == word.second["name"]
    word.api.delete(f"{word.path}/senses/{word.second['id']}").raise_for_status()
    assert word.label(id="bank.3", **old).status_code == 409
    assert not any(word.api.senses(word.dataset).values())


def test_the_routes_that_name_senses_keep_a_proposal_too(word):
    rename = {"lemma": "bank", "from": [word.first["name"]], "to": "renamed"}
    word.api.post(f"{word.path}/senses/rename", json=rename).raise_for_status()
    defined = {"lemma": "bank", "sense": word.second["name"], "definition": "a text"}
    word.api.post(f"{word.path}/senses", json={"senses": [defined]}).raise_for_status()
    fields = "id", "n_lines"
    assert [[x[f] for f in (*fields, "status")] for x in word.senses()[:2]] == [
        [*(x[f] for f in fields), "kept"] for x in (word.first, word.second)
    ]
    tagger = word.api.fit(word.dataset)
    suggested = {x["suggested"] for x in word.api.json(f"{tagger}/assignments")["items"]}
    assert suggested == {"renamed", word.second["name"], None}


def test_a_change_that_is_sent_twice_is_saved_once(word):
    replies = [word.edit(word.first, {"Idempotency-Key": "k"}, order=2) for _ in range(2)]
    assert [x.status_code for x in replies] == [200, 409]
    assert [x["request"] for x in word.api.json(f"{word.path}/changes")["items"]] == ["k"]
    path = f"{word.path}/senses/{word.first['id']}"
    assert [word.api.delete(path, headers={"Idempotency-Key": "d"}).status_code for _ in range(2)] == [
        204,
        409,
    ]


def test_a_label_writes_to_its_own_word_alone(embedded_service):
    api, dataset = embedded_service.api, embedded_service.api.upload(BARE)

    def stored():
        with embedded_service.db.read() as tx:
            info = tx.execute(datasets.select().where(datasets.c.id == dataset["id"])).one().info
            return info, tx.execute(words.select().where(words.c.dataset_id == dataset["id"])).all()

    before = stored()[0]
    api.label(dataset, {"crane.1": "bird"})
    assert stored() == (before, [(dataset["id"], "crane", 1, {"bird": 1}, [])])


def test_a_run_is_adopted(word):
    run = word.api.run(word.dataset, models=["bow"], algorithms=["rbr", "agglo"], k=4, stability=0)
    word.api.induce(word.dataset, None, experiment=run.rpartition("/")[2], run=2)
    clusters = word.api.json(f"{run}/runs/2/entries", lemma="bank")["items"][0]["senses"]
    assert [(x["name"], x["n_lines"]) for x in word.senses()] == [(x["name"], x["n_lines"]) for x in clusters]
    for spec in ({"lemmas": ["bnak"]}, {"grain": "finest"}, {"experiment": "0" * 16}, {"run": 2}):
        refused = word.api.post("/v1/inductions", json={"dataset": word.dataset["id"], **spec})
        assert (refused.status_code, refused.json()["field"]) == (422, *spec)
