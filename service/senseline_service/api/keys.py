"""/v1/keys: the narrower keys that a key issues"""

from typing import Any

from flask import Response, request
from marshmallow.fields import DateTime, Str

from senseline.base import InputError, Option, parse_options
from senseline_service.http import (
    ApiError,
    Body,
    Page,
    Routes,
    Shape,
    caller,
    found,
    json_object,
    nullable,
    one_of,
    option_fields,
    optional,
    owner,
    page_of,
    page_slice,
    services,
)
from senseline_store import Key, add_key, get_job, list_keys, revoke_key

KEY_OPTIONS = (
    Option("name", str, None, "What the key is for.", required=True),
    Option("tagger", str, None, "The id of the one tagger that it serves. Without it, the key is read-only."),
)


class NewKeySchema(Body):
    example = {"name": "dashboard"}

    class Meta(Body.Meta):
        include = option_fields(KEY_OPTIONS)


class KeySchema(Shape):
    id = Str()
    name = Str()
    scope = one_of(["full", "read", "tagger"])
    tagger = nullable(Str())
    created_at = DateTime()
    revoked_at = nullable(DateTime())


class IssuedKeySchema(KeySchema):
    key = Str()
    inception_url = optional(Str())
    label_studio_url = optional(Str())


blueprint = Routes("keys", __name__, url_prefix="/v1/keys", description="Keys for dashboards and tools")
BLUEPRINTS = [blueprint]

_MOST_ISSUED = 1_000


def _item(key: Key) -> dict[str, Any]:
    times = {
        "created_at": key.created_at.isoformat(),
        "revoked_at": key.revoked_at and key.revoked_at.isoformat(),
    }
    return {"id": key.id, "name": key.name, "scope": key.scope, "tagger": key.tagger_id, **times}


@blueprint.post("")
@blueprint.describe({201: IssuedKeySchema}, body=NewKeySchema)
def issue_key() -> Any:
    """Issue a read-only key, or one that lets annotation tools use one tagger

    The reply is the only place where the `key` is shown. Revoking your own key revokes those that it issued.
    """
    values, issuer = (
        parse_options(KEY_OPTIONS, json_object(*(option.name for option in KEY_OPTIONS))),
        caller(),
    )
    tagger = values["tagger"]
    if not tagger and not issuer:
        raise ApiError(409, "no_keys", "The service has no keys, so a dashboard on this machine needs none.")
    with services().db.write() as tx:
        job = get_job(tx, tagger, lock=True) if tagger else None
        if tagger and not (job and (job.kind, job.owner) == ("tagger", owner())):
            raise InputError(
                "There is no such tagger. GET /v1/taggers lists them.", code="unknown_tagger", field="tagger"
            )
        if sum(not key.revoked_at for key in list_keys(tx, owner())) >= _MOST_ISSUED:
            raise ApiError(429, "too_many_keys", f"You have {_MOST_ISSUED:,} keys. Revoke some.")
        key, secret = add_key(
            tx, values["name"], owner(), "tagger" if tagger else "read", issuer.id if issuer else None, tagger
        )
    root = request.url_root
    signed = root.replace("://", f"://tagger:{secret}@", 1)
    urls = {
        "inception_url": f"{root}v1/inception/{secret}",
        "label_studio_url": f"{signed}v1/taggers/{tagger}/labelstudio",
    }
    return _item(key) | {"key": secret} | (urls if tagger else {}), 201, {"Cache-Control": "no-store"}


@blueprint.get("")
@blueprint.query(Page)
@blueprint.describe({200: page_of(KeySchema)})
def show_keys(query: dict[str, Any]) -> Any:
    """List the keys that reach your data, oldest first"""
    with services().db.read() as tx:
        keys = list_keys(tx, owner())
    return {"items": list(map(_item, keys[page_slice(query)])), "total": len(keys)}


@blueprint.delete("/<id:key_id>")
@blueprint.describe({204: None})
def revoke_issued_key(key_id: str) -> Response:
    """Revoke a key that was issued here. Others are revoked with `senseline keys revoke`"""
    with services().db.write() as tx:
        issued = {key.id: key for key in list_keys(tx, owner()) if key.scope != "full"}
        revoke_key(tx, found(issued.get(key_id), "issued key").id)
    return Response(status=204)
