from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.data import ENGLISH, read_tsv

GOLD = {row["id"]: row["sense"] for row in read_tsv(ENGLISH)}
QUICK = {"algorithms": ["kmeans"], "separability": False}


def log_of(api, dataset, **query):
    return api.json(f"/v1/datasets/{dataset['id']}/labels", **query)["items"]


def test_a_label_is_appended_and_what_it_replaces_is_named(api):
    dataset = api.upload(ENGLISH)
    first = api.label(dataset, {"bank.1": "shore", "bank.2": "river"}, "a").json()
    assert first == {
        "version": 2,
        "n_labels": 2,
        "replaced": [{"id": "bank.1", "sense": "shore", "previous": "river"}],
    }
    assert api.label(dataset, {"bank.1": None}, "b").json()["version"] == 3
    history = [(x["previous"], x["sense"], x["annotator"]) for x in log_of(api, dataset, id="bank.1")]
    assert history == [("river", "shore", "a"), ("shore", None, "b")]
    assert api.senses(dataset) == GOLD | {"bank.1": None}
    assert api.json(f"/v1/datasets/{dataset['id']}")["words"][0]["senses"] == {"finance": 20, "river": 15}


def test_annotators_at_once_lose_nothing_and_the_tagger_learns_it_all(api):
    dataset = api.upload([row | {"sense": None} for row in read_tsv(ENGLISH)], language="en")
    tagger, ids = api.fit(dataset), list(GOLD)[::5]
    work = [(id_, who) for id_ in ids for who in "ab"]
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda x: api.label(dataset, {x[0]: x[1] + GOLD[x[0]]}, x[1]).json(), work))
    assert sorted(reply["version"] for reply in replies) == list(range(1, len(work) + 1))
    assert sum(len(reply["replaced"]) for reply in replies) == len(ids)
    log = log_of(api, dataset)
    assert sorted((x["id"], x["annotator"]) for x in log) == sorted(work)
    assert api.finish(tagger)["dataset_version"] == len(work)
    known = {x["id"]: x["sense"] for x in api.json(f"{tagger}/suspects")["items"]}
    assert known == {x["id"]: x["sense"] for x in log}
    agreement = api.json(f"/v1/datasets/{dataset['id']}/agreement", between="annotator_a,annotator_b")
    assert agreement["overall"]["observed"] == 0


def test_of_several_who_saw_the_same_state_one_wins(api):
    dataset = api.upload(ENGLISH)
    path = f"/v1/datasets/{dataset['id']}"
    seen = {"If-Match": api.get(path).headers["ETag"]}

    def guarded(sense):
        return api.post(
            f"{path}/labels", json={"labels": [{"id": "bank.2", "sense": sense, "previous": "river"}]}
        )

    with ThreadPoolExecutor(4) as pool:
        by_version = list(pool.map(lambda sense: api.label(dataset, {"bank.1": sense}, **seen), "abcd"))
        by_line = list(pool.map(guarded, "abcd"))
    assert sorted(reply.status_code for reply in by_version) == [200, 412, 412, 412]
    assert sorted(reply.status_code for reply in by_line) == [200, 409, 409, 409]
    assert len(log_of(api, dataset)) == 2


@pytest.mark.parametrize(
    "last",
    [
        {"id": "nowhere", "sense": "x"},
        {"id": "bank.2"},
        {"id": "bank.1", "sense": "y"},
        {"id": "bank.2", "sense": "\0"},
    ],
)
def test_one_bad_label_stores_none(embedded, last):
    dataset = embedded.upload(ENGLISH)
    body = {"labels": [{"id": "bank.1", "sense": "x"}, last]}
    assert embedded.post(f"/v1/datasets/{dataset['id']}/labels", json=body).status_code == 422
    assert embedded.senses(dataset) == GOLD


def test_an_experiment_keeps_the_labels_that_it_started_with(api):
    dataset = api.upload(ENGLISH, language="en")
    changes = {f"bank.{i}": "third" for i in range(1, 9)}
    before = api.start(dataset, **QUICK)
    api.label(dataset, changes)
    after = api.run(dataset, **QUICK)
    for path, version, senses in ((before, 0, GOLD), (after, 8, GOLD | changes)):
        assert api.finish(path)["dataset_version"] == version
        assert {x["id"]: x["sense"] for x in api.json(f"{path}/runs/1/assignments")["items"]} == senses
        fresh = api.run(
            api.upload([x | {"sense": senses[x["id"]]} for x in read_tsv(ENGLISH)], language="en"), **QUICK
        )
        assert api.json(f"{path}/metrics")["items"] == api.json(f"{fresh}/metrics")["items"]
