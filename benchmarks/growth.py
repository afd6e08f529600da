"""What a large word costs the service, and how a tagger grows with the number of words."""

import time
from contextlib import closing
from statistics import median
from tempfile import TemporaryDirectory

import psutil
from playwright.sync_api import expect, sync_playwright

from benchmarks.scale import spliced_lines
from benchmarks.timing import peak_megabytes, report, seconds, service
from senseline.corpus import open_document
from senseline.models import BLOCK
from senseline_store import Database, StoredSource, add_dataset
from tests.support import servers

# From a key press to the first frame that shows the next line.
_PRESS = """async () => {
    const shown = () => document.querySelector(".current")?.dataset.line;
    const [before, start] = [shown(), performance.now()];
    document.body.dispatchEvent(new KeyboardEvent("keydown", { key: "1", bubbles: true }));
    do await new Promise(requestAnimationFrame);
    while (!shown() || shown() === before);
    return performance.now() - start;
}"""


def _unlabelled(count):
    return [{key: line[key] for key in ("lemma", "left", "target", "right")} for line in spliced_lines(count)]


def label():
    with service(1) as api, sync_playwright() as playwright:
        (server,) = (child for child in psutil.Process().children() if "serve" in child.cmdline())
        dataset = api.upload(_unlabelled(100_000), language="en")
        api.label(dataset, {"1": "a", "2": "b"}).raise_for_status()
        tagger = api.fit(dataset, {"type": "bow", "weighting": "tfidf"})
        page = playwright.chromium.launch(executable_path=servers.program("chromium")).new_page()
        page.goto(f"{api.base_url}/#{tagger.removeprefix('/v1')}")
        expect(page.locator(".sense-keys button")).to_have_count(2, timeout=60_000)
        before, most, times = server.memory_info().rss, 0, []
        for _ in range(40):
            times.append(page.evaluate(_PRESS))
            time.sleep(0.25)
            most = max(most, server.memory_info().rss)
        expect(page.locator(".last-edit b")).to_have_text("Saved.", timeout=60_000)
    print(
        f"A label in a word of 100,000 lines shows in {median(times):.0f} ms, at worst {max(times):.0f} ms. "
        f"Over 40 labels the API grew by at most {(most - before) >> 20} MB."
    )


def large_word():
    """With the preset classic, since the default's encoder takes the same time for every line."""

    def measure(count):
        with service(1) as api:
            api.run(api.upload(_unlabelled(200), language="en"), preset="classic")
            lines, paths = [line | {"lemma": "w"} for line in _unlabelled(count)], []
            dataset = api.upload(lines, language="en")
            times = [seconds(lambda: paths.append(api.run(dataset, preset="classic")))]
            query = {"lemma": "w", "method": "pca", "wait": 600}
            times.append(seconds(lambda: api.json(f"{paths[0]}/models/1/projection", **query)["items"]))
            return times, max(peak_megabytes(x.pid) for x in psutil.Process().children(recursive=True))

    (large, peak), (small, _) = measure(100_000), measure(10_000)
    for name, *pair in zip(("An experiment", "A projection"), large, small, strict=True):
        report(f"{name} of 100,000 lines, against 10,000", *pair)
    print(f"The largest process held {peak:.0f} MB.")


def blocks():
    """As the units that encode a word read it: each has a source of its own, and takes one block."""

    def read(count):
        with TemporaryDirectory() as folder, closing(Database(f"sqlite:///{folder}/db")) as db:
            db.migrate()
            lines = [line | {"lemma": "w"} for line in _unlabelled(count)]
            dataset, starts = (
                add_dataset(db, open_document({"occurrences": lines}), ""),
                range(0, count, BLOCK),
            )
            return seconds(
                lambda: [len(StoredSource(db, dataset).some_occurrences("w", i, i + BLOCK)) for i in starts]
            )

    rounds = [(read(100_000), read(10_000)) for _ in range(3)]
    report(
        "Reading a stored word of 100,000 lines in blocks, against 10,000",
        *map(min, zip(*rounds, strict=True)),
    )


def tagger_words():
    with service(1) as api:

        def fit(n_words):
            lines = [line | {"lemma": f"w{i // 10}"} for i, line in enumerate(_unlabelled(10 * n_words))]
            dataset = api.upload(lines, language="en")
            return seconds(lambda: api.fit(dataset, "bow"))

        fit(5)
        report("A tagger of 5,000 words of 10 lines, against 500", fit(5_000), fit(500))
