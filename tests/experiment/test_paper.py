import hashlib
import re
import tomllib

import pytest
import yaml
from pybtex.database import parse_string

import senseline
from senseline.clustering import ALGORITHMS
from senseline.experiment import _paragraph, _references, record_differences
from senseline.models import MODELS
from tests.support.data import ENGLISH, ROOT


@pytest.fixture(scope="module")
def grid():
    dataset = senseline.read_dataset(ENGLISH, language="en")
    models = [{"type": "bow", "weighting": ["tfidf", "pmi"], "window": 5}]
    return senseline.run_experiment(
        dataset, models=models, algorithms=[{"type": "agglo", "criterion": ["i2", "upgma"]}, "kmeans"], seed=7
    )


@pytest.mark.parametrize("average", ["weighted", "macro"])
def test_each_cell_is_its_runs_score(grid, average):
    scores = {(x["label"].split(" + ")[1], x["model"]["weighting"]): x for x in grid.metrics(average=average)}
    table = {row.pop("algorithm"): row for row in grid.table("purity", average=average)}
    assert {(a, w): table[a][w] for a, w in scores} == {key: x["purity"] for key, x in scores.items()}
    assert table["baseline: one_cluster"]["pmi"] == grid.baselines(average=average)["one_cluster"]["purity"]
    first = grid.table(model="pmi", average=average)[0]
    assert list(first) == ["algorithm", "purity", "nmi", "rand", "pair_f1", "matched_f1"]
    assert first["rand"] == scores[first["algorithm"], "pmi"]["rand"]


def test_the_table_is_written_and_bad_names_are_refused(grid, tmp_path):
    grid.write_table(tmp_path / "a.tex", "nmi")
    assert "algorithm & tfidf & pmi" in (tmp_path / "a.tex").read_text()
    for arguments in ({"measure": "purty"}, {"model": "tfdif"}):
        with pytest.raises(senseline.InputError, match="Did you mean"):
            grid.table(**arguments)


def test_the_paragraph_says_what_ran_and_cites_only_that(grid):
    methods = grid.methods()
    for part in (
        "97 concordance lines",
        "weighting tfidf or pmi",
        "window 5",
        "criterion i2 or upgma",
        "6 runs",
        "seed was 7",
        "number of labelled senses",
    ):
        assert part in methods["paragraph"]
    entries = parse_string(methods["bibtex"], "bibtex").entries
    assert set(entries) == {"senseline", "zhao2005", "hubert1985", "wielfaert"}
    assert all(
        x.persons["author"][0].last_names[0] in methods["paragraph"]
        for key, x in entries.items()
        if key != "senseline"
    )
    unlabelled = senseline.run_experiment(senseline.read_dataset(ENGLISH, sense_column="-"), preset="classic")
    assert not re.search("Rand|labelled senses", unlabelled.methods()["paragraph"])


def test_every_method_has_words_and_every_reference_parses():
    assert set(_paragraph._WHAT) == {*MODELS, *ALGORITHMS} >= set(_references.OF_METHODS)
    for reference in _references.OF_METHODS.values():
        assert len(parse_string(reference.bibtex, "bibtex").entries[reference.key].persons["author"]) == len(
            reference.authors
        )


def test_the_citation_file_has_the_packages_version():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert yaml.safe_load((ROOT / "CITATION.cff").read_text())["version"] == project["version"]


def test_a_record_names_its_data_and_what_differs(grid, tmp_path):
    then = grid.record()
    assert then["data"]["file"] == {
        "name": "english.tsv",
        "sha256": hashlib.sha256(ENGLISH.read_bytes()).hexdigest(),
    }
    assert (then["data"]["options"], list(record_differences(then, then))) == ({"language": "en"}, [])
    (tmp_path / "a.tsv").write_text("".join(ENGLISH.read_text().splitlines(keepends=True)[:-1]))
    now = senseline.run_experiment(senseline.read_dataset(tmp_path / "a.tsv"), algorithms=["kmeans"]).record()
    said = " ".join(record_differences(then | {"versions": {"numpy": "1.0"}}, now))
    for part in ("checksum", "language was en", "other lines", "other labels", "numpy was 1.0"):
        assert part in said
