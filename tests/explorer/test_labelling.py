"""Labelling in real Chromium, behind a key, with a sense that holds HTML."""

import csv

import pytest
from playwright.sync_api import expect

from tests.support.data import ENGLISH, read_tsv

ROWS = [row for row in read_tsv(ENGLISH) if row["lemma"] != "pitch"]
MARKUP = "<img id=pwn src=x>"
GOLD = {row["id"]: row["sense"].replace("river", MARKUP) for row in ROWS}


@pytest.fixture
def home(deployed_service):
    return deployed_service.url


@pytest.fixture
def dataset(deployed):
    return deployed.upload([row | {"sense": None} for row in ROWS], language="en")


def sign_in(page, key, address):
    page.goto(f"/#{address.removeprefix('/v1')}")
    page.get_by_label("key", exact=True).fill(key)
    page.keyboard.press("Enter")


def downloaded(page, heading):
    with page.expect_download() as saved:
        page.locator("section", has=page.get_by_role("heading", name=heading)).get_by_role(
            "link", name="csv"
        ).click()
    assert saved.value.suggested_filename.endswith(".csv")
    return list(csv.DictReader(saved.value.path().read_text("utf-8-sig").splitlines()))


def test_the_queue_by_keyboard(page, deployed_service, deployed, dataset):
    sign_in(page, "sl_00", f"/datasets/{dataset['id']}")
    expect(page.locator(".problem")).to_contain_text("unknown or revoked")
    sign_in(page, deployed_service.key, f"/datasets/{dataset['id']}")
    page.get_by_role("button", name="a quicker one").click()
    page.get_by_label("your name").fill("model")
    page.keyboard.press("Escape")
    senses, given = [], {}

    def shown():
        return page.locator(".passage").get_attribute("data-line")

    for done in range(1, 11):
        sense = given[shown()] = GOLD[shown()]
        if sense in senses:
            page.keyboard.press(str(senses.index(sense) + 1))
        else:
            page.keyboard.type(f"n{sense}\n")
            senses.append(sense)
        expect(page.get_by_text(f"{done} of 36 lines labelled")).to_be_visible()
    last = shown()
    page.keyboard.press("Enter")
    expect(page.get_by_text("11 of 36 lines labelled")).to_be_visible()
    page.keyboard.press("u")
    expect(page.get_by_text("10 of 36 lines labelled")).to_be_visible()
    assert shown() == last
    page.keyboard.press("s")
    assert shown() != last

    # Someone else is quicker.
    deployed.label(dataset, {(taken := shown()): "theirs"})
    page.keyboard.press("1")
    expect(page.locator("#alert")).to_contain_text("Someone else has labelled")
    page.get_by_role("button", name="Dismiss").click()
    page.get_by_label("list").select_option("suspects")
    expect(page.get_by_role("heading", name="Labelled theirs")).to_be_visible()
    rows = downloaded(page, "The labelled file")
    assert {row["id"]: row["sense"] for row in rows if row["sense"]} == given | {taken: "theirs"}
    assert {row["annotator_model"] for row in rows if row["id"] in given} == set(senses)
    page.get_by_role("button", name="Sign out").click()
    expect(page.get_by_role("heading", name="Sign in")).to_be_visible()


def test_naming_a_cluster_and_correcting_a_line(page, deployed_service, deployed, dataset):
    path = deployed.run(dataset, algorithms=["rbr"], k=2)
    items = deployed.json(f"{path}/runs/1/assignments", lemma="bank")["items"]
    kept, corrected, *others = (item["id"] for item in items if item["cluster"] == 0)
    deployed.label(dataset, {kept: "earlier"})
    sign_in(page, deployed_service.key, f"{path}/word")
    page.once("dialog", lambda dialog: dialog.dismiss())
    page.get_by_label("Name cluster 0").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.get_by_text(f"Saved {len(others) + 1} labels.")).to_be_visible()
    expect(page.get_by_label(f"Sense of {corrected}", exact=True)).to_have_value(MARKUP)
    page.get_by_label(f"Sense of {corrected}", exact=True).fill("other")
    page.keyboard.press("Enter")
    expect(page.get_by_text("Saved 1 label.")).to_be_visible()
    labels = {row["id"]: row["sense"] for row in downloaded(page, "Concordance") if row["sense"]}
    assert labels == dict.fromkeys(others, MARKUP) | {kept: "earlier", corrected: "other"}
