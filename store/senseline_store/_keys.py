"""Access keys. Only their digests are stored; they are random enough to need no salt."""

import hashlib
import re
import secrets
from dataclasses import dataclass
from datetime import datetime

from sqlalchemy import bindparam, insert, select, update

from senseline_store._database import Tx, new_id
from senseline_store._tables import keys, now

# Owns what is stored while there are no keys. The first key takes its place.
FIRST_OWNER = ""
SECRET = re.compile(r"sl_[0-9a-f]{48}")

_COLUMNS = select(*(column for column in keys.c if column.name != "digest"))
_BY_DIGEST = _COLUMNS.where(keys.c.digest == bindparam("digest"), keys.c.revoked_at.is_(None))
_ANY = select(keys.c.id).where(keys.c.scope == "full").limit(1)


@dataclass(frozen=True)
class Key:
    id: str
    name: str
    owner: str
    scope: str  # full, read or tagger
    issuer: str | None
    tagger_id: str | None
    created_at: datetime
    revoked_at: datetime | None


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()


def has_keys(tx: Tx) -> bool:
    """A key for one tagger does not count: a service with no others may issue it."""
    return tx.execute(_ANY).first() is not None


def add_key(
    tx: Tx, name: str, owner: str, scope: str, issuer: str | None = None, tagger_id: str | None = None
) -> tuple[Key, str]:
    """With its secret, which cannot be had again."""
    key = Key(new_id(), name, owner, scope, issuer, tagger_id, now(), None)
    secret = f"sl_{secrets.token_hex(24)}"
    tx.execute(insert(keys), vars(key) | {"digest": _digest(secret)})
    return key, secret


def new_owner(tx: Tx) -> str:
    if tx.dialect.name != "sqlite":  # or two keys made at once would both be the first
        tx.exec_driver_sql("LOCK TABLE keys IN SHARE ROW EXCLUSIVE MODE")
    return new_id() if has_keys(tx) else FIRST_OWNER


def find_key(tx: Tx, secret: str) -> Key | None:
    row = tx.execute(_BY_DIGEST, {"digest": _digest(secret)}).first() if SECRET.fullmatch(secret) else None
    return Key(*row) if row else None


def list_keys(tx: Tx, owner: str | None = None) -> list[Key]:
    query = _COLUMNS if owner is None else _COLUMNS.where(keys.c.owner == owner)
    return [Key(*row) for row in tx.execute(query.order_by(keys.c.created_at, keys.c.id))]


def revoke_key(tx: Tx, key_id: str) -> int:
    """With the keys that it issued. Returns how many that makes."""
    query = update(keys).where((keys.c.id == key_id) | (keys.c.issuer == key_id), keys.c.revoked_at.is_(None))
    return tx.execute(query.values(revoked_at=now())).rowcount
