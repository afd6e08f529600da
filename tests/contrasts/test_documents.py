"""Lines of one document, and identical lines, are no independent evidence."""

import csv
from dataclasses import replace

import numpy as np
import pytest

from senseline import make_dataset, read_dataset, run_contrast
from tests.support.simulations import false_findings


def contrast_of(variables, by="country", n_lines=120):
    lines = [
        {"id": str(i), "lemma": "bank", "sense": "ab"[i % 3 > 0], "left": f"line {i}", "target": "bank"}
        | {"variables": {"country": "AB"[i % 2]} | {name: str(of(i)) for name, of in variables.items()}}
        for i in range(n_lines)
    ]
    return run_contrast(make_dataset(lines), by, preset="classic")


@pytest.mark.parametrize(
    ("column", "options"), [("key", {}), ("Title", {"lengths": (3, 12)}), (None, {"copies": True})]
)
def test_texts_that_keep_to_one_sense_make_no_finding(column, options):
    assert false_findings(60, column, **options) <= 0.1


def test_taken_as_independent_they_would():
    assert false_findings(30, "key", document="none") > 0.3


@pytest.mark.parametrize(
    "name", ["author", "Source", "TITLE", "url", "doc.author", "Text ID", "Autor", "novel", "Interview ID"]
)
def test_a_document_is_known_by_its_name(name):
    assert contrast_of({name: lambda i: i // 20}).spec["document"] == name


@pytest.mark.parametrize(
    ("variables", "by", "expected"),
    [
        ({"title": lambda i: i % 40, "author": lambda i: i % 4}, "country", "author"),
        ({"source": lambda i: i % 3, "url": lambda i: i % 40}, "country", "url"),
        ({"source": lambda i: i % 3, "url": lambda i: i}, "country", "none"),
        ({"source": lambda i: i % 16, "url": lambda i: i}, "country", "source"),
        ({"file": lambda i: i % 2, "key": lambda i: i % 16}, "country", "key"),
        ({"source": lambda i: "BNC", "genre": lambda i: i % 15}, "country", "none"),
        ({"year": lambda i: 1900 + i % 20}, "country", "none"),
        ({"document": lambda i: i % 2}, "country", "document"),
        ({"document": lambda i: i % 2, "file": lambda i: i % 2}, "file", "none"),
        ({"speaker": lambda i: i % 2, "document": lambda i: i % 20}, "speaker", "document"),
    ],
)
def test_the_choice_among_variables(variables, by, expected):
    assert contrast_of(variables, by).spec["document"] == expected


def test_a_line_with_no_author_goes_by_its_title():
    found = contrast_of({"author": lambda i: "" if i % 16 > 3 else i % 2, "title": lambda i: i % 16})
    filled = contrast_of({"author": lambda i: i % 16 if i % 16 > 3 else i % 2})
    assert (found.spec["document"], found.shares()) == ("author", filled.shares())


def test_identical_lines_count_once_with_the_label_of_any():
    rows = [("A", "x", None), ("A", "x", "a"), ("A", "y", "b"), ("B", "x", "a")]
    rows += [("B", "z", "a"), ("B", "z", "b"), ("B", "z", "b"), ("B", "", "b"), ("B", "", "b")]
    lines = [
        {"id": str(i), "lemma": "w", "sense": sense, "left": left, "target": "w", "variables": {"c": value}}
        for i, (value, left, sense) in enumerate(rows)
    ]
    contrast = run_contrast(make_dataset(lines), "c")
    assert [(x["count"], x["n_lines"]) for x in contrast.shares()] == [(1, 2), (1, 4), (1, 2), (3, 4)]
    assert [x.code for x in contrast.warnings] == ["conflicting_duplicates", "repeated_lines"]


@pytest.mark.parametrize("stored_without_documents", [False, True])
def test_a_table_of_texts(tmp_path, stored_without_documents):
    """Six texts are too few for their key to look like a document."""
    with (path := tmp_path / "texts.csv").open("w", newline="") as file:
        texts = (
            " ".join(f"On day {n} of trip {i} we saw the bank again." for n in range(30)) for i in range(6)
        )
        csv.writer(file).writerows(
            [("code", "country", "text"), *((f"k{i}", "AB"[i % 2], x) for i, x in enumerate(texts))]
        )
    dataset = read_dataset(path, lemmas="bank", language="en")
    dataset = dataset.with_labels(
        {x.id: "ab"[x.variables["code"] in "k0 k2 k1"] for x in dataset.occurrences}
    )
    if stored_without_documents:
        dataset.info = replace(dataset.info, variables=["code", "country"])
        for line in dataset.occurrences:
            line.variables = {name: line.variables[name] for name in dataset.info.variables}
    found, naive = (
        run_contrast(dataset, "country", document=x).words()[0]["p_value"] for x in (None, "none")
    )
    assert (np.round(found, 1), naive < 0.001) == (1, True)
