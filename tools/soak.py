"""`make soak`, or `make soak ARGS='FAULTS SEED'`: random faults in both modes, while clients work."""

import itertools
import random
import sys
import tempfile
import threading
import time
import uuid
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import httpx

from tests.support.api import Api
from tests.support.data import ENGLISH, line
from tests.support.faults import FAULTS, GRID, SETTINGS, Trial
from tests.support.servers import Postgres
from tests.support.services import Deployed, Embedded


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
        while not self.over.wait(2):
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


def soak(service, count, rng):
    """Each round does every fault once, in a new order."""
    faults, counts = FAULTS[type(service)], Counter()
    load = Load(Trial(service), counts)
    with ThreadPoolExecutor() as pool:
        clients = [pool.submit(load.annotate), pool.submit(load.watch)]
        try:
            for name in itertools.chain.from_iterable(
                rng.sample(list(faults), len(faults)) for _ in itertools.count()
            ):
                if sum(counts[name] for name in faults) >= max(count, len(faults)):
                    break
                print(name, file=sys.stderr)
                faults[name](load.trial)
                counts[name] += 1
        finally:
            load.over.set()
    for client in clients:
        client.result()
    load.check()
    return counts


def main(count=1_000, seed=0):
    folder, rng = Path(tempfile.mkdtemp(prefix="soak")), random.Random(seed)
    print(f"The logs are in {folder}.", file=sys.stderr)
    with Embedded(folder / "embedded", **SETTINGS) as service:
        embedded = soak(service, count // 2, rng)
    with Postgres() as postgres, Deployed(folder / "deployed", postgres, **SETTINGS) as service:
        deployed = soak(service, count // 2, rng)
    for name in sorted(embedded | deployed):
        print(f"| {name} | {embedded[name]} | {deployed[name]} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
