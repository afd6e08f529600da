"""What a contrast gives to a paper: rates, a table to print, and its methods."""

import pytest

from senseline import InputError, make_dataset, read_corpus, read_dataset, run_contrast
from senseline.export import Table, table_file, text_of
from tests.support.contrasts import SHIFT, STABLE, grouped


def rates(contrast):
    return {(x["sense"], x["value"]): x["per_million"] for x in contrast.shares()}


def test_rates_count_all_the_words_of_the_texts(tmp_path):
    texts = [
        (1951, "A grey mouse ran past the old barn."),
        (1951, "A grey mouse ran past the old barn."),
        (1958, "Nothing of interest happened."),
        (1975, "No such decade is compared."),
        (2001, "Click the mouse twice."),
        (2004, "The cat caught a mouse today."),
    ]
    (file := tmp_path / "texts.csv").write_text(
        "year,text\n" + "".join(f"{year},{text}\n" for year, text in texts)
    )

    def contrast(options=None, **fields):
        dataset = read_dataset(file, language="en", lemmas="mouse", **options or {})
        senses = {x["id"]: "device" if "Click" in x["left"] else "animal" for x in dataset.lines()}
        return run_contrast(dataset.with_labels(senses), "year", **{"bins": "decade"} | fields)

    assert rates(contrast()) == pytest.approx(
        {
            ("animal", "1950–1959"): 2e6 / 20,
            ("animal", "2000–2009"): 1e6 / 10,
            ("device", "1950–1959"): 0,
            ("device", "2000–2009"): 1e6 / 10,
        }
    )
    for bins, sizes in ((None, [16, 4, 6]), ([1980], [25, 10]), (2, [25, 10])):
        assert [x["n_words"] for x in contrast(bins=bins).shares() if x["sense"] == "animal"] == sizes
    given = contrast(sizes={"1950-1959": 1_000_000, "2000-2009": 500_000})
    assert list(rates(given).values()) == pytest.approx([2, 2, 0, 2])
    assert "1,500,000 running words (1,000,000; 500,000)" in given.methods()["paragraph"]

    # A part of the hits, over all the words, would be too low a rate.
    for options in ({"sample": 3}, {"deduplicate": True}):
        assert set(rates(contrast(options)).values()) == {None}
    for options, sizes, cause in (
        ({"sample": 3}, {"1950-1959": 9, "2000-2009": 9}, "these lines are a sample"),
        ({}, {"1950-1959": 9}, "lacks the number of words for the year '2000–2009'"),
        ({}, {"1950-1959": 1.5, "2000-2009": 0}, "a whole number"),
    ):
        with pytest.raises(InputError, match=cause):
            contrast(options, sizes=sizes)


def test_rates_from_a_weighted_sample_of_a_corpus(tmp_path):
    rows = [(1900 + 100 * (i >= 30), "ab"[i % 2], f"Line {i} has a mouse.") for i in range(40)]
    rows.append((2000, "a", "Fifty words are here, " + "again " * 46))
    text = "year,genre,text\n" + "".join(f'{year},{genre},"{text}"\n' for year, genre, text in rows)
    (tmp_path / "texts.csv").write_text(text)
    corpus = read_corpus(tmp_path / "texts.csv", language="en")
    dataset = corpus.concordance(lemmas="mouse", sample=12, sample_by="year")
    dataset = dataset.with_labels({line["id"]: "animal" for line in dataset.lines()})
    by_year, by_genre = (run_contrast(dataset, by) for by in ("year", "genre"))
    assert list(rates(by_year).values()) == pytest.approx([30e6 / 150, 10e6 / 100])
    assert ["unequal_weights" in [w.code for w in x.warnings] for x in (by_year, by_genre)] == [False, True]


def test_the_paragraph_follows_what_each_word_rests_on():
    bank, truth = grouped(SHIFT, labelled=False)
    contrast = run_contrast(make_dataset(bank + grouped(STABLE, "crane")[0]), "group", seed=3)
    lead = contrast.methods()
    contrast.label({x["id"]: truth[x["id"]] for x in contrast.sample(15, "bank")})
    finding = contrast.methods()
    for said, phrases in (
        (
            lead,
            (
                "2 groups by group (1900; 2000), in 400",
                "uncorrected counts of clusters",
                "Take them as leads",
            ),
        ),
        (
            finding,
            ("the labels of 30 lines drawn at random", "200 of 200 lines", "Hochberg 1995", "seed was 3"),
        ),
    ):
        assert [phrase for phrase in phrases if phrase not in said["paragraph"]] == []
    assert "uncorrected" not in finding["paragraph"]
    assert ["{angelopoulos2023" in said["bibtex"] for said in (lead, finding)] == [False, True]


def test_a_long_latex_table_breaks_into_pages_with_their_headings():
    pages = text_of(table_file(Table("t", ["n"], ([n] for n in range(80))), "tex")).split(r"\end{tabular}")
    assert [page.count("\\\\\n") for page in pages] == [37, 37, 9, 0]
