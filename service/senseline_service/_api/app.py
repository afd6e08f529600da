"""Put the API together."""

import json
import re
from typing import Any

from flask import Flask, Response
from flask.json.provider import DefaultJSONProvider
from flask_cors import CORS
from flask_smorest import Api
from flask_swagger_ui import get_swaggerui_blueprint

from senseline import __version__
from senseline_service._api import (
    agreement,
    analysis,
    assignments,
    corpora,
    datasets,
    experiments,
    explore,
    inception,
    keys,
    label_studio,
    labels,
    metrics,
    pages,
    request_log,
    sampling,
    separability,
    status,
    taggers,
    verdicts,
)
from senseline_service._api.context import Services
from senseline_service._api.gate import Gate
from senseline_service._api.parsing import IdConverter
from senseline_service._api.problems import handle_error
from senseline_service._api.routes import PROBLEM, TOO_LONG
from senseline_service._api.schemas import SCHEMAS

_EXPOSED = ["Content-Disposition", "ETag", "Location", "Retry-After", "Senseline-Partial", "X-Request-Id"]
_RESOURCES = (
    datasets,
    labels,
    agreement,
    corpora,
    experiments,
    metrics,
    assignments,
    separability,
    analysis,
    explore,
    sampling,
    taggers,
    verdicts,
    label_studio,
    inception,
    keys,
    status,
)


class _Json(DefaultJSONProvider):
    sort_keys = False

    def dumps(self, obj: Any, **kwargs: Any) -> str:
        return json.dumps(obj, allow_nan=False, **kwargs)


class _Api(Api):
    DEFAULT_ERROR_RESPONSE_NAME = None

    def _register_error_handlers(self) -> None:
        self._app.register_error_handler(Exception, handle_error)


def build_app(services: Services | None) -> Flask:
    """Without `services` the app can only describe itself."""
    app = Flask("senseline_service", static_folder=None)
    app.json = _Json(app)
    app.url_map.converters["id"] = IdConverter
    app.extensions["senseline"] = services
    app.config.update(
        API_TITLE="Senseline",
        API_VERSION=__version__,
        OPENAPI_VERSION="3.1.0",
        OPENAPI_URL_PREFIX="/",
        API_SPEC_OPTIONS={
            "info": {"description": "Which representation and clustering recovers word senses?"},
            "security": [{"bearer": []}, {"basic": []}, {}],
        },
        MAX_CONTENT_LENGTH=1 << 20,
    )
    api = app.extensions["senseline.api"] = _Api(app)
    api.register_converter(IdConverter, lambda _: {"type": "string", "pattern": f"^{IdConverter.regex}$"})
    for name, schema in SCHEMAS.items():
        api.spec.components.schema(name, schema)
    api.spec.components.response("Problem", PROBLEM)
    api.spec.components.response("TooLong", TOO_LONG)
    for scheme in ("bearer", "basic"):
        api.spec.components.security_scheme(scheme, {"type": "http", "scheme": scheme})
    for resource in _RESOURCES:
        api.register_blueprint(resource.blueprint)
    swagger = {"app_name": "Senseline", "validatorUrl": None, "layout": "BaseLayout"}
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.json", config=swagger))
    app.add_url_rule("/docs", "docs", app.view_functions["swagger_ui.show"])
    app.register_blueprint(pages.blueprint)
    app.before_request(request_log.begin)
    app.before_request(Gate())
    app.after_request(request_log.end)
    app.after_request(_harden)
    if services and (origins := services.settings.origins):
        CORS(
            app, origins=[re.compile(re.escape(origin) + "$") for origin in origins], expose_headers=_EXPOSED
        )
    return app


def _harden(response: Response) -> Response:
    response.headers["X-Content-Type-Options"] = "nosniff"
    response.headers.setdefault("Cache-Control", "private, no-cache")
    return response


def openapi_document() -> dict[str, Any]:
    document: dict[str, Any] = json.loads(
        json.dumps(build_app(None).extensions["senseline.api"].spec.to_dict())
    )
    return document
