"""The command line's side of the HTTP API."""

import os
import signal
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

import click
import httpx

from senseline.base import InputError, Item, counted
from senseline.client import Connection, ServiceError, http_client, upload, upload_corpus
from senseline.indexing import CORPUS_OPTIONS
from senseline_service.cli._printing import (
    ERR,
    LISTED,
    OUT,
    plain,
    print_forms,
    print_warnings,
    print_word_list,
)
from senseline_service.cli._progress import job_bar, progress_bar
from senseline_worker import Settings, set_up_logging


@dataclass(frozen=True)
class Data:
    """A file or a folder, with its key files and the options of its upload."""

    file: Path
    key: Path | None
    labels: Sequence[Path]
    options: Mapping[str, Any]


def lacks_lemmas(error: InputError, options: Mapping[str, Any]) -> bool:
    return error.code == "no_targets" and not (options.get("lemmas") or options.get("forms"))


class Client(Connection):
    """The library's connection, with bars for the terminal. `check` raises if a private service is broken."""

    def __init__(self, http: httpx.Client, check: Callable[[], None] = lambda: None) -> None:
        super().__init__(http)
        self.check = check

    @contextmanager
    def dataset(self, data: Data, out: Path) -> Iterator[Item]:
        """Uploads and describes it. `out` is the folder of the results, which is no data."""
        try:
            with progress_bar("Reading") as show:
                found = upload(self, data.file, data.key, data.labels, data.options, show, out)
        except InputError as error:
            if lacks_lemmas(error, data.options):
                self._offer_words(data, out)
            raise
        sizes = counted(found["n_occurrences"], "line"), counted(len(found["words"]), "word")
        ERR.print(plain(f"{found['name']}: {' of '.join(sizes)}."))
        print_forms(found)
        print_warnings(found["warnings"])
        try:
            yield found
        except (InputError, click.ClickException):  # it would be left on the service with no use
            self.request("DELETE", f"/v1/datasets/{found['id']}")
            raise

    def corpus(self, data: Data, out: Path) -> Item:
        """Uploads and indexes it."""
        options = {option.name: data.options.get(option.name) for option in CORPUS_OPTIONS}
        return self.follow(upload_corpus(self, data.file, options, out))

    def _offer_words(self, data: Data, out: Path) -> None:
        """Ends the command, if the data are texts."""
        path = f"/v1/corpora/{(corpus := self.corpus(data, out))['id']}"
        try:
            if corpus["n_documents"]:
                print_warnings(corpus["warnings"])
                print_word_list(self.get(f"{path}/words", content_only=True, limit=LISTED)["items"])
                self.download(f"{path}/words?format=csv", file := out / "word-list.csv")
                OUT.print(plain(f"All {corpus['n_words']:,} words are in {file}."), soft_wrap=True)
                raise click.exceptions.Exit
        finally:
            self.request("DELETE", path)

    def follow(self, path: str) -> Item:
        with job_bar() as update:

            def show(job: Item) -> None:
                self.check()
                update(job)

            return self.wait(path, show)


def _has_keys(settings: Settings) -> bool:
    from senseline_store import Database, has_keys

    with closing(Database(settings.database)) as db:
        db.migrate()
        with db.read() as tx:
            return has_keys(tx)


@contextmanager
def _keeping_vectors(megabytes: int) -> Iterator[None]:
    """Workers that start meanwhile keep vectors in the cache folder, since their database will not last."""
    from senseline.models.encoders import KEEP_VECTORS, trim_vectors

    os.environ[KEEP_VECTORS] = "1" if megabytes else "0"
    try:
        yield
    finally:
        del os.environ[KEEP_VECTORS]
        trim_vectors(megabytes * 1_000_000)


@contextmanager
def connect(url: str | None) -> Iterator[Client]:
    """To the service at `url`, or to a private one that lasts as long as the block."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        with _connect(url, os.environ.get("SENSELINE_API_KEY")) as client:
            yield client
    except (InputError, ServiceError) as error:
        field = getattr(error, "field", None)
        place = f" (at {field})" if field and field not in str(error) else ""
        raise click.ClickException(f"{error}{place}") from None


@contextmanager
def _connect(url: str | None, key: str | None) -> Iterator[Client]:
    if url:
        with http_client(url, key) as http:
            yield Client(http)
        return
    from senseline_service._embedded import DataInUseError, embedded_service

    settings, service = (
        replace(Settings.from_env(), database_url="", broker_url="", require_key=0, log_level="WARNING"),
        None,
    )
    set_up_logging(settings.log_level)
    with ExitStack() as stack:
        if settings.data_dir and (
            key or not _has_keys(settings)
        ):  # its stored vectors make the next run faster
            with suppress(DataInUseError):
                service = stack.enter_context(embedded_service(settings, "127.0.0.1", 0, predicts=False))
        if service is None:
            stack.enter_context(_keeping_vectors(settings.cache_mb))
            settings = replace(
                settings,
                data_dir=stack.enter_context(
                    tempfile.TemporaryDirectory(prefix="senseline-", ignore_cleanup_errors=True)
                ),
            )
            service = stack.enter_context(embedded_service(settings, "127.0.0.1", 0, predicts=False))
        supervisor = service.supervisor

        def check() -> None:
            if supervisor.failing:
                raise click.ClickException("The worker keeps failing to start; its errors are above.")

        yield Client(stack.enter_context(http_client(service.url, key, trust_env=False)), check)
