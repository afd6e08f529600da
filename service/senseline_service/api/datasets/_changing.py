"""One change to a dataset's labels or inventory, which its taggers learn of in the same commit."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from flask import request

from senseline.base import Option
from senseline.corpus import Label, parse_text
from senseline_service.http import ApiError, caller, found, owner, services
from senseline_store import (
    Appended,
    StoredDataset,
    Tx,
    append_labels,
    get_dataset,
    has_request,
    lock_taggers,
    note_request,
)
from senseline_worker.scheduler import refit

SEEN = Option("dataset_version", int, None, "", bounds=(0, 2**31 - 1))


@dataclass(frozen=True)
class Change:
    tx: Tx
    dataset: StoredDataset  # locked, and as it was before
    key_id: str | None = None
    request: str | None = None
    unit_ids: list[int] = field(default_factory=list)  # to send after the commit

    def done(self, appended: Appended) -> Appended:
        if self.request and appended.dataset.version != self.dataset.version:
            note_request(self.tx, appended.dataset, self.request)
        for tagger in lock_taggers(self.tx, self.dataset.id):
            self.unit_ids.extend(refit(self.tx, tagger, appended.lemmas))
        return appended


def append(tx: Tx, dataset: StoredDataset, labels: Sequence[Label]) -> tuple[Appended, Collection[int]]:
    """To a locked dataset. Returns the units to send."""
    change = Change(tx, dataset)
    return change.done(append_labels(tx, dataset, labels)), change.unit_ids


@contextmanager
def changing(dataset_id: str, *, conditional: bool = True) -> Iterator[Change]:
    with services().db.write() as tx:
        dataset = found(get_dataset(tx, dataset_id, owner(), lock=True), "dataset")
        asked = conditional and "If-Match" in request.headers
        if asked and not request.if_match.contains_weak(str(dataset.version)):
            message = (
                f"The labels are now at version {dataset.version}. Read them again, and then send yours."
            )
            raise ApiError(412, "version_mismatch", message, {"ETag": f'"{dataset.version}"'})
        key, once = caller(), parse_text(request.headers.get("Idempotency-Key"), "Idempotency-Key")
        if once and has_request(tx, dataset.id, once):
            raise ApiError(
                409, "already_saved", "A change with this Idempotency-Key is saved. GET …/changes lists it."
            )
        yield (change := Change(tx, dataset, key.id if key else None, once))
    services().broker.send(change.unit_ids)


def seen_version(fields: Mapping[str, Any]) -> int | None:
    """The `dataset_version` of the reply on which a change rests."""
    seen: int | None = SEEN.parse(fields.get(SEEN.name), SEEN.name)
    return seen


def with_version(dataset: StoredDataset, **fields: Any) -> tuple[dict[str, Any], dict[str, str]]:
    return {"version": dataset.version, **fields}, {"ETag": f'"{dataset.version}"'}
