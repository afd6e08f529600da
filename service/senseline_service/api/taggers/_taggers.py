"""/v1/taggers"""

from typing import Any

from senseline.base import warning_fields
from senseline.tagging import prediction_warnings, read_new_lines
from senseline_service.api.jobs import JobRoutes
from senseline_service.api.taggers._predicting import OpenTagger
from senseline_service.api.taggers._schemas import NewLinesSchema, PredictionsSchema, TaggerSpecSchema
from senseline_service.http import READ, ApiError, allow, json_object
from senseline_worker.jobs import TAGGER

blueprint = JobRoutes(TAGGER, "taggers", "Label a few, get the rest", holds_text=True)
blueprint.add_create(TaggerSpecSchema)

_SECONDS = 90


@blueprint.post("/<id:tagger_id>/predict")
@blueprint.describe({200: PredictionsSchema}, body=NewLinesSchema)
@allow(READ)
def predict(tagger_id: str) -> Any:
    """Tag up to 1,000 new lines at once

    It uses the latest labels, and stores nothing. For a word that it cannot tag, `sense` is null and
    `abstained` says why.
    """
    tagger = OpenTagger(tagger_id)
    lines = read_new_lines(json_object("occurrences").get("occurrences"), tagger.plan, tagger.lexicon)
    answers = tagger.predict(lines, _SECONDS)
    items = [{"id": x.id, "lemma": x.lemma, **item} for x, item in zip(lines, answers, strict=True) if item]
    if len(items) < len(lines):
        message = (
            f"In {_SECONDS} s only {len(items):,} lines were tagged. Send fewer, or these again to go on."
        )
        raise ApiError(413, "too_slow", message)
    warnings = prediction_warnings(tagger.plan, tagger.dataset.info, lines)
    return {
        "items": items,
        "total": len(items),
        "dataset_version": tagger.dataset.version,
        **warning_fields(warnings),
    }
