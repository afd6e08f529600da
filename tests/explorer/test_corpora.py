"""From dropped texts to a word's entry, and from a scan to a contrast."""

from playwright.sync_api import expect

from tests.support.pages import button, card, check_view, file
from tests.support.scans import TEXTS


def test_texts_lead_to_a_word_list_an_entry_and_a_scan(page):
    page.get_by_label("Choose files").set_input_files(file("letters.csv", TEXTS.decode()))
    button(page, "Show the word list").click()
    expect(page.get_by_text("running words in 16 documents")).to_be_visible()
    expect(page.locator("tbody tr").first).to_contain_text("bank")
    check_view(page, "word-list")
    page.get_by_label("Find a word").fill("cran")
    button(page, "crane").click()
    expect(page.get_by_text("Forms: crane")).to_contain_text("cranes")
    expect(page.locator("cite").first).to_contain_text("Author ")

    button(page, "Change forms or sample").click()
    page.get_by_label("cranes (").uncheck()
    button(page, "Find the senses").click()
    expect(page.get_by_text("Forms: crane")).not_to_contain_text("cranes")

    page.get_by_role("link", name="Word list").click()
    page.get_by_role("link", name="Scans").click()
    page.get_by_label("Compare by").select_option("year")
    page.get_by_label("Bins").fill("1900")
    button(page, "Scan for differences").click()
    expect(card(page, "1. bank")).to_contain_text("before 1900")
    expect(page.get_by_role("heading", name="Scanning")).to_have_count(0)
    check_view(page, "scan")
    button(page, "Check in a contrast: bank").click()
    expect(page.get_by_role("navigation", name="Dataset")).to_be_visible()
    assert "/contrasts/" in page.url


def test_the_example_scan_has_a_lead_though_its_counts_show_little(page):
    page.get_by_text("Scan a small example").click()
    button(page, "Scan for differences").click()
    expect(card(page, "1. mouse")).to_contain_text("before 1980")
