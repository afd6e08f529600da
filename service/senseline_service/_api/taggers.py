"""/v1/taggers"""

from typing import Any

from flask import Response, url_for

from senseline.base import warning_fields
from senseline.tagging import make_tagger_plan, prediction_warnings, read_new_lines
from senseline_service._api import routes
from senseline_service._api.context import owner, services
from senseline_service._api.experiments import JobsQuery, split_spec
from senseline_service._api.jobs import check_room, job_item, job_response, load_job, start_job
from senseline_service._api.parsing import json_body, json_object
from senseline_service._api.predicting import OpenTagger
from senseline_service._api.problems import ApiError
from senseline_store import ACTIVE, StoredSource, add_tagger, clear_errors, delete_job, list_jobs, reopen_job
from senseline_worker.scheduler import advance

blueprint = routes.Routes(
    "taggers", __name__, url_prefix="/v1/taggers", description="Label a few, get the rest"
)

_SECONDS = 90


@blueprint.post("")
@blueprint.describe({202: "Job"}, body=routes.json_body("TaggerSpec"), parameters=[routes.IDEMPOTENCY_KEY])
def create_tagger() -> Response:
    """Fit a tagger on a dataset with many, few or no labels"""
    body = json_body()
    dataset, spec = split_spec(body)
    plan = make_tagger_plan(spec, StoredSource(services().db, dataset))
    fields = {
        "dataset_id": dataset.id,
        "spec": plan.spec,
        "total": len(plan.words) + sum(1 for _ in plan.blocks()),
    }
    job = start_job(
        body, lambda tx, id_: add_tagger(tx, id_, dataset.info.by_lemma), kind="tagger", warnings=[], **fields
    )
    return job_response(job, 202, url_for(".show_tagger", tagger_id=job.id))


@blueprint.get("")
@blueprint.query(JobsQuery)
@blueprint.describe({200: routes.page("Job")})
def show_taggers(query: dict[str, Any]) -> Any:
    """List taggers, newest first"""
    equal = {"dataset_id": query["dataset"], "status": query["status"]}
    with services().db.read() as tx:
        page, total = list_jobs(tx, "tagger", owner(), query["limit"], query["offset"], **equal)
    return {"items": [job_item(job) for job in page], "total": total}


@blueprint.get("/<id:tagger_id>")
@blueprint.describe({200: "Job", 304: None})
def show_tagger(tagger_id: str) -> Response:
    """Poll a tagger

    New labels put it back to `queued`. Once it has `succeeded`, it knows every label.
    """
    with services().db.read() as tx:
        return job_response(load_job(tx, "tagger", tagger_id))


@blueprint.post("/<id:tagger_id>/retry")
@blueprint.describe({202: "Job"})
def retry_tagger(tagger_id: str) -> Response:
    """Fit again the words that failed"""
    with services().db.write() as tx:
        job, unit_ids = load_job(tx, "tagger", tagger_id, lock=True), []
        if job.status not in ACTIVE:
            check_room(tx)
            clear_errors(tx, job.id)
            unit_ids = advance(tx, reopen_job(tx, job, done=0))
        job = load_job(tx, "tagger", tagger_id)
    services().broker.send(unit_ids)
    return job_response(job, 202, url_for(".show_tagger", tagger_id=job.id))


@blueprint.delete("/<id:tagger_id>")
@blueprint.describe({204: None})
def remove_tagger(tagger_id: str) -> Response:
    """Delete a tagger, with its examples and keys. The dataset keeps its labels"""
    with services().db.write() as tx:
        delete_job(tx, load_job(tx, "tagger", tagger_id, lock=True).id)
    services().db.scrub()
    return Response(status=204)


@blueprint.post("/<id:tagger_id>/predict")
@blueprint.describe({200: "Predictions"}, body=routes.json_body("NewLines"))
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
