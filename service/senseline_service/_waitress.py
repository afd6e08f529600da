"""Changes to waitress: threads start as they are needed, and its refusals are problems like any other."""

import json
from contextlib import suppress

from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import ErrorTask, ThreadedTaskDispatcher
from waitress.utilities import Error

from senseline_service.http import DISK_FULL, problem_body

_SHORT_REPLY = 1 << 15  # bytes


class GrowingDispatcher(ThreadedTaskDispatcher):
    """waitress uses its threads in turn, and each keeps memory. So only those that are needed start."""

    def __init__(self, most: int) -> None:
        super().__init__()
        self._most = most

    def add_task(self, task: HTTPChannel) -> None:
        with self.lock:
            threads, needed = len(self.threads), self.active_count + len(self.queue) + 1
        if threads < min(needed, self._most):
            self.set_thread_count(threads + 1)
        super().add_task(task)


class _DiskFull(Error):
    code, reason = 507, "Insufficient Storage"


class _Body(OverflowableBuffer):
    """On a full disk it drops the rest, so that the client can finish sending and then read the answer."""

    def __init__(self, parser: HTTPRequestParser) -> None:
        super().__init__(parser.adj.inbuf_overflow)
        self._parser = parser

    def append(self, data: bytes) -> None:
        try:
            if not self._parser.error:
                super().append(data)
        except OSError:
            self._parser.error = _DiskFull(DISK_FULL)
            self.close()

    def close(self) -> None:
        with suppress(OSError):
            super().close()


class _Parser(HTTPRequestParser):
    def parse_header(self, header: bytes) -> None:
        super().parse_header(header)
        if self.body_rcv is not None:
            self.body_rcv.buf = _Body(self)


class _Refusal(ErrorTask):
    def execute(self) -> None:
        error, most = self.request.error, self.channel.adj.max_request_body_size >> 20
        code = {413: "content_too_large", 507: "disk_full"}.get(error.code, "bad_request")
        detail = f"A request may have at most {most:,} MB." if error.code == 413 else error.body
        body = json.dumps(problem_body(error.code, code, detail)).encode()
        error.to_response = lambda _: (
            f"{error.code} {error.reason}",
            [("Content-Type", "application/problem+json")],
            body,
        )
        super().execute()


class Channel(HTTPChannel):
    parser_class, error_task_class = _Parser, _Refusal

    def writable(self) -> bool:
        """Not while a request's thread sends a short reply, or the main loop would spin and hold the GIL."""
        if not self.total_outbufs_len:  # the loop asks every connection at every turn
            return bool(self.will_close or self.close_when_flushed)
        if self.requests and self.total_outbufs_len < _SHORT_REPLY:
            if not self.outbuf_lock.acquire(blocking=False):
                return False
            self.outbuf_lock.release()
        return True
