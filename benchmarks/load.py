"""The service under load."""

import time
from itertools import islice
from statistics import median
from tempfile import TemporaryFile

import psutil

from benchmarks.scale import spliced_lines
from benchmarks.timing import peak_megabytes, report, seconds, service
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
