"""Every error, as an RFC 9457 problem."""

import errno
import logging
from http import HTTPStatus
from typing import Any, TypeVar

from flask import Response, jsonify, request
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from senseline.base import InputError, MissingRecordError
from senseline.corpus import SourceError
from senseline_store import Unavailable, is_full, is_transient
from senseline_worker.jobs import JobFailedError

T = TypeVar("T")

DISK_FULL = "The server's disk is full, and nothing was stored. Delete a dataset, or try again later."
_STATUS_OF_CODE = {
    "invalid_json": 400,
    "unknown_sense": 404,
    **dict.fromkeys(("label_conflict", "edit_conflict", "name_taken", "cannot_undo"), 409),
    "quota_exceeded": 507,
    **dict.fromkeys(("dataset_too_large", "file_too_large", "too_many_labels", "too_many_occurrences"), 413),
}

_log = logging.getLogger("senseline")


class ApiError(Exception):
    def __init__(self, status: int, code: str, detail: str, headers: dict[str, str] | None = None) -> None:
        super().__init__(detail)
        self.status, self.code, self.headers = status, code, headers or {}


def found(thing: T | None, what: str) -> T:
    if thing is None:
        raise ApiError(404, "not_found", f"There is no such {what}. It may have been deleted.")
    return thing


def problem_body(status: int, code: str, detail: str) -> dict[str, Any]:
    return {
        "type": "about:blank",
        "title": HTTPStatus(status).phrase,
        "status": status,
        "code": code,
        "detail": detail,
    }


def _problem(status: int, code: str, detail: str, **place: Any) -> Response:
    detail = detail.encode(errors="backslashreplace").decode()  # it may quote a broken character
    response = jsonify(
        problem_body(status, code, detail) | {key: value for key, value in place.items() if value is not None}
    )
    response.status_code, response.mimetype = status, "application/problem+json"
    return response


def handle_error(error: Exception) -> Response:
    if isinstance(error, InputError):
        place = {
            "field": error.field,
            "line": error.line,
            "choices": error.choices,
            "faults": error.faults or None,
        }
        return _problem(_STATUS_OF_CODE.get(error.code, 422), error.code, str(error), **place)
    if is_full(error) or (
        isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    ):
        _log.error("The disk is full: %s", error)
        error = ApiError(507, "disk_full", DISK_FULL)
    if isinstance(error, JobFailedError | MissingRecordError) or (
        isinstance(error, SourceError) and not is_transient(error.__cause__)
    ):
        error = ApiError(404, "not_found", "The dataset was deleted meanwhile.")
    if isinstance(error, (*Unavailable, SourceError)):
        _log.error("The database does not answer: %s", error)
        detail = "The database is unreachable, busy or full. Try again shortly."
        error = ApiError(503, "database_unavailable", detail, {"Retry-After": "5"})
    if isinstance(error, ApiError):
        response = _problem(error.status, error.code, str(error))
        response.headers.update(error.headers)
        return response
    if isinstance(error, HTTPException):
        return _http_problem(error)
    _log.error("A request failed", exc_info=error)
    return _problem(500, "internal_error", "This is a fault in Senseline. Its log has the details.")


def _http_problem(error: HTTPException) -> Response:
    status, detail = error.code or 500, error.description or ""
    for by_field in getattr(error, "data", {}).get("messages", {}).values():  # from a marshmallow schema
        field, messages = next(iter(by_field.items()))
        return _problem(422, "invalid_value", f"{field}: {' '.join(map(str, messages))}", field=field)
    if status == 404:
        detail = "There is no such route or item. /docs lists the routes."
    elif status == 413:
        detail = f"This request may have at most {(request.max_content_length or 0) >> 20:,} MB."
    response = _problem(status, HTTPStatus(status).name.lower().replace("request_entity", "content"), detail)
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response
