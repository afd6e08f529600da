"""Choosing among lines, held against the same choice made by hand from the whole list."""

import pytest

from tests.support.data import ENGLISH, read_tsv

ROWS = [
    row | {"sense": row["sense"] if i % 3 else None, "variables": {"a=b": f"x={i % 2}"}}
    for i, row in enumerate(read_tsv(ENGLISH))
]


@pytest.fixture(scope="module")
def made(embedded):
    dataset = embedded.upload(ROWS, language="en")
    return dataset, embedded.run(dataset, algorithms=["kmeans"], k=2), embedded.fit(dataset)


def ids(api, path, **query):
    return [item["id"] for item in api.json(path, **query)["items"]]


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ({"labelled": False}, lambda row: row["sense"] is None),
        ({"labelled": True, "sense": "river"}, lambda row: row["sense"] == "river"),
        ({"search": " THE  bank"}, lambda x: "the bank" in f"{x['left']} {x['target']}".lower()),
        (
            {"variable": "a=b=x=1", "lemma": "crane"},
            lambda x: (x["variables"]["a=b"], x["lemma"]) == ("x=1", "crane"),
        ),
    ],
)
def test_every_list_of_lines_takes_the_same_filters(embedded, made, query, wanted):
    dataset, experiment, tagger = made
    expected = [row["id"] for row in ROWS if wanted(row)]
    assert 0 < len(expected) < len(ROWS)
    for path in (
        f"/v1/datasets/{dataset['id']}/occurrences",
        f"{experiment}/runs/1/assignments",
        f"{tagger}/assignments",
    ):
        assert ids(embedded, path, **query) == expected
        assert embedded.get(path, params=query | {"format": "tsv"}).text.count("\n") == 1 + len(expected)
        assert embedded.json(path, search="no such text")["total"] == 0
        assert embedded.get(path, params={"variable": "country=x"}).json()["code"] == "unknown_name"


def test_a_cluster_or_a_suggested_sense_by_confidence(embedded, made):
    _, experiment, tagger = made
    for path, query, wanted in (
        (f"{experiment}/runs/1/assignments", {"cluster": 1}, lambda x: x["cluster"] == 1),
        (f"{tagger}/assignments", {"sense": "river"}, lambda x: (x["sense"] or x["suggested"]) == "river"),
    ):
        expected = {x["id"]: x["confidence"] for x in embedded.json(path, lemma="bank")["items"] if wanted(x)}
        found = ids(embedded, path, lemma="bank", sort="doubt", **query)
        assert sorted(found) == sorted(expected)
        assert [expected[id_] for id_ in found] == sorted(expected.values())


def test_a_split_divides_just_the_lines_of_its_sense(embedded, made):
    _, experiment, tagger = made
    own = embedded.json(f"{tagger}/assignments", sense="river")["items"]
    parts = embedded.json(f"{tagger}/split", lemma="bank", sense="river")["items"]
    assert [len(parts), sum(part["n_lines"] for part in parts)] == [2, len(own)]
    assert sorted(x["id"] for part in parts for x in part["labelled"]) == sorted(
        x["id"] for x in own if x["sense"]
    )
    cluster = {"lemma": "bank", "cluster": 0}
    parts = embedded.json(f"{tagger}/split", experiment=experiment.rpartition("/")[2], **cluster)["items"]
    assert {x["id"] for part in parts for x in part["typical"]} <= set(
        ids(embedded, f"{experiment}/runs/1/assignments", **cluster)
    )
    assert embedded.json(f"{tagger}/split", lemma="bank", sense="none such")["total"] == 0


def test_no_route_ignores_a_mistyped_parameter(embedded, made):
    dataset, experiment, _ = made
    for path in (
        f"/v1/datasets/{dataset['id']}",
        experiment,
        f"{experiment}/analysis",
        f"{experiment}/metrics",
        "/v1/methods",
    ):
        assert embedded.get(path, params={"averge": "macro"}).json()["field"] == "averge"
        assert embedded.get(path, params={"_": "1"}).status_code == 200
