"""The editor of a word's senses."""

import io
import json

import docx
import pytest
from playwright.sync_api import expect

from senseline import induce_senses, read_dataset
from tests.support.data import ROOT
from tests.support.pages import (
    MARKUP,
    UNLABELLED,
    button,
    card,
    check_view,
    download,
    labels,
    saved,
    table,
    visit,
)

SPRING = ROOT / "examples" / "spring.tsv"


def column(page, name):
    return page.get_by_role("region", name=name, exact=True)


def ids(place):
    return [item.get_attribute("data-line") for item in place.locator("[data-line]").all()]


def names(page):
    return page.locator(".sense h2").all_inner_texts()


def caught_up(page):
    saved(page)
    expect(page.locator(".status-line")).to_contain_text("shares")


def click(page, place, name):
    button(place, name).first.click()
    caught_up(page)


def describe(page, name, action="Save", **fields):
    button(column(page, name), "Name and define").click()
    for label, text in fields.items():
        page.get_by_label(label, exact=True).fill(text)
    button(page.get_by_role("dialog"), action).click()


def on_screen(page):
    return [(name, ids(column(page, name))) for name in names(page)]


def in_entry(entry):
    return [(x["name"], [example["id"] for example in x["examples"]]) for x in entry["senses"]]


@pytest.mark.journey(slow_in_firefox=True)
def test_from_an_unlabelled_file_to_the_entry_that_the_library_gives(page, api):
    check_view(page, "start")
    page.get_by_label("Choose files").set_input_files(SPRING)
    page.get_by_label("Language").fill("en")
    button(page, "Find the senses").click()
    expect(page.locator(".verdict")).to_contain_text("Several senses", timeout=300_000)
    dataset = {"id": page.url.rpartition("/")[2]}
    check_view(page, "proposed")
    library = induce_senses(read_dataset(SPRING, language="en"))
    first, second, third, *_ = library.entries()[0]["senses"]

    def same():
        caught_up(page)
        assert on_screen(page) == in_entry(library.entries()[0])

    # Nothing that is half typed is saved.
    button(column(page, first["name"]), "Name and define").click()
    page.get_by_label("Name", exact=True).fill("half")
    check_view(page, "naming")
    page.keyboard.press("Escape")
    describe(page, first["name"], Name=MARKUP, Definition="the first, of several")
    library.edit(first["id"], name=MARKUP, definition="the first, of several")
    same()
    assert labels(api, dataset) == {}

    one, two, three = ids(column(page, MARKUP))
    click(page, page.locator(f'[data-line="{two}"]'), "Up")
    click(page, page.locator(f'[data-line="{three}"]'), "Reject")
    library.edit(first["id"], examples=[two, one], rejected_examples=[three])
    click(page, column(page, MARKUP), "Move it later")
    library.edit(first["id"], order=2)
    same()

    button(page, "Doubtful lines").click()
    expect(column(page, MARKUP).get_by_text("sure").first).to_be_visible()
    check_view(page, "doubtful")
    kept, moved = [id_ for id_ in ids(column(page, MARKUP)) if id_ not in (one, two)][:2]
    button(page.locator(f'.sense [data-line="{kept}"]'), "Confirm").click()
    button(page.locator(f'.sense [data-line="{moved}"]'), "Move").click()
    button(page.get_by_role("group", name="Move to"), second["name"]).click()
    library.label({kept: MARKUP, moved: second["name"]})
    button(page, "Examples").click()
    same()

    button(column(page, third["name"]), "Merge").click()
    page.get_by_role("radio", name=second["name"]).check()
    button(page.get_by_role("dialog"), "Merge").click()
    library.edit(third["id"], merge_into=second["id"])
    same()
    button(column(page, second["name"]), "Split").click()
    page.get_by_label("Name of part 1").fill("larger")
    page.get_by_label("Name of part 2").fill("smaller")
    check_view(page, "split")
    button(page.get_by_role("dialog"), "Split").click()
    larger, smaller = library.parts(second["id"])
    library.split(
        second["id"], [{"name": "smaller", "lines": smaller["lines"]}], name="larger", lines=larger["lines"]
    )
    same()

    # The downloads have what the screen has.
    page.reload()
    expect(column(page, "smaller")).to_be_visible()
    entry = library.entries()[0]
    assert on_screen(page) == in_entry(entry)
    assert [x["sense"] for x in table(page, "the lines")] == [x["sense"] for x in library.assignments()]
    senses = json.loads(download(page, "Download the entry as DMLex"))["entries"][0]["senses"]
    assert [sense["indicator"] for sense in senses] == names(page)
    text = "\n".join(
        x.text for x in docx.Document(io.BytesIO(download(page, "Download the entry as Word"))).paragraphs
    )
    places = [text.index(example["text"]) for sense in entry["senses"] for example in sense["examples"]]
    assert places == sorted(places)


@pytest.fixture
def proposed(page, api):
    dataset = api.upload(UNLABELLED, language="en")
    visit(page, f"/datasets/{dataset['id']}")
    page.get_by_role("button", name="a rougher method").click()
    expect(page.locator(".sense").first).to_be_visible()
    return dataset


def test_keeping_nesting_and_deleting_are_undone_one_at_a_time(page, api, proposed):
    first, second, *_ = before = names(page)
    button(page, "Keep these senses").dblclick()
    caught_up(page)
    expect(page.locator(".sense .badge")).to_have_count(0)
    assert len(api.json(f"/v1/datasets/{proposed['id']}/changes")["items"]) == 1
    button(column(page, first), "Name and define").click()
    page.get_by_label("Subsense of").select_option(second)
    click(page, page, "Save")
    expect(column(page, first).locator(".number")).to_have_text("1.1")
    click(page, column(page, second), "Delete")
    expect(card(page, "with no sense").locator("[data-line]").first).to_be_visible()
    check_view(page, "deleted")
    # The other word is as it was, in the downloads too.
    assert all(row["sense"] for row in table(page, "all lines") if row["lemma"] == "crane")
    for _ in range(3):
        page.keyboard.press("Control+z")
    expect(page.locator(".sense.proposed h2")).to_have_text(before)


def test_the_second_writer_is_told_and_loses_no_text(page, api, proposed):
    path = f"/v1/datasets/{proposed['id']}"
    first = api.json(f"{path}/entries")["items"][0]["senses"][0]
    button(column(page, first["name"]), "Name and define").click()
    api.patch(f"{path}/senses/{first['id']}", json={"definition": "their words"}).raise_for_status()
    page.get_by_label("Definition").fill("my words")
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_contain_text("their words")
    expect(page.get_by_role("alert")).to_contain_text("my words")
    expect(page.locator(".definition")).to_have_text("their words")
    click(page, page, "Replace with mine")
    expect(page.locator(".definition")).to_have_text("my words")

    # This tab has not heard of the new name.
    api.patch(f"{path}/senses/{first['id']}", json={"name": "renamed"}).raise_for_status()
    line = ids(column(page, first["name"]))[0]
    click(page, page.locator(f'.sense [data-line="{line}"]'), "Confirm")
    assert labels(api, proposed) == {line: "renamed"}
    assert names(page)[0] == "renamed"


def test_a_possible_subsense_takes_one_click_and_stays_at_another_grain(page, api):
    dataset = api.upload(SPRING, language="en")
    api.induce(dataset, "auto")
    visit(page, f"/datasets/{dataset['id']}")
    part = page.locator(".subsenses li").last
    name = part.get_attribute("aria-label")
    check_view(page, "subsenses")
    click(page, part, "Make it a subsense")
    expect(column(page, name)).to_contain_text("a subsense of")
    kept = page.locator(".sense.kept h2").all_inner_texts()
    button(page, "More").click()
    expect(button(page, "More")).to_have_attribute("aria-pressed", "true")
    expect(page.locator(".sense.kept h2")).to_have_text(kept)
