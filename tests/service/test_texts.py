"""Running text, the header and faulty rows, through the API and the command line."""

import json
import unicodedata

import pytest
from click.testing import CliRunner

from senseline_service.cli import main
from tests.support.data import ENGLISH, SHARED, read_tsv, shared

TEXT = "\n".join(f"{x['left']} {x['target']} {x['right']}" for x in read_tsv(ENGLISH)).encode()
FAULTY = ("a.csv", b"left,target,right\na,,b\nc,w,d\ne,,f\n")


def test_several_texts_in_one_upload(embedded):
    second = ("file", ("2020/b.txt", b"Two banks failed."))
    dataset = embedded.upload(
        ("1990/a.txt", b"A bank, a banker."), files=[second], lemmas="bank", language="en", sample="5"
    )
    lines = embedded.json(f"/v1/datasets/{dataset['id']}/occurrences")["items"]
    assert [(x["target"], x["variables"]["folder"]) for x in lines] == [("bank", "1990"), ("banks", "2020")]
    assert embedded.json(f"/v1/datasets/{dataset['id']}")["forms"] == [
        {"lemma": "bank", "counted": {"bank": 1, "banks": 1}, "not_counted": {"banker": 1}}
    ]


def test_the_header_is_reported_and_can_be_set(embedded):
    table = ("a.csv", b"text,lemma\nleft,target,right\na b,w,c d.\n")
    assert embedded.upload(table, header="2")["header"] == 2
    assert embedded.upload(("a.tsv", b"a b\tw\tc d.\n"), header="none")["header"] == "none"


def test_a_refusal_lists_every_faulty_row(embedded):
    assert [fault["place"] for fault in embedded.send_file(FAULTY).json()["faults"]] == ["line 2", "line 4"]


def test_an_upload_reports_its_progress_on_request(embedded):
    def events(file, **data):
        headers = {"Accept": "application/x-ndjson"}
        reply = embedded.post("/v1/datasets", files={"file": file}, data=data, headers=headers)
        return list(map(json.loads, reply.text.splitlines()))

    *before, last = events(("a.txt", TEXT * 600), lemmas="bank", language="en", sample="9")
    shares = [event["progress"] for event in before]
    assert (shares == sorted(shares), 0 < shares[-1] <= 1, last["dataset"]["n_occurrences"]) == (
        True,
        True,
        9,
    )
    assert embedded.json(f"/v1/datasets/{last['dataset']['id']}")["name"] == "a"
    assert events(FAULTY)[-1]["problem"]["line"] == 2


def test_the_command_line_takes_a_folder(embedded, tmp_path):
    for name in ("texts/old/a.txt", "texts/out/earlier.txt"):
        (tmp_path / name).parent.mkdir(parents=True)
        (tmp_path / name).write_bytes(TEXT)
    (tmp_path / "spec.json").write_text(
        '{"models": [{"type": "bow"}], "algorithms": [{"type": "kmeans"}], "k": 2}'
    )
    folder, out = str(tmp_path / "texts"), tmp_path / "texts" / "out"
    common = ["--url", str(embedded.base_url), "--spec", str(tmp_path / "spec.json"), "--out", str(out)]
    done = CliRunner().invoke(main, ["run", folder, "--lemmas", "bank", *common])
    assert (done.exit_code, "Forms of bank: bank " in done.output) == (0, True), done.output
    table = (out / "assignments.csv").read_text(encoding="utf-8-sig")
    assert ("old/a.txt" in table, "earlier.txt" in table) == (True, False)
    refused = CliRunner().invoke(main, ["run", folder, "--lemmas", "zebra", *common])
    assert "No token has the lemma 'zebra'" in refused.output
    assert "row 1" in CliRunner().invoke(main, ["inspect", str(ENGLISH), "--header", "1"]).output


def test_over_a_thousand_files_in_one_upload(embedded):
    first, *others = [(f"{n}.txt", b"A bank %d." % n) for n in range(1_100)]
    dataset = embedded.upload(first, files=[("file", x) for x in others], lemmas="bank", language="xx")
    assert dataset["n_occurrences"] == 1_100


def _cases():
    path = SHARED / "texts" / "expected.jsonl"
    cases = (
        map(json.loads, path.read_text(encoding="utf-8").splitlines())
        if path.exists()
        else [{"file": "absent"}]
    )
    return [pytest.param(case, id=case["file"]) for case in cases]


def _bare(text):
    return unicodedata.normalize("NFKC", text).replace("\xad", "").replace(" ", "")


@pytest.mark.parametrize("case", _cases())
def test_each_kind_of_text(embedded, case):
    path = shared(f"texts/{case['file']}")
    if case.get("kind") == "inventory":
        senses = f"/v1/datasets/{embedded.upload(ENGLISH, sense_column='-')['id']}/senses"
        embedded.post(senses, files={"file": (path.name, path.read_bytes())}).raise_for_status()
        found = [item["definition"] for item in embedded.json(senses)["items"] if item["lemma"] == "bank"]
        assert found == case["expect_definitions"]
        return
    if case["language"] == "ja":
        pytest.importorskip("sudachidict_small", reason="It needs the extra `japanese`.")
    dataset = embedded.upload(path, lemmas=case["lemmas"], language=case["language"])
    lines = embedded.json(f"/v1/datasets/{dataset['id']}/occurrences")["items"]
    text = " ".join(f"{line['left']} {line['target']} {line['right']}" for line in lines)
    for line, target in zip(lines, map(_bare, case["expect_targets"]), strict=True):
        assert _bare(line["target"])[: len(target) if "match" in case else None] == target
    assert [part for part in case["expect_in_context"] if part not in text] == []
    assert [part for part in case["expect_not_in_context"] if part in text] == []
    assert set(case.get("expect_variables", ())) <= set(dataset["variables"])
    if case.get("kind") == "contrast":
        started = embedded.post(
            "/v1/contrasts", json={"dataset": dataset["id"], "by": "date", "bins": "decade"}
        )
        embedded.finish(contrast := started.raise_for_status().headers["Location"])
        assert embedded.json(f"{contrast}/words")["values"] == case["expect_groups"]
