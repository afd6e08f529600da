"""`make soak`, or `make soak ARGS='FAULTS SEED'`: random faults in both modes, while clients work."""

import itertools
import random
import sys
import tempfile
import threading
import time
import traceback
import uuid
from collections import Counter, deque
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import ExitStack
from pathlib import Path

import httpx

from tests.support.api import Api
from tests.support.data import ENGLISH, line
from tests.support.faults import FAULTS, GRID, SETTINGS, Trial
from tests.support.servers import Postgres
from tests.support.services import Deployed, Embedded

# The faults that take longest come only in every so many rounds.
_RARER = {
    "units_crash_or_pass_their_limits": 10,
    "deleted_on_a_full_disk": 3,
    "deleted_on_a_full_disk_with_an_older_database": 3,
    "stopped_by_sigterm": 2,
    "killed_during_an_upload": 2,
}
_CHECK_EVERY = 100  # faults


class Load:
    """An annotator, a tool and a dashboard. Each repeats a request that finds the service down or busy."""

    def __init__(self, trial, counts):
        self.trial, self.counts, self.over = trial, counts, threading.Event()
        self.api = Api(trial.service.url, trial.service.key)
        self.dataset = self.api.upload(ENGLISH, language="en")
        self.tagger, self.labels, self.grids = self.api.fit(self.dataset), [], []

    def send(self, method, path, **options):
        for _ in range(1200):
            try:
                reply = self.api.request(method, path, **options)
                if reply.status_code not in (429, 503, 507):
                    return reply.raise_for_status()
            except httpx.TransportError:
                pass
            self.counts["requests repeated"] += 1
            time.sleep(0.25)
        raise AssertionError(f"{method} {path} was never answered")

    def annotate(self):
        for i in itertools.count():
            body = {"labels": [{"id": f"bank.{i % 36 + 1}", "sense": f"s{i % 5}"}]}
            version = self.send("POST", f"/v1/datasets/{self.dataset['id']}/labels", json=body).json()[
                "version"
            ]
            self.labels.append((version, *body["labels"][0].values()))
            self.send("POST", f"{self.tagger}/predict", json={"occurrences": [line(f"The [bank] lent {i}")]})
            if self.over.wait(1):
                return

    def watch(self):
        while not self.over.wait(5):
            request = {
                "json": {"dataset": self.trial.dataset["id"], **GRID},
                "headers": {"Idempotency-Key": uuid.uuid4().hex},
            }
            self.grids.append(path := self.send("POST", "/v1/experiments", **request).headers["Location"])
            while self.send("GET", path).json()["status"] in ("queued", "running"):
                time.sleep(0.02)

    def check(self):
        log = self.api.json(f"/v1/datasets/{self.dataset['id']}/labels")["items"]
        assert set(self.labels) <= {(x["version"], x["id"], x["sense"]) for x in log}
        job = self.api.finish(self.tagger)
        assert (job["status"], job["warnings"], job["dataset_version"]) == ("succeeded", [], len(log)), job
        for path in self.grids:
            self.trial.check(path)
        self.counts.update(
            {"labels and predictions": len(self.labels), "grids beside the faults": len(self.grids)}
        )


def schedule(mode, count, rng):
    """Each round does its faults once, in a new order."""
    rounds = (
        rng.sample(names := [x for x in FAULTS[mode] if i % _RARER.get(x, 1) == 0], len(names))
        for i in itertools.count()
    )
    return deque(itertools.islice(itertools.chain.from_iterable(rounds), max(count, len(FAULTS[mode]))))


def disturb(service, names, counts):
    """Take up to `_CHECK_EVERY` faults from `names`, and then check what the clients were given meanwhile."""
    load = Load(Trial(service), counts)
    with ThreadPoolExecutor() as pool:
        clients = [pool.submit(load.annotate), pool.submit(load.watch)]
        try:
            for _ in range(min(_CHECK_EVERY, len(names))):
                counts[name := names.popleft()] += 1
                print(
                    f"{time.strftime('%X')} {type(service).__name__}, {len(names)} left: {name}",
                    file=sys.stderr,
                )
                FAULTS[type(service)][name](load.trial)
        finally:
            load.over.set()
    for client in clients:
        client.result()
    load.check()


def soak(mode, count, seed, folder):
    """A failed check leaves the service in an unknown state, so the other faults go to a new one."""
    names, counts = schedule(mode, count, random.Random(seed)), Counter({"failed checks": 0})
    while left := len(names):
        try:
            with ExitStack() as stack:
                database = [stack.enter_context(Postgres())] if mode is Deployed else []
                service = stack.enter_context(mode(folder / f"{mode.__name__}{left}", *database, **SETTINGS))
                while names:
                    disturb(service, names, counts)
        except Exception:
            if len(names) == left:  # it did not even start
                raise
            traceback.print_exc()
            counts["failed checks"] += 1
    return counts


def main(count=1_000, seed=0):
    folder = Path(tempfile.mkdtemp(prefix="soak"))
    print(f"The logs are in {folder}.", file=sys.stderr)
    with ProcessPoolExecutor(2) as pool:  # much of a fault is waiting
        both = [pool.submit(soak, mode, count // 2, seed, folder) for mode in (Embedded, Deployed)]
    embedded, deployed = (x.result() for x in both)
    for name in sorted({*embedded, *deployed}):
        print(f"| {name} | {embedded[name]} | {deployed[name]} |")
    return int(bool(embedded["failed checks"] + deployed["failed checks"]))


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
