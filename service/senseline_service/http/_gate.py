"""Who may ask what, and how often. Every request passes here first."""

import ipaddress
import math
import time
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, TypeVar
from urllib.parse import urlsplit

from flask import current_app, g, request

from senseline_service.http._context import services
from senseline_service.http._problems import ApiError
from senseline_store import find_key, has_keys

F = TypeVar("F", bound=Callable[..., Any])

_REFUSALS = {
    "read": ("read_only_key", "This key may only read."),
    "tagger": ("tagger_key", "This key serves only annotation tools, for one tagger."),
}
_PROXIED = ("HTTP_FORWARDED", "HTTP_X_FORWARDED_FOR", "HTTP_X_REAL_IP")
_HOW = "Make one with `senseline keys create NAME`, and send it as `Authorization: Bearer`."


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


@lru_cache(64)
def is_loopback(host: str | None) -> bool:
    try:
        address = ipaddress.ip_address(host or "")
    except ValueError:
        return host == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def _stranger() -> str | None:
    """Why a request is not one that a program on this machine made of its own accord."""
    if not is_loopback(request.remote_addr) or not request.environ.keys().isdisjoint(_PROXIED):
        return "answers only on this machine"
    try:
        host = urlsplit(f"//{request.host}").hostname
    except ValueError:
        host = None
    if not is_loopback(host):
        return "answers only under the names localhost, 127.0.0.1 and [::1]"
    if request.origin and request.origin.lower() not in (
        request.host_url.rstrip("/").lower(),
        *services().settings.origins,
    ):
        return "answers no other web origin, unless SENSELINE_CORS_ORIGINS lists it"
    return None


def _secret() -> str | None:
    if in_path := (request.view_args or {}).get("secret"):
        return str(in_path)
    if (given := request.authorization) is None:
        return None
    return given.token if given.type == "bearer" else given.get("password") or given.get("username")


class Gate:
    def __init__(self) -> None:
        self._requests: Counter[str] = Counter()
        self._minute_ends = 0.0
        self._closed = False  # it never opens again, so that need not be looked up twice

    def __call__(self) -> None:
        access = access_of_request()
        public = access.scopes is None
        stranger, secret, key = _stranger(), None if public else _secret(), None
        if services().settings.require_key:
            self._closed = True
        if secret or (not self._closed and (stranger or not public)):
            with services().db.read() as tx:
                if not self._closed and has_keys(tx):
                    self._closed = True
                key = find_key(tx, secret) if secret else None
        if access.counted:
            self._count(key.id if key else str(request.remote_addr))
        if stranger and not self._closed:
            raise ApiError(
                403, "local_only", f"With no keys the service {stranger}. Run `senseline keys create NAME`."
            )
        if access.scopes is None:
            return
        if key is None and (self._closed or access.needs_key):
            detail = "The key is unknown or revoked." if secret else f"This route needs a key. {_HOW}"
            raise ApiError(401, "unauthorized", detail, {"WWW-Authenticate": "Bearer"})
        if key and key.scope not in access.scopes:
            raise ApiError(403, *_REFUSALS[key.scope])
        g.key = key

    def _count(self, who: str) -> None:
        """Not by the package `limits`, whose memory storage starts a thread every 10 ms under load."""
        most, now = services().settings.requests_per_minute, time.monotonic()
        if now >= self._minute_ends:
            self._requests, self._minute_ends = Counter(), now + 60
        self._requests[who] += 1
        if 0 < most < self._requests[who]:
            detail = f"The limit is {most:,} requests a minute. Wait, and then ask less often."
            wait = math.ceil(self._minute_ends - now)
            raise ApiError(429, "too_many_requests", detail, {"Retry-After": str(wait)})
