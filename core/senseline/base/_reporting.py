"""How slow code tells whoever runs it what it is doing, without knowing who that is."""

import logging
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from typing import Never

from tqdm import tqdm

from senseline.base._notices import Notice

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
