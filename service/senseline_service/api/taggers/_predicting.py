"""A tagger that has been fitted, and asking the warm worker about new lines."""

import logging
import time
from collections.abc import Sequence
from dataclasses import asdict
from functools import cached_property

from senseline.base import InputError, Item
from senseline.corpus import Occurrence
from senseline.tagging import Lexicon
from senseline_service.api.jobs import load_job, require_success
from senseline_service.http import ApiError, caller, found, services
from senseline_store import (
    Conflict,
    PredictionRequest,
    add_request,
    count_changes,
    count_requests,
    drop_request,
    poll_reply,
)
from senseline_worker.jobs import dataset_of, lexicon_of, plan_of
from senseline_worker.runtime import MAX_PREDICTIONS, PREDICT

_TO_CLAIM = 20  # seconds
_TO_FINISH = 7  # seconds after the deadline, for the chunk that was begun

_log = logging.getLogger("senseline")


class OpenTagger:
    """With `fitted`, the first fit must have ended. A refit does not matter."""

    def __init__(self, tagger_id: str, *, fitted: bool = True) -> None:
        key = caller()
        found(None if key and key.tagger_id not in (None, tagger_id) else tagger_id, "tagger")
        with services().db.read() as tx:
            self.job = load_job(tx, "tagger", tagger_id)
            if fitted and "labels" not in self.job.versions:
                require_success(self.job)
            self.dataset, self.plan = dataset_of(tx, self.job), plan_of(tx, self.job)[1]
            self.version = f"senseline-{tagger_id[:6]}-{count_changes(tx, tagger_id)}"

    @cached_property
    def lexicon(self) -> Lexicon:
        with services().db.read() as tx:
            return lexicon_of(tx, self.job)

    def require_text(self) -> "OpenTagger":
        if any(model.method.name == "vectors" for model in self.plan.models):
            raise ApiError(
                409, "needs_vectors", "This tagger reads uploaded vectors, and tools send only text."
            )
        return self

    def predict(self, lines: Sequence[Occurrence], seconds: float) -> list[Item | None]:
        """None for the lines that were not reached in time."""
        if not lines:
            return []
        db, asked = (
            services().db,
            PredictionRequest(self.job.id, time.time() + seconds, list(map(asdict, lines))),
        )
        try:
            with db.write() as tx:
                if count_requests(tx) >= MAX_PREDICTIONS:
                    message = (
                        f"{MAX_PREDICTIONS} predictions are under way. Send several lines in one request."
                    )
                    raise ApiError(429, "too_many_predictions", message, {"Retry-After": "1"})
                request_id = add_request(tx, asked)
        except Conflict:
            return found(None, "tagger")
        try:
            services().broker.send([request_id], PREDICT)
            reply = _await(request_id, seconds)
        finally:
            with db.write() as tx:
                drop_request(tx, request_id)
        if "refused" in reply:
            raise InputError(reply["refused"], field=reply["field"])
        if "failed" in reply:
            raise ApiError(503, "prediction_failed", f"The warm worker failed: {reply['failed']}")
        items: list[Item | None] = reply["items"]
        if None in items:
            _log.warning("%d of %d lines were not tagged within %g s", items.count(None), len(items), seconds)
        return items


def _await(request_id: str, seconds: float) -> Item:
    started = time.monotonic()
    while True:
        with services().db.read() as tx:
            claimed, reply = found(poll_reply(tx, request_id), "tagger")
        if reply:
            return reply
        if (waited := time.monotonic() - started) > (seconds + _TO_FINISH if claimed else _TO_CLAIM):
            message = "The warm worker does not answer. It may be starting, or loading a model."
            raise ApiError(503, "not_ready", message, {"Retry-After": "5"})
        time.sleep(min(0.005 + waited / 20, 0.2))
