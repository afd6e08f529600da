import json
import subprocess
import sys

from lxml import html

from tests.support import servers
from tests.support.data import ENGLISH, ROOT, read_tsv


def senseline(*arguments, cwd, **settings):
    command = [servers.BIN / "senseline", *arguments]
    return subprocess.run(
        command, cwd=cwd, env=servers.environment(**settings), capture_output=True, text=True
    )


def test_run_prints_the_best_first_and_writes_the_files(embedded, tmp_path):
    spec, url = ROOT / "examples" / "grid.json", str(embedded.base_url)
    done = senseline("run", ENGLISH, "--language", "en", "--spec", spec, "--url", url, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    job = json.loads((tmp_path / "results" / "experiment.json").read_text())
    items = embedded.json(f"/v1/experiments/{job['id']}/metrics")["items"]
    places = [
        done.stdout.index(label) for label in (*(item["label"] for item in items), "baseline: one_cluster")
    ]
    assert places == sorted(places)
    assert [item["ari"] for item in items] == sorted((item["ari"] for item in items), reverse=True)
    assert len((tmp_path / "results" / "assignments.csv").read_text().splitlines()) == 98


def test_faults_get_a_message_and_no_traceback(embedded, tmp_path):
    (tmp_path / "bad.csv").write_text("a,b\n1,2\n")
    url, before = str(embedded.base_url), embedded.json("/v1/datasets")["total"]
    for arguments, says in (
        (["bad.csv", "--url", url], "target_column"),
        ([ENGLISH, "--preset", "brodamazur", "--url", url], "Did you mean 'broda-mazur'"),
        ([ENGLISH, "--spec", "bad.csv"], "not a valid spec"),
    ):
        done = senseline("run", *arguments, cwd=tmp_path)
        assert (done.returncode, says in done.stderr, "Traceback" in done.stderr) == (1, True, False), (
            done.stderr
        )
    assert embedded.json("/v1/datasets")["total"] == before


def test_help_imports_no_numeric_library():
    command = [sys.executable, "-X", "importtime", servers.BIN / "senseline", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert "click" in imported
    assert imported.isdisjoint({"numpy", "scipy", "numba", "sklearn"})


def test_a_service_starts_without_the_libraries_that_are_slow_to_import():
    """Each of its processes would pay for them. Import such a one in the function that needs it."""
    code = "import sys, senseline_service._embedded; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert {"scipy.stats", "scipy.optimize", "sklearn", "onnxruntime", "torch"}.isdisjoint(imported)


def test_inspect_shows_how_a_file_is_read(tmp_path):
    (tmp_path / "dane.csv").write_bytes(
        "Tytuł\nprzed;KWIC;right\nŻółty, śliczny;zamek;błyskawiczny\n;;;x\n".encode("cp1250")
    )
    assert "left_column" in senseline("inspect", "dane.csv", cwd=tmp_path).stderr
    shown = senseline(
        "inspect", "dane.csv", "--left-column=przed", "--encoding=cp1250", "--skip-bad-rows", cwd=tmp_path
    ).stdout
    assert all(
        part in shown
        for part in ("csv, cp1250", "przed → left", "Żółty", "Left out, line 1", "Left out, line 4")
    )


def test_run_prints_the_entry_of_an_unlabelled_word_and_writes_it(embedded, tmp_path):
    rows = [f"{x['left']}\t{x['target']}\t{x['right']}" for x in read_tsv(ENGLISH) if x["lemma"] == "bank"]
    (tmp_path / "bank.tsv").write_text("\n".join(["left\ttarget\tright", *rows]))
    options = ("--language", "en", "--preset", "classic", "--url", str(embedded.base_url))
    done = senseline("run", "bank.tsv", *options, cwd=tmp_path)
    assert done.returncode == 0, done.stderr
    (entry,) = json.loads((tmp_path / "results" / "entries.dmlex.json").read_text())["entries"]
    page = html.fromstring((tmp_path / "results" / "entries.html").read_bytes()).text_content()
    for shown in (page, " ".join(done.stdout.split())):
        assert all(x["indicator"] in shown and x["examples"][0]["text"] in shown for x in entry["senses"])
        assert entry["senses"]


def test_a_record_repeats_its_result_and_says_what_differs(embedded, tmp_path):
    url, record = ["--url", str(embedded.base_url)], ["--spec", "results/experiment.json"]
    (data := tmp_path / "mine.tsv").write_text(ENGLISH.read_text().replace("\tsense\t", "\tgold\t", 1))
    options = ["--language", "en", "--sense-column", "gold", "--preset", "classic", "--seed", "3"]
    assert senseline("run", "mine.tsv", *options, *url, cwd=tmp_path).returncode == 0
    again = senseline("run", *record, *url, cwd=tmp_path)
    assert "are those of the record.\nThe results are the same" in again.stdout, again.stderr
    data.write_text("".join(data.read_text().splitlines(keepends=True)[:-3]))
    other = senseline("run", *record, "-k", "2", "--out", "other", *url, cwd=tmp_path)
    said = " ".join((other.stdout + other.stderr).split())
    assert all(
        x in said for x in ("another checksum", "other lines", "record's in: k", "These results differ")
    )
    (tmp_path / "cut.json").write_text('{"spec": {}, "versions": {}, "data": {}}')
    assert "damaged record" in senseline("run", "--spec", "cut.json", cwd=tmp_path).stderr
    data.unlink()
    assert "made from mine.tsv" in senseline("run", *record, *url, cwd=tmp_path).stderr


def test_a_folder_never_holds_a_mix_and_nothing_is_lost(embedded, tmp_path):
    def files(folder):
        return {x.name: x.read_bytes() for x in folder.iterdir() if x.is_file()}

    def run(*arguments):
        return senseline(
            "run", "lines.csv", "--out", ".", "--url", str(embedded.base_url), *arguments, cwd=tmp_path
        )

    (tmp_path / "lines.csv").write_bytes(ENGLISH.read_bytes())
    (tmp_path / "to-label.csv").write_text("my work")
    own = files(tmp_path)
    run("--spec", ROOT / "examples" / "grid.json")
    first = files(tmp_path)
    assert {"table.tex", "methods.txt", "methods.bib"} < first.keys()
    assert (run("--preset", "unknown").returncode, files(tmp_path)) == (1, first)
    assert "earlier/1" in run("--preset", "classic").stderr
    assert own.items() < files(tmp_path).items()
    assert "table.tex" not in files(tmp_path)
    assert files(tmp_path / "earlier" / "1") | own == first
