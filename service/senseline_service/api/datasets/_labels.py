"""/v1/datasets/{id}/labels"""

from collections.abc import Collection, Sequence
from typing import Any

from flask import request

from senseline.corpus import Label, parse_labels
from senseline_service.api.datasets._schemas import LabelsAddedSchema, LogEntrySchema, NewLabelsSchema
from senseline_service.http import ApiError, Page, Routes, found, json_object, owner, page_of, services, text
from senseline_store import Appended, StoredDataset, Tx, append_labels, get_dataset, lock_taggers, read_log
from senseline_worker.scheduler import refit

blueprint = Routes("labels", __name__, url_prefix="/v1/datasets", description="The label log")

_IF_MATCH = {
    "name": "If-Match",
    "in": "header",
    "description": "The dataset's `ETag`. If anyone has added a label since, the answer is 412.",
    "schema": {"type": "string"},
}


class LogQuery(Page):
    id = text("Only this line's.")


def append(tx: Tx, dataset: StoredDataset, labels: Sequence[Label]) -> tuple[Appended, Collection[int]]:
    """To a locked dataset. Its taggers stop being `succeeded` in the same commit. Returns units to send."""
    appended = append_labels(tx, dataset, labels)
    return appended, [
        i for tagger in lock_taggers(tx, dataset.id) for i in refit(tx, tagger, appended.lemmas)
    ]


@blueprint.post("/<id:dataset_id>/labels")
@blueprint.describe({200: LabelsAddedSchema}, body=NewLabelsSchema, parameters=[_IF_MATCH])
def add_labels(dataset_id: str) -> Any:
    """Append labels to the log, and refit the dataset's taggers

    A line's latest label is its sense, and `replaced` lists the lines that had another. A label with
    `previous` gets 409 if the line's sense is no longer that. Either all labels are stored, or none.
    """
    body = json_object("labels", "annotator")
    labels = parse_labels(body.get("labels"), body.get("annotator"))
    with services().db.write() as tx:
        dataset = found(get_dataset(tx, dataset_id, owner(), lock=True), "dataset")
        if "If-Match" in request.headers and not request.if_match.contains_weak(str(dataset.version)):
            message = (
                f"The labels are now at version {dataset.version}. Read them again, and then send yours."
            )
            raise ApiError(412, "version_mismatch", message, {"ETag": f'"{dataset.version}"'})
        appended, unit_ids = append(tx, dataset, labels)
    services().broker.send(unit_ids)
    version = appended.dataset.version
    return {"version": version, "n_labels": len(labels), "replaced": appended.replaced}, {
        "ETag": f'"{version}"'
    }


@blueprint.get("/<id:dataset_id>/labels")
@blueprint.query(LogQuery)
@blueprint.describe({200: page_of(LogEntrySchema)})
def show_labels(query: dict[str, Any], dataset_id: str) -> Any:
    """List every label given since the upload, oldest first"""
    with services().db.read() as tx:
        dataset = found(get_dataset(tx, dataset_id, owner()), "dataset")
        items, total = read_log(tx, dataset.id, query["id"], query["limit"], query["offset"])
    return {"items": items, "total": total, "version": dataset.version}, {"ETag": f'"{dataset.version}"'}
