import csv
from hashlib import sha256

import openpyxl
import pytest

from senseline import InputError, read_dataset, run_experiment, write_table
from senseline.base import Notice, reporter
from senseline.experiment import _steps
from senseline_service.cli._repeat import _digest
from tests.support.data import ENGLISH, read_tsv


@pytest.fixture(scope="module")
def results():
    return run_experiment(read_dataset(ENGLISH, language="en"), algorithms=["rb", "kmeans"])


def rows(path):
    return list(csv.DictReader(path.read_text(encoding="utf-8-sig").splitlines()))


def test_assignments_are_written_beside_the_files_own_columns(results, tmp_path):
    for name in ("a.csv", "a.key"):
        results.write_assignments(1, tmp_path / name)
    items, written = results.assignments(1), rows(tmp_path / "a.csv")
    assert [(row["left"], int(row["cluster"])) for row in written] == [
        (line["left"], item["cluster"]) for line, item in zip(read_tsv(ENGLISH), items, strict=True)
    ]
    assert (tmp_path / "a.key").read_text().startswith(f"bank bank.1 bank.{items[0]['cluster']}\n")


def test_warnings_are_in_a_csv_file_and_leave_the_digest_of_its_scores_alone(results, tmp_path, monkeypatch):
    for name, warnings in (("plain.csv", []), ("warned.csv", ['A "word", or two.', "Another."])):
        monkeypatch.setattr(results, "warnings", warnings)
        results.write_metrics(tmp_path / name, by="word")
    assert rows(tmp_path / "warned.csv")[0]["warnings"] == 'A "word", or two. Another.'
    assert _digest(tmp_path / "warned.csv") == sha256((tmp_path / "plain.csv").read_bytes()).hexdigest()


def test_metrics_for_print_end_with_the_baselines(results, tmp_path):
    results.write_metrics(tmp_path / "m.MD")
    assert "| baseline: one_cluster |" in (tmp_path / "m.MD").read_text(encoding="utf-8")
    with pytest.raises(InputError, match="Choose from: csv"):
        results.write_metrics(tmp_path / "m.doc")


def test_any_table_can_be_written_and_text_stays_text(tmp_path):
    write_table([{"a": "=1+1", "b": {"c": [1, 2]}}, {"d": [{"e": 1}]}], tmp_path / "t.xlsx")
    sheet = openpyxl.load_workbook(tmp_path / "t.xlsx").active
    assert list(sheet.values) == [("a", "b_c", "d"), ("=1+1", "1+2", None), (None, None, '[{"e": 1}]')]
    assert sheet["A2"].data_type == "s"


def test_a_sample_of_all_lines_gives_the_purity_exactly(results):
    (scores,) = [item for item in results.metrics() if item["run"] == 1]
    assert results.purity(1, {}, size=97)["purity"] == pytest.approx(scores["purity"])
    assert results.purity(1, {x["id"]: "same" for x in results.sample(1, size=97)}, size=97)["purity"] == 1
    assert results.purity(1, {results.sample(1, size=20)[0]["id"]: None}, size=20)["purity"] is None


def test_a_reported_warning_reaches_the_results_once_with_its_code(monkeypatch):
    prepare = _steps.prepare_word
    monkeypatch.setattr(
        _steps, "prepare_word", lambda *x: reporter().warn(Notice("odd", "Odd.")) or prepare(*x)
    )
    (warning,) = run_experiment(read_dataset(ENGLISH, language="en"), algorithms=["rb"]).warnings
    assert (warning, warning.code) == ("Odd.", "odd")
