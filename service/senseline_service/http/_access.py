"""Who may use a route. Each route carries its own rule, and the gate applies it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from flask import current_app, request

F = TypeVar("F", bound=Callable[..., Any])


@dataclass(frozen=True)
class Access:
    scopes: tuple[str, ...] | None  # of the keys that may use it; None if it shows no user's data
    needs_key: bool = False  # even while the service has no keys
    counted: bool = True  # against the limit on requests


PUBLIC = Access(None)
READ = Access(("full", "read"))  # it stores nothing
WRITE = Access(("full",))
TOOL_READ = Access(("full", "read", "tagger"))
TOOL_WRITE = Access(("full", "tagger"))


def allow(access: Access) -> Callable[[F], F]:
    def decorate(view: F) -> F:
        vars(view)["access"] = access
        return view

    return decorate


def access_of_request() -> Access:
    """A route with no rule of its own may be read by any key but a tool's, and changed by a full key."""
    if request.endpoint is None or request.method == "OPTIONS":
        return PUBLIC
    default = READ if request.method in ("GET", "HEAD") else WRITE
    return getattr(current_app.view_functions[request.endpoint], "access", default)
