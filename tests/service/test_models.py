"""Getting models, doing without them, and what is kept between runs."""

import json
import subprocess

from senseline.models.encoders import SAME_SENSE_BASE
from tests.support.data import ENGLISH
from tests.support.networks import SMALL, folder_of, hub, offline
from tests.support.servers import BIN, environment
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


def test_with_no_model_and_no_network_the_default_falls_back_and_says_so(tmp_path):
    with Embedded(tmp_path / "data", 1, **offline(tmp_path)) as service:
        api = service.api
        dataset = api.upload(ENGLISH, language="en")
        path, tagger = api.run(dataset, k="auto"), api.post("/v1/taggers", json={"dataset": dataset["id"]})
        for job in (api.json(path), api.finish(tagger.headers["Location"])):
            assert (job["status"], job["spec"]["preset"]) == ("succeeded", "classic")
            assert job["progress"]["done"] == job["progress"]["total"]
            assert (
                "senseline models download"
                in job["warnings"][job["warning_codes"].index("model_unavailable")]
            )
        classic = api.run(dataset, k="auto", preset="classic")
        assert api.json(f"{path}/metrics") == api.json(f"{classic}/metrics")
        assert {item["verdict"] for item in api.json(f"{path}/runs/1/verdicts")["items"]} == {"unclear"}

        named = api.finish(api.start(dataset, models=["same_sense", "bow"], algorithms=["rb"]))
        assert (named["status"], named["spec"]["models"][0]) == ("succeeded", {"type": "same_sense"})
        assert "senseline models download" in named["warnings"][0]
        printed = senseline("run", bank_lines(tmp_path), f"--url={service.url}", f"--out={tmp_path / 'out'}")[
            1
        ]
        assert f"senseline models download {SAME_SENSE_BASE}" in printed


def test_a_model_is_downloaded_once_with_its_size_told_first(tmp_path):
    with hub(folder_of(SMALL)) as (address, requests):
        settings = offline(tmp_path) | {"HF_ENDPOINT": address, "SENSELINE_MODELS": "ours/small"}
        assert "not downloaded" in senseline("models", "list", **settings)[1]
        status, printed = senseline("models", "download", **settings)
        assert (status, "ours/small, once only (91 MB)" in printed) == (0, True)
        assert all("/resolve/" in path for _, path in requests if "ours/small" in path)
        requests.clear()
        with Embedded(tmp_path / "data", 1, **settings) as service:
            job = service.api.json(service.api.run(service.api.upload(bank_lines(tmp_path), language="en")))
        assert (job["spec"]["models"][0]["model"], job["warnings"], requests) == ("ours/small", [], [])


def test_a_failed_download_names_the_remedy(tmp_path):
    status, printed = senseline("models", "download", **offline(tmp_path))
    assert (status, "Connect to the internet" in printed, "Traceback" in printed) == (1, True, False)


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
