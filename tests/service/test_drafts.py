"""`senseline entries`, and definitions that a language model drafts."""

import json
import subprocess

import httpx
import pytest
from click.testing import CliRunner

import senseline
from senseline_service.cli import main
from tests.support.chat import chat_model, chat_service
from tests.support.data import ENGLISH, ROOT, read_tsv
from tests.support.servers import free_port, program, wait_for
from tests.support.wordnets import completion

SPRING = ROOT / "examples" / "spring.tsv"
BANK = [row | {"sense": None} for row in read_tsv(ENGLISH) if row["lemma"] == "bank"]


@pytest.fixture(scope="module")
def drafting(tmp_path_factory):
    with chat_service(tmp_path_factory.mktemp("drafting")) as found:
        yield found


def entries(api, tmp_path, *arguments):
    command = ["entries", *map(str, arguments), "--language=en", f"--url={api.base_url}", f"--out={tmp_path}"]
    return CliRunner().invoke(main, command)


def test_entries_prints_and_writes_the_defined_senses(embedded, tmp_path):
    (own := tmp_path / "mine.csv").write_text(
        "sense,definition\nvernal,the season between winter and summer\n"
    )
    done = entries(embedded, tmp_path, SPRING, "--senses", own)
    assert done.exit_code == 0, done.output
    printed = " ".join(done.output.split())
    assert "spring, noun: Several senses" in printed
    assert "1. vernal (50%, 20 lines) the season between winter and summer" in printed
    assert "after it is pressed (Toy Wordnet 1) Possibly missing from the dictionary." in printed
    assert {"entries.html", "entries.lift", "assignments.csv"} <= {x.name for x in tmp_path.iterdir()}
    refused = entries(embedded, tmp_path, SPRING, "--draft")
    assert (refused.exit_code, "SENSELINE_LLM_URL" in refused.output) == (1, True)


def test_a_draft_is_marked_can_be_undone_and_never_replaces_a_persons_words(drafting):
    service, answers = drafting
    api, dataset = service.api, service.api.upload(BANK, language="en")
    api.induce(dataset)
    path = f"/v1/datasets/{dataset['id']}"
    first, second = (
        f"{path}/senses/{x['id']}" for x in api.json(f"{path}/entries")["items"][0]["senses"][:2]
    )

    def definitions():
        return [x["definition"] for x in api.json(f"{path}/entries")["items"][0]["senses"][:2]]

    def while_someone_types():
        api.patch(second, json={"definition": "mine"})
        return completion("too late")

    answers += [lambda: completion("a **firm**"), while_someone_types, lambda: (500, [])]
    drafted = api.post(f"{first}/draft", json={}).json()
    assert (drafted["definition"], drafted["source"]["kind"], drafted["source"]["title"]) == (
        "a firm",
        "model",
        "tiny",
    )
    assert [api.post(f"{second}/draft").status_code for _ in range(2)] == [409, 409]
    failed = api.post(f"{first}/draft")
    assert (failed.status_code, failed.json()["code"]) == (502, "draft_failed")
    assert api.post(f"{first}/draft", json={"url": "elsewhere"}).status_code == 422
    assert definitions() == ["a firm", "mine"]
    assert "model&#39;s draft: tiny" in api.get(f"{path}/entries", params={"format": "html"}).text
    for _ in range(2):
        api.post(f"{path}/undo", json={})
    assert definitions() == [None, None]


def test_the_flag_drafts_the_others_where_one_fails(drafting, tmp_path):
    service, answers = drafting
    (file := tmp_path / "bank.json").write_text(json.dumps(BANK))
    answers += [lambda: (200, [b"?"]), *[lambda: completion("land by a river")] * 3]
    done = entries(service.api, tmp_path, file, "--draft")
    assert (done.exit_code, done.output.count("No draft for bank")) == (0, 1), done.output
    assert "land by a river" in (tmp_path / "entries.tei.xml").read_text("utf-8")


@pytest.mark.slow
def test_a_real_server_drafts_a_definition(monkeypatch, tmp_path):
    """It needs llama.cpp, which conda-forge has."""
    command = [program("llama-server"), "--host", "127.0.0.1", "--port", str(port := free_port())]
    command += ["--api-key", "secret", "--threads", "1", "--model", chat_model(tmp_path)]
    monkeypatch.setenv("SENSELINE_LLM_URL", url := f"http://127.0.0.1:{port}")
    monkeypatch.setenv("SENSELINE_LLM_KEY", "secret")
    senses = senseline.induce_senses(senseline.make_dataset(BANK, language="en"))
    client = httpx.Client(transport=httpx.HTTPTransport(retries=8), trust_env=False)
    with subprocess.Popen(command, stderr=subprocess.DEVNULL) as server, client:
        try:
            wait_for(lambda: client.get(f"{url}/health").is_success, "llama.cpp")
            senses.draft(senses.entries()[0]["senses"][0]["id"])
        finally:
            server.terminate()
    sense = senses.entries()[0]["senses"][0]
    assert (sense["source"]["kind"], len(sense["definition"].split()) > 2) == ("model", True)
    print(sense["definition"])
