"""Which wordnets a language has, and getting them onto this machine."""

import os
import time
from collections.abc import Callable
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
from filelock import FileLock

from senseline.base import reporter
from senseline.dictionaries._index import VERSION, Wordnet, language_code, open_index, write_index
from senseline.models.encoders import cache_folder, file_hash

SETTING = "SENSELINE_WORDNETS"
# The match was fitted on this edition.
_ENGLISH = ("oewn", "2024")
_TIMEOUT = httpx.Timeout(20, connect=3)
_RETRY_AFTER = 600  # seconds, so that a job with no network waits once and not for each word


class WordnetUnavailableError(OSError):
    """The message says why, as a full sentence."""


def _project(language: str) -> tuple[str, str, list[str]] | None:
    """The name, the label and the addresses of the first wordnet that wn lists for the language."""
    import wn  # slow to import

    for name, project in wn.config.index.items():  # type: ignore[attr-defined]
        if project["type"] == "wordnet" and language_code(project["language"]) == language:
            version = _ENGLISH[1] if name == _ENGLISH[0] else next(iter(project["versions"]))
            return (
                f"{name}-{version}",
                project["label"] or name,
                project["versions"][version]["resource_urls"],
            )
    return None


def _indexed(name: str, write: Callable[[Path], None]) -> list[Wordnet]:
    """Of several processes that want it, one writes it."""
    path = cache_folder("wordnets") / name / f"index-{VERSION}.zip"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                write(path)
    return open_index(path)


def _local(file: Path) -> list[Wordnet]:
    def write(path: Path) -> None:
        reporter().progress(f"Reading the wordnet {file.name}, once only")
        write_index(file, path)

    try:
        return _indexed(file_hash(file)[:24], write)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise WordnetUnavailableError(
            f"{SETTING} names {file.name}, which cannot be read ({cause})."
        ) from error


def _fetch(url: str, file: Path, label: str) -> None:
    with httpx.stream("GET", url, timeout=_TIMEOUT, follow_redirects=True) as reply, file.open("wb") as out:
        if not reply.is_success:
            raise OSError(f"the server answered {reply.status_code}")
        for chunk in reply.iter_bytes(1 << 20):
            out.write(chunk)
            reporter().progress(f"Downloading {label}, once only: {out.tell() / 1e6:,.0f} MB")


def _downloaded(language: str, retry: bool) -> list[Wordnet]:
    if not (project := _project(language)):
        return []
    name, label, urls = project

    def write(path: Path) -> None:
        failure, cause = path.with_name("failure.txt"), ""
        if not retry and failure.exists() and time.time() - failure.stat().st_mtime < _RETRY_AFTER:
            raise OSError(failure.read_text(encoding="utf-8"))
        for url in urls:
            try:
                with TemporaryDirectory(dir=path.parent) as folder:
                    _fetch(url, Path(folder) / "wordnet", label)
                    reporter().progress(f"Reading {label}, once only")
                    return write_index(Path(folder) / "wordnet", path)
            except (httpx.HTTPError, OSError, ValueError) as error:
                cause = str(error).rstrip(".") or type(error).__name__
        failure.write_text(cause, encoding="utf-8")
        raise OSError(cause)

    try:
        return _indexed(name, write)
    except OSError as error:
        raise WordnetUnavailableError(
            f"The download of {label} failed ({error}). Connect to the internet, and run: "
            f"senseline models download --language {language}"
        ) from error


@cache
def _code(language: str) -> str:
    return language_code(language) or language


def find_wordnet(language: str | None, *, retry: bool = False) -> Wordnet:
    """The operator's file for the language, or else its open wordnet, which is downloaded once.

    A download that failed a short while ago is tried again only with `retry`.
    """
    named = os.environ.get(SETTING, "").strip()
    if named.lower() == "none":
        raise WordnetUnavailableError(f"{SETTING} turns wordnets off.")
    if not language:
        raise WordnetUnavailableError("The dataset's language is not known.")
    files = [Path(name.strip()).expanduser() for name in named.split(",") if name.strip()]
    found = (x for file in files for x in _local(file)) if files else _downloaded(_code(language), retry)
    if wordnet := next((x for x in found if x.language == _code(language)), None):
        return wordnet
    lack = f"{SETTING} names no wordnet" if files else "There is no open wordnet"
    raise WordnetUnavailableError(f"{lack} for the language {language}.")
