"""Query strings and request bodies."""

from collections.abc import Mapping, Sequence
from typing import Any

from flask import current_app, request
from marshmallow import Schema, ValidationError, fields, validate
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.routing import BaseConverter

from senseline.base import (
    ALL,
    InputError,
    Option,
    from_text,
    parse_options,
    reject_unknown,
    show,
    storable,
    unknown,
)
from senseline.corpus import DatasetInfo, LineFilter, NamedStream, line_filter, parse_text
from senseline.corpus.readers import MAX_MEMBERS, parse_json
from senseline_service.http._context import services
from senseline_service.http._problems import ApiError

MAX_PAGE = 10_000
_MAX_BODY = 4 << 20
MAX_LINES_BODY = 32 << 20


class IdConverter(BaseConverter):
    regex = "[0-9a-f]{16}"


def _check_storable(value: str) -> None:
    if not storable(value):
        raise ValidationError("Must not have a NUL or a broken character.")


def _optional(default: object, description: str) -> dict[str, Any]:
    # A default that is a function stays out of the OpenAPI document, where null would not fit the type.
    fallback = (lambda: None) if default is None else default
    return {"load_default": fallback, "allow_none": False, "metadata": {"description": description}}


def text(description: str) -> fields.String:
    return fields.String(validate=_check_storable, **_optional(None, description))


def required(description: str) -> fields.String:
    return fields.String(required=True, validate=_check_storable, metadata={"description": description})


def choice(default: str | None, choices: tuple[str, ...], description: str) -> fields.String:
    return fields.String(validate=validate.OneOf(choices), **_optional(default, description))


def flag(default: bool | None, description: str) -> fields.Boolean:
    return fields.Boolean(**_optional(default, description))


def number(default: int | None, low: int, high: int, description: str) -> fields.Integer:
    return fields.Integer(validate=validate.Range(low, high), **_optional(default, description))


def refuse_unknown_parameters() -> None:
    """Ignoring `averge=macro` would give a wrong number quietly. `_=…` is how clients get around caches."""
    if request.query_string and request.endpoint and request.path.startswith("/v1/"):
        known = getattr(current_app.view_functions[request.endpoint], "parameters", None)
        for name in request.args if known is not None or request.method == "GET" else ():
            if name not in (known or ()) and not name.startswith("_"):
                raise unknown("parameter", name, known or (), name)


class Query(Schema):
    pass


class DryRun(Query):
    dry_run = fields.Boolean(load_default=False, metadata={"description": "Only show what would be done."})


class Page(Query):
    limit = number(MAX_PAGE, 0, MAX_PAGE, "The most items to return. File formats ignore it.")
    offset = number(0, 0, 2**31 - 1, "Items to skip.")


def page_slice(query: Mapping[str, Any]) -> slice:
    """The items that a query asks for. A file holds them all."""
    return (
        slice(query["offset"], query["offset"] + query["limit"])
        if query.get("format", "json") == "json"
        else ALL
    )


def json_body(limit: int = _MAX_BODY) -> Any:
    request.max_content_length = limit
    if not request.is_json:
        raise ApiError(415, "unsupported_media_type", "Send JSON, with Content-Type: application/json.")
    return parse_json(request.get_data(cache=False))


def json_object(*fields: str) -> dict[str, Any]:
    body = json_body(MAX_LINES_BODY)
    if not isinstance(body, dict):
        raise InputError(f"Send an object with {' and '.join(fields[:2])}.", field=fields[0])
    reject_unknown(body, fields, "field")
    return body


def new_name() -> str:
    if not (name := parse_text(json_object("name").get("name"), "name")):
        raise InputError('Send the new name: {"name": "…"}.', field="name")
    return name


def files(field: str) -> list[NamedStream]:
    return [
        ((file.filename or field).replace("\0", ""), file.stream) for file in request.files.getlist(field)
    ]


def form(
    options: Sequence[Option], *more_files: str, several: bool = False
) -> tuple[NamedStream, dict[str, Any]]:
    """The first `file` of a multipart upload, and its valid options."""
    request.max_content_length = services().settings.max_upload_mb << 20
    request.max_form_parts = MAX_MEMBERS + len(options)
    try:
        reject_unknown(request.files, ("file", *more_files), "file field")
    except RequestEntityTooLarge:
        if not 0 < (request.content_length or 0) <= request.max_content_length:
            raise
        most = (request.max_form_memory_size or 0) // 1_000
        message = f"An upload may have {MAX_MEMBERS:,} files, and {most:,} kB in a field that is no file."
        raise ApiError(413, "content_too_large", message) from None
    if not (found := files("file")) or (len(found) > 1 and not several):
        raise InputError("Send one file in the field `file`, as in: curl -F file=@lines.tsv", field="file")
    return found[0], parse_options(options, from_text(options, request.form))


class FilterQuery(Query):
    sense = text("Only lines of this sense.")
    labelled = flag(None, "Only lines with a label, or only those with none.")
    search = text("Only lines that have this text, in any letter case.")
    variable = fields.List(
        fields.String(),
        load_default=list,
        metadata={"description": "Only lines with this value, as in country=Belgium. It can be repeated."},
    )


def filter_of(query: Mapping[str, Any], info: DatasetInfo) -> LineFilter:
    variables: dict[str, str] = {}
    for pair in query["variable"]:
        # A name may have = in it too.
        names = [name for name in info.variables if pair.startswith(f"{name}=")]
        name = max(names, key=len, default=pair.partition("=")[0])
        if "=" not in pair or name in variables:
            message = f"Give each variable once, as name=value. {show(pair)} is not so."
            raise InputError(message, field="variable")
        variables[name] = pair[len(name) + 1 :]
    return line_filter(info, query["sense"], query["labelled"], query["search"], variables)
