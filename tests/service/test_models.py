"""Getting models, failing without them, and what is kept between runs."""

import json
import subprocess
import threading
import time

import pytest

from senseline.models.encoders import LARGE_BASE, SAME_SENSE_BASE, file_hash
from tests.support.data import ENGLISH
from tests.support.networks import SMALL, folder_of, hub, offline
from tests.support.servers import BIN, environment, wait_for
from tests.support.services import Embedded


def senseline(*arguments, **settings):
    done = subprocess.run(
        [BIN / "senseline", *arguments], env=environment(**settings), capture_output=True, text=True
    )
    return done.returncode, done.stdout + done.stderr


def bank_lines(folder):
    """Without their senses."""
    rows = [line.split("\t") for line in ENGLISH.read_text().splitlines()[:37]]
    (folder / "bank.tsv").write_text("".join("\t".join(row[:2] + row[3:]) + "\n" for row in rows))
    return folder / "bank.tsv"


def test_with_no_model_and_no_network_the_default_fails_with_the_remedy(tmp_path):
    remedy = f"senseline models download {SAME_SENSE_BASE} {LARGE_BASE}"
    with Embedded(tmp_path / "data", 1, SENSELINE_DEFAULT_MODEL="", **offline(tmp_path)) as service:
        api = service.api
        dataset = api.upload(ENGLISH, language="en")
        lines = [
            {"lemma": "x", "target": "x", "left": f"a{i}", "variables": {"year": i % 2}} for i in range(8)
        ]
        groups = api.post("/v1/datasets", json={"occurrences": lines}).json()
        for kind, spec in (
            ("experiments", {}),
            ("taggers", {}),
            ("contrasts", {"dataset": groups["id"], "by": "year"}),
        ):
            job = api.finish(
                api.post(f"/v1/{kind}", json={"dataset": dataset["id"]} | spec).headers["Location"]
            )
            assert (job["status"], remedy in job["error"]) == ("failed", True), job

        grid = api.finish(api.start(dataset, models=["same_sense", "bow"], algorithms=["rb"]))
        assert (grid["status"], grid["spec"]["models"][0]) == ("succeeded", {"type": "same_sense"})
        assert "senseline models download" in grid["warnings"][0]
        out = tmp_path / "out"
        status, printed = senseline("run", bank_lines(tmp_path), f"--url={service.url}", f"--out={out}")
        assert (status, remedy in " ".join(printed.split()), list(out.glob("*"))) == (1, True, [])


def of_small_model(tmp_path, address):
    return offline(tmp_path) | {"HF_ENDPOINT": address, "SENSELINE_MODELS": "ours/small"}


def run_small_model(tmp_path, **settings):
    with Embedded(tmp_path / "data", 1, **settings) as service:
        dataset = service.api.upload(bank_lines(tmp_path), language="en")
        return service.api.finish(
            service.api.start(dataset, models=["transformer"], algorithms=["agglo"], k=2)
        )


@pytest.mark.slow
def test_a_download_tells_its_size_first_and_goes_on_where_it_was_killed(tmp_path):
    killed = threading.Event()

    def send(stream, body):
        stream.write(body[:40_000_000])
        killed.wait(600)
        stream.write(body[40_000_000:])

    def parts():
        return [path.stat().st_size for path in tmp_path.glob("hub/**/*.incomplete")]

    with hub(folder_of(SMALL), send) as (address, requests):
        settings, command = of_small_model(tmp_path, address), ("models", "download", "small")
        assert "not downloaded" in senseline("models", "list", **settings)[1]
        with subprocess.Popen(
            [BIN / "senseline", *command], env=environment(**settings), stderr=subprocess.PIPE
        ) as first:
            wait_for(lambda: first.poll() is not None or sum(parts()) > 30_000_000, "a part of the weights")
            first.kill()
            assert b"ours/small, once only (91 MB)" in first.stderr.readline()
        killed.set()
        (size,) = parts()
        requests.clear()
        assert senseline(*command, **settings)[0] == 0
        assert [
            (path.rpartition("/")[2], start)
            for verb, path, start in requests
            if verb == "GET" and "ours/" in path
        ] == [("model.safetensors", f"bytes={size}-")]
        (weights,) = tmp_path.glob("hub/**/model.safetensors")
        assert (parts(), file_hash(weights)) == ([], file_hash(folder_of(SMALL) / "model.safetensors"))
        requests.clear()
        job = run_small_model(tmp_path, **settings)
        assert (job["spec"]["models"][0]["model"], job["warnings"], requests) == ("ours/small", [], [])


@pytest.mark.slow
def test_a_download_may_outlast_the_time_limit_of_a_unit(tmp_path):
    def send(stream, body):
        time.sleep(11)
        stream.write(body)

    with hub(folder_of(SMALL), send) as (address, requests):
        job = run_small_model(tmp_path, SENSELINE_UNIT_SECONDS="10", **of_small_model(tmp_path, address))
    assert job["status"] == "succeeded", job
    assert sum(verb == "GET" and path.endswith(".safetensors") for verb, path, _ in requests) == 1


def test_damaged_weights_are_not_kept(tmp_path):
    with hub(folder_of(SMALL), lambda stream, body: stream.write(body[:-1] + b"?")) as (address, _):
        status, printed = senseline("models", "download", "small", **of_small_model(tmp_path, address))
    assert (status, "arrived damaged" in printed) == (1, True)
    assert not [*tmp_path.glob("hub/**/*.incomplete"), *tmp_path.glob("hub/**/model.safetensors")]


def test_a_failed_download_names_the_remedy(tmp_path):
    status, printed = senseline("models", "download", **offline(tmp_path))
    assert (status, "Connect to the internet" in printed, "Traceback" in printed) == (1, True, False)


@pytest.mark.slow
def test_a_run_keeps_its_vectors_until_they_are_cleared(tmp_path):
    folder_of(SAME_SENSE_BASE)
    settings = {
        "SENSELINE_CACHE_DIR": str(tmp_path / "cache"),
        "HF_ENDPOINT": offline(tmp_path)["HF_ENDPOINT"],
    }
    command = ("run", bank_lines(tmp_path), "--language=en", f"--out={tmp_path / 'out'}")
    status, printed = senseline(*command, **settings)
    assert (status, "several senses" in printed.lower(), "Warning" in printed) == (0, True, False)
    assert len(list(tmp_path.glob("cache/vectors/*/*"))) == 36

    for graph in tmp_path.glob("cache/graphs/*/graph.onnx"):
        graph.write_text("A second run that encoded anything would fail on this.")
    assert senseline(*command, "--grain=coarse", **settings)[0] == 0
    assert json.loads((tmp_path / "out" / "experiment.json").read_text())["spec"]["grain"] == "coarse"
    assert senseline("cache", "clear", **settings)[0] == 0
    assert not list(tmp_path.glob("cache/vectors/*/*"))
