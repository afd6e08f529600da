"""An id for each request, and a line in the log."""

import logging
import random
import re
import time

from flask import Response, g, request

from senseline_worker import about

_HEADER = "X-Request-Id"

_log = logging.getLogger("senseline")


def begin() -> None:
    given = request.headers.get(_HEADER, "")
    g.started, g.traced = time.perf_counter(), re.fullmatch(r"[\w.:-]{1,64}", given, re.ASCII) is not None
    ids = {
        name.removesuffix("_id"): v for name, v in (request.view_args or {}).items() if name.endswith("_id")
    }
    # The id is no secret, and asking the system for one would hand the GIL to another thread.
    about.set({"request": given if g.traced else random.randbytes(8).hex(), **ids})


def end(response: Response) -> Response:
    """The route's pattern is logged, as a path may hold a secret. Polls are logged only on demand."""
    response.headers[_HEADER] = about.get()["request"]
    routine = request.method in ("GET", "HEAD") and response.status_code < 400 and not g.traced
    if _log.isEnabledFor(level := logging.DEBUG if routine else logging.INFO):
        fields = {
            "status": response.status_code,
            "seconds": round(time.perf_counter() - g.started, 4),
            "caller": g.key.id if g.get("key") else None,
        }
        _log.log(level, "%s %s", request.method, request.url_rule, extra=fields)
    return response
