"""What the explorer's tests do in a browser."""

import csv
import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.data import ENGLISH, ROOT, read_tsv
from tests.support.servers import wait_for

MARKUP = "<img id=pwn src=x onerror=alert(1)>"
ROWS = [row for row in read_tsv(ENGLISH) if row["lemma"] != "pitch"]
GOLD = {row["id"]: row["sense"] for row in ROWS}
UNLABELLED = [row | {"sense": None} for row in ROWS]

_AXE = ROOT / "node_modules" / "axe-core" / "axe.min.js"
_VIOLATIONS = """async () => (await axe.run({ resultTypes: ["violations"] })).violations
    .flatMap(({ id, nodes }) => nodes.slice(0, 3).map(({ html }) => `${id}: ${html.slice(0, 200)}`))"""
_LOOKS = ((360, "light"), (960, "dark"), (1366, "light"))


def file(name, text):
    return {"name": name, "mimeType": "text/plain", "buffer": text.encode()}


def visit(page, path):
    page.goto(f"/#{path.removeprefix('/v1')}")


def button(place, name):
    return place.get_by_role("button", name=name, exact=True)


def card(page, title):
    return page.locator("section.card", has=page.get_by_role("heading", name=title))


def saved(page):
    expect(page.locator(".last-edit b")).to_have_text("Saved.")


def labels(api, dataset):
    return {id_: sense for id_, sense in api.senses(dataset).items() if sense}


def download(page, name):
    """It watches the folder, as Playwright hears nothing of an ordinary Firefox's downloads."""
    folder = page.context.browser.downloads
    before = set(folder.iterdir())
    page.get_by_role("button", name=name).first.click()

    def finished():
        new = set(folder.iterdir()) - before
        return (
            len(new) == 1 and (path := new.pop()).suffix not in (".part", ".crdownload") and path.read_bytes()
        )

    return wait_for(finished, name, 60)


def table(page, what):
    text = download(page, f"Download {what} as CSV").decode("utf-8-sig")
    return list(csv.DictReader(text.splitlines()))


def check_view(page, name):
    """At three widths it must fit the window and pass axe. One browser is enough for that.

    The variable SCREENSHOTS names a folder for its pictures.
    """
    if page.context.browser.browser_type.name != "chromium" and name != "sign-in":
        return
    if not _AXE.exists():
        pytest.skip("axe is not installed. Run `make node_modules`.")
    expect(page.locator(".loading")).to_have_count(0)
    if not page.evaluate("'axe' in window"):
        page.evaluate(_AXE.read_text(encoding="utf-8") + ";0")
    for width, scheme in _LOOKS:
        page.set_viewport_size({"width": width, "height": 900})
        if page.evaluate("document.documentElement.style.colorScheme") != scheme:
            page.get_by_label(f"Switch to {scheme} colours").dispatch_event("click")
        page.wait_for_function("() => document.documentElement.scrollWidth <= innerWidth", timeout=5_000)
        if width > 360:
            assert (found := page.evaluate(_VIOLATIONS)) == [], f"{name}, {scheme}: {found}"
        if folder := os.environ.get("SCREENSHOTS"):
            page.wait_for_timeout(500)
            page.screenshot(path=Path(folder, f"{name}-{width}.png"), full_page=True)
