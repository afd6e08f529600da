import csv
import io

import openpyxl
import pytest

from tests.support.data import POLISH, line, read_tsv


def test_a_dataset_from_upload_to_deletion(api):
    response = api.send_file(POLISH, language="pl", name="Przykład")
    path, dataset = response.headers["Location"], response.json()
    assert (dataset["name"], dataset["format"], dataset["encoding"]) == ("Przykład", "tsv", "utf-8")
    assert dataset["words"][2] == {
        "lemma": "pilot",
        "n_occurrences": 20,
        "senses": {"lotnik": 11, "urządzenie": 9},
    }
    assert api.json(path) == api.json("/v1/datasets", limit=1)["items"][0] == dataset
    expected = [row | {"variables": {}} for row in read_tsv(POLISH)]
    assert api.json(f"{path}/occurrences") == {"items": expected, "total": 82}
    assert api.json(f"{path}/occurrences", lemma="język", offset=3, limit=2) == {
        "items": expected[40:42],
        "total": 25,
    }
    experiment = api.run(dataset, algorithms=["rb"])
    assert api.delete(path).status_code == 204
    assert [api.get(gone).status_code for gone in (path, f"{path}/occurrences", experiment)] == [404] * 3


def test_a_fault_late_in_a_file_stores_nothing(api):
    before = api.json("/v1/datasets")["total"]
    content = "left,target,right\n" + "".join(f"{i},w,x\n" for i in range(6000)) + "a,w,b,c\n"
    response = api.send_file(("late.csv", content.encode()))
    assert (response.status_code, response.json()["code"], response.json()["line"]) == (
        422,
        "ragged_row",
        6002,
    )
    assert api.json("/v1/datasets")["total"] == before


def test_a_dry_run_stores_nothing(embedded):
    before = embedded.json("/v1/datasets")["total"]
    preview = embedded.send_file(POLISH, query={"dry_run": "true"}).json()
    assert (preview["n_occurrences"], preview["occurrences"][0]["id"]) == (82, "zamek.1")
    assert embedded.json("/v1/datasets")["total"] == before


@pytest.mark.parametrize(
    ("request_", "status", "field"),
    [
        ({"content": b"{", "headers": {"Content-Type": "application/json"}}, 400, None),
        ({"content": b"left,target,right"}, 415, None),
        ({"json": {"occurrences": [line("[a]"), {"lemma": "a"}]}}, 422, "occurrences[1].target"),
        ({"json": {"occurrences": [line("[a]")], "language": "Polsh"}}, 422, "language"),
        ({"files": {"data": b"x"}}, 422, "data"),
        ({"files": {"file": POLISH.read_bytes()}, "data": {"sense_column": "gold"}}, 422, "sense_column"),
        ({"files": {"file": POLISH.read_bytes()}, "data": {"langauge": "pl"}}, 422, "langauge"),
    ],
)
def test_bad_uploads_are_problems(embedded, request_, status, field):
    response = embedded.post("/v1/datasets", **request_)
    assert (response.status_code, response.json().get("field")) == (status, field)


def test_no_cell_of_a_download_becomes_a_formula(embedded):
    lefts = ["=1+1", "@SUM(A1)", "- dash", "-12", 'żółć, "x"']
    path = f"/v1/datasets/{embedded.upload([line(f'{left} [w]') for left in lefts])['id']}/occurrences"
    text = embedded.get(path, params={"format": "csv"}).content.decode("utf-8-sig")
    assert [row["left"] for row in csv.DictReader(io.StringIO(text))] == [
        *(f"'{x}" for x in lefts[:3]),
        *lefts[3:],
    ]
    sheet = openpyxl.load_workbook(io.BytesIO(embedded.get(path, params={"format": "xlsx"}).content)).active
    assert [(cell.value, cell.data_type) for cell in sheet["D"][1:]] == [(left, "s") for left in lefts]
