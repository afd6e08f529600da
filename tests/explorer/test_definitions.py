"""Definitions in the editor."""

import pytest
from playwright.sync_api import expect

from tests.support.chat import chat_service
from tests.support.data import ROOT, read_tsv
from tests.support.pages import MARKUP, button, check_view, saved, visit
from tests.support.wordnets import completion


@pytest.fixture
def answers(tmp_path):
    with chat_service(tmp_path / "service") as found:
        yield found


@pytest.fixture
def service(answers):
    return answers[0]


@pytest.mark.slow
def test_another_definition_and_a_draft_each_take_one_click(page, api, answers):
    lines = [row | {"lemma": "spring"} for row in read_tsv(ROOT / "examples" / "spring.tsv")]
    api.induce(dataset := api.upload(lines, language="en"), preset="quick")
    visit(page, f"/datasets/{dataset['id']}")
    sense = page.get_by_role("region", name="fountain", exact=True)
    expect(sense).to_contain_text("a place where water flows out of the ground (Toy Wordnet 1)")
    sense.get_by_text("Other definitions").click()
    check_view(page, "definitions")
    sense.get_by_title("a piece of twisted metal").click()
    saved(page)
    expect(sense.locator(".definition").first).to_contain_text("a piece of twisted metal")
    answers[1].append(lambda: completion("water & more < less"))
    button(sense, "Draft a definition").click()
    expect(sense).to_contain_text("water & more < less (a model’s draft: tiny)")
    button(sense, "Name and define").click()
    page.get_by_label("Definition", exact=True).fill(MARKUP)
    button(page.get_by_role("dialog"), "Save").click()
    expect(button(sense, "Draft a definition")).to_have_count(0)
