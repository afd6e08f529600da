"""Checked access to the JSON and XML that other programs send."""

from typing import Any, TypeVar
from xml.etree.ElementTree import Element, ParseError, fromstring

from senseline.base._errors import InputError
from senseline.base._options import storable

T = TypeVar("T")


_KINDS: dict[type, str] = {dict: "an object", list: "a list", str: "text"}


def member(body: Any, key: str, kind: type[T]) -> T:
    """The message never quotes the body, which may hold a password."""
    value = body.get(key) if isinstance(body, dict) else None
    if not isinstance(value, kind) or (isinstance(value, str) and not storable(value)):
        raise InputError(f"{key} must be {_KINDS[kind]}.", field=key)
    return value


def parse_xml(text: str, field: str) -> Element:
    if "<!DOCTYPE" in text:
        raise InputError(f"{field} may not have a document type.", code="invalid_xml", field=field)
    try:
        return fromstring(text.strip())
    except (ParseError, ValueError) as error:
        raise InputError(f"{field} is not readable XML: {error}.", code="invalid_xml", field=field) from None
