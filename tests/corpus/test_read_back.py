"""Every table that Senseline writes reads back as it was, and a label reaches only its own line."""

import csv
import re

import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

from senseline import InputError, fit_tagger, make_dataset, read_dataset, write_table
from senseline.base import guarded_cell, unguarded_cell
from senseline.corpus import Occurrence, other_text
from senseline.corpus.readers import open_small_file, read_sheet
from senseline.export import Table, own_table, save, table_file
from tests.support.data import ENGLISH

FORMATS = pytest.mark.parametrize("format", ["csv", "tsv", "xlsx"])
AWKWARD = [
    *("+animate", "-ish", "=1+1", "@home", "'+quoted", "'' -- he said", "'tis", "-5", "01", "1.10"),
    *('"a", b; c|d', "a\x01b", "_x0041_", "<r>x</r>", "<r>a & b</r>", "TRUE", "ضفة"),
]


@given(st.text(" \t\r\n'=+-@1,a", max_size=6), st.booleans())
def test_a_guarded_cell_is_no_formula_and_comes_back(text, typed):
    cell = guarded_cell(text, typed=typed)
    assert unguarded_cell(cell) == text
    assert typed or not re.match(r"\s*[=+\-@]|[\t\r]", cell) or re.fullmatch(r"[+-]1+(,1+)?", cell)


@FORMATS
@pytest.mark.filterwarnings("error:These columns")
def test_an_inventory(tmp_path, format):
    empty = make_dataset([{"lemma": "-er", "target": "baker"}])
    names = [*AWKWARD, "two\nlines"]
    senses = [
        {"sense": x, "definition": x, "parent": above}
        for x, above in zip(names, [None, *names], strict=False)
    ]
    senses += [{"sense": x, "definition": x * 2_000} for x in "abc"] + [{"sense": "NA", "definition": "NA"}]
    dataset = empty.with_senses(senses).with_renamed("-er", ["a", "b"], "c")
    write_table(dataset.senses(), path := tmp_path / f"senses.{format}")
    assert empty.with_senses(path).senses() == dataset.senses()


def test_a_merge_that_no_table_could_hold_is_refused():
    dataset = make_dataset([{"lemma": "bank", "target": "bank"}])
    with pytest.raises(InputError, match="Shorten one"):
        dataset.with_senses([{"sense": x, "definition": x * 20_000} for x in "ab"]).with_renamed(
            "bank", "a", "b"
        )


@FORMATS
def test_lines(tmp_path, format):
    rows = [
        {
            "id": x,
            "lemma": "bank",
            "sense": x,
            "left": x,
            "target": "bank",
            "right": x,
            "variables": {"-v": x},
        }
        for x in AWKWARD
    ]
    dataset = make_dataset(rows)
    header, cells = own_table(dataset.info)
    save(table_file(Table("lines", header, map(cells, dataset.occurrences)), format), path := tmp_path / "a")
    assert read_dataset(path).lines() == dataset.lines()


@FORMATS
def test_a_long_sheet(tmp_path, format):
    rows = [{"id": str(i), "sense": x, "left": "é, " * i + x} for i, x in enumerate(AWKWARD * 10)]
    write_table(rows, path := tmp_path / f"sheet.{format}")
    with path.open("rb") as stream:
        sheet = read_sheet(open_small_file(path.name, stream, None), {x: [x] for x in rows[0]}, ["id"], 1_000)
    assert [cells for _, cells in sheet.rows] == rows


def test_an_inventory_that_went_from_csv_through_a_spreadsheet(tmp_path):
    empty = make_dataset([{"lemma": "bank", "target": "bank"}])
    dataset = empty.with_senses([{"sense": "+animate", "definition": "-ish"}])
    write_table(dataset.senses(), tmp_path / "a.csv")
    book = openpyxl.Workbook()
    for row in csv.reader((tmp_path / "a.csv").read_text("utf-8-sig").splitlines()):
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    assert empty.with_senses(tmp_path / "a.xlsx").senses() == dataset.senses()


@pytest.mark.parametrize("format", ["tex", "md"])
def test_a_printed_table_has_no_control_characters(format):
    odd = "".join(map(chr, [*range(1, 32), *range(127, 160)]))
    text = "".join(table_file(Table("a", [f"a{odd}b"], [[f"c{odd}d"]], [f"e{odd}f"]), format).content)
    assert text.replace("\n", "").isprintable()
    assert all(pair in text for pair in ("a b", "c d", "e f"))


POLISH = Occurrence(
    "1",
    "zamek",
    None,
    "W 1990 roku żółty, łatwy – stary",
    "zamek",
    "- stał na wzgórzu nad rzeką Wisłą od lat.",
)
RUSSIAN = Occurrence("1", "замок", None, "На холме стоял старый", "замок", "с башнями.")


@pytest.mark.parametrize(
    ("line", "cells", "wrong"),
    [
        (POLISH, {"left": "W 1990  roku żółty , łatwy - stary ", "target": "Zamek", "right": "#NAME?"}, None),
        (POLISH, {"left": POLISH.left.encode().decode("cp1252", "replace")}, None),
        (POLISH, {"left": POLISH.left.encode("cp1252", "replace").decode("cp1252")}, None),
        (POLISH, {"left": "W 1990 roku zólty, latwy - stary", "right": POLISH.right[:32]}, None),
        (POLISH, {"text": f"{POLISH.left} <b>zamek</b> {POLISH.right}", "target": "zamek"}, None),
        (RUSSIAN, {"left": "?? ????? ????? ??????", "target": "?????"}, None),
        (POLISH, {"left": POLISH.left.replace("1990", "1991"), "right": POLISH.right}, "left"),
        (POLISH, {"left": "stary"}, "left"),
        (POLISH, {"left": POLISH.left, "right": POLISH.right.replace("Wisłą", "Odrą")}, "right"),
        (POLISH, {"left": POLISH.left, "target": "dom", "right": POLISH.right}, "target"),
        (POLISH, {"lemma": "dom"}, "lemma"),
        (POLISH, {"text": "Inny zamek."}, "text"),
        (RUSSIAN, {"left": "На холме стоял новый"}, "left"),
        (RUSSIAN, {"left": "?? ????? ????? ?????"}, "left"),
    ],
)
def test_only_a_spreadsheets_damage_is_forgiven(line, cells, wrong):
    assert other_text(cells, line) == wrong


def test_a_frame_of_labels_must_have_its_lines_text():
    dataset = read_dataset(ENGLISH, language="en")
    sheet = pd.DataFrame(dataset.lines()[:5]).assign(sense="new")
    assert len(dataset.with_labels(sheet).lines(sense="new")) == 5
    for label in (dataset.with_labels, fit_tagger(dataset, {"type": "bow"}).label):
        with pytest.raises(InputError, match=r"'bank\.5' has another text"):
            label(sheet.assign(id=list(sheet["id"])[::-1]))
