"""Short ways to write JSON Schema."""

from collections.abc import Iterable, Mapping
from typing import Any

from senseline.base import Option

JsonSchema = dict[str, Any]

TEXT, INTEGER, NUMBER, BOOLEAN, OBJECT = (
    {"type": t} for t in ("string", "integer", "number", "boolean", "object")
)
FILE = {"type": "string", "format": "binary"}
TIME = {"type": "string", "format": "date-time"}


def ref(name: str) -> JsonSchema:
    return {"$ref": f"#/components/schemas/{name}"}


def array(item: JsonSchema) -> JsonSchema:
    return {"type": "array", "items": item}


def mapping(value: JsonSchema) -> JsonSchema:
    return {"type": "object", "additionalProperties": value}


def nullable(schema: JsonSchema, description: str | None = None) -> JsonSchema:
    return schema | {"type": [schema["type"], "null"]} | ({"description": description} if description else {})


def record(optional: Mapping[str, JsonSchema] | None = None, /, **required: JsonSchema) -> JsonSchema:
    return {"type": "object", "properties": {**required, **(optional or {})}, "required": list(required)}


def closed(schema: JsonSchema) -> JsonSchema:
    return schema | {"additionalProperties": False}


def properties(options: Iterable[Option], *, axes: bool = False) -> dict[str, JsonSchema]:
    found = {}
    for option in options:
        schema = (
            {"anyOf": [option.schema(), array(option.schema()) | {"minItems": 1}]}
            if axes
            else option.schema()
        )
        found[option.name] = schema | {"description": option.help}
        if option.default is not None:
            found[option.name]["default"] = option.default
    return found


WARNINGS = {"warnings": array(TEXT), "warning_codes": array(TEXT) | {"description": "One for each warning."}}
