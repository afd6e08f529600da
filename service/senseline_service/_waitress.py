"""waitress reads a whole body before the API sees it. This makes its refusals problems like any other."""

import json
from contextlib import suppress

from waitress.buffers import OverflowableBuffer
from waitress.channel import HTTPChannel
from waitress.parser import HTTPRequestParser
from waitress.task import ErrorTask
from waitress.utilities import Error

from senseline_service.http import DISK_FULL, problem_body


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
