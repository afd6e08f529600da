"""Logs: one JSON object a line, on standard error."""

import json
import logging
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from datetime import UTC, datetime

_STANDARD = {*vars(logging.makeLogRecord({})), "message", "asctime", "data"}
# Keys, and passwords in addresses. No message of ours has one, but a library's may.
_SECRETS = re.compile(r"(?<=sl_)[0-9a-f]{16,}|(?<=:)[^\s:/@\"]+(?=@[\w\[])")

about: ContextVar[Mapping[str, str]] = ContextVar("about")


@contextmanager
def logging_about(**ids: str) -> Iterator[None]:
    """Every message of this thread carries these fields meanwhile."""
    token = about.set(ids)
    try:
        yield
    finally:
        about.reset(token)


class _JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": record.getMessage(),
            **about.get({}),
            **{key: value for key, value in vars(record).items() if key not in _STANDARD},
        }
        if record.exc_info:
            entry["traceback"] = self.formatException(record.exc_info)
        return _SECRETS.sub("***", json.dumps(entry, default=str))


def set_up_logging(level: str) -> None:
    """`level` is for Senseline's own messages. Libraries speak only to warn."""
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonFormatter())
    logging.basicConfig(handlers=[handler], level=logging.WARNING, force=True)
    logging.captureWarnings(True)
    logging.getLogger("senseline").setLevel(level.upper())
    server = logging.getLogger("gunicorn.error")
    server.handlers, server.propagate = [], True
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # it warns of every request that waits
