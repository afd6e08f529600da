"""The Flask app, with all that applies to every route."""

import json
import re
from collections.abc import Iterable
from functools import partial
from typing import Any

from flask import Flask, Response
from flask.json.provider import DefaultJSONProvider
from flask_cors import CORS
from flask_smorest import Api
from flask_swagger_ui import get_swaggerui_blueprint

from senseline import __version__
from senseline_service.http import _pages, _request_log
from senseline_service.http._context import Services
from senseline_service.http._gate import PUBLIC, Gate, allow
from senseline_service.http._parsing import IdConverter, refuse_unknown_parameters
from senseline_service.http._problems import handle_error
from senseline_service.http._routes import PROBLEM, TOO_LONG, Routes
from senseline_service.http._schemas import SchemaPlugin

_EXPOSED = ["Content-Disposition", "ETag", "Location", "Retry-After", "Senseline-Partial", "X-Request-Id"]


class _Json(DefaultJSONProvider):
    sort_keys = False

    def dumps(self, obj: Any, **kwargs: Any) -> str:
        return json.dumps(obj, allow_nan=False, **kwargs)


class _Api(Api):
    DEFAULT_ERROR_RESPONSE_NAME = None

    def _register_error_handlers(self) -> None:
        self._app.register_error_handler(Exception, handle_error)


def make_app(services: Services | None, blueprints: Iterable[Routes]) -> Flask:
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
    api = app.extensions["senseline.api"] = _Api(app, spec_kwargs={"marshmallow_plugin": SchemaPlugin()})
    api.register_converter(IdConverter, lambda _: {"type": "string", "pattern": f"^{IdConverter.regex}$"})
    api.spec.components.response("Problem", PROBLEM)
    api.spec.components.response("TooLong", TOO_LONG)
    for scheme in ("bearer", "basic"):
        api.spec.components.security_scheme(scheme, {"type": "http", "scheme": scheme})
    swagger = {"app_name": "Senseline", "validatorUrl": None, "layout": "BaseLayout"}
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.json", config=swagger))
    app.add_url_rule("/docs", "docs", app.view_functions["swagger_ui.show"])
    for endpoint, view in app.view_functions.items():  # so far, only Swagger UI and the OpenAPI document
        app.view_functions[endpoint] = allow(PUBLIC)(partial(view))
    for blueprint in blueprints:
        api.register_blueprint(blueprint)
    app.register_blueprint(_pages.blueprint)
    app.before_request(_request_log.begin)
    app.before_request(Gate())
    app.before_request(refuse_unknown_parameters)
    app.after_request(_request_log.end)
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
