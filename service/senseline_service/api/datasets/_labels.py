"""/v1/datasets/{id}/labels and changes"""

from typing import Any

from senseline.base import InputError, Option
from senseline.corpus import parse_labels, parse_text
from senseline_service.api.datasets._changing import changing, seen_version, with_version
from senseline_service.api.datasets._label_schemas import (
    ChangeSchema,
    LabelsAddedSchema,
    LogEntrySchema,
    NewLabelsSchema,
    UndoneSchema,
    UndoSchema,
)
from senseline_service.http import Page, Routes, found, json_object, owner, page_of, services, text
from senseline_store import (
    append_labels,
    as_named_now,
    get_dataset,
    keep_refused,
    list_changes,
    read_log,
    undo,
)

blueprint = Routes("labels", __name__, url_prefix="/v1/datasets", description="The label log")

_VERSION = Option("version", int, None, "", bounds=(1, 2**31 - 1))
_KEEP = Option("keep", str, None, "", many=True)
_IF_MATCH = {
    "name": "If-Match",
    "in": "header",
    "description": "The dataset's `ETag`. If anyone has added a label since, the answer is 412.",
    "schema": {"type": "string"},
}


class LogQuery(Page):
    id = text("Only this line's.")
    annotator = text("Only this annotator's.")


@blueprint.post("/<id:dataset_id>/labels")
@blueprint.describe({200: LabelsAddedSchema}, body=NewLabelsSchema, parameters=[_IF_MATCH])
def add_labels(dataset_id: str) -> Any:
    """Append labels to the log, and refit the dataset's taggers

    A line's latest label is its sense, and `replaced` lists the lines that had another. A label with
    `previous` gets 409 if the line's sense is no longer that. Either all labels are stored, or none.
    `independent` labels are only the annotator's own view: they are never refused, and change no sense.
    A label that comes with its line's text gets 422 if the line of that id has another.
    """
    body = json_object("labels", "annotator", "independent", "keep", "dataset_version")
    keep = _KEEP.parse(body.get("keep") or None, "keep") or ()
    labels = parse_labels(body.get("labels"), body.get("annotator"), body.get("independent"))
    try:
        with changing(dataset_id, conditional=not labels[0].independent) as change:
            if (seen := seen_version(body)) is not None:
                labels = as_named_now(change.tx, change.dataset, labels, seen)
            done = change.done(append_labels(change.tx, change.dataset, labels, change.key_id, keep))
    except InputError as error:
        if error.code == "label_conflict" and (who := labels[0].annotator):
            with changing(dataset_id, conditional=False) as change:
                keep_refused(change.tx, change.dataset, who, labels)
        raise
    return with_version(done.dataset, n_labels=len(labels), replaced=done.replaced)


@blueprint.get("/<id:dataset_id>/labels")
@blueprint.query(LogQuery)
@blueprint.describe({200: page_of(LogEntrySchema)})
def show_labels(query: dict[str, Any], dataset_id: str) -> Any:
    """List every label given since the upload, oldest first"""
    with services().db.read() as tx:
        dataset = found(get_dataset(tx, dataset_id, owner()), "dataset")
        page = query["limit"], query["offset"]
        items, total = read_log(tx, dataset.id, query["id"], query["annotator"], *page)
    return with_version(dataset, items=items, total=total)


@blueprint.get("/<id:dataset_id>/changes")
@blueprint.query(Page)
@blueprint.describe({200: page_of(ChangeSchema)})
def show_changes(query: dict[str, Any], dataset_id: str) -> Any:
    """List the requests that changed the labels or the inventory, newest first"""
    with services().db.read() as tx:
        dataset = found(get_dataset(tx, dataset_id, owner()), "dataset")
        items, total = list_changes(tx, dataset.id, query["limit"], query["offset"])
    return with_version(dataset, items=items, total=total)


@blueprint.post("/<id:dataset_id>/undo")
@blueprint.describe({200: UndoneSchema}, body=UndoSchema, parameters=[_IF_MATCH])
def undo_change(dataset_id: str) -> Any:
    """Undo one of your own changes: labels, a rename or a change of the inventory

    The lines become what they would be without it. What others did, before or since, stays.
    With no `annotator`, your changes are those that your key made under no name.
    """
    body = json_object("annotator", "version")
    who, version = (
        parse_text(body.get("annotator"), "annotator"),
        _VERSION.parse(body.get("version"), "version"),
    )
    with changing(dataset_id) as change:
        done, undone = undo(change.tx, change.dataset, who, version, change.key_id)
        change.done(done)
    return with_version(done.dataset, undone=undone, n_lines=done.n_changed)
