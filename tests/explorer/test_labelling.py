"""Labelling by keyboard, alone and with others, also when the network fails."""

import pytest
from playwright.sync_api import expect

from tests.support.pages import GOLD, MARKUP, UNLABELLED, button, check_view, labels, saved, table, visit

# Requests that change something fail before they are sent, or after the service has taken them.
_BREAK = """(stage) => {
    window.realFetch ??= fetch;
    window.fetch = async (address, options) => {
        if (!stage || options?.method !== "POST") return realFetch(address, options);
        if (stage === "reply") await realFetch(address, options);
        throw new TypeError("The network failed.");
    };
}"""


@pytest.fixture
def dataset(page, api):
    dataset = api.upload(UNLABELLED, language="en")
    visit(page, api.fit(dataset))  # the address that a tagger has always had
    expect(page.locator(".current")).to_be_visible()
    return dataset


def shown(page):
    return page.locator(".current").get_attribute("data-line")


def press(page, keys):
    """Returns the line that the keys went to, once another has come."""
    line = shown(page)
    if keys in ("Enter", "ArrowRight", "Control+z"):
        page.keyboard.press(keys)
    else:
        page.keyboard.type(keys)
    expect(page.locator(".current")).not_to_have_attribute("data-line", line)
    return line


@pytest.mark.journey
def test_the_queue_by_keyboard(page, api, dataset):
    page.get_by_label("Your name").fill("model")
    page.get_by_role("heading", name="bank").click()
    # The names hold letters that were once shortcuts, and the later one sorts first.
    names, senses, given = {"river": "sun wind", "finance": MARKUP}, [], {}
    for _ in range(10):
        sense = given[shown(page)] = names[GOLD[shown(page)]]
        press(page, str(senses.index(sense) + 1) if sense in senses else f"{sense}\n")
        senses += [sense] * (sense not in senses)
    expect(page.get_by_text("10 of 36 lines labelled")).to_be_visible()
    check_view(page, "label")
    last = press(page, "Enter")
    press(page, "Control+z")
    assert shown(page) == last
    press(page, "ArrowRight")
    saved(page)
    assert labels(api, dataset) == given

    page.reload()
    expect(page.locator(".sense-keys button > span:last-child")).to_have_text(senses)
    api.label(dataset, {shown(page): "theirs"})
    taken = press(page, "1")
    expect(page.get_by_role("alert")).to_contain_text("Someone else has labelled")
    button(page, "Keep theirs").click()
    rows = table(page, "the labelled file")
    assert {row["id"]: row["sense"] for row in rows if row["basis"] == "label"} == given | {taken: "theirs"}
    assert {row["annotator_model"] for row in rows if row["id"] in given} == set(senses)


def test_enter_after_a_click_does_what_the_page_says(page, api, dataset):
    gold = {id_: sense for id_, sense in GOLD.items() if id_.startswith("bank")}
    api.label(dataset, gold)
    button(page, "Labels to check").click()
    page.reload()
    expect(page.get_by_role("button", name="Keep the label")).to_be_visible()
    page.keyboard.type("half")
    clicked = shown(page)
    other = "river" if gold[clicked] == "finance" else "finance"
    page.locator(".sense-keys button", has_text=other).click()
    expect(page.locator(".current")).not_to_have_attribute("data-line", clicked)
    kept = [press(page, "Enter") for _ in range(6)]
    button(page, "Undo").click()
    expect(page.locator(".current")).to_have_attribute("data-line", kept[-1])
    press(page, "Enter")
    saved(page)
    assert gold[clicked] in {gold[id_] for id_ in kept}
    assert labels(api, dataset) == gold | {clicked: other}
    assert api.json(f"/v1/datasets/{dataset['id']}/changes")["items"][0]["kind"] == "labels"


def test_a_name_that_starts_with_a_digit_labels_one_line(page, api, dataset):
    given = {press(page, keys): keys.strip() for keys in ("river\n", "money\n")}
    page.clock.install(time=0)
    page.clock.pause_at(3_600)  # or a busy machine would make a pause between two keys
    given[press(page, "2\n")] = "money"
    given[press(page, "2a\n")] = "2a"
    page.clock.resume()
    # Now that a name starts with it, the digit waits for the rest, however long that takes.
    expect(page.locator(".sense-keys kbd")).to_have_count(0)
    line = shown(page)
    page.keyboard.type("2a", delay=700)
    assert press(page, "Enter") == line
    given |= {line: "2a", press(page, "3\n"): "3", press(page, "3"): "3"}
    saved(page)
    assert labels(api, dataset) == given


def test_independent_labelling_has_others_lines_and_keeps_its_senses(page, api, dataset):
    theirs = {id_: "theirs" for id_ in GOLD if id_.startswith("bank")}
    api.label(dataset, theirs, "other")
    page.get_by_label("Your name").fill("me")
    page.get_by_label("Label independently").check()
    expect(page.get_by_role("heading", name="Your own view")).to_be_visible()
    page.get_by_role("heading", name="bank").click()
    first = press(page, "mine\n")
    saved(page)
    page.get_by_label("Your name").fill("a third")
    expect(page.locator(".sense-keys button")).to_have_text(["1theirs"])
    page.get_by_label("Your name").fill("me")
    page.reload()
    expect(page.locator(".sense-keys button")).to_have_text(["1theirs", "2mine"])
    assert shown(page) != first
    assert labels(api, dataset) == theirs


@pytest.mark.parametrize("view", ["Senses", "Inventory"])
def test_merging_by_name_keeps_both_definitions(page, api, dataset, view):
    path = f"/v1/datasets/{dataset['id']}/senses"
    senses = [{"lemma": "bank", "sense": x, "definition": f"about {x}"} for x in ("river", "finance")]
    api.post(path, json={"senses": senses}).raise_for_status()
    api.label(dataset, {id_: sense for id_, sense in GOLD.items() if id_.startswith("bank")})
    page.get_by_role("link", name=view, exact=True).click()
    page.reload()
    if view == "Senses":
        button(page.get_by_role("region", name="river", exact=True), "Name and define").click()
    else:
        button(page, "Edit river").click()
    page.get_by_label("Name", exact=True).fill("finance")
    page.get_by_label("Definition").fill("a shore")
    button(page.get_by_role("dialog"), "Merge").click()
    saved(page)
    expect(page.get_by_text("about finance; a shore")).to_be_visible()
    assert [x["definition"] for x in api.json(path)["items"]] == ["about finance; a shore"]
    button(page, "Undo").click()
    expect(page.get_by_text("about river")).to_be_visible()


def test_a_kept_label_is_not_asked_about_again(page, api, dataset):
    api.label(dataset, {id_: sense for id_, sense in GOLD.items() if id_.startswith("bank")})
    button(page, "Labels to check").click()
    page.reload()
    expect(page.get_by_role("button", name="Keep the label")).to_be_visible()
    kept = press(page, "Enter")
    saved(page)
    second = shown(page)
    page.reload()
    assert shown(page) == second != kept
    assert labels(api, dataset)[kept] == GOLD[kept]


@pytest.mark.parametrize("stage", ["request", "reply"])
def test_no_label_or_undo_is_lost_or_doubled_when_the_network_fails(page, api, dataset, stage):
    given = {press(page, "river\n"): "river"}
    wrong = press(page, "1")
    saved(page)
    page.evaluate(_BREAK, stage)
    press(page, "Control+z")
    assert shown(page) == wrong
    given |= {press(page, "money\n"): "money", press(page, "1"): "river"}
    if stage == "request":
        expect(page.get_by_role("alert")).to_contain_text("3 changes not saved yet")
        assert labels(api, dataset)[wrong] == "river"
    page.get_by_role("link", name="Lines", exact=True).click()
    page.on("dialog", lambda dialog: dialog.accept())
    page.reload()
    expect(page.locator(".concordance li").first).to_be_visible()
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.startsWith('outbox/'))")
    assert labels(api, dataset) == given
    changes = api.json(f"/v1/datasets/{dataset['id']}/changes")["items"]
    assert [change["kind"] for change in changes] == ["labels", "labels", "undo", "labels", "labels"]


def test_two_annotators_in_two_tabs_and_their_adjudication(page, context, api, dataset):
    other = context.new_page()
    other.goto(page.url)
    lines = []
    for tab, name, keys in ((page, "Smith, J.", ("x\n", "1", "1")), (other, "b", ("x\n", "y\n", "1"))):
        tab.bring_to_front()
        expect(tab.get_by_label("Your name")).to_have_value("")
        tab.get_by_label("Your name").fill(name)
        tab.get_by_label("Label independently").check()
        expect(tab.get_by_role("heading", name="Your own view")).to_be_visible()
        expect(tab.locator(".sense-keys button")).to_have_count(0)
        tab.get_by_role("heading", name="bank").click()
        lines.append([press(tab, key) for key in keys])
        saved(tab)
    assert lines[0] == lines[1]
    assert labels(api, dataset) == {}

    other.get_by_role("link", name="Agreement").click()
    expect(other.locator("tfoot td").nth(3)).to_have_text("0.667")
    check_view(other, "agreement")
    button(other, "Accept the labels on which they agree").click()
    expect(other.get_by_text("2 lines got the agreed sense")).to_be_visible()
    other.locator(f'[data-line="{lines[0][1]}"]').get_by_role("button", name="y").click()
    saved(other)
    assert labels(api, dataset) == dict(zip(lines[0], "xyx", strict=True))


@pytest.mark.journey
def test_signing_in_and_out(page, service):
    if not service.key:
        expect(button(page, "Sign out")).to_have_count(0)
        return
    button(page, "Sign out").click()
    page.get_by_label("Key").fill("sl_00")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("unknown or revoked")
    check_view(page, "sign-in")
    page.get_by_label("Key").fill(service.key)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="Find the senses of your words")).to_be_visible()
