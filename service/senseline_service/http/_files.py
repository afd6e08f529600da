"""Replies that are files."""

from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from flask import Response, stream_with_context

from senseline.export import ENTRY_FORMATS, PRINT_FORMATS, TABLE_FORMATS, Export, Table, table_file

MEDIA_TYPES = {name: format.media_type for name, format in TABLE_FORMATS.items()}
MEDIA_TYPES |= {name: format.media_type for name, format in ENTRY_FORMATS.items()}
MEDIA_TYPES |= {"key": "text/plain", "svg": "image/svg+xml"}
DATA_FORMATS = ("json", "csv", "tsv", "xlsx")
METRIC_FORMATS = (*DATA_FORMATS, *PRINT_FORMATS)


def download(export: Export) -> Response:
    headers = {"Content-Disposition": f'attachment; filename="{export.name}"'}
    content: Iterator[Any] = iter(export.content)
    # An error before the first bytes can still be a problem. A later one breaks the transfer off.
    first = list(islice(content, 1))
    return Response(stream_with_context(chain(first, content)), mimetype=export.media_type, headers=headers)


def table_response(table: Table, format: str) -> Response:
    return download(table_file(table, format))


def marked(response: Response, *, partial: bool) -> Response:
    """A file cannot say in its body that it lacks results."""
    response.headers["Senseline-Partial"] = str(partial).lower()
    return response
