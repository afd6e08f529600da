"""Blueprints whose routes describe themselves for the OpenAPI document."""

from collections.abc import Callable, Mapping, Sequence
from http import HTTPStatus
from typing import Any, TypeVar

from flask_smorest import Blueprint
from marshmallow import RAISE, Schema

from senseline_service._api.examples import EXAMPLES
from senseline_service._api.files import MEDIA_TYPES
from senseline_service._api.json_schema import JsonSchema, array, record, ref

F = TypeVar("F", bound=Callable[..., Any])

UPLOAD_BODY = {
    "multipart/form-data": {"schema": ref("Upload")},
    "application/json": {"schema": ref("NewDataset"), "example": EXAMPLES["NewDataset"]},
}
IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Repeating a request with the same key returns the first one's job.",
    "schema": {"type": "string", "maxLength": 255},
}
PROBLEM = {
    "description": "A problem, with a stable `code` and a `detail` that says what to do.",
    "content": {"application/problem+json": {"schema": ref("Problem"), "example": EXAMPLES["Problem"]}},
}
TOO_LONG = {
    "description": "gunicorn's own answer to a URL of over 4,094 bytes.",
    "content": {"text/html": {}},
}
_TASKS = array(record(data={"type": "object"})) | {"description": "With format=labelstudio."}


def json_body(name: str) -> dict[str, Any]:
    return {
        "application/json": {"schema": ref(name)} | ({"example": EXAMPLES[name]} if name in EXAMPLES else {})
    }


def page(item: str) -> JsonSchema:
    return record(items=array(ref(item)), total={"type": "integer"})


class Routes(Blueprint):
    def query(self, schema: type[Schema]) -> Callable[[F], F]:
        """Parse the query string into the view's first argument."""
        decorate: Callable[[F], F] = self.arguments(schema, location="query", unknown=RAISE)
        return decorate

    def describe(
        self,
        replies: Mapping[int, str | JsonSchema | None],
        *,
        body: Mapping[str, Any] | None = None,
        formats: Sequence[str] = (),
        media_type: str | None = None,
        parameters: Sequence[Mapping[str, Any]] = (),
    ) -> Callable[[F], F]:
        """`replies` has a schema, or its name, for each status.

        Views return plain data, as dumping long tables through marshmallow is slow. The tests hold every
        reply to these schemas.
        """
        responses: dict[int | str, Any] = {}
        for status, schema in replies.items():
            responses[status] = {"description": HTTPStatus(status).phrase}
            if schema:
                as_json = {"schema": ref(schema) if isinstance(schema, str) else schema}
                if "labelstudio" in formats:
                    as_json["schema"] = {"anyOf": [as_json["schema"], _TASKS]}
                if isinstance(schema, str) and schema in EXAMPLES:
                    as_json["example"] = EXAMPLES[schema]
                files: dict[str, Any] = {MEDIA_TYPES[name]: {} for name in formats if name in MEDIA_TYPES}
                responses[status]["content"] = {"application/json": as_json} | files
            elif media_type:
                responses[status]["content"] = {media_type: {}}
        extra: dict[str, Any] = {"responses": responses | {414: "TooLong", "default": "Problem"}}
        if body:
            extra["requestBody"] = {"required": True, "content": body}

        def decorate(view: F) -> F:
            documented: F = self.doc(operationId=view.__name__, **extra)(view)
            return documented

        if parameters:
            extra["parameters"] = list(parameters)
        return decorate

    def _prepare_arguments_doc(self, doc: dict[str, Any], doc_info: Any, **kwargs: Any) -> Any:
        """Drop flask-smorest's own 422 reply: errors here are problems."""
        doc_info.get("arguments", {}).pop("responses", None)
        return super()._prepare_arguments_doc(doc, doc_info, **kwargs)
