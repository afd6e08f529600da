import pytest

from senseline import InputError, read_dataset, run_contrast
from senseline.contrasts._groups import make_groups, parse_bins
from tests.support.data import shared


def names(cells, bins=None, only=None):
    groups = make_groups(cells, "date", parse_bins(bins), only)[0]
    return [groups.names[groups.number_of[cell]] if cell in groups.number_of else None for cell in cells]


@pytest.mark.parametrize(
    "cell",
    [
        "1994",
        "1994.0",
        "1994-03-07",
        "07.03.1994",
        "3/7/1994",
        "7 March 1994",
        "7. März 1994",
        "19940307",
        "1990s",
    ],
)
def test_any_spelling_of_a_date_has_its_decade(cell):
    assert names([cell], "Decade") == ["1990–1999"]


@pytest.mark.parametrize(
    ("bins", "expected"),
    [
        ("century", ["1800–1899", "1800–1899", "1900–1999", "1900–1999"]),
        ("50 years", ["1800–1849", "1850–1899", "1900–1949", "1950–1999"]),
        (2, ["1800–1899", "1800–1899", "1900–1999", "1900–1999"]),
        (" 2 ", ["1800–1899", "1800–1899", "1900–1999", "1900–1999"]),
        ("1900", ["before 1900", "before 1900", "from 1900", "from 1900"]),
        ([1900], ["before 1900", "before 1900", "from 1900", "from 1900"]),
        ([1800, 1900, 2000], ["1800–1899", "1800–1899", "1900–1999", "1900–1999"]),
    ],
)
def test_bins(bins, expected):
    assert names(["1800", "1899", "1900", "1999"], bins) == expected


def test_bins_as_people_type_them():
    for text in ("1850,1900", "1850, 1900", "1850 1900", "1850;1900;", "1850 , 1900,"):
        assert parse_bins(text) == [1850, 1900], text
    assert [parse_bins(x) for x in ("40,", "18,30,65", "0,5 1,5", "1 March 1990, 2000")] == [
        [40],
        [18, 30, 65],
        ["0,5", "1,5"],
        ["1 March 1990", 2000],
    ]


def test_months_and_dates_as_edges():
    for cells in (
        ["2020-02-29", "2020-03-01T10:00"],
        ["29/02/2020", "01/03/2020"],
        ["2/29/2020", "3/1/2020"],
    ):
        assert names(cells, "month") == ["2020-02", "2020-03"]
        assert names(cells, ["2020-03-01"]) == ["before 2020-03-01", "from 2020-03-01"]
    with pytest.raises(InputError, match="day may come first or second"):
        names(["01/02/2020", "03/04/2020"], "month")


def test_order_spelling_and_what_is_left_out():
    groups, notices = make_groups(
        ["part 10", "Part 2", "part  2", "Part 2", "", None, " "], "date", None, None
    )
    assert (groups.names, groups.positions) == (["Part 2", "part 10"], None)
    assert [(notice.code, "3 lines" in notice) for notice in notices] == [
        ("values_merged", False),
        ("missing_values", True),
    ]
    assert make_groups(["10", "9", "-1"], "date", None, None)[0].positions == [-1, 9, 10]
    assert make_groups(["new", "old", "other"], "date", None, ["Old", "new"])[0].names == ["old", "new"]
    (notice,) = make_groups(["1990", "unknown", "1,990", "3/7/94"], "date", "decade", None)[1]
    assert notice.startswith("3 lines left out")


def test_na_is_a_gap_only_among_numbers_or_dates():
    assert names(["NA", "EU", "APAC"]) == ["NA", "EU", "APAC"]
    assert names(["NA", "1990", "2001-03-04"]) == [None, "1990", "2001-03-04"]
    assert [x.code for x in make_groups(["NA", "1990"], "date", "decade", None)[1]] == ["missing_values"]


@pytest.mark.parametrize(
    "ordered",
    [
        ["old", "new"],
        ["Before", "during", "AFTER"],
        ["pre", "post"],
        ["pre-1900", "post-1900"],
        ["prewar", "postwar"],
        ["Old English", "Middle English", "Modern English"],
        ["early", "mid", "late"],
        ["1800-1849", "1850-1899"],
        ["period 2", "period 10"],
        ["9th century", "21st century"],
    ],
)
def test_names_that_state_their_order_in_time(ordered):
    groups = make_groups(sorted(ordered), "period", None, None)[0]
    assert (groups.names, groups.positions is None) == (ordered, False)


@pytest.mark.parametrize(
    "cells", [["90s", "00s", "10s"], ["98", "05"], ["1200 BC", "1100 BC"], ["1200-1101 BCE", "1100-1001 BCE"]]
)
def test_numbers_that_run_against_time_give_no_order(cells):
    assert make_groups(cells, "period", None, None)[0].positions is None
    assert make_groups(["60s", "90s"], "period", None, None)[0].positions == [60, 90]


@pytest.mark.parametrize(
    "cells", [["old", "young"], ["New York", "Old Town"], ["Victorian", "Edwardian"], ["team 1", "team 2"]]
)
def test_other_names_have_no_order(cells):
    assert make_groups(cells, "period", None, None)[0].positions is None


def test_serial_numbers_of_dates():
    contrast = run_contrast(read_dataset(shared("texts/serial-dates.csv")), "date", bins="decade")
    assert {x["value"] for x in contrast.shares()} == {"1950–1959", "2000–2009"}
    assert "18711 is 1951-03-24" in contrast.warnings[0]
    assert names(["36525", "36526.75"], "month") == ["1999-12", "2000-01"]
    assert names(["36525", "36526"], [2000]) == ["before 2000", "from 2000"]
    assert names(["2000", "7306", "36526"], "year") == ["1905", "1920", "2000"]
    assert names(["18711", "37000"], 2) == ["1951–1976", "1977–2001"]
    assert names(["1990", "199403", "946684800"], "decade") == ["1990–1999", None, None]
    with pytest.raises(InputError, match="years, such as 1994, and a spreadsheet's serial numbers"):
        names(["1994", "37000"], "decade")
    for bins, first in ((2, "1500–19250"), ([2000], "before 2000"), ([2000, 20000], "before 2000")):
        assert make_groups(["1500", "37000"], "income", bins, None)[0].names[0] == first


def test_refusals():
    for bins in (1, True, "weekly", [], [2000, 1900], ["soon"], [None], 2.5, [float("nan")]):
        with pytest.raises(InputError, match="bins must be"):
            parse_bins(bins)
    for arguments, says in (
        ((["a"], "decade"), "needs numbers or dates"),
        ((["1990"], "month"), "dates with a month"),
        (([str(year) for year in range(1800, 2000)],), "200 groups"),
        ((["old"], None, ["olde"]), "Did you mean 'old'"),
        (([""],), "No line has"),
    ):
        with pytest.raises(InputError, match=says):
            names(*arguments)
