"""Bringing files, and finding, renaming and deleting what is there."""

from playwright.sync_api import expect

from tests.support.pages import UNLABELLED, button, card, check_view, file, visit

_DROP = """(texts) => {
    const transfer = new DataTransfer();
    for (const [name, text] of texts) transfer.items.add(new File([text], name));
    const drop = new Event("drop", { bubbles: true, cancelable: true });
    document.querySelector(".drop").dispatchEvent(Object.assign(drop, { dataTransfer: transfer }));
}"""


def lines(count):
    return "left\ttarget\tright\n" + "".join(f"the {i} old\tbank\tof a river\n" for i in range(count))


def named(api, name):
    return [x for x in api.json("/v1/datasets")["items"] if x["name"] == name]


def test_a_corrected_file_is_read_again_and_stored_once(page, api):
    page.get_by_label("Choose files").set_input_files(file("twice.tsv", lines(3)))
    expect(page.get_by_text("3 lines of 1 word")).to_be_visible()
    page.get_by_label("Header").select_option("none")
    page.get_by_label("Language").fill("nl")
    page.get_by_label("Choose files").set_input_files(file("twice.tsv", lines(4)))
    for option in ("Header", "Language"):
        expect(page.get_by_label(option)).to_have_value("")
    expect(page.get_by_text("4 lines of 1 word")).to_be_visible()
    page.get_by_label("Header").select_option("none")
    expect(page.get_by_text("5 lines of")).to_be_visible()
    page.get_by_label("Header").select_option("1")
    expect(page.get_by_text("4 lines of 1 word")).to_be_visible()
    check_view(page, "upload")

    # The click comes straight after the typing, and is a double one.
    page.get_by_label("Language").fill("en")
    button(page, "Set up an experiment").dblclick()
    expect(page.get_by_role("heading", name="New experiment")).to_be_visible()
    ((dataset),) = named(api, "twice")
    assert (dataset["n_occurrences"], dataset["language"]) == (4, "en")


def test_every_dropped_text_is_read(page):
    page.evaluate(
        _DROP, [[f"{name}.txt", f"We sat on the bank in {name}. Two banks failed."] for name in "abc"]
    )
    expect(page.get_by_role("heading", name="a.txt and 2 more files")).to_be_visible()
    expect(page.get_by_text("This is running text.")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    check_view(page, "prose")
    page.get_by_label("Language").fill("en")
    page.get_by_label("Words to study").fill("bnak")
    expect(page.get_by_role("alert")).to_contain_text("Check “Words to study”")
    page.get_by_label("Words to study").fill("bank")
    expect(page.get_by_text("6 lines of 1 word")).to_be_visible()
    expect(page.get_by_text("bank (3), banks (3)")).to_be_visible()


def test_cancel_stops_an_upload_and_leaves_no_dataset(page, api):
    held = []
    page.route(
        "**/v1/datasets",
        lambda route: held.append(route) if route.request.method == "POST" else route.fallback(),
    )

    def send():
        page.get_by_label("Choose files").set_input_files(file("unwanted.tsv", lines(3)))
        with page.expect_request(
            lambda request: request.url.endswith("/v1/datasets") and request.method == "POST"
        ):
            button(page, "Find the senses").click()
        expect(page.get_by_label("Reading the files")).to_be_visible()

    send()
    with page.expect_event("requestfailed", lambda request: request.url.endswith("/v1/datasets")):
        button(page, "Cancel").click()
    # The service has stored the next one, and its answer crosses the click.
    send()
    form = {"file": file("unwanted.tsv", lines(3))}
    answer = page.request.post("/v1/datasets", multipart=form, headers={"Accept": "application/x-ndjson"})
    assert named(api, "unwanted")
    with page.expect_response(lambda response: response.request.method == "DELETE"):
        button(page, "Cancel").dispatch_event("click")
        held[-1].fulfill(response=answer)
    assert not named(api, "unwanted")
    expect(page.get_by_role("heading", name="Find the senses of your words")).to_be_visible()


def test_the_start_page_leads_to_a_contrast(page):
    check_view(page, "start")
    page.get_by_role("radio", name="A contrast").check()
    text = "left\ttarget\tright\tyear\na\tbank\tb\t1900\nc\tbank\td\t2000\n"
    page.get_by_label("Choose files").set_input_files(file("years.tsv", text))
    page.get_by_label("Language").press("Enter")
    expect(page.get_by_text("This compares 2 groups")).to_be_visible()
    visit(page, "/")
    button(page, "See how “mouse” changed").click()
    expect(page.get_by_role("link", name="Label the random sample")).to_be_visible()


def test_signing_out_leaves_nothing_for_the_next_person(page, api):
    dataset = api.upload(UNLABELLED)
    visit(page, f"/datasets/{dataset['id']}/lines")
    page.evaluate("import('/app/lib/session.js').then((x) => { x.annotator.value = 'Ann'; })")
    field = page.get_by_label("Sense of").first
    field.fill("unsent")
    page.route("**/v1/**", lambda route: route.abort())
    field.press("Enter")
    expect(page.get_by_text("1 change not saved yet")).to_be_visible()
    page.evaluate("import('/app/lib/session.js').then((x) => { x.key.value = 'sl_mine'; })")
    button(page, "Sign out").dispatch_event("click")
    with page.expect_event("load"):
        button(page, "Sign out and lose them").click()
    page.unroute("**/v1/**")
    expect(page.get_by_role("heading", name="Datasets")).to_be_visible()
    kept = page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    assert [text for text in ("Ann", "unsent", "sl_mine") if text in kept] == []
    assert not any(api.senses(dataset).values())


def test_repeated_ids_are_no_dead_end(page):
    page.get_by_label("Choose files").set_input_files(
        file("ids.tsv", "id\tleft\ttarget\tright\n1\ta river\tbank\there\n1\ta money\tbank\tthere\n")
    )
    expect(page.get_by_text("2 lines of 1 word")).to_be_visible()


def test_finding_renaming_and_deleting(page, api):
    dataset = api.upload(UNLABELLED, name="to be found")
    path = api.run(dataset, algorithms=["kmeans"], k=2, name="first try")
    visit(page, "/?q=TO+BE+F")
    page.reload()
    expect(card(page, "Datasets").locator("tbody tr")).to_have_count(1)
    check_view(page, "earlier")
    for old, new, where in (
        ("first try", "second, better", path),
        ("to be found", "to be fair", f"/v1/datasets/{dataset['id']}"),
    ):
        button(page, f"Rename {old}").click()
        page.get_by_label("Name", exact=True).fill(new)
        page.keyboard.press("Enter")
        expect(page.get_by_role("link", name=new)).to_be_visible()
        assert api.json(where)["name"] == new
    for name, where in (("second, better", path), ("to be fair", f"/v1/datasets/{dataset['id']}")):
        button(page, f"Delete {name}").click()
        button(page, "Delete").click()
        expect(page.get_by_role("link", name=name)).to_have_count(0)
        assert api.get(where).status_code == 404
