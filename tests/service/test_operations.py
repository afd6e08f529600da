import os
import signal
import uuid
from concurrent.futures import ThreadPoolExecutor, wait

from prometheus_client.parser import text_string_to_metric_families

from senseline_store._tables import metadata
from tests.support.data import ENGLISH, line, read_tsv
from tests.support.servers import wait_for
from tests.support.services import Embedded

LONG = {"algorithms": [{"type": "rbr", "trials": 1000}], "repeats": 100, "k": [5, 6, 7]}


def test_logs_are_json_and_lead_from_a_request_to_its_experiment(service):
    mark = uuid.uuid4().hex
    body = {"dataset": service.api.upload(ENGLISH)["id"], "algorithms": ["rb"]}
    reply = service.api.post("/v1/experiments", json=body, headers={"X-Request-Id": mark})
    assert reply.headers["X-Request-Id"] == mark
    service.api.finish(reply.headers["Location"])
    found = {x["message"]: x for x in service.entries() if x.get("experiment") == reply.json()["id"]}
    assert (found["POST /v1/experiments"]["request"], found["POST /v1/experiments"]["status"]) == (mark, 202)
    assert found["The experiment succeeded"]["stage"] == "analyse"


def test_metrics_count_the_queue_and_the_units(api):
    def read():
        families = text_string_to_metric_families(api.get("/metrics").text)
        return {
            (s.name.removeprefix("senseline_"), *s.labels.values()): s.value
            for f in families
            for s in f.samples
        }

    dataset, before = api.upload(ENGLISH), read()
    api.run(dataset, algorithms=["rb"])
    after = read()
    assert after["workers",] == 2
    for key in (("unit_seconds_count", "analyse"), ("jobs", "experiment", "succeeded")):
        assert after[key] > before[key]
    path = api.start(dataset, **LONG)
    wait_for(lambda: (now := read())["queue_depth",] and now["running_units",], "a queue", 60)
    api.delete(path)


def test_sigterm_stops_it_whichever_thread_the_kernel_gives_it_to(tmp_path):
    with Embedded(tmp_path / "data", 1) as service:
        os.kill(service.family()[0].threads()[1].id, signal.SIGTERM)
        assert service.processes["serve"].wait(60) == 0


def test_deleting_a_dataset_leaves_none_of_its_text_or_vectors(service):
    api, mark = service.api, "zq" + uuid.uuid4().hex.translate(str.maketrans("0123456789", "ghijklmnop"))
    dataset = api.upload(
        [row | {"left": f"{row['left']} {mark}"} for row in read_tsv(ENGLISH)], language="en"
    )
    experiment, tagger = api.run(dataset, preset="classic"), api.fit(dataset)
    api.label(dataset, {"bank.1": mark})
    api.post(f"{tagger}/predict", json={"occurrences": [line(f"{mark} [bank]")]})
    wait_for(lambda: api.get(f"{experiment}/models/1/projection?lemma=bank").status_code == 200, "a layout")
    api.finish(tagger)
    traces = [mark, dataset["id"], *(path.rpartition("/")[2] for path in (experiment, tagger))]

    def places():
        with service.db.read() as tx:
            dumps = {
                table.name: repr(list(map(tuple, tx.execute(table.select()))))
                for table in metadata.sorted_tables
            }
        files = {
            file.name
            for file in service.folder.rglob("*")
            if file.is_file() and mark.encode() in file.read_bytes()
        }
        return files | {name for name, dump in dumps.items() if any(trace in dump for trace in traces)}

    assert places() >= {"occurrences", "artefacts", "labels", "tagger_words", "records", "jobs"}
    assert api.delete(f"/v1/datasets/{dataset['id']}").status_code == 204
    assert places() == set()
    assert mark not in service.log.read_text()


def test_waiting_clients_leave_the_server_its_threads(service):
    path = service.api.start(service.api.upload(ENGLISH), **LONG)
    with ThreadPoolExecutor(60) as pool:
        clients = [pool.submit(service.api.json, path, wait=100) for _ in range(60)]
        assert not wait(clients, timeout=2).done
        assert service.api.post(f"{path}/cancel", timeout=30).is_success
        assert {client.result()["status"] for client in clients} == {"cancelled"}
