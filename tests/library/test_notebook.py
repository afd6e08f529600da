import os
import subprocess
import sys

import pytest
from jupyter_client.manager import start_new_kernel
from lxml import html

import senseline
from tests.support.data import ENGLISH, ROOT, read_tsv

NASTY = "<script>$x$</script>"
PERIODS = ROOT / "examples" / "periods.tsv"


def test_lines_and_assignments_are_filtered():
    rows, dataset = read_tsv(PERIODS), senseline.read_dataset(PERIODS, language="en")
    word, year = rows[0]["lemma"], rows[0]["year"]
    wanted = [x["left"] for x in rows if (x["lemma"], x["year"]) == (word, year)]
    assert [x["left"] for x in dataset.lines(word, variables={"year": year})] == wanted
    results = senseline.run_experiment(senseline.read_dataset(ENGLISH), algorithms=["agglo"], stability=0)
    everything = results.assignments()
    chosen = results.assignments(lemma="bank", sense="river", cluster=0)
    assert chosen == [x for x in everything if (x["lemma"], x["sense"], x["cluster"]) == ("bank", "river", 0)]
    assert 0 < len(chosen) < len(everything)
    with pytest.raises(senseline.InputError, match="bank"):
        results.assignments(lemma="bnak")
    tagger = senseline.fit_tagger(dataset, "classic")
    ids = [x["id"] for x in dataset.lines(word, variables={"year": year})]
    tagger.label({ids[0]: "first"})
    assert [x["id"] for x in tagger.assignments(word, sense="first", variables={"year": year})] == ids


def test_users_text_stays_text():
    rows = [
        x | {"sense": NASTY + x["sense"], "variables": {"v": NASTY * (i % 2 + 1)}}
        for i, x in enumerate(senseline.read_dataset(ENGLISH).lines("bank"))
    ]
    dataset = senseline.make_dataset(rows, name=NASTY, language="en")
    tagger = senseline.fit_tagger(dataset, "classic")
    contrast = senseline.run_contrast(dataset, "v", preset="classic")
    for shown in (dataset, dataset.lines(), tagger, tagger.entries(), contrast):
        page = html.fromstring(f"<div>{shown._repr_html_()}</div>")
        page = html.fromstring(page.xpath("//iframe/@srcdoc")[0]) if page.xpath("//iframe") else page
        assert (NASTY in page.text_content(), page.xpath("//script")) == (True, [])


def test_a_real_kernel_shows_tables_plots_and_progress():
    code = f"""
import senseline, senseline.base._reporting as p
p._QUIET_SECONDS = 0
dataset = senseline.read_dataset({str(ENGLISH)!r}, language="en")
display(senseline.run_experiment(dataset, preset="classic"))
periods = senseline.read_dataset({str(PERIODS)!r})
display(senseline.run_contrast(periods, "year", bins=[1980], preset="classic"))
"""
    manager, kernel = start_new_kernel(env=os.environ)
    messages = []
    try:
        reply = kernel.execute_interactive(code, output_hook=messages.append, timeout=240)
    finally:
        kernel.stop_channels()
        manager.shutdown_kernel(now=True)
    assert reply["content"]["status"] == "ok", reply
    results, contrast = (
        x["content"]["data"]["text/html"] for x in messages if x["msg_type"] == "display_data"
    )
    assert all(part in results for part in ("baseline: one_cluster", "<iframe"))
    assert all(part in contrast for part in ("<table", "<svg"))
    assert any("Clustering and measuring" in x["content"].get("text", "") for x in messages)


def test_the_library_works_without_pandas_and_polars():
    code = """
import sys
sys.modules["pandas"] = sys.modules["polars"] = None
import senseline
print(senseline.make_dataset([{"lemma": "a", "target": "a", "sense": float("nan")}]).lines()[0]["sense"])
"""
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "None\n"
