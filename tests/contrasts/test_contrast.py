from collections import Counter
from xml.etree import ElementTree

import pytest
from scipy.stats import false_discovery_control, fisher_exact

from senseline import (
    InputError,
    fit_tagger,
    induce_senses,
    make_dataset,
    read_dataset,
    run_contrast,
    run_experiment,
)
from tests.support.contrasts import SHIFT, STABLE, grouped
from tests.support.data import ENGLISH, read_tsv, shared

SVG = "{http://www.w3.org/2000/svg}"


def two_words(**options):
    (bank, senses), (crane, more) = grouped(SHIFT, **options), grouped(STABLE, "crane", **options)
    return make_dataset(crane + bank), senses | more


def by_lemma(contrast):
    return {word["lemma"]: word for word in contrast.words()}


def test_the_dutch_labels_by_country():
    contrast = run_contrast(read_dataset(path := shared("senses/dutch.tsv"), language="nl"), "Country")
    distinct = {
        (x["lemma"], x["sense"], x["country"], x["left"], x["target"], x["right"]) for x in read_tsv(path)
    }
    counts, words = Counter(line[:3] for line in distinct), contrast.words()
    for x in contrast.shares():
        assert x["share"] * x["n_lines"] == pytest.approx(counts[x["lemma"], x["sense"], x["value"]])
    assert {word["basis"] for word in words} == {"labels"}
    assert [warning.code for warning in contrast.warnings] == ["repeated_lines"]
    table = [[counts["heffen", f"heffen_{n}", place] for n in (1, 2)] for place in ("Belgium", "Netherlands")]
    assert by_lemma(contrast)["heffen"]["p_value"] == pytest.approx(fisher_exact(table).pvalue, abs=0.03)
    assert [x["p_adjusted"] for x in words] == list(false_discovery_control([x["p_value"] for x in words]))
    assert [x["change"] for x in words] == sorted((x["change"] for x in words), reverse=True)


def test_from_a_lead_to_a_finding():
    dataset, truth = two_words(labelled=False)
    contrast = run_contrast(dataset, "group")
    bank, crane = contrast.words()
    assert (bank["lemma"], bank["basis"], bank["p_value"], bank["p_adjusted"]) == (
        "bank",
        "uncorrected",
        None,
        None,
    )
    assert bank["context_p_adjusted"] < 0.01 < crane["context_p_adjusted"]
    assert [warning.code for warning in contrast.warnings] == ["uncorrected"]

    sample = contrast.sample(25)
    assert set(Counter((x["lemma"], x["value"]) for x in sample).values()) == {25}
    assert {x["id"] for x in contrast.sample(10)} < {x["id"] for x in sample}
    contrast.label({x["id"]: truth[x["id"]] for x in sample})
    bank, crane = contrast.words()
    assert (bank["basis"], bank["n_labelled"], contrast.warnings) == ("corrected", 50, [])
    assert bank["p_adjusted"] < 0.01 < crane["p_adjusted"]
    for x in contrast.shares("bank"):
        assert x["low"] <= SHIFT[x["value"]].get(x["sense"], 0) / 100 <= x["high"]
    # The sample belongs to the lines, whatever their order and whichever contrast drew it.
    lines = grouped(SHIFT, labelled=False)[0][::-1]
    again = make_dataset(lines).with_labels({x["id"]: truth[x["id"]] for x in sample if x["lemma"] == "bank"})
    assert [x["count"] for x in run_contrast(again, "group").shares()] == [
        x["count"] for x in contrast.shares("bank")
    ]


def test_labels_from_the_queue_train_and_never_correct():
    dataset, truth = two_words(labelled=False)
    tagger = fit_tagger(dataset)
    tagger.label(queued := {x["id"]: truth[x["id"]] for x in tagger.queue(40)})
    for contrast in (
        run_contrast(dataset, "group", tagger=tagger),
        run_contrast(dataset.with_labels(queued), "group"),
    ):
        bank = by_lemma(contrast)["bank"]
        assert (bank["basis"], bank["p_value"], bank["message_codes"]) == (
            "uncorrected",
            None,
            ["too_few_labels"],
        )
        assert bank["gained"] == ["data"]
    own = run_contrast(dataset.with_labels(dict(list(truth.items())[::4])), "group", random_labels=True)
    assert {word["basis"] for word in own.words()} == {"corrected"}


def test_a_runs_clusters():
    dataset = two_words(labelled=False)[0]
    results = run_experiment(dataset, algorithms=["kmeans", "rb"], k=3, stability=0)
    with pytest.raises(InputError, match="from 1 to 2"):
        run_contrast(dataset, "group", experiment=results)
    contrast = run_contrast(dataset, "group", experiment=results, run=2)
    expected = {x["id"]: f"{x['lemma']}.{x['cluster']}" for x in results.assignments(2)}
    assert {x["id"]: x["sense"] for x in contrast.lines()} == expected
    with pytest.raises(InputError, match="another dataset"):
        run_contrast(make_dataset(grouped(STABLE, "spring")[0]), "group", experiment=results, run=1)


def test_its_own_clusters_have_the_names_that_an_entry_gives_them():
    bank = (x for x in read_tsv(ENGLISH) if x["lemma"] == "bank")
    rows = [x | {"sense": None, "variables": {"half": i % 2}} for i, x in enumerate(bank)]
    dataset = make_dataset(rows, language="en")
    named = {x["id"]: x["sense"] for x in induce_senses(dataset).assignments()}
    assert {x["id"]: x["sense"] for x in run_contrast(dataset, "half").lines()} == named
    assert len(set(named.values())) == 2


def test_one_words_trouble_stops_no_other():
    three = SHIFT | {"1950": {"river": 30, "money": 30}}
    lines = grouped(three)[0] + grouped(STABLE, "crane")[0] + grouped({"1900": {"coil": 9}}, "spring")[0]
    lines += (
        grouped({"": {"club": 4}}, "bat")[0]
        + grouped({"1900": {"a": 1}, "1950": {"a": 1}}, "seal", labelled=False)[0]
    )
    contrast = run_contrast(make_dataset(lines), "group")
    words = by_lemma(contrast)
    assert {lemma: (word["message_codes"], word["p_value"] is None) for lemma, word in words.items()} == {
        "bank": ([], False),
        "crane": (["missing_group"], False),
        "seal": (["missing_group"], True),
        "spring": (["one_value"], True),
        "bat": (["no_lines"], True),
    }
    assert "1950" in words["crane"]["message"]
    assert (words["bank"]["gained"], words["bank"]["lost"]) == (["data"], [])
    assert {(x["sense"], x["value"]) for x in words["bank"]["gained_lines"]} == {("data", "2000")}
    assert len(contrast.lines("bank", "data")) == 20
    assert by_lemma(run_contrast(make_dataset(lines), "group", values=[2000, 1900]))["bank"]["lost"] == [
        "data"
    ]


@pytest.mark.parametrize(("first", "last"), [("old", "new"), ("before", "after"), ("pre", "post")])
def test_gains_follow_time_and_not_the_alphabet(first, last):
    (word,) = run_contrast(
        make_dataset(grouped({first: SHIFT["1900"], last: SHIFT["2000"]})[0]), "group"
    ).words()
    assert (word["gained"], word["lost"], word["only_in"]) == (["data"], [], [])


def test_without_an_order_a_sense_is_only_in_one_group(tmp_path):
    counts = {"APAC": {"river": 60, "pile": 20}, "EU": SHIFT["2000"], "NA": SHIFT["1900"]}
    contrast = run_contrast(make_dataset(grouped(counts)[0]), "group")
    (word,) = contrast.words()
    assert (word["n_lines"], word["gained"], word["lost"]) == (280, [], [])
    assert word["only_in"] == [{"sense": "data", "value": "EU"}, {"sense": "pile", "value": "APAC"}]
    assert {(x["sense"], x["value"]) for x in word["only_in_lines"]} == {("data", "EU"), ("pile", "APAC")}
    contrast.write_plot(tmp_path / "all.html")
    page = (tmp_path / "all.html").read_text(encoding="utf-8")
    assert ("data only in EU" in page, "gain" in page.lower()) == (True, False)


def test_a_speaker_is_noticed_and_resampled():
    lines = [
        x | {"variables": x["variables"] | {"Speaker ID": x["variables"]["group"] + x["sense"]}}
        for x in grouped(SHIFT)[0]
    ]
    found, naive = (run_contrast(make_dataset(lines), "group", document=name) for name in (None, "none"))
    assert [warning.code for warning in found.warnings] == ["document_chosen", "few_documents"]
    assert naive.words()[0]["p_value"] < 0.001 < 0.1 < found.words()[0]["p_value"]
    assert all(
        a["low"] <= b["low"] and a["high"] > b["high"]
        for a, b in zip(found.shares(), naive.shares(), strict=True)
    )


def test_plots_draw_the_shares_and_keep_text_as_text(tmp_path):
    hostile = "<script>&\x01"
    counts = {"1900": {hostile: 30, "b": 10}, "1910": {hostile: 20, "b": 20}, "2000": {hostile: 20, "b": 20}}
    contrast = run_contrast(make_dataset(grouped(counts, "<b>")[0]), "group")
    contrast.write_plot(tmp_path / "bars.svg", kind="bars")
    bars = ElementTree.parse(tmp_path / "bars.svg").findall(f"{SVG}g/{SVG}g/{SVG}rect")
    assert [float(bar.get("height")) / 240 for bar in bars] == [0.75, 0.5, 0.5, 0.25, 0.5, 0.5]
    contrast.write_plot(tmp_path / "time.svg")
    x = [float(dot.get("cx")) for dot in ElementTree.parse(tmp_path / "time.svg").iter(f"{SVG}circle")]
    assert (x[1] - x[0]) / (x[2] - x[0]) == pytest.approx(0.1, abs=0.001)
    contrast.write_plot(tmp_path / "all.html")
    page = (tmp_path / "all.html").read_text(encoding="utf-8")
    assert ("<script>" in page, "&lt;script&gt;" in page, "<svg" in page) == (False, True, True)
