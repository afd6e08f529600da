"""Scans of a small model-written corpus, through the API, the client and the command line."""

import csv
import json
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

import senseline
from senseline_service.cli import main
from tests.support.scans import DICTIONARY, TEXTS


@pytest.fixture
def texts(tmp_path):
    (path := tmp_path / "texts.csv").write_bytes(TEXTS)
    return path


def test_a_scan_from_its_start_to_its_corpus_deletion(api, texts):
    reply = api.post("/v1/corpora", files={"file": ("texts.csv", TEXTS)}, data={"language": "en"})
    corpus = api.finish(reply.headers["Location"])["id"]
    path = api.post("/v1/scans", json={"corpus": corpus, "by": "year", "bins": [1900]}).headers["Location"]
    job, expected = (
        api.finish(path),
        senseline.run_scan(senseline.read_corpus(texts, language="en"), "year", bins=[1900]),
    )
    assert (job["status"], job["corpus"], job["n_leads"]) == ("succeeded", corpus, 1), job["error"]
    assert api.json(f"{path}/words")["items"] == expected.words()
    assert [x["state"] for x in api.json(f"{path}/candidates")["items"]] == [
        x["state"] for x in expected.candidates()
    ]

    def decide(decision, lemma="bank", **more):
        return api.post(f"{path}/decisions", json={"lemma": lemma, "decision": decision, **more}).json()

    n_datasets = api.json("/v1/datasets")["total"]
    assert decide("accepted", sense="none")["field"] == "sense"
    assert api.json("/v1/datasets")["total"] == n_datasets

    assert decide("accepted", "crane")["code"] == "unknown_lead"
    with ThreadPoolExecutor(4) as pool:  # as from a double click
        opened, *others = pool.map(decide, ["accepted"] * 4)
    assert others == [opened] * 3
    assert api.json("/v1/datasets")["total"] == n_datasets + 1
    # A later scan opens the same dataset, and proposes the senses again if they are gone.
    api.finish(path := api.post("/v1/scans", json=job["spec"] | {"corpus": corpus}).headers["Location"])
    assert decide("accepted") == opened
    api.delete(f"/v1/inductions/{opened['induction']}")
    assert api.finish(f"/v1/inductions/{decide('accepted')['induction']}")["dataset"] == opened["dataset"]
    decide("dismissed")
    assert api.json(path)["n_leads"] == 0
    assert ["1. <bdi>bank" in api.get(f"{path}/words?format=html&dismissed={x}").text for x in (0, 1)] == [
        0,
        1,
    ]
    assert [api.json(f"{path}/words", dismissed=x)["total"] for x in (False, True)] == [0, 1]
    api.delete(f"/v1/corpora/{corpus}")
    assert api.get(path).status_code == 404
    (entry,) = api.json(f"/v1/datasets/{opened['dataset']}/entries")["items"]
    assert {x["id"] for x in entry["senses"]} == {x["id"] for x in expected.words()[0]["senses"]}


def test_the_client_against_a_dictionary(embedded, texts):
    with senseline.connect(str(embedded.base_url)) as client:
        corpus = client.read_corpus(texts, language="en")
        scan = client.run_scan(corpus, against="dictionary", senses=DICTIONARY)
        assert ([x["lemma"] for x in scan.words()], scan.unlisted()[0]["lemma"]) == (["bank"], "pitch")
        (entry,) = scan.accept("bank").entries()
        assert {"kept", "proposed"} == {x["status"] for x in entry["senses"]}
        scan.dismiss("pitch")
        later = client.run_scan(corpus, against="dictionary", senses=DICTIONARY, words=1)
        assert later.unlisted() == scan.unlisted()
        assert later.unlisted()[0]["lemma"] != "pitch"


@pytest.mark.parametrize("against", [False, True])
def test_the_command(embedded, texts, tmp_path, against):
    (senses := tmp_path / "senses.json").write_text(json.dumps(DICTIONARY))
    own = ["--against", "dictionary", "--senses", senses] if against else ["--by", "year", "--bins", "1900"]
    out, url = tmp_path / "out", str(embedded.base_url)
    done = CliRunner().invoke(
        main, ["scan", str(texts), *own, "--language", "en", "--out", out, "--url", url]
    )
    assert done.exit_code == 0, done.output
    with (out / "words.csv").open(encoding="utf-8-sig") as file:
        assert [row["lemma"] for row in csv.DictReader(file)] == ["bank"]
    assert "<cite>" in (out / "scan.html").read_text("utf-8")
