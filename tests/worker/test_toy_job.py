"""A kind of job that is declared here alone, and gets routes, storage, retries and waiting like any other."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest

from senseline.base import Notice, Option, Record, parse_options, reporter
from senseline_service._app import build_app
from senseline_service.api.jobs import JobRoutes, load_job
from senseline_service.http import Body, Services, option_fields, services
from senseline_store import StoredRecords, StoredSource, first_queued_unit
from senseline_worker import Settings
from senseline_worker.jobs import KINDS, Draft, Kind, Stage, dataset_of
from senseline_worker.scheduler import claim, reconcile, work
from tests.support.data import line
from tests.support.servers import wait_for

OPTIONS = (Option("side", str, "left", "Whose words to count.", choices=("left", "right")),)
broken, go_on = set(), threading.Event()


def draft(db, dataset, spec):
    return Draft(parse_options(OPTIONS, spec), total=len(dataset.info.words))


def words_left(tx, job):
    done = StoredRecords(tx, job.id).keys("length")
    return [(0.001, [lemma]) for lemma in dataset_of(tx, job).info.by_lemma if (lemma, 0) not in done]


def measure(db, job, pieces):
    with db.read() as tx:
        source = StoredSource(db, dataset_of(tx, job))
    for (lemma,) in pieces:
        reporter().progress(f"Measuring {lemma}")
        reporter().warn(Notice("toy", "This is a toy."))
        assert go_on.wait(60)
        if lemma in broken:
            raise RuntimeError("broken")
        lengths = [len(getattr(x, job.spec["side"]).split()) for x in source.occurrences_of(lemma)]
        yield Record("length", lemma, data=sum(lengths))


def give_up(piece, cause):
    return [Record("length", piece[0], error=cause)]


LENGTHS = Kind("count", (Stage("measure", "Measuring", measure, words_left, give_up),), draft)
blueprint = JobRoutes(LENGTHS, "counts", "A toy")
blueprint.add_create(Body.from_dict(option_fields(OPTIONS)))


@blueprint.get("/<id:count_id>/words")
def show_words(count_id):
    with services().db.read() as tx:
        found = StoredRecords(tx, load_job(tx, "count", count_id).id).find("length")
        return {record.lemma: record.error or record.data for record in found}


class Toy:
    """The API in this process, with a job started. A test runs the worker's part when it likes."""

    def __init__(self, connected):
        self.db, self.app = connected.db, build_app(connected)
        self.app.extensions["senseline.api"].register_blueprint(blueprint)
        self.api = self.app.test_client()
        lines = [line("a b [x] c"), line("d [x]"), line("e f g h [y]", lemma="crane")]
        self.dataset = self.api.post("/v1/datasets", json={"occurrences": lines}).json["id"]
        self.path = self.api.post("/v1/counts", json={"dataset": self.dataset}).location

    def get(self, rest=""):
        return self.app.test_client().get(self.path + rest).json

    def run(self):
        while True:
            with self.db.read() as tx:
                if (unit_id := first_queued_unit(tx)) is None:
                    return
            work(self.db, *claim(self.db, unit_id, "test"))


@pytest.fixture
def toy(tmp_path, monkeypatch):
    monkeypatch.setitem(KINDS, LENGTHS.name, LENGTHS)
    broken.clear()
    go_on.set()
    connected = Services.connect(Settings(data_dir=str(tmp_path), max_waiting=1))
    with closing(connected.db):
        connected.db.migrate()
        yield Toy(connected)


def test_it_has_the_whole_life_of_a_job(toy):
    assert toy.api.post("/v1/counts", json={"dataset": toy.dataset, "side": "up"}).json["field"] == "side"
    assert toy.api.post(f"{toy.path}/cancel").json["status"] == "cancelled"
    assert toy.api.post(f"{toy.path}/retry").json["status"] == "queued"
    toy.run()
    job = toy.get()
    assert (job["status"], job["progress"], job["spec"]["side"]) == (
        "succeeded",
        {"done": 2, "total": 2},
        "left",
    )
    assert (toy.get("/words"), toy.api.get("/v1/counts").json["items"]) == ({"bank": 3, "crane": 4}, [job])
    assert "/v1/counts/{count_id}/retry" in toy.api.get("/openapi.json").json["paths"]
    assert (toy.api.delete(toy.path).status_code, toy.get()["code"]) == (204, "not_found")


def test_a_failing_word_fails_alone_and_a_retry_mends_it(toy):
    broken.add("crane")
    toy.run()
    assert toy.get("/words") == {"bank": 3, "crane": "RuntimeError: broken, in 3 attempts"}
    broken.clear()
    toy.api.post(f"{toy.path}/retry")
    toy.run()
    assert toy.get("/words") == {"bank": 3, "crane": 4}


def test_a_running_unit_shows_its_message_and_warnings_to_a_waiting_client(toy):
    go_on.clear()
    with ThreadPoolExecutor() as pool:
        pool.submit(toy.run)
        wait_for(lambda: toy.get()["message"] == "Measuring bank", "the message", 30)
        assert toy.get("?wait=0.05")["warning_codes"] == ["toy"]
        clients = [pool.submit(toy.get, "?wait=60") for _ in range(2)]
        wait_for(lambda: any(client.done() for client in clients), "the client for whom there is no room", 30)
        go_on.set()
        jobs = sorted((client.result() for client in clients), key=lambda job: job["status"])
    assert [(job["status"], job["message"]) for job in jobs] == [
        ("running", "Measuring bank"),
        ("succeeded", None),
    ]
    assert jobs[1]["warnings"] == ["This is a toy."]


def test_a_job_with_a_lifetime_goes_once_it_has_ended(toy, monkeypatch):
    monkeypatch.setitem(KINDS, LENGTHS.name, replace(LENGTHS, lifetime=timedelta(microseconds=1)))
    reconcile(toy.db, lambda unit_ids: None, 1000)
    assert toy.get()["status"] == "queued"
    toy.run()
    reconcile(toy.db, lambda unit_ids: None, 1000)
    assert toy.get()["code"] == "not_found"
