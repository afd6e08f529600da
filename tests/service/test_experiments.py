import csv
import io
import json
import uuid

import openpyxl
import pytest

from senseline import read_dataset, run_experiment
from tests.support import servers
from tests.support.data import ENGLISH, POLISH, line
from tests.support.formats import LABELLED, UNLABELLED
from tests.support.services import Embedded

LONG = {"algorithms": [{"type": "rbr", "trials": 1000, "k": list(range(2, 30))}], "repeats": 100}


def check_the_papers_grid(*apis):
    spec = {"preset": "broda-mazur", "seed": 7}
    expected = run_experiment(read_dataset(POLISH, language="pl"), spec)
    assignments = {run: expected.assignments(run) for run in range(1, 151)}
    for api in apis:
        path = api.run(api.upload(POLISH, language="pl"), **spec)
        metrics = api.json(f"{path}/metrics")
        assert metrics["items"] == expected.metrics()
        assert metrics["baselines"] == expected.baselines()
        assert api.json(path)["warnings"] == expected.warnings
        assert api.json(f"{path}/analysis") == expected.analysis
        assert api.json(f"{path}/runs/80/clusters")["items"] == expected.clusters(80)
        for by in ("model", "word", "sense", "occurrence"):
            assert api.json(f"{path}/separability", by=by)["items"] == expected.separability(by=by)
        for run, items in assignments.items():
            assert api.json(f"{path}/runs/{run}/assignments")["items"] == items


def test_both_modes_give_the_librarys_result(embedded, deployed):
    check_the_papers_grid(embedded, deployed)


@pytest.mark.slow
def test_one_worker_gives_the_librarys_result(tmp_path):
    with Embedded(tmp_path, workers=1) as single:
        check_the_papers_grid(single.api)


def test_polling(api):
    dataset = api.upload(POLISH, language="pl")
    path = api.run(dataset, algorithms=["rb", "kmeans"], name="two")
    response = api.get(path)
    job = response.json()
    assert (job["name"], job["progress"], job["spec"]["k"]) == ("two", {"done": 9, "total": 9}, "gold")
    assert job["spec"]["models"][0]["window"] == 20
    assert job["versions"]["analysers"][0].startswith("morfeusz2")
    assert api.get(path, headers={"If-None-Match": response.headers["ETag"]}).status_code == 304
    assert api.json("/v1/experiments", dataset=dataset["id"]) == {"items": [job], "total": 1}
    again = api.run(dataset, **{name: value for name, value in job["spec"].items() if name != "dataset"})
    assert api.json(f"{again}/metrics", by="word") == api.json(f"{path}/metrics", by="word")
    assert api.post(f"{path}/cancel").status_code == 409


def test_cancelling_and_deleting_free_the_workers(api):
    dataset = api.upload(ENGLISH, language="en")
    for stop in (lambda path: api.post(f"{path}/cancel"), api.delete):
        path = api.start(dataset, **LONG)
        servers.wait_for(lambda path=path: api.json(path)["stage"] == "cluster", "the clustering")
        assert api.get(path).headers["Retry-After"] == "1"
        assert api.json(f"{path}/metrics")["partial"] is True
        assert stop(path).is_success
        api.run(dataset, algorithms=["kmeans"])
    assert [job["status"] for job in api.json("/v1/experiments", dataset=dataset["id"])["items"]] == [
        "succeeded",
        "succeeded",
        "cancelled",
    ]


def test_an_idempotency_key_starts_one_experiment(api):
    spec, key = (
        {"dataset": api.upload(ENGLISH)["id"], "algorithms": ["rb"]},
        {"Idempotency-Key": str(uuid.uuid4())},
    )
    first, second = (api.post("/v1/experiments", json=spec, headers=key) for _ in range(2))
    assert (second.status_code, second.json()["id"]) == (202, first.json()["id"])
    assert (
        api.post("/v1/experiments", json=spec | {"seed": 1}, headers=key).json()["code"]
        == "idempotency_key_reused"
    )


def test_a_bad_spec_stores_nothing(api):
    dataset = api.upload(ENGLISH)
    response = api.post(
        "/v1/experiments", json={"dataset": dataset["id"], "algorithms": [{"type": "ghsom", "layer": 2}]}
    )
    assert (response.status_code, response.json()["field"]) == (422, "algorithms[0].layer")
    assert response.json()["choices"] == ["all", "first"]
    assert api.json("/v1/experiments", dataset=dataset["id"])["total"] == 0
    assert api.post("/v1/experiments", json={"dataset": "nope"}).json()["code"] == "unknown_dataset"


AWKWARD = [
    line("only [one] line", "a", "one line"),
    *(line(f"{word} [same] sense", "a", "one sense") for word in ("red", "green", "blue")),
    *(line("the very [same] line", sense, "identical") for sense in "aabbc"),
    *(line("[nothing]", sense, "empty") for sense in "aab"),
    *(line(f"{word} [free]", None, "unlabelled") for word in ("red", "green")),
]


def test_awkward_words_never_fail_a_grid(api):
    path = api.run(api.upload(AWKWARD, language="en"), preset="broda-mazur")
    items = api.json(f"{path}/metrics", by="word")["items"]
    assert len(items) == 150 * 5
    assert {item["error"] for item in items} == {None}
    assert {item["coverage"] for item in items if item["lemma"] == "empty"} == {0}
    assert {
        item["coverage"]
        for item in items
        if item["label"].startswith("bow(pmi")
        and item["lemma"] == "unlabelled"
        and "graph" not in item["label"]
    } == {1}
    warnings = " ".join(api.json(path)["warnings"])
    api.run(api.upload(AWKWARD, language="en"), preset="classic", k=["gold", "auto"])
    assert all(cause in warnings for cause in ("one gold sense", "empty vector", "No line has a sense"))


def test_tables_come_in_every_format(embedded):
    lemma = "a_b & <i>|\\x"
    lines = [line(text, sense, lemma) for text, sense in (("x [w]", "a"), ("x [w] y", "a"), ("z [w]", "b"))]
    path = embedded.run(
        embedded.upload(lines), models=[{"type": "bow", "weighting": "none"}], algorithms=["rb"]
    )

    def table(format, **query):
        return embedded.get(f"{path}/metrics", params={"format": format, "by": "word", **query})

    for format, delimiter in (("csv", ","), ("tsv", "\t")):
        (row,) = csv.DictReader(io.StringIO(table(format).content.decode("utf-8-sig")), delimiter=delimiter)
        assert (row["lemma"], row["ari"], row["algorithm_criterion"]) == (lemma, "1.0", "i2")
    header, row = openpyxl.load_workbook(io.BytesIO(table("xlsx").content)).active.values
    assert (row[header.index("lemma")], row[header.index("ari")]) == (lemma, 1)
    assert r"| a_b &amp; &lt;i&gt;\|\\x | 1.0000 |" in table("md", measures="ari").text
    assert (
        r"a\_b \& \textless{}i\textgreater{}\textbar{}\textbackslash{}x & 1.0000 & 3 \\"
        in table("tex", measures="ari").text
    )
    assert "| baseline: one_cluster |" in table("md", by="run").text


@pytest.mark.parametrize("query", ["averge=macro", "average=mean", "sort=best", "limit=10001", "lemma=bank"])
def test_a_mistyped_query_is_refused(embedded, query):
    path = embedded.start(embedded.upload(ENGLISH), algorithms=["rb"])
    response = embedded.get(f"{path}/metrics?{query}")
    assert (response.status_code, response.json()["field"]) == (422, query.partition("=")[0])


def test_a_key_of_assignments_scores_the_same_when_given_back(embedded):
    path = embedded.run(embedded.upload(ENGLISH, language="en"), algorithms=["kmeans"])
    key = embedded.get(f"{path}/runs/1/assignments?format=key").content
    dataset = embedded.upload(ENGLISH, files=[("labels", ("mine.key", key))])
    given = embedded.run(dataset, algorithms=[{"type": "given", "variable": "mine"}])
    assert embedded.clusters(given, 1) == embedded.clusters(path, 1)
    assert embedded.get(f"{path}/runs/2/assignments").status_code == 404


@pytest.mark.parametrize("name", ["RUSSE", "marks", "Sketch Engine", "BlackLab"])
def test_results_come_back_in_the_users_own_table(embedded, name):
    content = (LABELLED | UNLABELLED)[name]
    path = embedded.run(embedded.upload(("mine.csv", content.encode())), algorithms=["rb"], k=2)
    rows = list(
        csv.reader(
            io.StringIO(embedded.get(f"{path}/runs/1/assignments?format=csv").content.decode("utf-8-sig"))
        )
    )
    own = list(csv.reader(content.splitlines()[-3:], delimiter={"RUSSE": "\t", "marks": ";"}.get(name, ",")))
    assert [row[:-3] for row in rows] == own
    assert [row[-3] for row in rows] == ["cluster", "0", "1"]
    assert rows[0][-2:] == ["confidence", "cluster_label"]
    assert rows[1][-1] == ("bird" if name in LABELLED else "grey crane")


def test_tasks_for_label_studio_can_be_uploaded_again_once_annotated(embedded):
    dataset = embedded.upload(POLISH, language="pl")
    path = embedded.run(dataset, algorithms=["rbr"])
    tasks = embedded.json(f"{path}/runs/1/assignments", format="labelstudio")
    annotated = json.dumps([{"data": task["data"], "annotations": task["predictions"]} for task in tasks])
    again = embedded.upload(("export.json", annotated.encode()))
    before, after = (embedded.json(f"/v1/datasets/{d['id']}/occurrences")["items"] for d in (dataset, again))
    assert after == [
        x | {"sense": f"{x['lemma']}.{c}"} for x, c in zip(before, embedded.clusters(path, 1), strict=True)
    ]
