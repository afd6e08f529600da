import pytest

from senseline import InputError
from senseline.lexicon.contrasts import make_groups, parse_bins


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
        ([1900], ["before 1900", "before 1900", "from 1900", "from 1900"]),
        ([1800, 1900, 2000], ["1800–1899", "1800–1899", "1900–1999", "1900–1999"]),
    ],
)
def test_bins(bins, expected):
    assert names(["1800", "1899", "1900", "1999"], bins) == expected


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
        ["part 10", "Part 2", "part  2", "Part 2", "", None, "NA"], "date", None, None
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
