"""/v1/experiments"""

import re
from typing import Any

from flask import Response, jsonify, url_for

from senseline.base import InputError, show, warning_fields
from senseline.experiment import make_plan
from senseline_service._api import routes
from senseline_service._api.context import owner, services
from senseline_service._api.jobs import check_room, job_item, job_response, load_job, start_job
from senseline_service._api.parsing import DryRun, IdConverter, Page, choice, json_body, text
from senseline_service._api.problems import ApiError
from senseline_store import (
    ACTIVE,
    STATUSES,
    StoredDataset,
    StoredSource,
    add_experiment,
    delete_job,
    drop_failures,
    end_job,
    get_dataset,
    list_jobs,
    reopen_job,
)
from senseline_worker.jobs import plan_of
from senseline_worker.scheduler import advance

blueprint = routes.Routes("experiments", __name__, url_prefix="/v1/experiments", description="Grids of runs")


class JobsQuery(Page):
    dataset = text("Only this dataset's.")
    status = choice(None, STATUSES, "Only those in this state.")


def split_spec(body: Any) -> tuple[StoredDataset, dict[str, Any]]:
    """The dataset that a body names, and its other fields."""
    if not isinstance(body, dict) or not isinstance(body.get("dataset"), str):
        raise InputError('Send an object with the id of a dataset: {"dataset": "…"}.', field="dataset")
    with services().db.read() as tx:
        dataset = (
            get_dataset(tx, body["dataset"], owner())
            if re.fullmatch(IdConverter.regex, body["dataset"])
            else None
        )
    if dataset is None:
        message = f"There is no dataset {show(body['dataset'])}. GET /v1/datasets lists them."
        raise InputError(message, code="unknown_dataset", field="dataset")
    return dataset, {name: value for name, value in body.items() if name != "dataset"}


@blueprint.post("")
@blueprint.query(DryRun)
@blueprint.describe(
    {202: "Job", 200: "Plan"}, body=routes.json_body("Spec"), parameters=[routes.IDEMPOTENCY_KEY]
)
def create_experiment(query: dict[str, Any]) -> Response:
    """Start an experiment

    A list in place of an option's value is an axis of the grid. Poll the `Location` until `status` is final.
    """
    body = json_body()
    dataset, spec = split_spec(body)
    plan = make_plan(spec, StoredSource(services().db, dataset))
    if query["dry_run"]:
        sizes = {"n_runs": len(plan.runs), "n_models": len(plan.models), "n_words": len(plan.words)}
        return jsonify(**sizes, spec=plan.spec, **warning_fields(plan.warnings))
    fields = {
        "dataset_id": dataset.id,
        "spec": plan.spec,
        "warnings": plan.warnings,
        "labels": dataset.version,
    }
    total = plan.n_steps
    job = start_job(
        body, lambda tx, job_id: add_experiment(tx, job_id, plan), kind="experiment", total=total, **fields
    )
    return job_response(job, 202, url_for(".show_experiment", experiment_id=job.id))


@blueprint.get("")
@blueprint.query(JobsQuery)
@blueprint.describe({200: routes.page("Job")})
def show_experiments(query: dict[str, Any]) -> Any:
    """List experiments, newest first"""
    equal = {"dataset_id": query["dataset"], "status": query["status"]}
    with services().db.read() as tx:
        page, total = list_jobs(tx, "experiment", owner(), query["limit"], query["offset"], **equal)
    return {"items": [job_item(job) for job in page], "total": total}


@blueprint.get("/<id:experiment_id>")
@blueprint.describe({200: "Job", 304: None})
def show_experiment(experiment_id: str) -> Response:
    """Poll an experiment

    Honours `If-None-Match`. While it is queued or running, `Retry-After` says when to ask again.
    """
    with services().db.read() as tx:
        return job_response(load_job(tx, "experiment", experiment_id))


@blueprint.post("/<id:experiment_id>/cancel")
@blueprint.describe({200: "Job"})
def cancel_experiment(experiment_id: str) -> Response:
    """Cancel an experiment, keeping the results so far"""
    with services().db.write() as tx:
        job = load_job(tx, "experiment", experiment_id, lock=True)
        if job.status in ACTIVE:
            end_job(tx, job.id, "cancelled")
        elif job.status != "cancelled":
            raise ApiError(409, "already_finished", f"The experiment has already {job.status}.")
        return job_response(load_job(tx, "experiment", experiment_id))


@blueprint.post("/<id:experiment_id>/retry")
@blueprint.describe({202: "Job"})
def retry_experiment(experiment_id: str) -> Response:
    """Run again what failed or was cancelled, keeping all other results"""
    with services().db.write() as tx:
        job, unit_ids = load_job(tx, "experiment", experiment_id, lock=True), []
        if job.status not in ACTIVE:
            check_room(tx)
            warnings = plan_of(tx, job)[1].warnings
            unit_ids = advance(tx, reopen_job(tx, job, done=drop_failures(tx, job.id), warnings=warnings))
        job = load_job(tx, "experiment", experiment_id)
    services().broker.send(unit_ids)
    return job_response(job, 202, url_for(".show_experiment", experiment_id=job.id))


@blueprint.delete("/<id:experiment_id>")
@blueprint.describe({204: None})
def remove_experiment(experiment_id: str) -> Response:
    """Delete an experiment, stopping it if it runs"""
    with services().db.write() as tx:
        delete_job(tx, load_job(tx, "experiment", experiment_id, lock=True).id)
    return Response(status=204)
