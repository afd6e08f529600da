"""/v1/datasets/{id}/agreement"""

from collections.abc import Iterator
from typing import Any

from flask import Response, jsonify

from senseline.corpus import Occurrence, line_item
from senseline.corpus.readers import majority
from senseline.evaluation import agreement_of, check_between, is_disputed, labels_of
from senseline.export import Table, own_table
from senseline_service._api import routes
from senseline_service._api.datasets import load_dataset
from senseline_service._api.files import DATA_FORMATS, table_response
from senseline_service._api.lines import all_positions, stream_lines
from senseline_service._api.parsing import Page, choice, known_lemma, required, text
from senseline_store import StoredDataset

blueprint = routes.Routes("agreement", __name__, url_prefix="/v1/datasets", description="Annotators compared")

_FIGURES = ("lemma", "n_lines", "n_disputed", "observed", "cohen_kappa", "fleiss_kappa", "krippendorff_alpha")


class AgreementQuery(Page):
    between = required("Variables or `sense`, separated by commas.")
    lemma = text("Only this word.")
    format = choice("json", DATA_FORMATS, "A file holds all items.")


def _open(query: dict[str, Any], dataset_id: str) -> tuple[StoredDataset, list[str], Iterator[Occurrence]]:
    dataset, names = load_dataset(dataset_id), [name.strip() for name in query["between"].split(",")]
    check_between(names, dataset.info.variables)
    return (
        dataset,
        names,
        stream_lines(dataset, all_positions(dataset, known_lemma(query["lemma"], dataset.info))),
    )


@blueprint.get("/<id:dataset_id>/agreement")
@blueprint.query(AgreementQuery)
@blueprint.describe({200: "Agreement"}, formats=DATA_FORMATS)
def show_agreement(query: dict[str, Any], dataset_id: str) -> Response:
    """Get the agreement between label columns, for each word and overall

    With more than two columns `cohen_kappa` is null, and `pairs` has it for each two.
    """
    _, names, lines = _open(query, dataset_id)
    found = agreement_of(lines, names)
    if query["format"] != "json":
        rows = (
            [item.get(name, "overall") for name in _FIGURES] for item in (*found["items"], found["overall"])
        )
        return table_response(Table("agreement", _FIGURES, rows), query["format"])
    return jsonify(found | {"items": found["items"][query["offset"] :][: query["limit"]]})


@blueprint.get("/<id:dataset_id>/agreement/disputed")
@blueprint.query(AgreementQuery)
@blueprint.describe({200: routes.page("Occurrence")}, formats=DATA_FORMATS)
def show_disputed(query: dict[str, Any], dataset_id: str) -> Response:
    """List the lines on which the columns differ, each with its `majority` label if it has one"""
    dataset, names, lines = _open(query, dataset_id)
    disputed = ((line, majority(labels)) for line in lines if is_disputed(labels := labels_of(line, names)))
    if query["format"] != "json":
        header, cells = own_table(dataset.info, ["majority"])
        return table_response(
            Table("disputed", header, ([*cells(x), label] for x, label in disputed)), query["format"]
        )
    items, total = [], 0
    for total, (line, label) in enumerate(disputed, 1):
        if 0 < total - query["offset"] <= query["limit"]:
            items.append(line_item(line) | {"majority": label})
    return jsonify(items=items, total=total)
