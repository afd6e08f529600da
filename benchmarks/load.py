"""The service under load."""

import re
import subprocess
import sys
import time
from itertools import islice
from statistics import median
from tempfile import TemporaryFile

import psutil

from benchmarks.scale import spliced_lines
from benchmarks.timing import peak_megabytes, report, seconds, service
from senseline_worker import Settings
from senseline_worker.runtime import MAX_PREDICTIONS
from tests.support import servers
from tests.support.data import ENGLISH, read_tsv, shared


def upload():
    for count in (100_000, 1_000_000):
        with service(1) as api, TemporaryFile() as file:
            (server,) = (child for child in psutil.Process().children() if "serve" in child.cmdline())
            file.write(b"lemma\tsense\tleft\ttarget\tright\n")
            file.writelines(
                "{lemma}\t{sense}\t{left}\t{target}\t{right}\n".format(**line).encode()
                for line in spliced_lines(count)
            )
            file.flush()
            size, idle, start = file.tell() >> 20, peak_megabytes(server.pid), time.perf_counter()
            path = api.post("/v1/datasets", files={"file": file}, timeout=600).headers["Location"]
            stored = time.perf_counter()
            read = sum(
                len(api.json(f"{path}/occurrences", offset=at)["items"]) for at in range(0, count, 10_000)
            )
            print(
                f"{read:,} lines ({size} MB): upload {stored - start:.1f} s, "
                f"paging {time.perf_counter() - stored:.1f} s, "
                f"the API's peak memory {peak_megabytes(server.pid):.0f} MB ({idle:.0f} MB before)"
            )


def _long_grid(api):
    path = api.start(
        api.upload(shared("senses/dutch.tsv"), language="nl"), preset="broda-mazur", k=[2, 3, 4, 5, 6, 7]
    )
    servers.wait_for(lambda: api.json(path)["progress"]["done"], "the grid to start")
    return path


def fairness():
    with service(2) as api:
        small = api.upload(ENGLISH, language="en")

        def one_word():
            time.sleep(0.23)  # out of step with the grid's units
            return seconds(lambda: api.run(small, words=["bank"], algorithms=["rbr"]))

        alone, long = min(one_word() for _ in range(4)), _long_grid(api)
        behind = sorted(one_word() for _ in range(9))
        assert api.json(long)["status"] == "running"
        print(f"One word: {alone:.2f} s alone; behind a grid {behind[4]:.2f} s, at worst {behind[-1]:.2f} s")


def predicting():
    rows = read_tsv(shared("senses/senseval2.tsv"))
    with service(2) as api:
        dataset, new = api.upload(ENGLISH, language="en"), (row | {"lemma": "bank"} for row in rows)
        taggers = {model: api.fit(dataset, model) for model in ("classic", "auto")}

        def tag(path, count):
            body = {"occurrences": list(islice(new, count))}
            return seconds(lambda: api.post(f"{path}/predict", json=body).raise_for_status())

        for model, path in taggers.items():
            alone, long = median(tag(path, 1) for _ in range(9)), _long_grid(api)
            beside = median(tag(path, 1) for _ in range(9))
            assert api.json(long)["status"] == "running"
            api.delete(long)
            report(f"`{model}`: one new line during a grid, against alone", beside, alone)
            print(f"`{model}`: 100 new lines in {tag(path, 100):.2f} s")


def _polls(url):
    command = [servers.program("wrk"), "-t1", "-c50", "-d2s", "--timeout=5s", str(url)]
    output = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    assert not re.search("errors|Non-2xx", output), output
    return float(re.search(r"Requests/sec: *([0-9.]+)", output)[1])


_BARE = """
import logging, sys, flask, waitress
logging.disable()
app = flask.Flask("bare")
app.get("/<id>")(lambda id: {"id": id, "status": "running"})
waitress.serve(app, host="127.0.0.1", port=int(sys.argv[1]), threads=int(sys.argv[2]))
"""


def _wrk(api, path):
    """Beside a Flask route that does nothing, on waitress with as many threads. They take five turns each."""
    port, threads = servers.free_port(), Settings.from_env({}).max_waiting + MAX_PREDICTIONS + 8
    with subprocess.Popen([sys.executable, "-c", _BARE, str(port), str(threads)]) as bare:
        try:
            urls = api.base_url.join(path), f"http://127.0.0.1:{port}/1"
            ours, peer = map(median, zip(*([_polls(url) for url in urls] for _ in range(5)), strict=True))
        finally:
            bare.terminate()
    return f"{ours:.0f} polls/s against {peer:.0f} for a bare route, {ours / peer:.2f}"


def polling():
    with service(2) as api:
        small = api.upload(ENGLISH, language="en")
        for windows, ks in ((5, 2), (100, 50)):
            models = [{"type": "bow", "window": list(range(1, windows + 1))}]
            path = api.run(
                small, words=["bank"], models=models, algorithms=["kmeans"], k=list(range(1, ks + 1))
            )
            print(f"50 clients on an experiment of {windows * ks:,} runs: {_wrk(api, path)}")
        long = _long_grid(api)
        print(f"50 clients during a grid: {_wrk(api, long)}")
        assert api.json(long)["status"] == "running"
