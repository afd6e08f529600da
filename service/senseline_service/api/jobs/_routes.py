"""The routes that every kind of job has."""

import re
from collections.abc import Callable
from typing import Any

from flask import Response, jsonify, request, url_for
from marshmallow import Schema

from senseline.base import InputError, Item, show, warning_fields
from senseline_service.api.jobs._starting import check_room, start_job
from senseline_service.api.jobs._status import JobSchema, WaitQuery, job_item, load_job, wait_for_end
from senseline_service.http import (
    ApiError,
    DryRun,
    IdConverter,
    NameSchema,
    Page,
    Routes,
    choice,
    json_body,
    new_name,
    owner,
    page_of,
    services,
    text,
)
from senseline_store import (
    ACTIVE,
    STATUSES,
    Job,
    StoredDataset,
    Unavailable,
    end_job,
    get_dataset,
    is_full,
    list_jobs,
    release_reserve,
    update_job,
)
from senseline_worker.jobs import Kind
from senseline_worker.scheduler import remove, reopen

_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "Repeating a request with the same key returns the first one's job.",
    "schema": {"type": "string", "maxLength": 255},
}


class JobsQuery(Page):
    dataset = text("Only this dataset's.")
    status = choice(None, STATUSES, "Only those in this state.")


def _split_spec(body: Any) -> tuple[StoredDataset, dict[str, Any]]:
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


class JobRoutes(Routes):
    """/v1/{plural}: list, poll, cancel, retry and delete the jobs of one kind.

    `details` adds fields to a job's status, and `status` is their schema. Deleting a job that `holds_text` of
    its own also clears the database's log. `singular` replaces the kind's name in the ids of operations.
    """

    def __init__(
        self,
        kind: Kind,
        plural: str,
        description: str,
        *,
        status: type[Schema] = JobSchema,
        details: Callable[[Job], Item] = lambda job: {},
        holds_text: bool = False,
        singular: str | None = None,
    ) -> None:
        super().__init__(plural, __name__, url_prefix=f"/v1/{plural}", description=description)
        self._kind, self._status, self._details, self._holds_text = kind, status, details, holds_text
        self._singular = singular or kind.name
        noun, one = self._singular, f"/<id:{kind.name}_id>"
        self._add(
            "GET",
            "",
            f"show_{plural}",
            self._list,
            self.describe({200: page_of(status)}),
            self.query(JobsQuery),
        )
        poll = self.describe({200: status, 304: None}), self.query(WaitQuery)
        self._add("GET", one, f"show_{noun}", self._show, *poll)
        self._add("POST", f"{one}/cancel", f"cancel_{noun}", self._cancel, self.describe({200: status}))
        self._add("POST", f"{one}/retry", f"retry_{noun}", self._retry, self.describe({202: status}))
        self._add("DELETE", one, f"remove_{noun}", self._delete, self.describe({204: None}))

    def _add(
        self,
        method: str,
        path: str,
        name: str,
        handler: Callable[..., Any],
        *decorators: Callable[[Any], Any],
    ) -> None:
        def view(*query: Item, **ids: str) -> Any:
            return handler(*query, *ids.values())

        view.__name__, view.__doc__ = (
            name,
            (handler.__doc__ or "").format(noun=self._kind.name, plural=self.name),
        )
        for decorate in (*decorators, self.route(path, methods=[method])):
            view = decorate(view)

    def add_create(self, spec: type[Schema], dry_run: type[Schema] | None = None) -> None:
        """POST of a spec for a dataset, which the kind's `draft` checks, and PATCH of its name.

        `dry_run` is a preview's schema.
        """
        replies = {202: self._status} | ({200: dry_run} if dry_run else {})
        described = self.describe(replies, body=spec, parameters=[_IDEMPOTENCY_KEY])
        self._add(
            "POST",
            "",
            f"create_{self._singular}",
            self._create,
            described,
            *[self.query(DryRun)] * bool(dry_run),
        )
        renamed = self.describe({200: self._status}, body=NameSchema)
        self._add("PATCH", f"/<id:{self._kind.name}_id>", f"name_{self._singular}", self._rename, renamed)

    def reply(self, job: Job, status: int = 200) -> Response:
        response = jsonify(job_item(job) | self._details(job))
        response.status_code = status
        if status == 202:
            ids: Item = {f"{job.kind}_id": job.id}
            response.location = url_for(f"{self.name}.show_{self._singular}", **ids)
        if job.status in ACTIVE:
            response.headers["Retry-After"] = "1"
        response.add_etag()
        response.make_conditional(request)
        return response

    def _create(self, query: Item | None = None) -> Response:
        """Start a new {noun}

        Poll the `Location` until `status` is final.
        """
        assert self._kind.draft is not None
        dataset, spec = _split_spec(body := json_body())
        draft = self._kind.draft(services().db, dataset, spec)
        if query and query["dry_run"]:
            return jsonify(**draft.preview, spec=draft.spec, **warning_fields(draft.warnings))
        return self.reply(start_job(self._kind, draft, body, dataset_id=dataset.id), 202)

    def _list(self, query: Item) -> Any:
        """List {plural}, newest first"""
        equal = {"dataset_id": query["dataset"], "status": query["status"]}
        with services().db.read() as tx:
            page, total = list_jobs(tx, self._kind.name, owner(), query["limit"], query["offset"], **equal)
        return {"items": [job_item(job) | self._details(job) for job in page], "total": total}

    def _show(self, query: Item, job_id: str) -> Response:
        """Poll the {noun}, or wait for it

        Honours `If-None-Match`. While it is queued or running, `Retry-After` says when to ask again.
        """
        with services().db.read() as tx:
            job = load_job(tx, self._kind.name, job_id)
        return self.reply(wait_for_end(job, query["wait"]))

    def _rename(self, job_id: str) -> Response:
        """Rename the {noun}"""
        name = new_name()
        with services().db.write() as tx:
            job = load_job(tx, self._kind.name, job_id, lock=True)
            update_job(tx, job.id, spec=job.spec | {"name": name}, updated_at=job.updated_at)
            job = load_job(tx, job.kind, job.id)
        return self.reply(job)

    def _cancel(self, job_id: str) -> Response:
        """Cancel the {noun}, keeping the results so far"""
        with services().db.write() as tx:
            job = load_job(tx, self._kind.name, job_id, lock=True)
            if job.status in ACTIVE:
                end_job(tx, job.id, "cancelled")
            elif job.status != "cancelled":
                raise ApiError(409, "already_finished", f"The {job.kind} has already {job.status}.")
            job = load_job(tx, job.kind, job.id)
        return self.reply(job)

    def _retry(self, job_id: str) -> Response:
        """Run again what failed or was cancelled, keeping all other results"""
        with services().db.write() as tx:
            job, unit_ids = load_job(tx, self._kind.name, job_id, lock=True), []
            if job.status not in ACTIVE:
                check_room(tx, self._kind)
                unit_ids = reopen(tx, job)
            job = load_job(tx, job.kind, job.id)
        services().broker.send(unit_ids)
        return self.reply(job, 202)

    def _delete(self, job_id: str) -> Response:
        """Delete the {noun} and its results, stopping it if it runs"""

        def delete() -> None:
            with services().db.write() as tx:
                remove(tx, load_job(tx, self._kind.name, job_id, lock=True))

        try:
            delete()
        except Unavailable as error:
            if not (is_full(error) and release_reserve(services().db)):
                raise
            delete()
        if self._holds_text:
            services().db.scrub()
        return Response(status=204)
