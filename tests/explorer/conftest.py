"""The tests run in Chromium on SQLite. A `journey` also runs in Firefox, on PostgreSQL behind a key."""

import json

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support import servers

_QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
_SIGN_IN_ONCE = """if (location.host && !sessionStorage.seen) {
    sessionStorage.seen = true;
    sessionStorage.setItem("key", %s);
}"""
_SERVICES = {"chromium": "embedded_service", "firefox": "deployed_service"}


def pytest_generate_tests(metafunc):
    names = ["chromium"]
    if journey := metafunc.definition.get_closest_marker("journey"):
        names.append(
            pytest.param("firefox", marks=[pytest.mark.slow] * journey.kwargs.get("slow_in_firefox", 0))
        )
    metafunc.parametrize("browser", names, indirect=True, scope="module")


@pytest.fixture(scope="module")
def browser(request, tmp_path_factory):
    expect.set_options(timeout=60_000)
    # The channel drives an ordinary Firefox, by WebDriver BiDi.
    options = {"args": _QUIET} if request.param == "chromium" else {"channel": "moz-firefox"}
    with sync_playwright() as playwright:
        folder, program = tmp_path_factory.mktemp("downloads"), servers.program(request.param)
        browser = playwright[request.param].launch(executable_path=program, downloads_path=folder, **options)
        browser.downloads = folder
        yield browser
        browser.close()


@pytest.fixture
def service(request, browser):
    return request.getfixturevalue(_SERVICES[request.node.callspec.params["browser"]])


@pytest.fixture
def context(browser, service):
    """Its pages must raise no error, break no policy, and ask no other host for anything."""
    faults, own = [], (service.url, "blob:", "data:")

    def watch(page):
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on(
            "console",
            lambda m: m.type == "error" and "Failed to load" not in m.text and faults.append(m.text),
        )
        page.on("request", lambda r: r.url.startswith(own) or faults.append(r.url))

    with browser.new_context(base_url=service.url, viewport={"width": 1366, "height": 900}) as context:
        context.set_default_timeout(60_000)
        context.on("page", watch)
        if service.key:
            context.add_init_script(_SIGN_IN_ONCE % json.dumps(service.key))
        yield context
    assert faults == []


@pytest.fixture
def page(context):
    page = context.new_page()
    page.goto("/")
    yield page
    assert page.locator(".alerts").inner_text() == ""
    assert page.locator("main img, [id=pwn], .js-plotly-plot a").count() == 0
