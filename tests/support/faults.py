"""Faults, each done to a running service in mid-grid. The tests and `make soak` share them."""

import gzip
import os
import sqlite3
import subprocess
import time
import uuid
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager, suppress
from functools import cached_property, partial

import httpx
import psutil
from sqlalchemy import select

from senseline_store import Database, keep_reserve, update_job
from senseline_store._tables import datasets, occurrences, units
from senseline_worker.jobs import KINDS
from senseline_worker.runtime._broker import Broker
from tests.support.data import ENGLISH, topics
from tests.support.formats import shared_string_workbook
from tests.support.job_kinds import JobKinds
from tests.support.servers import wait_for
from tests.support.services import Deployed, Embedded, OnSmallDisk

SETTINGS = {"SENSELINE_LEASE_SECONDS": "4"}
GRID = {
    "models": [{"type": "bow", "weighting": ["pmi", "tfidf"]}],
    "algorithms": [{"type": "rbr", "criterion": ["i2", "h2"], "trials": 100}, "kmeans"],
    "k": [3, 4],
    "repeats": 15,
    "stability": 0,
}
FAULTS = {Embedded: {}, Deployed: {}}


def fault(*modes):
    def register(function):
        for mode in modes or FAULTS:
            FAULTS[mode][function.__name__] = function
        return function

    return register


class Trial:
    """A service, and what its undisturbed run of the grid gave."""

    def __init__(self, service):
        self.service, self.api = service, service.api
        self.dataset = self.api.upload(ENGLISH, language="en")
        self.expected = self.outcome(self.api.run(self.dataset, **GRID))

    @cached_property
    def job_kinds(self):
        return JobKinds(self.service)

    def outcome(self, path, api=None):
        api = api or self.api
        job = api.finish(path)
        assert (job["status"], job["progress"]["done"]) == ("succeeded", job["progress"]["total"]), job
        rows = api.json(f"{path}/metrics", by="word")["items"]
        return (
            job["warnings"],
            rows,
            [api.clusters(path, run) for run in sorted({row["run"] for row in rows})],
        )

    def check(self, path):
        assert self.outcome(path) == self.expected

    def running(self, path):
        """The units of a job that workers hold."""
        return self.service.held_units(units.c.job_id == path.rpartition("/")[2])

    def under_way(self, dataset=None):
        """A grid with some results saved and a unit running, and that unit's process."""
        for _ in range(5):  # on a busy machine one may end between two looks
            path = self.api.start(dataset or self.dataset, **GRID)
            while (job := self.api.json(path))["status"] in ("queued", "running"):
                if job["stage"] == "cluster" and job["progress"]["done"] and (held := self.running(path)):
                    return path, process_of(held[0])
                time.sleep(0.02)
        raise AssertionError(f"No grid was seen running: {job}")

    @contextmanager
    def mid_grid(self):
        path, child = self.under_way()
        yield child
        self.check(path)


def process_of(unit):
    return psutil.Process(int(unit.worker.rpartition("/")[2]))


def gone(processes):
    def lives(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE

    wait_for(lambda: not any(map(lives, processes)), "orphans to end", 30)


def kill_and_restart(service, name):
    family = service.family(name)
    family[0].kill()
    service.processes[name].wait()
    gone(family)
    service.start()


def kill_api_and_restart(service):
    if isinstance(service, Deployed):
        for process in service.family("api")[:0:-1]:
            process.kill()
        kill_and_restart(service, "api")
    else:
        kill_and_restart(service, "serve")


@fault()
def worker_killed(trial):
    with trial.mid_grid() as child:
        child.kill()


@fault()
def all_workers_killed(trial):
    """The idle ones too, and those that predict."""
    with trial.mid_grid():
        for process in trial.service.worker_processes():
            with suppress(psutil.NoSuchProcess):
                process.kill()


@fault()
def command_killed_and_restarted(trial):
    """All of `senseline serve`, or of a `senseline worker`."""
    with trial.mid_grid() as child:
        service = trial.service
        kill_and_restart(service, next(name for name in service.processes if child in service.family(name)))


@fault()
def stopped_by_sigterm(trial):
    with trial.mid_grid():
        family = trial.service.family()
        assert set(trial.service.stop()) == {0}
        gone(family)
        trial.service.start()


@fault(Deployed)
def api_killed(trial):
    with trial.mid_grid():
        kill_api_and_restart(trial.service)


def _not_ready(trial, part):
    reply = trial.api.get("/readyz")
    assert (reply.status_code, part in reply.json()["detail"]) == (503, True)
    assert trial.api.get("/healthz").status_code == 200


@fault(Deployed)
def redis_restarted_and_down_at_a_post(trial):
    with trial.mid_grid():
        trial.service.redis.stop()
        _not_ready(trial, "the broker")
        posted = trial.api.start(trial.dataset, **GRID)
        trial.service.redis.start()
    trial.check(posted)


@fault()
def queue_flushed(trial):
    """Its queue is seldom full, so it is emptied again and again."""
    service = trial.service
    with trial.mid_grid():
        for _ in range(500):
            if isinstance(service, Deployed):
                service.redis.flush()
            for message in service.folder.glob("queue/*.msg"):
                message.unlink(missing_ok=True)
            time.sleep(0.001)


@fault(Deployed)
def postgresql_restarted(trial):
    with trial.mid_grid():
        trial.service.postgres.stop()
        _not_ready(trial, "the database")
        assert trial.api.get("/v1/datasets").status_code == 503
        trial.service.postgres.start()


@fault()
def tasks_delivered_twice(trial):
    with trial.mid_grid(), trial.service.db.read() as tx:
        ids = [unit.id for unit in tx.execute(units.select())]
        Broker(trial.service.settings).send([*range(min(ids) - 3, min(ids)), *ids, *ids])


@fault()
def disk_full(trial):
    """No process of the database may write to a file, by the kernel's limit on their size."""
    service = trial.service
    writers = service.postgres.family if isinstance(service, Deployed) else service.family

    def limit(size):
        for process in writers():
            with suppress(psutil.NoSuchProcess):  # only a process of the same user may set it
                user = (
                    {"user": process.uids().real, "group": process.gids().real} if os.geteuid() == 0 else {}
                )
                subprocess.run(
                    ["prlimit", f"--pid={process.pid}", f"--fsize={size}:"], capture_output=True, **user
                )

    with trial.mid_grid():
        limit(0)
        refused = trial.api.send_file(ENGLISH, name=(name := uuid.uuid4().hex))
        large = trial.api.send_file(
            ("large.tsv", b"lemma\tleft\ttarget\tright\n" + b"b\ta\tb\tc\n" * 500_000), name=name
        )
        time.sleep(1.5)
        limit("unlimited")
        if isinstance(service, Deployed):  # it stops when it cannot write its log
            service.postgres.stop()
            service.postgres.start()
        assert {refused.status_code, large.status_code} <= {503, 507}
    assert name not in [dataset["name"] for dataset in trial.api.json("/v1/datasets")["items"]]


@fault()
def cancelled_and_retried(trial):
    path, _ = trial.under_way()
    with ThreadPoolExecutor() as pool:
        assert {reply.json()["status"] for reply in pool.map(trial.api.post, [f"{path}/cancel"] * 3)} == {
            "cancelled"
        }
    assert trial.api.post(f"{path}/retry").status_code == 202
    trial.check(path)


@fault()
def deleted_while_running(trial):
    api, dataset = trial.api, trial.api.upload(ENGLISH, language="en")
    first, _ = trial.under_way()
    assert api.delete(first).status_code == 204
    second, _ = trial.under_way(dataset)
    third = api.start(trial.dataset, **GRID)
    assert api.delete(f"/v1/datasets/{dataset['id']}").status_code == 204
    trial.check(third)
    assert (api.get(first).status_code, api.get(second).status_code) == (404, 404)


@fault()
def one_idempotency_key_at_once(trial):
    request = {
        "json": {"dataset": trial.dataset["id"], **GRID},
        "headers": {"Idempotency-Key": uuid.uuid4().hex},
    }
    with ThreadPoolExecutor(6) as pool:
        (path,) = set(
            pool.map(lambda _: trial.api.post("/v1/experiments", **request).headers["Location"], range(6))
        )
    trial.check(path)


@fault()
def deleted_during_a_download(trial):
    """The transfer breaks off or is refused. It never ends as if the file were whole."""
    lines = [{"lemma": "x", "target": "x", "left": f"{i} " * 100} for i in range(30_000)]
    path = f"/v1/datasets/{trial.api.upload(lines)['id']}"
    with (
        trial.mid_grid(),
        suppress(httpx.TransportError),
        trial.api.stream("GET", f"{path}/occurrences?format=tsv") as reply,
    ):
        assert trial.api.delete(path).status_code == 204
        assert reply.read().count(b"\n") == 1 + len(lines)
    assert trial.api.get(f"{path}/occurrences?format=tsv").status_code == 404


@fault()
def deleted_during_a_backup(trial):
    with trial.mid_grid(), trial.service.db.read() as tx:
        tx.execute(units.select()).all()  # a backup is one long reading transaction
        assert (
            trial.api.delete(f"/v1/datasets/{trial.api.upload(ENGLISH)['id']}", timeout=20).status_code == 204
        )


@fault()
def workbook_that_expands(trial):
    with trial.mid_grid():
        assert trial.api.send_file(("a.xlsx", shared_string_workbook(30_000))).status_code == 413


@fault()
def blank_lines_and_a_huge_variable(trial):
    blank = gzip.compress(b"left\ttarget\tright\na\tb\tc\n" + b"\n" * 50_000_000, 1)
    huge = b"left\ttarget\tright\tnote\na\tb\tc\t" + b"x" * 5_000_000
    with trial.mid_grid():
        for file in ("a.tsv.gz", blank), ("a.tsv", huge):
            assert trial.api.send_file(file).status_code in (413, 422)


@fault()
def killed_during_an_upload(trial):
    """The half that was stored never shows. It goes at a restart, or where others may be writing, later."""
    service, name = trial.service, uuid.uuid4().hex
    file = "large.tsv", b"lemma\tleft\ttarget\tright\n" + b"b\ta\tb\tc\n" * 500_000

    def half_stored():
        some = select(occurrences).where(occurrences.c.dataset_id == datasets.c.id).exists()
        with service.db.read() as tx:
            return set(tx.execute(select(datasets.c.id).where(~datasets.c.ready, some)).scalars())

    earlier = half_stored()
    with trial.mid_grid(), ThreadPoolExecutor() as pool:
        upload = pool.submit(trial.api.send_file, file, name=name)
        mine = wait_for(lambda: half_stored() - earlier, "the upload to begin", 60)
        kill_api_and_restart(service)
        assert isinstance(upload.exception(), httpx.TransportError)
    assert name not in [dataset["name"] for dataset in trial.api.json("/v1/datasets")["items"]]
    assert isinstance(service, Deployed) or not mine & half_stored()


def _lost_an_attempt(service, log_offset, job_id):
    return any(
        job_id in entry.values() and "at a unit failed" in entry["message"]
        for entry in service.entries(log_offset)
    )


def _killed_in(kind, trial):
    """It counts only if the log shows that the kill cost the job an attempt: a short unit may end first."""
    run = getattr(trial.job_kinds, kind)
    expected = run()
    for _ in range(10):
        offset, held = trial.service.log.stat().st_size, []
        with ThreadPoolExecutor() as pool:
            answer = pool.submit(run)
            while not (answer.done() or (held := trial.job_kinds.held_units(kind))):
                time.sleep(0.001)
            if held:
                process_of(held[0]).kill()
        assert answer.result() == expected
        if held and _lost_an_attempt(trial.service, offset, held[0].job_id):
            return
    raise AssertionError(f"No kill came during a unit of a {kind}.")


KILLS_BY_KIND = {f"killed_in_{kind}": partial(_killed_in, kind) for kind in KINDS if kind != "experiment"}
for _faults in FAULTS.values():
    _faults |= KILLS_BY_KIND


@fault()
def job_that_cannot_be_advanced(trial):
    """The reconciler meets it first, and must still go on to take back the unit of a killed worker."""
    api = trial.api
    path = api.run(trial.dataset, words=["bank"], models=["bow"], algorithms=["kmeans"], stability=0)
    with trial.mid_grid() as child:
        with trial.service.db.write() as tx:
            update_job(tx, path.rpartition("/")[2], status="running", stage="no such stage")
        child.kill()
    job = api.finish(path)
    assert (job["status"], "could not be planned" in job["error"]) == ("failed", True)


def _long_lines(count, right):
    return "a.tsv", b"left\ttarget\tright\n" + (b"word " * 400 + b"\tbank\t%s\n" % right) * count


@contextmanager
def _way_out_of_a_full_disk(trial, folder):
    """The dataset is larger than the reserve. A service of its own is needed, for a disk of its own."""
    with OnSmallDisk(folder, **SETTINGS) as service:
        api, small = service.api, service.api.upload(ENGLISH, language="en")
        large = api.upload(_long_lines(20_000, b"confidential"))
        assert service.holds(b"confidential")
        api.delete(f"/v1/datasets/{api.upload(ENGLISH)['id']}")  # it empties the log, so no room hides there
        service.fill()
        assert api.send_file(_long_lines(20_000, b"refused")).status_code == 507
        assert api.delete(f"/v1/datasets/{large['id']}").status_code == 204
        assert [dataset["id"] for dataset in api.json("/v1/datasets")["items"]] == [small["id"]]
        keep_reserve(Database(f"sqlite:///{service.disk}/senseline.db"))  # as the service does every minute
        api.upload(_long_lines(2_000, b"accepted"))
        assert trial.outcome(api.start(small, **GRID), api) == trial.expected
        assert not service.holds(b"confidential")
        yield service


@fault(Embedded)
def deleted_on_a_full_disk(trial):
    """The room goes back to the disk, and so there is a reserve for the next time."""
    with _way_out_of_a_full_disk(trial, trial.service.folder.with_name(uuid.uuid4().hex)) as service:
        assert (service.disk / "senseline.db-reserve").exists()


@fault(Embedded)
def deleted_on_a_full_disk_with_an_older_database(trial):
    """Its file cannot shrink, so the room that the reserve gave must stay free."""
    (folder := trial.service.folder.with_name(uuid.uuid4().hex)).mkdir()
    with closing(sqlite3.connect(folder / "senseline.db")) as older:
        older.execute("PRAGMA journal_mode = WAL")
    with _way_out_of_a_full_disk(trial, folder) as service:
        assert not (service.disk / "senseline.db-reserve").exists()


@fault(Embedded)
def second_serve(trial):
    with trial.mid_grid():
        second = trial.service.command("serve", "--port=0", check=False)
        assert (second.returncode, "Another Senseline is using" in second.stderr) == (1, True)


def _restart_with(service, **settings):
    workers = [name for name in service.processes if name != "api"]
    service.stop(*workers)
    service.env |= settings
    service.start()


@fault()
def units_crash_or_pass_their_limits(trial):
    """Each of three experiments has a small word, and a large one whose run can never end."""
    api, service = trial.api, trial.service
    rows = [*topics()[0], *topics(sizes=(3000, 3000, 3000), noise=0.9)[0]]
    lines = [
        {"lemma": "small" if i < 44 else "large", "vector": row.round(2).tolist()}
        for i, row in enumerate(rows)
    ]
    dataset, quick = api.upload(lines), {"models": ["vectors"], "k": 3, "stability": 0, "separability": False}
    slow, hungry = (
        {"algorithms": [{"type": "rbr", "trials": 1000}], **quick},
        {"algorithms": ["agglo"], **quick},
    )
    _restart_with(service)  # a worker that has held an encoder is no measure of what a run needs
    api.run(api.upload(lines[:44]), **hungry)
    usual = max(process.memory_info().rss for process in service.family()) >> 20

    crashing = api.start(dataset, **slow)
    while api.json(crashing)["status"] in ("queued", "running"):
        for unit in trial.running(crashing):
            with suppress(psutil.NoSuchProcess):
                if unit.stage == "cluster" and any(piece[0] == "large" for piece in unit.payload):
                    process_of(unit).kill()
        time.sleep(0.05)
    failed = {crashing: "process died"}
    # One limit at a time, or a busy machine would decide which is passed first.
    for cause, spec, seconds, memory in (
        ("time limit", slow, "1.5", ""),
        ("memory limit", hungry, "", str(usual + 50)),
    ):
        _restart_with(service, SENSELINE_UNIT_SECONDS=seconds, SENSELINE_UNIT_MEMORY_MB=memory)
        api.finish(path := api.start(dataset, **spec))
        failed[path] = cause
    for path, cause in failed.items():
        assert api.finish(path)["status"] == "succeeded"
        errors = {row["lemma"]: row["error"] for row in api.json(f"{path}/metrics", by="word")["items"]}
        assert (errors["small"], cause in errors["large"]) == (None, True), errors
    _restart_with(service, SENSELINE_UNIT_SECONDS="", SENSELINE_UNIT_MEMORY_MB="")
    *_, timed_out, starved = failed
    for path in failed:
        api.post(f"{path}/retry")
    assert trial.outcome(crashing) == trial.outcome(timed_out)
    assert trial.outcome(starved) == trial.outcome(api.run(dataset, **hungry))
    assert None not in api.clusters(crashing, 1)
    api.delete(f"/v1/datasets/{dataset['id']}")
