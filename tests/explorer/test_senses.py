"""The main path, with the default model: from an unlabelled file to an entry."""

import json

import pytest
from playwright.sync_api import expect

from tests.support.data import ROOT
from tests.support.pages import MARKUP, UNLABELLED, button, check_view, download, labels, saved, visit


def column(page, name):
    return page.get_by_role("region", name=name, exact=True)


def ids(place):
    return [item.get_attribute("data-line") for item in place.locator("[data-line]").all()]


def caught_up(page):
    saved(page)
    expect(page.locator(".status-line")).to_contain_text("The shares count")


@pytest.mark.journey
def test_from_an_unlabelled_file_to_an_entry(page, api):
    check_view(page, "start")
    page.get_by_label("Choose files").set_input_files(ROOT / "examples" / "spring.tsv")
    page.get_by_label("Language").fill("en")
    button(page, "Find the senses").click()
    expect(page.locator(".verdict")).to_contain_text("Several senses", timeout=300_000)
    dataset = {"id": page.url.rpartition("/")[2]}
    check_view(page, "proposed")
    names, shown = page.locator(".sense h2").all_inner_texts(), [ids(x) for x in page.locator(".sense").all()]
    assert len(names) >= 3

    # Nothing that is half typed is saved.
    button(column(page, names[0]), "Name and define").click()
    page.get_by_label("Name", exact=True).fill("half")
    page.keyboard.press("Escape")
    assert labels(api, dataset) == {}

    button(column(page, names[0]), "Name and define").click()
    page.get_by_label("Name", exact=True).fill(MARKUP)
    page.get_by_label("Definition").fill("the first, of several")
    check_view(page, "naming")
    button(page, "Save").click()
    names[0] = MARKUP
    expect(page.locator(".sense h2")).to_have_text(names)
    caught_up(page)
    expect(page.locator(".sense h2")).to_have_text(names)
    kept = {id_: name for name, own in zip(names, shown, strict=True) for id_ in own}
    assert labels(api, dataset) == kept

    page.get_by_role("button", name="Doubtful lines").click()
    expect(column(page, MARKUP).get_by_text("sure").first).to_be_visible()
    check_view(page, "doubtful")
    first, second = ids(column(page, MARKUP))[:2]
    button(page.locator(f'[data-line="{first}"]'), "Confirm").click()
    button(page.locator(f'[data-line="{second}"]'), "Move").click()
    button(page.get_by_role("group", name="Move to"), names[1]).click()
    expect(column(page, names[1]).locator(f'[data-line="{second}"]')).to_contain_text("Labelled")
    caught_up(page)
    kept |= {first: MARKUP, second: names[1]}
    assert labels(api, dataset) == kept

    button(column(page, names[2]), "Merge").click()
    page.get_by_role("radio", name=names[1]).check()
    button(page.get_by_role("dialog"), "Merge").click()
    expect(column(page, names[2])).to_have_count(0)
    caught_up(page)
    assert set(labels(api, dataset).values()) == set(names) - {names[2]}
    button(page, "Undo").click()
    expect(page.locator(".sense h2")).to_have_text(names)
    assert labels(api, dataset) == kept

    button(column(page, names[1]), "Split").click()
    page.get_by_label("Name of part 1").fill("larger")
    page.get_by_label("Name of part 2").fill("smaller")
    check_view(page, "split")
    button(page.get_by_role("dialog"), "Split").click()
    caught_up(page)
    after = labels(api, dataset)
    assert {after[id_] for id_, sense in kept.items() if sense == names[1]} <= {"larger", "smaller"}
    assert set(after.values()) == {*names, "larger", "smaller"} - {names[1]}

    page.reload()
    expect(page.locator(".sense h2")).to_have_text([MARKUP, "larger", *names[2:], "smaller"])
    entry = json.loads(download(page, "Download the entry as DMLex"))["entries"][0]
    assert {sense["indicator"] for sense in entry["senses"]} == set(after.values())
    assert b"the first, of several" in download(page, "Download the entry as HTML")


@pytest.fixture
def proposed(page, api):
    dataset = api.upload(UNLABELLED, language="en")
    visit(page, f"/datasets/{dataset['id']}")
    page.get_by_role("button", name="a rougher method").click()
    expect(page.locator(".sense").first).to_be_visible()
    return dataset


def test_undoing_the_first_edit_brings_the_proposals_back(page, api, proposed):
    names = page.locator(".sense h2").all_inner_texts()
    button(page, "Keep these senses").dblclick()
    caught_up(page)
    assert len(api.json(f"/v1/datasets/{proposed['id']}/changes")["items"]) == 1
    page.keyboard.press("Control+z")
    expect(page.locator(".status-line")).to_contain_text("These are proposals")
    expect(page.locator(".sense h2")).to_have_text(names)
    saved(page)
    assert labels(api, proposed) == {}

    button(page.locator(".sense").first, "Split").click()
    page.get_by_label("Name of part 1").fill("one")
    page.get_by_label("Name of part 2").fill("other")
    button(page.get_by_role("dialog"), "Split").click()
    caught_up(page)
    expect(page.locator(".sense h2")).to_have_text(["one", *names[1:], "other"])
    page.get_by_label("Next word").click()
    expect(page.locator(".status-line")).to_contain_text("These are proposals")
