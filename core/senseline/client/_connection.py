"""Requests to a service: errors, retries, pages and waiting for jobs."""

import time
from collections.abc import Callable, Iterator, Mapping
from os import PathLike
from pathlib import Path
from typing import Any
from uuid import uuid4

import httpx
from tenacity import RetryCallState, Retrying, retry_if_exception, stop_before_delay, wait_exponential

from senseline.base import InputError, Item

_BAD_INPUT = (400, 413, 415, 422)
_PASSING = (502, 503, 504)
_PAGE = 10_000
# Their status is 404 or 409, but the library raises them as bad input.
_REFUSED_EDITS = ("unknown_sense", "name_taken", "edit_conflict", "cannot_undo")
_backoff = wait_exponential(0.25, max=5)


class ServiceError(Exception):
    """The service refused or did not answer, or a job did not succeed. Bad input is an `InputError`."""

    def __init__(self, message: str, code: str, status: int | None = None, retry_after: float = 0) -> None:
        super().__init__(message)
        self.code, self.status, self.retry_after = code, status, retry_after


def refusal(problem: Mapping[str, Any], retry_after: float = 0) -> Exception:
    if problem["status"] in _BAD_INPUT or problem["code"] in _REFUSED_EDITS:
        return InputError(
            problem["detail"], **{k: problem[k] for k in ("code", "field", "line") if k in problem}
        )
    return ServiceError(problem["detail"], problem["code"], problem["status"], retry_after)


def checked(response: httpx.Response) -> httpx.Response:
    if response.is_success:
        return response
    response.read()
    if response.headers.get("Content-Type") != "application/problem+json":
        message = f"{response.url} answered {response.status_code}. Is it a Senseline service?"
        raise ServiceError(message, "no_service", response.status_code)
    pause = response.headers.get("Retry-After", "")
    raise refusal(response.json(), int(pause) if pause.isdecimal() else 0)


def http_client(url: str, key: str | None, **options: Any) -> httpx.Client:
    if key and not ((key := key.strip()).isascii() and key.isprintable()):
        raise InputError("SENSELINE_API_KEY, or the key that was given, is not a key. One starts with sl_.")
    try:
        return httpx.Client(
            base_url=url if "://" in url else f"http://{url}",
            timeout=httpx.Timeout(600, connect=10),
            headers={"Authorization": f"Bearer {key}"} if key else {},
            **options,
        )
    except httpx.InvalidURL as error:
        raise InputError(f"{url} is not an address: {error}", field="url") from None


def _pause(state: RetryCallState) -> float:
    error = state.outcome and state.outcome.exception()
    return max(_backoff(state), error.retry_after if isinstance(error, ServiceError) else 0)


class Connection:
    """It repeats a request for up to `patience` seconds, but only where that cannot do anything twice."""

    def __init__(self, http: httpx.Client, patience: float = 60) -> None:
        self.http, self._patience, self._answered = http, patience, False

    def attempt(self, send: Callable[[], Any], *, repeatable: bool) -> Any:
        def may_pass(error: BaseException) -> bool:
            if isinstance(error, ServiceError):  # 429 comes before any work
                return error.status == 429 or (repeatable and error.status in _PASSING)
            unsent = isinstance(error, httpx.ConnectError | httpx.ConnectTimeout)
            # An address that has never answered is more likely mistyped than restarting.
            return self._answered and (unsent or (repeatable and isinstance(error, httpx.TransportError)))

        retrying = Retrying(
            retry=retry_if_exception(may_pass),
            wait=_pause,
            stop=stop_before_delay(self._patience),
            reraise=True,
        )
        try:
            found = retrying(send)
        except httpx.TransportError as error:
            raise ServiceError(f"No answer from {self.http.base_url}: {error}", "no_answer") from None
        self._answered = True
        return found

    def request(
        self, method: str, path: str, *, repeatable: bool = False, **arguments: Any
    ) -> httpx.Response:
        response: httpx.Response = self.attempt(
            lambda: checked(self.http.request(method, path, **arguments)),
            repeatable=repeatable or method in ("GET", "DELETE"),
        )
        return response

    def _read(self, path: str, query: Mapping[str, Any]) -> httpx.Response:
        given = {name: value for name, value in query.items() if value is not None}
        return self.request("GET", httpx.URL(path).copy_merge_params(given).raw_path.decode())

    def get(self, path: str, **query: Any) -> Any:
        return self._read(path, query).json()

    def post(self, path: str, body: Any, *, repeatable: bool = False) -> Any:
        return self.request("POST", path, json=body, repeatable=repeatable).json()

    def items(self, path: str, **query: Any) -> Iterator[Item]:
        """Of all pages."""
        offset, total = 0, 1
        while offset < total:
            page = self.get(path, offset=offset, limit=_PAGE, **query)
            yield from page["items"]
            offset, total = offset + max(len(page["items"]), 1), page["total"]

    def download(self, path: str, file: str | PathLike[str], **query: Any) -> None:
        Path(file).write_bytes(self._read(path, query).content)

    def start(self, path: str, spec: Mapping[str, Any]) -> str:
        """The new job's path. With the key, a repeated request starts no second job."""
        headers = {"Idempotency-Key": uuid4().hex}
        return (
            f"{path}/{self.request('POST', path, json=spec, headers=headers, repeatable=True).json()['id']}"
        )

    def wait(self, path: str, show: Callable[[Item], None], *, cancel: bool = True) -> Item:
        """The job once it has succeeded. With `cancel`, an interrupt cancels it."""
        try:
            while (job := self.get(path, wait=0.3))["status"] in ("queued", "running"):
                show(job)
                time.sleep(0.05)  # a busy service answers without waiting
        except KeyboardInterrupt:
            if cancel:
                self.request("POST", f"{path}/cancel")
            raise
        if job["status"] != "succeeded":
            raise ServiceError(job["error"] or f"The job was {job['status']}.", "not_succeeded")
        return dict(job)
