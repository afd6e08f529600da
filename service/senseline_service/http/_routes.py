"""Blueprints whose routes describe themselves for the OpenAPI document."""

from collections.abc import Callable, Mapping, Sequence
from http import HTTPStatus
from typing import Any, TypeVar, cast

from flask_smorest import Blueprint
from marshmallow import EXCLUDE, Schema
from marshmallow.fields import Dict, Int, List, Raw, Str

from senseline_service.http._files import MEDIA_TYPES
from senseline_service.http._schemas import Shape, optional, records

F = TypeVar("F", bound=Callable[..., Any])


class ProblemSchema(Shape):
    type = Str()
    title = Str()
    status = Int()
    code = Str()
    detail = Str()
    field = optional(Str())
    line = optional(Int())
    choices = optional(List(Raw()))
    faults = optional(records(place=Str(), reason=Str()), "Each faulty row of a file.")
    example = {
        "type": "about:blank",
        "title": "Unprocessable Entity",
        "status": 422,
        "code": "unknown_name",
        "detail": "Unknown layer 'frist'. Did you mean 'first'? Choose from: all, first.",
        "field": "algorithms[0].layer",
        "choices": ["all", "first"],
    }


def _content(schema: type[Schema]) -> dict[str, Any]:
    example = vars(schema).get("example")
    return {"schema": schema} | ({"example": example} if example else {})


PROBLEM = {
    "description": "A problem, with a stable `code` and a `detail` that says what to do.",
    "content": {"application/problem+json": _content(ProblemSchema)},
}
TOO_LONG = {
    "description": "gunicorn's own answer to a URL of over 4,094 bytes.",
    "content": {"text/html": {}},
}
_TASKS = {
    "type": "array",
    "items": Shape.from_dict({"data": Dict()}),
    "description": "With format=labelstudio.",
}
_DMLEX = {"type": "object", "required": ["langCode"], "description": "With format=dmlex."}


class Routes(Blueprint):
    def query(self, schema: type[Schema]) -> Callable[[F], F]:
        """Parse the query string into the view's first argument, and note which names it may have."""

        def decorate(view: F) -> F:
            vars(view)["parameters"] = list((parser := schema()).fields)
            return cast(F, self.arguments(parser, location="query", unknown=EXCLUDE)(view))

        return decorate

    def describe(
        self,
        replies: Mapping[int, type[Schema] | None],
        *,
        body: type[Schema] | None = None,
        form: type[Schema] | None = None,
        formats: Sequence[str] = (),
        media_type: str | None = None,
        parameters: Sequence[Mapping[str, Any]] = (),
    ) -> Callable[[F], F]:
        """`replies` has a schema for each status. `body` is JSON, and `form` a multipart upload.

        Views return plain data, as dumping long tables through marshmallow is slow. The tests hold every
        reply to these schemas.
        """
        responses: dict[int | str, Any] = {}
        for status, schema in replies.items():
            responses[status] = {"description": HTTPStatus(status).phrase}
            if schema:
                as_json = _content(schema)
                if "labelstudio" in formats:
                    as_json["schema"] = {"anyOf": [schema, _TASKS]}
                if "dmlex" in formats:
                    as_json["schema"] = {"anyOf": [schema, _DMLEX]}
                files: dict[str, Any] = {MEDIA_TYPES[name]: {} for name in formats if name in MEDIA_TYPES}
                files |= {media_type: {}} if media_type and status == 200 else {}
                responses[status]["content"] = files | {"application/json": as_json}
            elif formats:
                responses[status]["content"] = {MEDIA_TYPES[name]: {} for name in formats}
            elif media_type:
                responses[status]["content"] = {media_type: {}}
        doc: dict[str, Any] = {"responses": responses | {414: "TooLong", "default": "Problem"}}
        bodies = {"multipart/form-data": form, "application/json": body}
        if content := {name: _content(schema) for name, schema in bodies.items() if schema}:
            doc["requestBody"] = {"required": True, "content": content}
        if parameters:
            doc["parameters"] = list(parameters)

        def decorate(view: F) -> F:
            return cast(F, self.doc(operationId=view.__name__, **doc)(view))

        return decorate

    def _prepare_arguments_doc(self, doc: dict[str, Any], doc_info: Any, **kwargs: Any) -> Any:
        """Drop flask-smorest's own 422 reply: errors here are problems."""
        doc_info.get("arguments", {}).pop("responses", None)
        return super()._prepare_arguments_doc(doc, doc_info, **kwargs)
