"""A dataset's lines and inventory."""

from playwright.sync_api import expect

from tests.support.data import ROOT
from tests.support.pages import ROWS, button, check_view, labels, table, visit


def test_the_search_and_the_scroll_position_survive_back(page, api):
    dataset = api.upload(ROWS, language="en")
    visit(page, f"/datasets/{dataset['id']}/lines")
    expect(page.get_by_role("heading", name="66 lines")).to_be_visible()
    check_view(page, "lines")
    page.get_by_label("Search the lines").fill("THE ")
    found = [row for row in ROWS if "the" in f"{row['left']} {row['right']}".lower()]
    expect(page.get_by_role("heading", name=f"{len(found)} lines")).to_be_visible()
    page.mouse.wheel(0, 500)
    page.wait_for_function("() => scrollY === 500 && sessionStorage.getItem(history.state.step) === '500'")
    page.evaluate("location.hash = '#/'")
    expect(page.get_by_role("heading", name="Datasets")).to_be_visible()
    page.go_back()
    expect(page.get_by_label("Search the lines")).to_have_value("THE ")
    page.wait_for_function("() => scrollY === 500")

    field = page.get_by_label(f"Sense of {found[0]['id']}", exact=True)
    field.fill("half")
    page.get_by_label("Search the lines").focus()
    assert labels(api, dataset)[found[0]["id"]] == found[0]["sense"]
    field.fill("whole")
    field.press("Enter")
    rows = table(page, "these lines")
    assert [row["sense"] for row in rows] == ["whole", *(row["sense"] for row in found[1:])]


def test_the_inventory(page, api):
    dataset = api.upload(ROOT / "examples" / "english.tsv", language="en")
    visit(page, f"/datasets/{dataset['id']}/inventory?lemma=bank")
    page.get_by_label("Upload a dictionary").set_input_files(ROOT / "examples" / "english-senses.csv")
    expect(page.get_by_text("The inventory now has")).to_be_visible()
    button(page, "Add a sense").click()
    page.get_by_label("Name", exact=True).fill("shore")
    page.get_by_label("Subsense of").select_option("river")
    button(page, "Save").click()
    button(page, "Edit river").click()
    page.get_by_label("Name", exact=True).fill("waterside")
    button(page, "Save").click()
    expect(button(page, "Edit waterside")).to_be_visible()
    check_view(page, "inventory")
    found = {row["sense"]: row for row in table(page, "the inventory")}
    assert found.keys() == {"finance", "waterside", "shore"}
    assert found["shore"]["parent"] == "waterside"
    assert found["waterside"]["definition"]
