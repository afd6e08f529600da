"""Warnings with codes, and how slow code tells whoever runs it what it is doing."""

import logging
import sys
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Any, Never

from tqdm import tqdm

FAILED = "failed"  # the code of every warning that a result is missing


class Notice(str):
    """A warning. It is its own message, which is for people and may be reworded; `code` is stable."""

    code: str

    def __new__(cls, code: str, message: str) -> "Notice":
        notice = super().__new__(cls, message)
        notice.code = code
        return notice

    def __reduce__(self) -> tuple[Any, ...]:
        return Notice, (self.code, str(self))


def dump_notices(notices: Iterable[Notice]) -> list[dict[str, str]]:
    return [{"code": notice.code, "message": str(notice)} for notice in notices]


def load_notices(stored: Iterable[Mapping[str, str]]) -> list[Notice]:
    return [Notice(**notice) for notice in stored]


def warning_fields(notices: Iterable[Notice]) -> dict[str, list[str]]:
    """As every reply has them: the messages, and their codes in the same order."""
    listed = list(notices)
    return {"warnings": list(map(str, listed)), "warning_codes": [notice.code for notice in listed]}


_QUIET_SECONDS = 1.0


@dataclass(frozen=True)
class Reporter:
    """Both functions may be called often, and from any thread."""

    progress: Callable[[str], None] = logging.getLogger("senseline").info  # a short message for people
    warn: Callable[[Notice], None] = warnings.warn  # about the whole job


_DEFAULT = Reporter()
_current = ContextVar("reporter", default=_DEFAULT)


def reporter() -> Reporter:
    """In a worker it writes to the job's status. A new thread does not inherit it, so pass it on."""
    return _current.get()


@contextmanager
def reporting(to: Reporter) -> Iterator[None]:
    token = _current.set(to)
    try:
        yield
    finally:
        _current.reset(token)


def progress_bar(description: str, total: float | None) -> "tqdm[Never]":
    """It shows in a terminal or a notebook, once the work has taken a moment."""
    return tqdm(
        desc=description,
        total=total,
        delay=_QUIET_SECONDS,
        leave=False,
        miniters=0,
        disable=False if "ipykernel" in sys.modules else None,
        bar_format="{l_bar}{bar}| {elapsed}, {remaining} left",
    )
