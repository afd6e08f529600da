"""Experiments in the explorer, on a file whose text and labels hold HTML."""

import re
import struct
from xml.etree import ElementTree

import pytest
from playwright.sync_api import expect

from tests.support.data import ENGLISH
from tests.support.pages import (
    MARKUP,
    ROWS,
    UNLABELLED,
    button,
    card,
    check_view,
    download,
    file,
    labels,
    saved,
    table,
    visit,
)

LINK = "<a href='/x'>river</a>"
# In each heat map, the labels that run into others. Slanted ones are apart if their starts are.
_OVERLAPS = """() => [...document.querySelectorAll(".main-svg:has(.hm)")].flatMap((plot) => {
    const boxes = (selector) =>
        [...plot.querySelectorAll(selector)].map((x) => [x.textContent, x.getBoundingClientRect()]);
    const level = boxes(".ytick text, .heatmap-label text"), slanted = boxes(".xtick text");
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    return [
        ...level.filter(([, a]) => level.some(([, b]) => a !== b && meet(a, b))),
        ...slanted.filter(([, a], i) => i && a.right - slanted[i - 1][1].right < 17),
    ].map(([text]) => text);
})"""


def hostile_file():
    cells = [
        (
            f"<i>{r['lemma']}",
            r["sense"].replace("river", LINK),
            f"{MARKUP} {r['left']}",
            r["target"],
            r["right"],
            f"<b>{i % 2}",
        )
        for i, r in enumerate(ROWS)
    ]
    header = "lemma\tsense\tbefore it\tkwic\tright\t<u>genre\n"
    return file("<s>mine.tsv", header + "".join("\t".join(row) + "\n" for row in cells))


def points(page, panel=0):
    return page.locator(".js-plotly-plot").nth(panel).locator(".scatterlayer .point")


def dimmed(page, panel=0):
    return page.locator(".js-plotly-plot").nth(panel).locator('.scatterlayer .point[style*="opacity: 0.12"]')


def lasso(page, left, right):
    """Around a strip of the first plot, between two shares of its width."""
    page.locator(".nsewdrag").first.scroll_into_view_if_needed()
    box = page.locator(".nsewdrag").first.bounding_box()
    corners = [(left, 0.01), (right, 0.01), (right, 0.99), (left, 0.99), (left, 0.02)]
    for i, (x, y) in enumerate(corners):
        page.mouse.move(box["x"] + x * box["width"], box["y"] + y * box["height"], steps=4)
        if i == 0:
            page.mouse.down()
    page.mouse.up()


def same_as_its_file(page, title, what):
    rows = card(page, title).locator("tbody tr, tfoot tr").all()
    written = table(page, what)
    assert len(rows) == len(written)
    for row, cells in zip(rows, written, strict=True):
        (label, *figures), (_, name, *values) = row.locator("td").all_inner_texts(), cells.values()
        assert label == name
        for figure, value in zip(figures, values, strict=True):
            if value in ("", "true", "false"):
                assert figure in {"": ("", "–"), "true": ("yes",), "false": ("no",)}[value]
            else:
                assert (
                    abs(float(figure.replace("−", "-")) - float(value))
                    <= 0.5 * 10 ** -len(figure.partition(".")[2]) + 1e-9
                )
    return written


@pytest.mark.journey(slow_in_firefox=True)
def test_from_a_dropped_file_to_one_line(page, api):
    page.get_by_label("Choose files").set_input_files(hostile_file())
    expect(page.get_by_text("66 lines of 2 words")).to_be_visible()
    page.get_by_label("left column").select_option("before it")
    page.get_by_label("Language").fill("en")
    expect(page.locator(".concordance li").first).to_contain_text(MARKUP)
    button(page, "Set up an experiment").click()

    # By role, since the page that is leaving may still show a button "Rename own grid".
    page.get_by_role("radio", name="own grid").check()
    page.get_by_label("tfidf").check()
    page.get_by_label("window", exact=True).fill("0")
    expect(page.get_by_role("alert")).to_contain_text("models[0].window must be")
    page.get_by_label("window", exact=True).fill("2, 20")
    page.get_by_label("h2").check()
    page.get_by_label("name", exact=True).fill("narrow, wide")
    page.get_by_text("More options").last.click()
    page.get_by_label("min share").fill("0,05")
    expect(page.get_by_text("8 runs, 4 models, 2 words.")).to_be_visible()
    check_view(page, "new-experiment")
    button(page, "Start").dblclick()

    expect(page.get_by_text("These data cannot tell the 8 runs apart. That takes at least 7")).to_be_visible()
    spec = api.json(f"/v1/experiments/{page.url.rpartition('/')[2]}")["spec"]
    assert (spec["name"], spec["min_share"]) == ("narrow, wide", 0.05)
    assert api.json("/v1/experiments", dataset=spec["dataset"])["total"] == 1
    expect(page.locator(".js-plotly-plot")).to_have_count(4)
    check_view(page, "compare")
    runs = same_as_its_file(page, "8 runs", "the runs")
    assert float(runs[0]["low"]) <= float(runs[0]["ari"]) <= float(runs[0]["high"])
    assert "baseline: one_cluster" in [run["label"] for run in runs]
    assert same_as_its_file(page, "How 4 models", "the models")[-1]["label"] == "baseline: chance"
    button(card(page, "8 runs"), "Purity").click()
    expect(page).to_have_url(re.compile("runs_sort=-purity"))
    page.reload()
    expect(card(page, "8 runs").locator("[aria-sort=descending]")).to_have_text("Purity")
    purities = [float(run["purity"]) for run in same_as_its_file(page, "8 runs", "the runs")[:8]]
    assert purities == sorted(purities, reverse=True)
    with page.expect_response(re.compile("order=purity")):
        button(card(page, "8 runs"), "Purity").click()
    rising = [run["label"] for run in table(page, "the runs")[:8]]
    expect(card(page, "8 runs").locator("tbody a")).to_have_text(rising)
    assert [run["label"] for run in table(page, "all scores of the runs")[:8]] == rising
    picture = download(page, "Save as PNG: Map of the models")
    assert struct.unpack(">II", picture[16:24]) == (3000, 2100)

    page.get_by_role("link", name="<i>bank").click()
    expect(points(page)).to_have_count(36)
    expect(page.locator(".legendtext")).to_have_text([LINK, "finance"])
    points(page).first.hover(force=True)
    expect(page.get_by_role("tooltip")).to_contain_text(MARKUP)
    check_view(page, "word")
    page.get_by_label("Shape").select_option(label="<u>genre")
    page.get_by_label("Add a model").select_option(index=2)
    expect(points(page, 1)).to_have_count(36)
    lasso(page, 0.01, 0.5)
    expect(button(page, "Clear the selection")).to_be_visible()
    chosen = int(card(page, "Concordance").locator("header [role=status]").inner_text().split()[0])
    assert 0 < chosen < 36
    for change in (lambda: page.set_viewport_size({"width": 1000, "height": 900}), page.reload):
        change()
        for panel in (0, 1):
            expect(dimmed(page, panel)).to_have_count(36 - chosen)
    assert len(table(page, "these lines")) == chosen
    drawing = download(page, "Save as SVG").decode()
    written = "".join(ElementTree.fromstring(drawing).itertext())
    assert [
        text
        for text in ("<i>bank: bow(", "finance", "<b>1", "Shape: <u>genre", "narrow, wide")
        if text not in written
    ] == []
    assert "select-outline" not in drawing

    page.get_by_label(re.compile(rf"cluster 1, {re.escape(LINK).replace('/', '.')}")).press("Enter")
    expect(card(page, "Words that mark").locator("tbody")).to_contain_text("water")
    page.get_by_label("Search the lines").fill("OTTER")
    expect(page.locator(".concordance li")).to_have_count(1)
    page.locator(".concordance a").press("Enter")
    expect(page.locator(".current")).to_contain_text(f"{MARKUP} An otter slid down the bank into")
    assert page.locator(".current span", has_text="stream").get_attribute("title").startswith("weight")
    check_view(page, "line")
    page.go_back()
    expect(page.get_by_label("Search the lines")).to_have_value("OTTER")
    expect(button(page, "Clear the selection")).to_be_visible()


def test_the_example_takes_one_click_and_shows_lost_lines_apart(page):
    button(page, "Compare methods on a labelled example").click()
    expect(page.get_by_text("These data cannot tell the 150 runs apart")).to_be_visible()
    expect(button(card(page, "150 runs"), "Coverage")).to_be_visible()
    expect(button(card(page, "150 runs"), "Among the best")).to_have_count(0)
    expect(page.locator(".heatmaplayer image")).to_have_count(2)
    assert page.evaluate(_OVERLAPS) == []
    check_view(page, "example-compared")
    for _ in range(2):
        button(card(page, "150 runs"), "Coverage").click()
    page.get_by_role("link", name=re.compile("logent")).first.click()
    expect(page.get_by_text("lost by this model")).to_be_visible()
    expect(points(page)).to_have_count(36)
    page.get_by_label("Layout").select_option(label="PCA")
    expect(page.locator("small", has_text=re.compile(r"^\d+ lines? lost"))).to_be_visible()


def test_every_view_of_a_word_has_its_latest_senses(page, api):
    dataset = api.upload(UNLABELLED, language="en")
    path = api.run(dataset, algorithms=["rbr"], k=2)
    visit(page, path)
    expect(page.get_by_text("These lines were grouped without labels")).to_be_visible()
    members = api.json(f"{path}/runs/1/assignments", lemma="bank", cluster=0)["items"]
    kept, corrected, *others = (item["id"] for item in members)
    api.label(dataset, {kept: "earlier"})
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    visit(page, f"{path}/word")
    expect(points(page)).to_have_count(36)
    assert not [url for url in asked if "/occurrences" in url or "/assignments" in url]
    button(page, "Label all of cluster 0").click()
    page.get_by_label("Name", exact=True).fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.get_by_label(f"Sense of {corrected}", exact=True)).to_have_value(MARKUP)
    page.get_by_label(f"Sense of {corrected}", exact=True).fill("other")
    page.keyboard.press("Enter")
    saved(page)
    wanted = dict.fromkeys(others, MARKUP) | {kept: "earlier", corrected: "other"}
    assert labels(api, dataset) == wanted
    assert {row["id"]: row["sense"] for row in table(page, "the clusters") if row["sense"]} == wanted
    page.locator(f'[data-line="{corrected}"] a').click()
    expect(card(page, "Context words").get_by_label("Sense of")).to_have_value("other")


def test_merged_senses_a_column_named_cluster_and_steady_colours(page, api):
    # "north" is the commoner value of one word, and the rarer of the other.
    rows = [
        x | {"variables": {"cluster": ("north", "south")[(i % 4 > 0) == (x["lemma"] == "bank")]}}
        for i, x in enumerate(ROWS)
    ]
    path = api.run(api.upload(rows), algorithms=["rbr"], k=2, merge_senses={"any": ["river", "finance"]})
    visit(page, f"{path}/word?lemma=bank")
    expect(page.locator(".legendtext")).to_have_text(["any"])
    page.get_by_label("Colour", exact=True).select_option(label="cluster (your column)")
    colours = []
    for lemma in dict.fromkeys(row["lemma"] for row in rows):
        page.get_by_label("Word", exact=True).select_option(lemma)
        expect(points(page)).to_have_count(sum(row["lemma"] == lemma for row in rows))
        expect(page.locator(".legendtext")).to_have_text(["north", "south"])
        colours.append(page.locator(".legendpoints path").first.evaluate("x => x.style.fill"))
    assert colours[0] == colours[1]


def test_colours_need_only_the_address_and_a_cut_address_opens(page, api):
    rows = [x | {"variables": {"year": str(1900 + 2 * i), "place": "abc"[i % 3]}} for i, x in enumerate(ROWS)]
    rows = [x for x in rows if x["lemma"] != "bank" or x["variables"]["place"] != "a"]
    path = api.run(api.upload(rows), algorithms=["rbr"], k=2)
    legend = page.locator(".legendtext")

    def colours():
        fills = page.locator(".legendpoints path").evaluate_all("all => all.map((x) => x.style.fill)")
        return dict(zip(legend.all_text_contents(), fills, strict=True))

    with page.expect_response(re.compile("/groups")):
        visit(page, f"{path}/word?lemma=crane&colour=v:place")
    expect(legend).to_have_text(["a", "b", "c"])
    usual = colours()
    assert page.evaluate("localStorage.length") == 0
    visit(page, f"{path}/word?lemma=bank&colour=v:place")
    page.reload()
    expect(legend).to_have_text(["b", "c"])
    expect(page.locator(".legendpoints path").first).to_have_css("fill", usual["b"])

    page.get_by_label("Colour", exact=True).select_option("v:year")
    expect(legend).to_have_text([f"{year}–{year + 9}" for year in range(1900, 1980, 10)])
    fills = set(points(page).evaluate_all("all => all.map((x) => x.style.fill)"))
    assert fills == set(colours().values())
    assert len(fills) == 8
    page.get_by_label("Shape").select_option("cluster")
    page.locator(".confusion th button").first.click()
    expect(button(page, "Clear the selection")).to_be_visible()
    written = " ".join(ElementTree.fromstring(download(page, "Save as SVG")).itertext())
    assert "Colour: year. Shape: cluster in the run bow(" in written
    check_view(page, "word-by-year")
    whole = page.url
    for cut in (2, 3):
        page.goto(whole[:-cut])
        expect(page.get_by_text("This address was cut short")).to_be_visible()
        expect(page.get_by_text("24 of 24 lines")).to_be_visible()
    page.goto(whole[: whole.index("year")])
    expect(legend).to_have_text(["finance", "river"])


def test_cancelled_and_missing_experiments_say_what_to_do(page, api):
    path = api.start(
        api.upload(ENGLISH), algorithms=[{"type": "rbr", "trials": 1000}], repeats=100, k=[5, 6, 7]
    )
    visit(page, path)
    expect(button(page, "Cancel")).to_be_visible()
    # The page goes on following the job after the service has been away.
    page.evaluate("() => { window.realFetch = fetch; window.fetch = () => Promise.reject(new TypeError()); }")
    expect(page.get_by_role("alert")).to_contain_text("Senseline does not answer")
    page.evaluate("() => { window.fetch = realFetch; }")
    expect(page.get_by_role("alert")).to_have_count(0)
    button(page, "Cancel").click()
    expect(page.get_by_role("link", name="Start another")).to_be_visible()
    api.delete(path)
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("It may have been deleted")
    assert "script-src 'self';" in api.get("/").headers["Content-Security-Policy"]
