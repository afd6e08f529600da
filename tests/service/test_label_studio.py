"""The replayed requests are those that Label Studio 1.23 sent in `make label-studio ARGS=--record`."""

import json
from pathlib import Path
from xml.etree.ElementTree import fromstring

import pytest

from tests.support.api import Api
from tests.support.data import ENGLISH, read_tsv

RECORDED = json.loads(Path(__file__).with_name("label_studio_requests.json").read_text())
ROWS = [row for row in read_tsv(ENGLISH) if row["lemma"] == "bank"]
GOLD = {row["id"]: row["sense"] for row in ROWS}
OWN_CONFIG = """<View><Text name="body" value="$story"/>
  <Labels name="wsd" toName="body"><Label value="river" alias="R"/><Label value="finance"/></Labels></View>"""


@pytest.mark.parametrize("kind", RECORDED)
def test_a_recorded_project(service, kind):
    api = service.api
    dataset = api.upload(
        [x | {"sense": x["sense"] if i % 2 else None} for i, x in enumerate(ROWS)], language="en"
    )
    tagger, before = api.fit(dataset), api.senses(dataset)
    key = api.post("/v1/keys", json={"name": kind, "tagger": tagger.rpartition("/")[2]}).json()["key"]
    versions, annotated = [], []
    with Api(service.url) as studio:
        for request in RECORDED[kind]:
            path, body = f"{tagger}/labelstudio/{request['call']}", request["body"]
            reply = studio.request(request["method"], path, json=body, auth=("tagger", key))
            assert reply.status_code == request["status"], reply.text
            if request["call"] == "setup":
                versions.append(reply.json()["model_version"])
                assert (
                    api.get(f"{tagger}/labelstudio/config", params={"kind": kind}).text.strip()
                    == body["schema"]
                )
            elif request["call"] == "predict":
                assert len(reply.json()["results"]) == len(body["tasks"])
                (found,) = reply.json()["results"][0]["result"]
                span = {"start": 32, "end": 36, "text": "bank", "labels": ["river"]}
                assert found["value"] == (span if kind == "spans" else {"choices": ["river"]})
            elif body and body["action"] == "ANNOTATION_CREATED":
                annotated.append(body["task"]["data"].get("id"))
    # The first was corrected, the third deleted, and the fourth is no line of the dataset.
    assert api.senses(dataset) == before | {id_: GOLD[id_] for id_ in annotated[:2]}
    assert api.json(f"/v1/datasets/{dataset['id']}")["version"] == 5
    assert [(x["target"], x["sense"]) for x in api.json(f"{tagger}/examples")["items"]] == [("bank", "river")]
    assert versions[0] == versions[-2] != versions[-1]
    assert api.finish(tagger)["status"] == "succeeded"
    assert not any(secret in service.log.read_text() for secret in (key, "a-secret-of-label-studio"))


def test_a_config_of_ones_own_gets_every_target_of_each_task(embedded):
    tagger = embedded.fit(embedded.upload(ENGLISH, language="en"))
    stories = [
        "😀 Water ran over the river banks. A crane flew.",
        "Nothing here.",
        "The bank lent money at interest.",
    ]
    body = {"label_config": OWN_CONFIG, "tasks": [{"data": {"story": story}} for story in stories]}
    results = [
        x["result"] for x in embedded.post(f"{tagger}/labelstudio/predict", json=body).json()["results"]
    ]
    assert [[(x["from_name"], x["to_name"], *x["value"].values()) for x in result] for result in results] == [
        [("wsd", "body", 27, 32, "banks", ["R"])],
        [],
        [("wsd", "body", 4, 8, "bank", ["finance"])],
    ]


def test_an_alias_is_learned_as_its_sense_and_a_new_sense_is_predicted_at_once(embedded):
    tagger = embedded.fit(embedded.upload([x | {"sense": None} for x in ROWS], language="en"))
    span = {
        "from_name": "wsd",
        "to_name": "body",
        "type": "labels",
        "value": {"start": 6, "end": 10, "text": "bank", "labels": ["R"]},
    }
    event = {
        "action": "ANNOTATION_CREATED",
        "project": {"id": 1, "label_config": OWN_CONFIG},
        "task": {"data": {"story": "Muddy bank by the water"}},
        "annotation": {"id": 1, "result": [span]},
    }
    for _ in range(2):
        assert embedded.post(f"{tagger}/labelstudio/webhook", json=event).json()["examples"] == 1
    assert embedded.json(f"{tagger}/examples")["total"] == 1
    new = {"occurrences": [{"left": "The wet", "target": "bank", "right": ""}]}
    assert embedded.post(f"{tagger}/predict", json=new).json()["items"][0]["sense"] == "river"


def test_senses_stay_text_in_a_config(embedded):
    sense = '"/><Image value="$x'
    tagger = embedded.fit(embedded.upload([x | {"sense": sense} for x in ROWS[:3]]), {"type": "bow"})
    assert [
        e.attrib for e in fromstring(embedded.get(f"{tagger}/labelstudio/config").text).find("Labels")
    ] == [{"value": sense}]


def test_bulk_events(embedded):
    dataset = embedded.upload([x | {"sense": "uploaded"} for x in ROWS[:3]], language="en")
    tagger, project = embedded.fit(dataset, {"type": "bow"}), {"id": 3}
    tasks = [
        {"id": n, "data": {k: v for k, v in x.items() if k != "sense"}} for n, x in enumerate(ROWS[:4], 10)
    ]

    def send(action, **body):
        reply = embedded.post(f"{tagger}/labelstudio/webhook", json={"action": action, **body}).json()
        return reply, list(embedded.senses(dataset).values()), embedded.json(f"{tagger}/examples")["total"]

    annotations = [
        {"id": n, "task": task, "result": [{"from_name": "label", "value": {"choices": [sense]}}]}
        for n, (task, sense) in enumerate(
            [(10, "a"), (10, "b"), (11, "c"), (12, "d"), (13, "e"), (99, "lost")], 1
        )
    ]
    assert send("ANNOTATIONS_CREATED", project=project, annotation=annotations, task=tasks[::-1]) == (
        {"labels": 4, "examples": 1, "ignored": 1},
        ["b", "c", "d"],
        1,
    )
    assert send("TASKS_DELETED", project={"id": 4}, tasks=[{"id": 10}])[1:] == (["b", "c", "d"], 1)
    assert send("TASKS_DELETED", project=project, tasks=[{"id": 10}, {"id": 1}])[1:] == (
        ["uploaded", "c", "d"],
        1,
    )
    assert send("ANNOTATIONS_DELETED", project=project, annotations=[{"id": 3}])[1][1] == "uploaded"
    assert send("TASKS_DELETED", tasks=[{"id": 12}, {"id": 13}])[1:] == (["uploaded"] * 3, 0)


def test_an_annotation_that_was_stored_without_its_task_can_change(embedded):
    tagger = embedded.fit(embedded.upload(ROWS, language="en"), {"type": "bow"})
    for task, sense in (({}, "first"), ({"id": 5}, "second")):
        annotation = {"id": 1, "result": [{"value": {"choices": [sense]}}]}
        event = {
            "action": "ANNOTATION_UPDATED",
            "task": task | {"data": {"text": "A bank"}},
            "annotation": annotation,
        }
        embedded.post(f"{tagger}/labelstudio/webhook", json=event)
        assert [x["sense"] for x in embedded.json(f"{tagger}/examples")["items"]] == [sense]


def test_over_a_thousand_tasks_with_nested_text_and_windows_line_ends(embedded):
    tagger = embedded.fit(embedded.upload(ROWS, language="en"), {"type": "bow"})
    texts = ["Nothing.", "So.\r\nThe bank lent money at interest."] * 600
    tasks = [
        {"data": {"note": "A much longer text about a bank " * 2, "story": {"body": text}}} for text in texts
    ]
    body = {"label_config": OWN_CONFIG.replace("$story", "$story.body"), "tasks": tasks}
    results = embedded.post(f"{tagger}/labelstudio/predict", json=body).json()["results"]
    assert [[x["value"]["start"] for x in found["result"]] for found in results] == [[], [8]] * 600


def test_a_sense_with_a_control_character_goes_to_the_studio_and_comes_back(embedded):
    sense = "one\x0btwo\x01"
    dataset = embedded.upload([ROWS[0] | {"sense": sense}, *(x | {"sense": None} for x in ROWS[1:4])])
    embedded.post(f"/v1/datasets/{dataset['id']}/senses", json={"senses": [{"sense": "unused"}]})
    tagger = embedded.fit(dataset, {"type": "bow"})
    config = embedded.get(f"{tagger}/labelstudio/config").text
    unused, offered = (e.get("value") for e in fromstring(config).find("Labels"))
    task = embedded.json(f"{tagger}/assignments", format="labelstudio")[0]
    body = {"label_config": config, "tasks": [task]}
    result = embedded.post(f"{tagger}/labelstudio/predict", json=body).json()["results"][0]["result"]
    assert result[0]["value"]["labels"] == task["predictions"][0]["result"][0]["value"]["labels"] == [offered]
    event = {"action": "ANNOTATION_CREATED", "task": task, "annotation": {"id": 1, "result": result}}
    embedded.post(f"{tagger}/labelstudio/webhook", json=event).raise_for_status()
    assert (unused, embedded.json(f"/v1/datasets/{dataset['id']}/labels")["items"][0]["sense"]) == (
        "unused",
        sense,
    )
