import os
import signal
import uuid
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest
from click.testing import CliRunner
from prometheus_client.parser import text_string_to_metric_families

from senseline_service.cli import main
from senseline_store._database import API_CONNECTIONS, WORKER_CONNECTIONS, Database
from senseline_store._tables import metadata
from tests.support.data import ENGLISH, line, read_tsv
from tests.support.servers import compose_services, wait_for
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


@pytest.mark.parametrize("place", ["no folder", "another folder", "SQLite", "PostgreSQL"])
def test_a_backup_of_a_mistyped_place_fails_and_creates_nothing(place, tmp_path, postgres):
    settings = {"DATA_DIR": str(tmp_path / "typo" if place == "no folder" else tmp_path)}
    if "folder" not in place:
        settings["DATABASE_URL"] = (
            f"sqlite:///{tmp_path}/typo" if place == "SQLite" else postgres.new_database()
        )
    env = {f"SENSELINE_{name}": value for name, value in settings.items()}
    for command in (["backup", str(tmp_path / "backup")], ["keys", "list"]):
        done = CliRunner().invoke(main, command, env=env)
        assert (done.exit_code, "holds no data of Senseline" in done.output) == (1, True)
    assert list(tmp_path.iterdir()) == []


def test_composes_postgresql_has_connections_for_48_workers(postgres):
    def most(db):
        """As the server counts them, while 40 threads want one."""

        def hold(_):
            with db.read() as tx:
                tx.exec_driver_sql("SELECT pg_sleep(0.05)")
                return tx.exec_driver_sql(f"SELECT count(*) FROM {own}").scalar()

        with closing(db), ThreadPoolExecutor(40) as pool:
            return max(pool.map(hold, range(40)))

    own = "pg_stat_activity WHERE datname = current_database() AND backend_type = 'client backend'"
    assert most(Database(postgres.new_database())) <= WORKER_CONNECTIONS
    assert most(Database(postgres.new_database(), API_CONNECTIONS)) <= API_CONNECTIONS
    (n_api,) = (int(x.partition("=")[2]) for x in compose_services()["api"]["command"] if "--workers" in x)
    processes = 8 + 2  # at most, with the supervisor and the one that predicts
    with closing(Database(postgres.new_database())) as db, db.read() as tx:
        limit = int(tx.exec_driver_sql("SHOW max_connections").scalar())
    assert n_api * API_CONNECTIONS + 48 * processes * WORKER_CONNECTIONS < limit - 10
