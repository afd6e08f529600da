"""Contrasts in the explorer."""

import re
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.support.contrasts import grouped
from tests.support.data import ROOT, read_tsv
from tests.support.pages import button, card, check_view, download, labels, saved, table, visit

PERIODS = ROOT / "examples" / "periods.tsv"
GOLD = {row["id"]: row["sense"] for row in read_tsv(PERIODS)}


def start(page, api, lines):
    dataset = api.upload(lines)
    path = api.post("/v1/contrasts", json={"dataset": dataset["id"], "by": "group"}).headers["Location"]
    visit(page, path)
    return dataset


def cells(place):
    return [row.locator("th, td").all_inner_texts() for row in place.locator("tbody tr").all()]


def test_from_the_bins_to_a_table_for_a_paper(page, api):
    dataset = api.upload(PERIODS, language="en", sense_column="-")
    visit(page, f"/datasets/{dataset['id']}/contrasts")
    groups = card(page, "New contrast").locator("tbody th")
    page.get_by_label("Bins").fill("2")
    expect(groups).to_have_text([re.compile(r"^19\d\d–\d{4}$")] * 2)
    page.get_by_label("Bins").fill("1980")
    expect(groups).to_have_text(["before 1980", "from 1980"])
    page.get_by_label("Words in before 1980").fill("2,000,000")
    page.get_by_label("Words in from 1980").fill("500000")
    check_view(page, "contrasts")
    button(page, "Compare").dblclick()
    expect(page.get_by_text("They are a lead to follow")).to_be_visible()
    (contrast,) = api.json("/v1/contrasts", dataset=dataset["id"])["items"]
    assert contrast["spec"]["bins"] == [1980]
    expect(card(page, "The lines behind a share").locator("li")).to_have_count(8)

    page.get_by_role("link", name="Label the random sample").click()
    expect(page.get_by_text("0 of 40 labelled")).to_be_visible()
    assert not re.search(r"1980|mouse\.\d", page.locator("main").inner_text())
    ids = page.locator(".sample li").evaluate_all("rows => rows.map((row) => row.dataset.line)")
    page.get_by_label("Sense of line 1", exact=True).focus()
    for i, id_ in enumerate(ids[:37]):
        page.keyboard.insert_text(GOLD[id_])
        page.keyboard.press(("Enter", "Tab")[i % 2])
    saved(page)
    expect(page.locator(".sample li")).to_have_count(40)
    check_view(page, "sample")
    page.get_by_label("Sense of line 38").fill(GOLD[ids[37]])
    page.go_back()
    expect(page.get_by_text("count the labels of 38 of the 40 lines")).to_be_visible()
    check_view(page, "contrast")
    page.get_by_role("link", name="Label the other lines").click()
    expect(page.get_by_text("0 of 2 labelled")).to_be_visible()
    page.get_by_label("Sense of line 1").fill(GOLD[ids[38]])
    page.reload()
    expect(page.get_by_text(re.compile("0 of 1 labelled|1 of 2 labelled"))).to_be_visible()
    page.locator(f'[data-line="{ids[39]}"] input').fill(GOLD[ids[39]])
    page.get_by_role("link", name="See the result").click()
    expect(page.get_by_text("These shares count labels.", exact=True)).to_be_visible()
    assert labels(api, dataset) == GOLD

    shares = card(page, "The table of shares")
    button(shares, "Per million words").click()
    expect(shares.locator("tbody td:last-child")).to_have_text(["30.0", "10.0", "10.0", "0.0"])
    assert [[x["sense"], x["value"]] for x in table(page, "the shares")] == [x[:2] for x in cells(shares)]
    printed = download(page, "Download the shares as LaTeX").decode()
    assert r"Word & Sense & Group & Lines & Labelled & \% (95\% interval) & Per million" in printed
    assert r"mouse & device & from 1980 & 20 & 20 & 75.0 (53.1–88.8) & 30.0 \\" in printed
    expect(card(page, "Methods")).to_contain_text("the labels of 40 of 40 lines")
    assert b"@article{wilson1927" in download(page, "Download the methods as BibTeX")


def test_the_word_stays_and_time_keeps_its_gaps(page, api):
    def counts(*rivers):
        return {
            year: {"river": n, "money": 10 - n}
            for year, n in zip(("1900", "1910", "2000"), rivers, strict=True)
        }

    (bank, _), (crane, _) = grouped(counts(9, 8, 1)), grouped(counts(7, 5, 4), "crane")
    bank[0] |= {"variables": {}}
    dataset = start(page, api, bank + crane)
    dots = page.locator(".scatterlayer .point")
    expect(dots).to_have_count(6)
    x = [dot.bounding_box()["x"] for dot in dots.all()]
    assert (x[1] - x[0]) / (x[2] - x[0]) == pytest.approx(0.1, abs=0.01)
    bars = [bar.bounding_box() for bar in page.locator(".yerror").all()]
    assert max(bar["y"] + bar["height"] for bar in bars[:3]) < min(bar["y"] for bar in bars[3:])
    expect(page.get_by_text("There are no rates per million words")).to_be_visible()
    check_view(page, "contrast-over-time")
    written = " ".join(ElementTree.fromstring(download(page, "Save as SVG")).itertext())
    assert "bank: Shares by group (labels)" in written
    assert "1 line left out, with no group" in written

    api.label(dataset, {line["id"]: "river" for line in bank})
    page.reload()
    expect(card(page, "Words, by").locator("tbody a")).to_have_text(["crane", "bank"])
    expect(page.locator("h2.headword")).to_have_text("bank")
    button(page, "Word").click()
    expect(card(page, "Words, by").locator("tbody a")).to_have_text(["bank", "crane"])
    assert [row["lemma"] for row in table(page, "the ranking")] == ["bank", "crane"]
    assert {row["lemma"] for row in table(page, "the shares")} == {"bank"}
