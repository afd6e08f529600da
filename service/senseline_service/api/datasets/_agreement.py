"""/v1/datasets/{id}/agreement"""

from typing import Any

from flask import Response, jsonify

from senseline.base import Record
from senseline.corpus import line_item
from senseline.corpus.readers import majority
from senseline.evaluation import check_between, labels_of
from senseline.export import Table, own_table
from senseline_service.api.datasets._datasets import load_dataset
from senseline_service.api.datasets._schemas import AgreementSchema, OccurrenceSchema
from senseline_service.api.jobs import derived_records
from senseline_service.http import (
    DATA_FORMATS,
    Page,
    Routes,
    choice,
    known_lemma,
    page_of,
    page_slice,
    required,
    services,
    table_response,
    text,
)
from senseline_store import StoredDataset, read_lines
from senseline_worker.jobs import AGREEMENT, Draft

blueprint = Routes("agreement", __name__, url_prefix="/v1/datasets", description="Annotators compared")

_FIGURES = ("lemma", "n_lines", "n_disputed", "observed", "cohen_kappa", "fleiss_kappa", "krippendorff_alpha")


class AgreementQuery(Page):
    between = required("Variables or `sense`, separated by commas.")
    lemma = text("Only this word.")
    format = choice("json", DATA_FORMATS, "A file holds all items.")


def _compare(query: dict[str, Any], dataset_id: str) -> tuple[StoredDataset, list[str], Record]:
    dataset, names = load_dataset(dataset_id), [name.strip() for name in query["between"].split(",")]
    check_between(names, dataset.info.variables)
    draft = Draft(
        {"between": names, "lemma": known_lemma(query["lemma"], dataset.info)}, labels=dataset.version
    )
    return dataset, names, derived_records(AGREEMENT, draft, dataset_id=dataset.id).one("agreement")


@blueprint.get("/<id:dataset_id>/agreement")
@blueprint.query(AgreementQuery)
@blueprint.describe({200: AgreementSchema}, formats=DATA_FORMATS)
def show_agreement(query: dict[str, Any], dataset_id: str) -> Response:
    """Get the agreement between label columns, for each word and overall

    With more than two columns `cohen_kappa` is null, and `pairs` has it for each two.
    """
    found = _compare(query, dataset_id)[2].data
    if query["format"] != "json":
        rows = (
            [item.get(name, "overall") for name in _FIGURES] for item in (*found["items"], found["overall"])
        )
        return table_response(Table("agreement", _FIGURES, rows), query["format"])
    return jsonify(found | {"items": found["items"][page_slice(query)]})


@blueprint.get("/<id:dataset_id>/agreement/disputed")
@blueprint.query(AgreementQuery)
@blueprint.describe({200: page_of(OccurrenceSchema)}, formats=DATA_FORMATS)
def show_disputed(query: dict[str, Any], dataset_id: str) -> Response:
    """List the lines on which the columns differ, each with its `majority` label if it has one"""
    dataset, names, found = _compare(query, dataset_id)
    positions = found.arrays["disputed"]
    lines = read_lines(services().db, dataset, positions[page_slice(query)])
    disputed = ((line, majority(labels_of(line, names))) for line in lines)
    if query["format"] != "json":
        header, cells = own_table(dataset.info, ["majority"])
        return table_response(
            Table("disputed", header, ([*cells(x), label] for x, label in disputed)), query["format"]
        )
    return jsonify(items=[line_item(x) | {"majority": label} for x, label in disputed], total=len(positions))
