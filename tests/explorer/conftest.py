import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import servers

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=60_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=servers.program("chromium"), args=_QUIET)


@pytest.fixture
def home(embedded_service):
    return embedded_service.url


@pytest.fixture
def page(browser, home):
    """A page that must raise no error, break no policy, and ask no other host for anything."""
    faults = []
    with browser.new_context(base_url=home, viewport={"width": 1366, "height": 900}) as context:
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on(
            "console",
            lambda m: m.type == "error" and "Failed to load" not in m.text and faults.append(m.text),
        )
        page.on("request", lambda r: r.url.startswith((home, "blob:", "data:")) or faults.append(r.url))
        page.goto("/")
        yield page
        assert page.locator("#alert").inner_text() == ""
        assert page.locator("main img, main [id=pwn], #tip img, .js-plotly-plot a").count() == 0
    assert faults == []
