"""A kombu transport whose messages are files in a folder.

kombu's own needs pywin32 on Windows, and creates a file before it writes it, so that a consumer can take an
empty one. This one needs no locks: a message appears by a rename, and belongs to whoever deletes it.
"""

import itertools
import time
import uuid
from contextlib import suppress
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import virtual
from kombu.utils.json import dumps, loads

# Seconds. Each process looks at the folder, so they all slow down when there is no work.
_POLL, _IDLE_POLL, _IDLE_AFTER = 0.01, 0.05, 10

_sent = itertools.count()  # keeps the order within one tick of the clock


class Channel(virtual.Channel):
    _received = 0.0

    @property
    def _folder(self) -> Path:
        return Path(self.connection.client.transport_options["folder"])

    def _messages(self, queue: str) -> list[Path]:
        return sorted(self._folder.glob(f"*.{queue}.msg"))

    def _put(self, queue: str, message: Any, **_: Any) -> None:
        draft = self._folder / f"{time.time_ns()}_{next(_sent):012}_{uuid.uuid4().hex[:8]}.draft"
        try:
            draft.write_bytes(dumps(message).encode())
            draft.rename(draft.with_suffix(f".{queue}.msg"))
        finally:
            draft.unlink(missing_ok=True)  # the disk was full

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for path in self._messages(queue):
            # Another process was first, or a power cut left the file empty. SQL has the message too.
            with suppress(OSError, ValueError):
                content = path.read_bytes()
                path.unlink()
                self._received = time.monotonic()
                return loads(content)
        if time.monotonic() - self._received > _IDLE_AFTER:
            time.sleep(_IDLE_POLL - _POLL)
        raise Empty

    def _size(self, queue: str) -> int:
        return len(self._messages(queue))


class Transport(virtual.Transport):
    Channel = Channel
    polling_interval = _POLL
    driver_type = driver_name = "spool"
