"""/v1/inception/{secret}: a tagger as an external recommender.

INCEpTION sends no header, so the key is in the URL.
"""

import json
from dataclasses import replace
from typing import Any

from flask import Response

from senseline.base import member
from senseline_service.api.jobs import load_job
from senseline_service.api.taggers import OpenTagger
from senseline_service.http import (
    MAX_LINES_BODY,
    TOOL_WRITE,
    ApiError,
    Routes,
    allow,
    caller,
    json_body,
    services,
)
from senseline_service.integrations._schemas import (
    RecommendedDocumentSchema,
    RecommenderLessonSchema,
    RecommenderQuestionSchema,
)
from senseline_store import load_training, set_training
from senseline_worker.jobs import Document, Layer
from senseline_worker.scheduler import refit

blueprint = Routes("inception", __name__, url_prefix="/v1/inception", description="INCEpTION's recommender")

_WITH_KEY = replace(TOOL_WRITE, needs_key=True)
_SECONDS = 18  # INCEpTION waits 30


def _tagger() -> OpenTagger:
    if not (key := caller()) or not key.tagger_id:
        raise ApiError(403, "tagger_key", "The URL must hold a key for one tagger. POST /v1/keys makes one.")
    return OpenTagger(key.tagger_id).require_text()


@blueprint.post("/<secret>/predict")
@blueprint.describe({200: RecommendedDocumentSchema}, body=RecommenderQuestionSchema)
@allow(_WITH_KEY)
def inception_predict(secret: str) -> Any:
    """Find the tagger's words in a document, and suggest their senses

    Targets that are not reached in time get no suggestion. The next request goes on with those.
    """
    tagger, body = _tagger(), json_body(MAX_LINES_BODY)
    document = Document(Layer(body), member(body, "document", dict), tagger.lexicon)
    return {"document": document.with_predictions(tagger.predict(document.lines(), _SECONDS))}


@blueprint.post("/<secret>/train")
@blueprint.describe({204: None}, body=RecommenderLessonSchema)
@allow(_WITH_KEY)
def inception_train(secret: str) -> Response:
    """Queue documents to learn from

    INCEpTION never sends a request again, so the latest replaces any of the same user's that still waits.
    A document of that user's that it lacks is unlearned.
    """
    tagger, limit = _tagger(), services().settings.max_json_mb << 20
    body = json_body(limit)
    kept = {
        key: member(body, key, kind)
        for key, kind in (("typeSystem", str), ("metadata", dict), ("documents", list))
    }
    users = sorted({str(item.get("userId")) for item in body["documents"] if isinstance(item, dict)})
    # The sender comes first, so that requests can be compared without being parsed.
    sender = {"sender": [body["metadata"].get("projectId"), users]}
    request, start = json.dumps(sender | kept).encode(), json.dumps(sender).encode()[:-1]
    with services().db.write() as tx:
        job = load_job(tx, "tagger", tagger.job.id, lock=True)
        others = [other for other in load_training(tx, job.id) if not other.startswith(start)]
        if sum(map(len, others)) > 2 * limit:
            raise ApiError(
                429, "training", "Other users' documents are still being read.", {"Retry-After": "5"}
            )
        set_training(tx, job.id, [*others, request])
        unit_ids = refit(tx, job, ())
    services().broker.send(unit_ids)
    return Response(status=204)
