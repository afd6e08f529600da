"""Inventories, independent labels and undo."""

import csv
import io
import random

import pytest
from sklearn.metrics import cohen_kappa_score

from senseline import make_dataset
from tests.support.data import ENGLISH, read_tsv

BETWEEN = "annotator_a,annotator_b"


class Project:
    def __init__(self, api, senses=(None,) * 8):
        self.rows = [row | {"sense": sense} for row, sense in zip(read_tsv(ENGLISH), senses, strict=False)]
        self.api, self.dataset = api, api.upload(self.rows, language="en")
        self.path = f"/v1/datasets/{self.dataset['id']}"

    def post(self, route, status=200, **body):
        response = self.api.post(f"{self.path}/{route}", json=body)
        assert response.status_code == status, response.text
        return response.json()

    def label(self, who, senses, status=200, each=None, **body):
        labels = [{"id": f"bank.{i}", "sense": sense, **(each or {})} for i, sense in senses.items()]
        return self.post("labels", status, annotator=who, labels=labels, **body)

    def rename(self, old, new, **body):
        return self.post("senses/rename", lemma="bank", to=new, **{"from": old}, **body)

    def get(self, route, **query):
        return self.api.json(f"{self.path}/{route}", **query)

    def state(self):
        return [
            (x["sense"], x.get("labelled_by"), {k[-1]: v for k, v in x["variables"].items() if v})
            for x in self.get("occurrences")["items"]
        ]

    def senses(self):
        return [(x["sense"], x["definition"], x["parent"], x["n_lines"]) for x in self.get("senses")["items"]]


A, B = dict(enumerate(["NA", "NA", "NA", "NA", "x", "x", "x", "x"], 1)), dict(enumerate(["NA", "x"] * 4, 1))


def test_independent_labels_are_hidden_counted_and_adjudicated(api):
    project = Project(api)
    tagger = api.fit(project.dataset)
    queue = api.json(f"{tagger}/queue", annotator="b")["items"]
    project.label("a", A, independent=True)
    api.finish(tagger)
    assert api.json(f"{tagger}/queue", annotator="b")["items"] == queue != []
    assert api.json(f"{tagger}/queue", annotator="a")["items"] == []
    assert project.label("b", B, each={"previous": "stale"}, independent=True)["replaced"] == []
    seen = project.get("occurrences", annotator="b")["items"]
    assert [(x["sense"], x["variables"]) for x in seen] == [(x, {"annotator_b": x}) for x in B.values()]
    assert [x["sense"] for x in project.get("labels", annotator="b")["items"]] == list(B.values())
    before = project.get("agreement", between=BETWEEN)["overall"]
    assert (before["n_lines"], before["observed"]) == (8, 0.5)
    assert before["cohen_kappa"] == pytest.approx(cohen_kappa_score([*A.values()], [*B.values()]))

    settled = project.post("agreement/adjudicate", between=BETWEEN.split(","), annotator="c")
    assert (settled["n_lines"], settled["n_unsettled"]) == (4, 4)
    project.label("a", {2: "x"})  # one of the two gives way, which is no agreement
    assert project.get("agreement", between=BETWEEN)["overall"] == before
    text = api.get(f"{project.path}/occurrences", params={"format": "csv"}).text
    rows = [(x["sense"], x["labelled_by"], x["annotator_a"]) for x in csv.DictReader(io.StringIO(text))]
    assert rows[:4] == [("NA", "c", "NA"), ("x", "a", "NA"), ("NA", "c", "NA"), ("", "", "NA")]


def test_labels_that_a_guard_refused_count_in_the_agreement(embedded):
    project = Project(embedded)
    project.label("a", A)
    for i, sense in B.items():
        project.label("b", {i: sense}, 200 if A[i] == sense else 409, each={"previous": None})
    project.rename(["x"], "y")
    found = project.get("agreement", between=BETWEEN)
    assert (found["overall"]["cohen_kappa"], found["warning_codes"]) == (0, ["refused_labels_counted"])
    assert project.get("agreement/disputed", between=BETWEEN)["items"][0]["variables"]["annotator_b"] == "y"
    project.label("b", {i: "NA" if A[i] == "NA" else "y" for i in A})
    found = project.get("agreement", between=BETWEEN)
    assert (found["overall"]["cohen_kappa"], found["warnings"]) == (1, [])


def test_an_undo_removes_only_ones_own_label_and_counts_as_none(api):
    project = Project(api, ["up", None])
    first = project.label("a", {1: "x", 2: "x"})["version"]
    project.label("b", {1: "y", 2: "x"})
    assert project.post("undo", 409, annotator="b", version=first)["code"] == "cannot_undo"
    project.post("undo", annotator="b")
    assert project.state() == [("x", "a", {"a": "x"})] * 2
    project.post("undo", 409, annotator="b")
    project.label("b", {1: "y", 2: "y"})
    project.label("b", {2: None})
    assert project.state()[1] == ("x", "a", {"a": "x"})
    project.post("undo", annotator="a")
    assert project.state() == [("y", "b", {"b": "y"}), (None, None, {})]
    for _ in range(2):
        project.post("undo", annotator="b")
    assert project.state() == [("up", None, {}), (None, None, {})]


@pytest.mark.parametrize("seed", range(3))
def test_after_undoing_some_changes_the_labels_are_as_if_those_had_never_been_made(embedded, seed):
    rng, project, made = random.Random(seed), Project(embedded, ["p", "q", "r", None]), []
    for step in range(12):
        who = "ab"[step % 2]
        senses = {i: rng.choice("pqr") for i in rng.sample([1, 2, 3, 4], 2)}
        independent = step in (4, 9)
        made.append(
            (project.label(who, senses, independent=independent)["version"], who, senses, independent)
        )
    for change in rng.sample(made, 6):
        project.post("undo", annotator=change[1], version=change[0])
        made.remove(change)
    dataset = make_dataset(project.rows)
    for _, who, senses, independent in made:
        labels = {f"bank.{i}": sense for i, sense in senses.items()}
        dataset = dataset.with_labels(labels, annotator=who, independent=independent)
    assert project.state() == [(x.sense, x.labelled_by, dict(x.views)) for x in dataset.occurrences]


def test_an_inventory_is_changed_merged_and_restored(api):
    project = Project(api, ["1a", "1a", "1b", "other"])
    table = "Sense;Definition;Parent\n1;land;\n1a;a shore;1\n1b;a mound;1\n".encode("utf-16")
    added = api.post(f"{project.path}/senses", files={"file": ("senses.csv", table)}).json()
    assert (added["n_senses"], added["warning_codes"]) == (3, ["labels_not_in_inventory"])
    project.label("a", {4: "1b"}, independent=True)
    senses, state = project.senses(), project.state()
    assert senses[1:] == [("1a", "a shore", "1", 2), ("1b", "a mound", "1", 1), ("other", None, None, 1)]
    saved = api.get(f"{project.path}/senses", params={"format": "xlsx"}).content
    assert api.post(f"{project.path}/senses", files={"file": ("a.xlsx", saved)}).json()["warnings"] == []
    project.post("undo")
    coarse = api.start(project.dataset, algorithms=["kmeans"], separability=False, sense_level="parent")

    merged = project.rename(["1a", "1b"], "slope")
    assert (merged["n_lines"], project.senses()[1]) == (3, ("slope", "a shore; a mound", "1", 3))
    assert project.state()[3] == ("other", None, {"a": "slope"})
    project.post("senses", senses=[{"sense": "slope", "parent": None}], annotator="b")
    api.finish(coarse)
    assert [x["sense"] for x in api.json(f"{coarse}/runs/1/assignments")["items"]] == ["1", "1", "1", "other"]
    assert "Undo it first" in project.post("undo", 409, version=merged["version"])["detail"]
    project.post("undo", annotator="b")
    project.post("undo")
    assert (project.senses(), project.state()) == (senses, state)
    assert [x["kind"] for x in project.get("changes", limit=4)["items"]] == [
        "undo",
        "undo",
        "senses",
        "rename",
    ]


def test_labels_before_and_after_a_rename_follow_it_and_its_undo(embedded):
    project = Project(embedded, ["old", "old", None])
    project.label("a", {1: "other"})
    project.rename(["old"], "new")
    project.post("undo", annotator="a")
    project.label("b", {3: "new"})
    assert project.senses() == [("new", None, None, 3)]
    project.post("undo")
    project.label("b", {3: "other"})
    project.post("undo", annotator="b")
    assert project.senses() == [("old", None, None, 3)]


@pytest.mark.parametrize(
    ("route", "body"),
    [
        ("labels", {"labels": [{"id": "bank.1", "sense": "x"}], "independent": True}),
        ("senses", {"senses": [{"lemma": "bank", "sense": "x", "parent": "x"}]}),
        ("senses", {"senses": [{"lemma": "bank", "sense": "x", "definition": ["a"]}]}),
        ("senses/rename", {"lemma": "bank", "from": ["x", "absent"], "to": "y"}),
        ("senses/rename", {"lemma": "bank", "from": ["x"], "to": " "}),
        ("senses/rename", {"from": ["x"], "to": "y"}),
        ("agreement/adjudicate", {"between": ["annotator_a", "annotator_b"]}),
    ],
)
def test_a_faulty_change_changes_nothing(embedded, route, body):
    project = Project(embedded, ["x"])
    project.post(route, 422, **body)
    assert embedded.json(project.path)["version"] == 0


def test_a_label_with_another_lines_text_changes_nothing(embedded):
    project = Project(embedded, [None, None])
    first, second = ({x: row[x] for x in ("id", "lemma", "left", "target", "right")} for row in project.rows)
    labels = [first | {"sense": "x"}, first | {"id": second["id"], "sense": "x"}]
    assert project.post("labels", 422, labels=labels)["code"] == "wrong_text"
    assert project.post("labels", labels=[labels[0], second | {"sense": "x"}])["version"] == 2


def test_an_independent_annotator_gets_labelled_lines_too_and_sees_no_label(embedded):
    project = Project(embedded, ["up", None, None, None])
    tagger = embedded.fit(project.dataset)
    project.label("a", {2: "x"})
    project.label("b", {3: "own"}, independent=True)
    project.rename(["own"], "renamed", annotator="a")
    embedded.finish(tagger)
    items = embedded.json(f"{tagger}/queue", annotator="b")["items"]
    assert sorted(x["id"] for x in items) == ["bank.1", "bank.2", "bank.4"]
    assert {x.get(name) for x in items for name in ("sense", "labelled_by", "suggested")} == {None}
    senses = project.get("senses", annotator="b")["items"]
    assert {x["sense"]: x["n_lines"] for x in senses} == {"up": 0, "x": 0, "renamed": 1}
