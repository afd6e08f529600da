"""Definitions in the service, and `senseline tag`."""

import csv

import pytest
from python_calamine import CalamineWorkbook

from senseline import fit_tagger, make_dataset, read_dataset, write_table
from tests.service.test_command_line import senseline
from tests.support.data import ENGLISH, line, read_tsv

ROWS = [row | {"sense": None} for row in read_tsv(ENGLISH)]
GOLD = {row["id"]: row["sense"] for row in read_tsv(ENGLISH)}
SENSES = ENGLISH.with_name("english-senses.csv")
NEW = [line("Reeds grew on the muddy [bank] of the river .")]


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_tagger_learns_of_new_definitions_and_renames_as_the_library_does(api):
    dataset = api.upload(ROWS, language="en")
    tagger, path = api.fit(dataset), f"/v1/datasets/{dataset['id']}"
    api.post(f"{path}/senses", files={"file": (SENSES.name, SENSES.read_bytes())}).raise_for_status()
    assert api.post(f"{tagger}/predict", json={"occurrences": NEW}).json()["items"][0]["sense"] == "river"
    labels = {id_: sense for id_, sense in list(GOLD.items())[::2] if sense in ("river", "bird")}
    api.label(dataset, labels)
    api.post(
        f"{path}/senses/rename", json={"lemma": "bank", "from": ["river"], "to": "NA"}
    ).raise_for_status()
    api.finish(tagger)
    own = make_dataset(ROWS, language="en").with_senses(SENSES).with_labels(labels)
    expected = fit_tagger(own.with_renamed("bank", "river", "NA"), "classic")
    for found, item in zip(api.json(f"{tagger}/assignments")["items"], expected.assignments(), strict=True):
        assert found == pytest.approx(item, abs=0.002)
    groups = [[x["id"] for x in group["lines"]] for group in api.json(f"{tagger}/new-senses")["items"]]
    assert groups == [[x["id"] for x in group["lines"]] for group in expected.new_senses()] != []
    found = api.post(f"{tagger}/predict", json={"occurrences": NEW}).json()["items"][0]
    assert (found["sense"], found["fits_none"]) == (
        "NA",
        pytest.approx(expected.predict(NEW)[0]["fits_none"]),
    )


def test_two_rounds_of_labelling_by_sheet(embedded, tmp_path):
    write_table(
        [{key: row[key] for key in ("lemma", "left", "target", "right")} for row in ROWS], tmp_path / "a.tsv"
    )
    gold, out = dict(enumerate(GOLD.values(), 1)), tmp_path / "results"

    def tag(*more, file="a.tsv"):
        options = ("--language", "en", "--model", "classic", "--url", str(embedded.base_url))
        return senseline("tag", file, "--senses", SENSES, "--per-word", "4", *options, *more, cwd=tmp_path)

    first = tag()
    assert "--labels results/to-label.xlsx" in first.stdout, first.stderr
    sheet = read_csv(out / "to-label.csv")
    write_table([x | {"sense": gold[int(x["id"])].title()} for x in sheet], filled := out / "to-label.xlsx")
    saved, second = filled.read_bytes(), tag("--labels", filled, "--annotator", "me")
    assert "River as river" in second.stderr
    assert filled.read_bytes() == saved
    tagged = dict(enumerate(read_csv(out / "tagged.csv"), 1))
    given = {i: (x["sense"], x["labelled_by"]) for i, x in tagged.items() if x["sense"]}
    assert given == {int(x["id"]): (gold[int(x["id"])], "me") for x in sheet}
    assert sum(x["suggested"] == gold[i] for i, x in tagged.items()) > 0.7 * len(gold)
    rows = CalamineWorkbook.from_path(out / "to-label-2.xlsx").get_sheet_by_index(0).to_python()[1:]
    assert [(int(x[0]) in given, bool(x[2])) for x in rows] == [(False, False)] * 12 + [(True, True)] * 12

    header, _, *rest = (tmp_path / "a.tsv").read_text().splitlines(keepends=True)
    (tmp_path / "b.tsv").write_text("".join([header, *rest]))
    shifted = tag("--labels", filled, file="b.tsv")
    assert (shifted.returncode, "has another text in the data" in shifted.stderr) == (1, True)


def test_a_long_csv_sheet_labels_only_lines_with_its_text(embedded, tmp_path):
    """Both files are under the user's own headings, and each line starts alike."""

    def tag(word):
        rows = [
            {
                "id": i,
                "word": "chair",
                "sense": "",
                "sentence": f"The <b>chair</b> {word} in room {i}{', and so on' * 20}",
            }
            for i in range(60)
        ]
        write_table(rows, tmp_path / "lines.csv")
        if not (tmp_path / "sheet.csv").exists():
            write_table([x | {"sense": "+animate"} for x in rows[:50]], tmp_path / "sheet.csv")
        options = ("--language", "en", "--model", "classic", "--url", str(embedded.base_url))
        return senseline("tag", "lines.csv", "--labels", "sheet.csv", *options, cwd=tmp_path)

    done = tag("spoke")
    assert done.returncode == 0, done.stderr
    assert read_dataset(tmp_path / "results" / "tagged.csv").info.words[0].senses == {"+animate": 50}
    assert "row 2: the line '0' has another text" in tag("broke").stderr
