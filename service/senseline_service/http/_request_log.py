"""An id for each request, and a line in the log."""

import logging
import re
import time

from flask import Response, g, request

from senseline_store import new_id
from senseline_worker import about

_HEADER = "X-Request-Id"

_log = logging.getLogger("senseline")


def begin() -> None:
    given = request.headers.get(_HEADER, "")
    g.started, g.traced = time.perf_counter(), re.fullmatch(r"[\w.:-]{1,64}", given, re.ASCII) is not None
    ids = {
        name.removesuffix("_id"): v for name, v in (request.view_args or {}).items() if name.endswith("_id")
    }
    about.set({"request": given if g.traced else new_id(), **ids})


def end(response: Response) -> Response:
    """The route's pattern is logged, as a path may hold a secret. Polls are logged only on demand."""
    response.headers[_HEADER] = about.get()["request"]
    routine = request.method in ("GET", "HEAD") and response.status_code < 400 and not g.traced
    fields = {
        "status": response.status_code,
        "seconds": round(time.perf_counter() - g.started, 4),
        "caller": g.key.id if g.get("key") else None,
    }
    _log.log(
        logging.DEBUG if routine else logging.INFO, "%s %s", request.method, request.url_rule, extra=fields
    )
    return response
