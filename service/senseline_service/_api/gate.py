"""Who may ask what, and how often. Every request passes here first."""

import ipaddress
import math
import time
from collections import Counter
from urllib.parse import urlsplit

from flask import g, request

from senseline_service._api.context import services
from senseline_service._api.problems import ApiError
from senseline_store import Key, find_key, has_keys

# These blueprints hold no user's data. Any other route needs a key.
_PUBLIC = ("service", "pages", "swagger_ui", "api-docs")
_STORES_NOTHING = ("analysis.compare_ranking", "explore.find_key_words", "taggers.predict")
_FOR_TOOLS = ("label-studio", "inception")
_PROXIED = ("Forwarded", "X-Forwarded-For", "X-Real-IP")
_HOW = "Make one with `senseline keys create NAME`, and send it as `Authorization: Bearer`."


def is_loopback(host: str | None) -> bool:
    try:
        address = ipaddress.ip_address(host or "")
    except ValueError:
        return host == "localhost"
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def _stranger() -> str | None:
    """Why a request is not one that a program on this machine made of its own accord."""
    if not is_loopback(request.remote_addr) or any(name in request.headers for name in _PROXIED):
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


def _check_scope(key: Key) -> None:
    if (
        key.scope == "read"
        and request.method not in ("GET", "HEAD")
        and request.endpoint not in _STORES_NOTHING
    ):
        raise ApiError(403, "read_only_key", "This key may only read.")
    if key.scope == "tagger" and request.blueprint not in _FOR_TOOLS:
        raise ApiError(403, "tagger_key", "This key serves only annotation tools, for one tagger.")


class Gate:
    def __init__(self) -> None:
        self._requests: Counter[str] = Counter()
        self._minute_ends = 0.0
        self._closed = False  # it never opens again, so that need not be looked up twice

    def __call__(self) -> None:
        public = (
            request.blueprint in _PUBLIC or request.endpoint in (None, "docs") or request.method == "OPTIONS"
        )
        stranger, secret, key = _stranger(), None if public else _secret(), None
        self._closed = self._closed or bool(services().settings.require_key)
        if secret or (not self._closed and (stranger or not public)):
            with services().db.read() as tx:
                self._closed, key = self._closed or has_keys(tx), find_key(tx, secret) if secret else None
        if request.endpoint != "service.health":
            self._count(key.id if key else str(request.remote_addr))
        if stranger and not self._closed:
            raise ApiError(
                403, "local_only", f"With no keys the service {stranger}. Run `senseline keys create NAME`."
            )
        if public:
            return
        if key is None and (self._closed or request.blueprint == "inception"):
            detail = "The key is unknown or revoked." if secret else f"This route needs a key. {_HOW}"
            raise ApiError(401, "unauthorized", detail, {"WWW-Authenticate": "Bearer"})
        if key:
            _check_scope(key)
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
