"""The command line's side of the HTTP API."""

import os
import tempfile
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

import click
import httpx

from senseline_service.cli._reading import WITH_PROGRESS, last_event, progress_bar, upload_parts
from senseline_worker import Settings, set_up_logging


def _refusal(problem: Mapping[str, Any]) -> click.ClickException:
    field = problem.get("field")
    return click.ClickException(
        problem["detail"] + (f" (at {field})" if field and field not in problem["detail"] else "")
    )


class Client:
    def __init__(self, http: httpx.Client, check: Callable[[], None] = lambda: None) -> None:
        self._http = http
        self.check = check  # raises if a private service has broken down

    def request(self, method: str, path: str, **arguments: Any) -> httpx.Response:
        with self._answering():
            return self._checked(self._http.request(method, path, **arguments))

    @contextmanager
    def _answering(self) -> Iterator[None]:
        try:
            yield
        except (httpx.TransportError, httpx.InvalidURL) as error:
            raise click.ClickException(f"No answer from {self._http.base_url}: {error}") from None

    def _checked(self, response: httpx.Response) -> httpx.Response:
        if response.is_success:
            return response
        if response.headers.get("Content-Type") != "application/problem+json":
            raise click.ClickException(
                f"{response.url} answered {response.status_code}. Is it a Senseline service?"
            )
        raise _refusal(response.json())

    def get(self, path: str, **query: Any) -> Any:
        return self.request("GET", path, params=query).json()

    def download(self, path: str, file: Path) -> None:
        file.write_bytes(self.request("GET", path).content)

    def upload(
        self,
        file: Path,
        key: Path | None,
        labels: Sequence[Path],
        options: Mapping[str, Any],
        out: Path | None = None,
    ) -> Any:
        """A file or a folder. `out` is the folder of the results, which is no data."""
        fields, accept = {name: value for name, value in options.items() if value}, {"Accept": WITH_PROGRESS}
        with (
            upload_parts(file, key, labels, out) as files,
            self._answering(),
            progress_bar("Reading") as show,
            self._http.stream("POST", "/v1/datasets", files=files, data=fields, headers=accept) as response,
        ):
            if response.headers.get("Content-Type") != WITH_PROGRESS:
                response.read()
                return self._checked(response).json()
            event = last_event(response, show)
        if "dataset" not in event:
            raise _refusal(event.get("problem", {"detail": "The service stopped while it read the file."}))
        return event["dataset"]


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
def connect(url: str | None, key: str | None) -> Iterator[Client]:
    """To the service at `url`, or to a private one that lasts as long as the block."""
    if key and not ((key := key.strip()).isascii() and key.isprintable()):
        raise click.ClickException("SENSELINE_API_KEY is not a key. One starts with sl_.")
    options: dict[str, Any] = {
        "timeout": httpx.Timeout(600, connect=10),
        "headers": {"Authorization": f"Bearer {key}"} if key else {},
    }
    if url:
        with httpx.Client(base_url=url if "://" in url else f"http://{url}", **options) as http:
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

        yield Client(
            stack.enter_context(httpx.Client(base_url=service.url, trust_env=False, **options)), check
        )
