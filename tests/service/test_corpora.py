"""A corpus of model-written texts, from its upload to its deletion."""

import pytest
from click.testing import CliRunner

import senseline
from senseline_service.cli import main
from tests.support.data import ROOT

TEXTS = ROOT / "examples" / "texts"


def test_words_and_concordances_are_the_librarys(api):
    files = [("file", (path.name, path.read_bytes())) for path in sorted(TEXTS.iterdir())]
    path = api.post("/v1/corpora", files=files, data={"language": "en"}).headers["Location"]
    corpus, expected = api.finish(path), senseline.read_corpus(TEXTS, language="en")
    assert (corpus["status"], corpus["n_documents"]) == ("succeeded", 2)
    assert {"name": "file", "n_values": 2} in corpus["variables"]
    assert api.json(f"{path}/words")["items"] == expected.words()
    page = api.json(f"{path}/words", search="b*", sort="-lemma", offset=1, limit=2)
    assert page["items"] == expected.words("b*", sort="-lemma")[1:3]
    assert api.get(f"{path}/words?format=csv").text.count("\n") == corpus["n_words"] + 1

    body = {"corpus": corpus["id"], "lemmas": ["bat"], "sample": 6, "sample_by": "file"}
    dataset = api.post("/v1/datasets", json=body).raise_for_status().json()
    assert (dataset["corpus"], dataset["n_occurrences"]) == (corpus["id"], 6)
    assert api.delete(path).status_code == 204
    lines = api.json(f"/v1/datasets/{dataset['id']}/occurrences")["items"]
    assert lines == expected.concordance("bat", sample=6, sample_by="file").lines()
    assert api.get(f"{path}/words").status_code == 404
    assert api.post("/v1/datasets", json=body).json()["code"] == "unknown_corpus"


def test_files_whose_first_has_no_real_name(embedded):
    files = [("file", (name, b"The bank is here.")) for name in (".", "b.txt")]
    path = embedded.post("/v1/corpora", files=files, data={"language": "en"}).headers["Location"]
    assert embedded.finish(path)["name"] == "texts"


def test_the_client(embedded, tmp_path):
    (vectors := tmp_path / "vectors.txt").write_text("a 1 2\nb 3 4\n")
    with senseline.connect(str(embedded.base_url)) as client:
        remote, local = (x.read_corpus(TEXTS, language="en") for x in (client, senseline))
        assert client.corpus(remote).words("ba", content_only=True) == local.words("ba", content_only=True)
        assert remote.concordance(["bat"]).lines() == local.concordance(["bat"]).lines()
        with pytest.raises(senseline.InputError, match="without its texts"):
            client.read_corpus(vectors).words()


def test_texts_with_no_lemmas_give_the_word_list(embedded, tmp_path):
    before = embedded.json("/v1/corpora")["total"]
    done = CliRunner().invoke(main, ["run", str(TEXTS), "--out", tmp_path, "--url", str(embedded.base_url)])
    assert (done.exit_code, "--lemmas bat," in done.output) == (0, True), done.output
    assert "\nbat," in (tmp_path / "word-list.csv").read_text("utf-8")
    assert embedded.json("/v1/corpora")["total"] == before
