import csv
import io
import re
from zipfile import ZipFile

import openpyxl
import pytest

from senseline import fit_tagger, make_dataset, run_contrast
from tests.service.test_command_line import senseline
from tests.support.contrasts import SHIFT, STABLE, grouped
from tests.support.data import ENGLISH, ROOT, read_tsv, shared

(BANK, TRUTH), (CRANE, _) = grouped(SHIFT, labelled=False), grouped(STABLE, "crane")
PERIODS = ROOT / "examples" / "periods.tsv"


def start(api, dataset, **spec):
    return api.post("/v1/contrasts", json={"dataset": dataset["id"], "by": "group", **spec})


def contrast(api, dataset, **spec):
    response = start(api, dataset, **spec)
    assert response.status_code == 202, response.text
    job = api.finish(path := response.headers["Location"])
    assert job["status"] == "succeeded", job["error"]
    return path


def bases(api, path):
    return {word["lemma"]: word["basis"] for word in api.json(f"{path}/words")["items"]}


def test_a_contrast_follows_the_labels_and_equals_the_librarys(api):
    dataset = api.upload(BANK + CRANE)
    path, own = contrast(api, dataset), run_contrast(make_dataset(BANK + CRANE), "group")
    assert (bases(api, path), api.json(path)["warning_codes"]) == (
        {"crane": "labels", "bank": "uncorrected"},
        ["uncorrected"],
    )
    sample = api.json(f"{path}/sample", size=15, lemma="bank")["items"]
    assert sample == own.sample(15, "bank")

    labels = {x["id"]: TRUTH[x["id"]] for x in sample}
    skipped = dict([labels.popitem()])
    for given, codes in ((labels, ["skipped_lines"]), (skipped, [])):
        version = api.label(dataset, given).json()["version"]
        own.label(given)
        shares = api.json(f"{path}/shares")
        assert (shares["dataset_version"], shares["warning_codes"]) == (version, codes)
        assert shares["items"] == [pytest.approx(item, abs=1e-4) for item in own.shares()]
    assert bases(api, path) == bases(api, contrast(api, dataset)) == {"bank": "corrected", "crane": "labels"}
    assert api.json(f"{path}/lines", sense="data", limit=3)["items"] == own.lines(sense="data")[:3]
    assert api.json(f"{path}/methods") == own.methods()
    assert api.delete(path).status_code == 204


def test_a_tagger_or_a_run_predicts_and_may_be_deleted(embedded):
    dataset = embedded.upload(BANK)
    embedded.label(dataset, dict(list(TRUTH.items())[:30]))
    tagger, experiment = embedded.fit(dataset), embedded.run(dataset, algorithms=["kmeans"], k=3)
    tagged = contrast(embedded, dataset, tagger=tagger.rpartition("/")[2])
    clustered = contrast(embedded, dataset, experiment=experiment.rpartition("/")[2], run=1)

    def senses(path):
        return [x["sense"] for x in embedded.json(f"{path}/lines")["items"]]

    assert senses(tagged) == [
        x["sense"] or x["suggested"] for x in embedded.json(f"{tagger}/assignments")["items"]
    ]
    assert senses(clustered) == [f"bank.{cluster}" for cluster in embedded.clusters(experiment, 1)]
    assert bases(embedded, tagged) == bases(embedded, clustered) == {"bank": "uncorrected"}
    for path in (tagger, experiment):
        embedded.delete(path)
    embedded.label(dataset, {x["id"]: TRUTH[x["id"]] for x in embedded.json(f"{tagged}/sample")["items"]})
    assert bases(embedded, tagged) == bases(embedded, clustered) == {"bank": "corrected"}


def test_definitions_predict_the_senses_here_as_in_the_library(embedded):
    rows, senses = read_tsv(ENGLISH), ENGLISH.with_name("english-senses.csv")
    lines = [x | {"sense": None, "variables": {"group": str(i % 2)}} for i, x in enumerate(rows)]
    dataset, bare = embedded.upload(lines, language="en"), make_dataset(lines, language="en")
    tagged = contrast(embedded, dataset, tagger=(tagger := embedded.fit(dataset)).rpartition("/")[2])
    plain = contrast(embedded, dataset, preset="classic")
    file = {"file": (senses.name, senses.read_bytes())}
    embedded.post(f"/v1/datasets/{dataset['id']}/senses", files=file).raise_for_status()
    own = {
        tagged: run_contrast(bare, "group", tagger=fit_tagger(bare.with_senses(senses), "classic")),
        plain: run_contrast(bare.with_senses(senses), "group", preset="classic"),
    }
    embedded.finish(tagger)
    suggested = {x["id"]: x["suggested"] for x in embedded.json(f"{tagger}/assignments")["items"]}
    assert {"river", "bird"} < set(suggested.values())
    for path in own:
        assert {x["id"]: x["sense"] for x in embedded.json(f"{path}/lines")["items"]} == suggested

    def check(basis):
        for path, expected in own.items():
            shares = embedded.json(f"{path}/shares", lemma="bank")["items"]
            assert shares == [pytest.approx(item, abs=1e-4) for item in expected.shares("bank")]
            assert shares[0]["basis"] == basis

    check("uncorrected")
    gold = {x["id"]: x["sense"] for x in rows}
    embedded.label(dataset, labels := {x["id"]: gold[x["id"]] for x in own[plain].sample(6, "bank")})
    for expected in own.values():
        expected.label(labels)
    check("corrected")


def test_files_and_refusals(embedded):
    dataset = embedded.upload(grouped(SHIFT)[0] + CRANE)
    path = contrast(embedded, dataset)
    rows = list(csv.DictReader(io.StringIO(embedded.get(f"{path}/words?format=tsv").text), delimiter="\t"))
    assert [(row["lemma"], row["gained"]) for row in rows] == [("bank", "data"), ("crane", "")]
    assert r"bank & labels & 0.52 & \textless{}0.001 & data" in embedded.get(f"{path}/words?format=tex").text
    assert (
        "| bank | data | 2000 | 100 | 100 | 20.0 (13.3–28.9) |"
        in embedded.get(f"{path}/shares?format=md").text
    )
    assert len(embedded.json(f"{path}/sample", format="labelstudio", size=5)) == 20
    assert embedded.get(f"{path}/plot?lemma=bank").text.count("<rect x=") == 6 + 3
    assert embedded.get(f"{path}/plot").json()["field"] == "lemma"
    other = embedded.fit(embedded.upload(CRANE)).rpartition("/")[2]
    for spec, field in (
        ({"by": "grop"}, "by"),
        ({"by": None}, "by"),
        ({"bins": "often"}, "bins"),
        ({"document": "group"}, "document"),
        ({"run": 1}, "experiment"),
        ({"tagger": other}, "tagger"),
        ({"experiment": other}, "experiment"),
        ({"colour": 1}, "colour"),
    ):
        response = start(embedded, dataset, **spec)
        assert (response.status_code, response.json()["field"]) == (422, field)
    failed = embedded.finish(path := start(embedded, dataset, values=["1800"]).headers["Location"])
    assert "Choose from: 1900, 2000" in failed["error"]
    assert embedded.get(f"{path}/words").status_code == 409


def test_the_groups_show_beforehand_and_some_lines_download(embedded):
    own = f"/v1/datasets/{embedded.upload(shared('texts/serial-dates.csv'))['id']}"
    groups = embedded.json(f"{own}/groups", by="date", bins="decade")
    assert [(x["value"], x["n_lines"]) for x in groups["items"]] == [("1950–1959", 2), ("2000–2009", 2)]
    assert groups["warning_codes"] == ["serial_dates"]
    assert embedded.get(f"{own}/groups?by=date&bins=often").json()["field"] == "bins"
    first, *_, last = (line["id"] for line in embedded.json(f"{own}/occurrences")["items"])
    text = embedded.post(f"{own}/selection?format=tsv", json={"ids": [last, first]}).text
    assert [row["date"] for row in csv.DictReader(io.StringIO(text), delimiter="\t")] == ["37400", "18711"]
    for body in ({"ids": ["none such"]}, {"ids": first}, []):
        assert embedded.post(f"{own}/selection", json=body).json()["field"] == "ids"


def words_of(response):
    """Of any exported file, as one string of letters."""
    content = response.content
    if content.startswith(b"PK"):
        with ZipFile(io.BytesIO(content)) as files:
            content = b" ".join(map(files.read, files.namelist()))
    return re.sub(r"<[^>]*>|&[#\w]+;|[^A-Za-z]", "", content.decode(errors="ignore"))


def test_warnings_travel_with_every_report(embedded):
    lines = [
        x | {"variables": x["variables"] | {"author": str(i % 6)}} for i, x in enumerate(grouped(SHIFT)[0])
    ]
    lines[0] |= {"sense": None}
    lines[1] |= {"variables": {}}
    dataset = embedded.upload(lines)
    compared = contrast(embedded, dataset)
    experiment = embedded.run(dataset, algorithms=["kmeans"], k=3, exclude_senses=["data"], separability=True)
    assert embedded.json(compared)["spec"]["document"] == "author"
    tables = ("csv", "tsv", "xlsx", "md", "tex")
    for job, codes, routes in (
        (
            compared,
            {"missing_values", "document_chosen", "skipped_lines"},
            {"words": tables, "shares": tables, "plot": ("svg", "html"), "methods": (None,)},
        ),
        (
            experiment,
            {"senses_excluded"},
            {"metrics": tables, "ranking": tables, "separability": tables, "table": tables}
            | {"runs/1/entries": ("html", "docx", "tei", "dmlex"), "methods": (None,)},
        ),
    ):
        found = embedded.json(job)
        assert codes <= set(found["warning_codes"])
        for route, formats in routes.items():
            for format in formats:
                text = words_of(embedded.get(f"{job}/{route}" + f"?format={format}" * bool(format)))
                for warning in found["warnings"]:
                    assert re.sub("[^A-Za-z]", "", warning)[:50] in text, (route, format, warning)


def test_the_command_writes_a_sample_and_takes_it_back(embedded, tmp_path):
    rows = read_tsv(PERIODS)
    columns = [name for name in rows[0] if name != "sense"]
    data = ["\t".join(columns), *("\t".join(row[name] for name in columns) for row in rows)]
    (tmp_path / "lines.tsv").write_text("\n".join(data), encoding="utf-8")
    command = [
        "contrast",
        "lines.tsv",
        "--by",
        "year",
        "--bins",
        "1980",
        "--language",
        "en",
        "--preset",
        "classic",
    ]
    command += [
        "--size",
        "before 1980=2,000,000",
        "--size",
        "from 1980=500000",
        "--sample-size",
        "10",
        "--url",
        str(embedded.base_url),
    ]
    done = senseline(*command, cwd=tmp_path)
    assert (done.returncode, "uncorrected" in done.stdout) == (0, True), done.stderr
    assert "The groups are: before 1980 (20 lines); from 1980 (20 lines)." in done.stdout
    assert "words (2,000,000; 500,000)" in (tmp_path / "results" / "methods.txt").read_text("utf-8")

    book, senses = (
        openpyxl.load_workbook(file := tmp_path / "results" / "sample.xlsx"),
        {x["id"]: x["sense"] for x in rows},
    )
    for id_, _, sense, *_ in book.active.iter_rows(min_row=2):
        sense.value = senses[id_.value]
    book.save(file)
    labelled = file.read_bytes()
    done = senseline(*command, "--labels", file, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    with (tmp_path / "results" / "words.csv").open(encoding="utf-8-sig") as words:
        assert [(x["basis"], x["gained"]) for x in csv.DictReader(words)] == [("corrected", "device")]
    assert (file.read_bytes(), (tmp_path / "results" / "plots" / "rank-01-mouse.svg").exists()) == (
        labelled,
        True,
    )

    book.active["D2"] = book.active["F2"] = "another line"
    book.save(file)
    assert "another text" in senseline(*command, "--labels", file, cwd=tmp_path).stderr
