"""The explorer's files. The pages are a client of the public API like any other."""

from importlib.util import find_spec
from mimetypes import MimeTypes
from pathlib import Path

from flask import Blueprint, Response, send_file, send_from_directory

from senseline_service.http._gate import PUBLIC, allow

blueprint = Blueprint("pages", __name__)

_FOLDER = Path(__file__).parent.parent / "web"
_TYPES = MimeTypes()  # Python's own table: Windows' registry may call a script plain text
# Plotly writes inline styles, and saves images through data and blob addresses. No script is inline.
_POLICY = (
    "default-src 'self'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; "
    "object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


@blueprint.get("/")
@blueprint.get("/app/<path:name>")
@allow(PUBLIC)
def page(name: str = "index.html") -> Response:
    response = send_from_directory(_FOLDER, name, mimetype=_TYPES.guess_type(name)[0])
    response.headers["Content-Security-Policy"] = _POLICY
    return response


@blueprint.get("/app/plotly.min.js")
@allow(PUBLIC)
def plotly() -> Response:
    package = find_spec("plotly")  # importing it would take a second
    assert package is not None
    assert package.origin is not None
    return send_file(Path(package.origin).parent / "package_data" / "plotly.min.js", "text/javascript")
