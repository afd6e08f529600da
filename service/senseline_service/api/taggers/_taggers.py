"""/v1/taggers"""

from typing import Any

from flask import Response, jsonify

from senseline.base import warning_fields
from senseline.corpus import FIELDS
from senseline.export import Table
from senseline.tagging import prediction_warnings, read_new_lines
from senseline_service.api.jobs import JobRoutes
from senseline_service.api.taggers._predicting import OpenTagger
from senseline_service.api.taggers._schemas import (
    ExampleSchema,
    NewLinesSchema,
    PredictionsSchema,
    TaggerSpecSchema,
)
from senseline_service.http import (
    DATA_FORMATS,
    READ,
    ApiError,
    Page,
    allow,
    choice,
    json_object,
    known_lemma,
    page_of,
    services,
    table_response,
    text,
)
from senseline_store import count_examples, load_examples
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


class ExamplesQuery(Page):
    lemma = text("Only this word.")
    format = choice("json", DATA_FORMATS, "A file holds all items.")


@blueprint.get("/<id:tagger_id>/examples")
@blueprint.query(ExamplesQuery)
@blueprint.describe({200: page_of(ExampleSchema)}, formats=DATA_FORMATS)
def show_examples(query: dict[str, Any], tagger_id: str) -> Response:
    """List the labelled lines that annotation tools sent, and that the dataset lacks"""
    lemma = known_lemma(query["lemma"], OpenTagger(tagger_id, fitted=False).dataset.info)
    page = (query["limit"], query["offset"]) if query["format"] == "json" else ()
    with services().db.read() as tx:
        found, total = load_examples(tx, tagger_id, lemma, *page), count_examples(tx, tagger_id, lemma)
    header = (*FIELDS[1:], "annotator", "origin")
    rows = [[*(getattr(x.line, name) for name in FIELDS[1:]), x.annotator, x.origin] for x in found]
    if page:
        return jsonify(items=[dict(zip(header, row, strict=True)) for row in rows], total=total)
    return table_response(Table("examples", header, rows), query["format"])
