import os
import re
import subprocess
import sys

import pytest
from openapi_spec_validator import validate as validate_openapi

from tests.support import servers
from tests.support.api import contract, validate
from tests.support.data import ROOT
from tools.generate import generated

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return "\n".join(re.findall(rf"^```{language}\n(.*?)^```", page.read_text(encoding="utf-8"), re.M | re.S))


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(encoding="utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def with_examples(node):
    if isinstance(node, dict):
        yield from (
            [node] if "example" in node else (x for child in node.values() for x in with_examples(child))
        )


def test_generated_files_are_current():
    for path, text in generated().items():
        assert path.read_text(encoding="utf-8") == text, f"{path.name} is stale. Run: make docs"


def test_openapi_is_valid_and_its_examples_fit():
    validate_openapi(contract())
    examples = list(with_examples(contract()))
    assert len(examples) >= 10
    for media in examples:
        validate(media["example"], media["schema"])


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "python")], ids=lambda page: page.name
)
def test_python_examples_run(page):
    done = subprocess.run(
        [sys.executable, "-c", blocks(page, "python")], cwd=ROOT, capture_output=True, text=True
    )
    assert (done.returncode, bool(done.stdout)) == (0, True), done.stderr


@pytest.mark.parametrize(
    ("page", "printed"),
    [
        ("api.md", "| baseline: one_cluster |"),
        ("senses.md", '"basis":"suggested"'),
        ("annotation-tools.md", '"n_lines":1'),
    ],
)
def test_the_curl_examples_run(embedded, page, printed):
    servers.program("curl")
    script = blocks(ROOT / "docs" / page, "bash").replace("http://127.0.0.1:8000", str(embedded.base_url))
    done = subprocess.run(["bash", "-ec", script], cwd=ROOT, capture_output=True, text=True, timeout=120)
    assert (printed in done.stdout, "about:blank" in done.stdout) == (True, False), done.stdout + done.stderr


@pytest.mark.parametrize(
    ("page", "printed"),
    [
        ("entry", ["Forms of bat: bat 19, bats 10.", "bat, noun: Several senses.", "animal", "entries.docx"]),
        ("change", ["mouse uncorrected", "mouse labels", "are now in results/mouse/earlier/1"]),
        ("methods", ["| algorithm | tfidf |", "150 runs", "The results are the same as the record's."]),
    ],
)
def test_the_tutorials_run(embedded, tmp_path, page, printed):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    env = servers.environment(SENSELINE_URL=str(embedded.base_url))
    env["PATH"] = f"{servers.BIN}{os.pathsep}{env['PATH']}"
    script = blocks(ROOT / "docs" / f"tutorial-{page}.md", "bash")
    done = subprocess.run(["bash", "-ec", script], cwd=tmp_path, env=env, capture_output=True, text=True)
    said = " ".join((done.stdout + done.stderr).split())
    assert (done.returncode, [part for part in printed if part not in said]) == (0, []), said


def test_links_lead_somewhere_and_the_readme_lists_every_page():
    for page in PAGES:
        for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)", page.read_text(encoding="utf-8")):
            assert (path := page.parent / (target or page.name)).exists(), f"{page.name}: {target}"
            assert not anchor or anchor in anchors(path), f"{page.name}: {target}#{anchor}"
    assert all(f"(docs/{page.name})" in PAGES[0].read_text(encoding="utf-8") for page in PAGES[1:])
