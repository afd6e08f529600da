"""An upload's progress, as lines of its answer. Any process of the API can give it, as none shares state."""

import json
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor, wait
from contextlib import closing
from io import BytesIO

from flask import Response, request, stream_with_context

from senseline.base import Item
from senseline.corpus import Reading
from senseline_service.http import handle_error

WITH_PROGRESS = "application/x-ndjson"
_SECONDS_BETWEEN = 0.25


def with_progress(reading: Reading, store: Callable[[], Item]) -> Response:
    share, abandoned = 0.0, False
    # Flask closes a request's files when its view returns, and these are read after that.
    uploads = [upload for _, upload in request.files.items(multi=True)]
    streams = [upload.stream for upload in uploads]
    for upload in uploads:
        upload.stream = BytesIO()

    def advance(done: float) -> None:
        nonlocal share
        share = max(share, done)
        if abandoned:
            raise CancelledError

    def events() -> Generator[Item, None, None]:
        nonlocal abandoned
        with ThreadPoolExecutor(1) as thread:
            storing = thread.submit(store)
            try:
                while not wait([storing], _SECONDS_BETWEEN).done:
                    yield {"progress": round(share, 3)}
            finally:  # a client that has gone stops the reading, which then stores nothing
                abandoned = True
        try:
            yield {"dataset": storing.result()}
        except Exception as error:
            yield {"problem": handle_error(error).get_json()}

    def lines() -> Iterator[str]:
        with closing(events()) as source:
            yield from (json.dumps(event) + "\n" for event in source)

    reading.on_progress = advance
    response = Response(stream_with_context(lines()), mimetype=WITH_PROGRESS)
    for stream in streams:
        response.call_on_close(stream.close)
    return response
