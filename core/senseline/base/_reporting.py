"""How slow code tells whoever runs it what it is doing, without knowing who that is."""

import logging
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from senseline.base._notices import Notice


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
