import json
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

import senseline
from senseline_store import Database, back_up
from senseline_worker import Settings
from tests.support import servers
from tests.support.data import ENGLISH, POLISH, ROOT, read_tsv
from tools.vendor import VENDOR, vendored


@pytest.mark.slow
def test_installed_from_a_git_url_it_runs_the_main_job(tmp_path):
    """pip builds a wheel from the tracked files. The dependencies are this environment's."""
    source, site, git = tmp_path / "source", tmp_path / "site", servers.program("git")
    shutil.copytree(
        ROOT,
        source,
        ignore=shutil.ignore_patterns(".venv*", ".git", ".*cache", "__pycache__", "node_modules"),
    )
    for step in ("init", "add .", "-c user.name=test -c user.email=test@example.invalid commit -m test"):
        subprocess.run([git, *step.split()], cwd=source, check=True, capture_output=True)
    install = ["pip", "install", "--quiet", "--no-deps", "--target", site, f"git+{source.as_uri()}"]
    subprocess.run([sys.executable, "-m", *install], check=True, capture_output=True)
    shutil.rmtree(source)

    def run(*command):
        env = servers.environment(PYTHONPATH=str(site))
        return subprocess.run(
            command, cwd=tmp_path, env=env, check=True, capture_output=True, text=True
        ).stdout

    assert run(sys.executable, "-c", "import senseline_store as s; print(s.__file__)").startswith(str(site))
    spring = ROOT / "examples" / "spring.tsv"
    assert "spring, noun: Several senses" in run(site / "bin" / "senseline", "run", spring, "--language=en")
    assert list(site.rglob("*.nbi")), "the kernels were not kept for the next start"


def test_compose_accepts_its_file():
    command = [servers.program("docker-compose"), "config", "--format=json"]
    env = servers.environment(POSTGRES_PASSWORD="x")
    services = json.loads(subprocess.run(command, cwd=ROOT, env=env, check=True, capture_output=True).stdout)[
        "services"
    ]
    assert {"ports", "container_name"}.isdisjoint(services["worker"]), (
        "either would keep workers from scaling"
    )
    assert [name for name, service in services.items() if "ports" in service] == ["api"]
    assert [name for name, service in services.items() if "build" in service] == ["migrate"]


def test_the_public_api_is_deliberate():
    public = {name for name in vars(senseline) if not name.startswith("_")}
    packages = {path.parent.name for path in (ROOT / "core" / "senseline").glob("*/__init__.py")}
    assert public - packages == set(senseline.__all__) - {"__version__"}


@pytest.mark.parametrize(
    "system",
    [
        "x86_64-pc-windows-msvc",
        "aarch64-apple-darwin",
        "x86_64-apple-darwin",
        "x86_64-manylinux_2_28",
        "aarch64-manylinux_2_28",
    ],
)
def test_the_plain_install_needs_only_wheels(system):
    """On Linux, so do the extras of the image."""
    extras = ["--extra=server", "--extra=polish"] * ("linux" in system)
    command = [servers.BIN / "uv", "pip", "compile", "--only-binary=:all:", f"--python-platform={system}"]
    found = subprocess.run(
        [*command, "--python-version=3.12", *extras, "pyproject.toml"],
        cwd=ROOT,
        env=servers.environment(MACOSX_DEPLOYMENT_TARGET="14.0"),
        capture_output=True,
        text=True,
    )
    assert found.returncode == 0, found.stderr
    assert ("pymetis==" in found.stdout) == ("darwin" in system or system.startswith("x86_64-many"))


def test_a_checkout_needs_no_symbolic_links():
    """Git for Windows makes text files of them, so the explorer has its own copy of the example."""
    copy = ROOT / "service" / "senseline_service" / "web" / "example.tsv"
    assert not copy.is_symlink()
    assert copy.read_bytes() == ENGLISH.read_bytes()
    assert copy.with_name("periods.tsv").read_bytes() == ENGLISH.with_name("periods.tsv").read_bytes()


def test_the_vendored_libraries_are_those_that_package_json_names():
    if not (ROOT / "node_modules").exists():
        pytest.skip("Run `make node_modules`.")
    files = vendored()
    assert {path: path.read_text(encoding="utf-8") for path in VENDOR.iterdir()} == files


def test_a_console_that_lacks_the_letters_loses_nothing():
    def inspect(*options):
        command = [servers.BIN / "senseline", "inspect", POLISH, *options]
        return subprocess.check_output(command, env=servers.environment(PYTHONIOENCODING="cp1252"))

    assert rb"\u0142" in inspect()
    assert json.loads(inspect("--json"))["occurrences"][0]["left"] == read_tsv(POLISH)[0]["left"]


def test_a_data_folder_may_have_any_name(tmp_path):
    folder = tmp_path / "my data? 100%20 #żółć"
    with closing(Database(Settings(data_dir=str(folder)).database)) as db:
        db.migrate()
        back_up(db, folder / "what? 50%.db")
    assert list(tmp_path.iterdir()) == [folder]
    assert {path.name for path in folder.iterdir()} == {"senseline.db", "what? 50%.db"}


def test_an_old_sqlite_is_named_at_the_start(monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))
    with pytest.raises(OSError, match=r"needs 3\.35"):
        Database("sqlite://")
