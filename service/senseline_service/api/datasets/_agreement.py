"""/v1/datasets/{id}/agreement"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from flask import Response, jsonify

from senseline.base import Ints, Notice, Option, Record, listing, warning_fields
from senseline.corpus import (
    Label,
    Occurrence,
    adjudicated,
    annotator_variable,
    line_item,
    parse_text,
    with_views,
)
from senseline.corpus.readers import majority
from senseline.evaluation import check_between, labels_of
from senseline.export import Table, own_table
from senseline_service.api.datasets._changing import changing, with_version
from senseline_service.api.datasets._label_schemas import AdjudicatedSchema, AdjudicateSchema, AgreementSchema
from senseline_service.api.datasets._schemas import OccurrenceSchema
from senseline_service.api.jobs import derived_records
from senseline_service.http import (
    DATA_FORMATS,
    Page,
    Routes,
    choice,
    found,
    json_object,
    known_lemma,
    owner,
    page_of,
    page_slice,
    required,
    services,
    table_response,
    text,
)
from senseline_store import StoredDataset, append_labels, get_dataset, load_refused, read_lines
from senseline_worker.jobs import AGREEMENT, Draft

blueprint = Routes("agreement", __name__, url_prefix="/v1/datasets", description="Annotators compared")

_BETWEEN = Option("between", str, None, "", many=True, required=True)
_FIGURES = ("lemma", "n_lines", "n_disputed", "observed", "cohen_kappa", "fleiss_kappa", "krippendorff_alpha")


class AgreementQuery(Page):
    between = required("Variables or `sense`, separated by commas.")
    lemma = text("Only this word.")
    format = choice("json", DATA_FORMATS, "A file holds all items.")


@dataclass(frozen=True)
class _Comparison:
    dataset: StoredDataset
    names: list[str]
    found: Record
    refused: dict[int, dict[str, str]]

    def lines(self, positions: Ints) -> Iterator[Occurrence]:
        for position, line in zip(positions, read_lines(services().db, self.dataset, positions), strict=True):
            yield with_views(line, self.refused.get(position, {}))

    def warnings(self) -> list[Notice]:
        counts = Counter(who for views in self.refused.values() for who in views)
        named = [f"{who} ({n:,})" for who, n in counts.items() if annotator_variable(who) in self.names]
        message = (
            "Labels that were refused, as someone else had labelled the lines first, count here as the views "
            f"of their annotators: {listing(named)}. Independent labels are never refused."
        )
        return [Notice("refused_labels_counted", message)] if named else []


def _names(between: str | list[str], variables: list[str]) -> list[str]:
    """In a query, commas separate the names, but a name may have one too."""
    if isinstance(between, list):
        return [name.strip() for name in between]
    own = (re.escape(name) for name in sorted(variables, key=len, reverse=True) if "," in name)
    return [
        name.strip()
        for name in re.findall(rf"(?:^|,)\s*({'|'.join([*own, '[^,]*'])})(?=\s*(?:,|$))", between)
    ]


def _compare(dataset_id: str, between: str | list[str], lemma: str | None) -> _Comparison:
    with services().db.read() as tx:
        dataset = found(get_dataset(tx, dataset_id, owner()), "dataset")
        refused = load_refused(tx, dataset.id)
    info = dataset.info.with_annotators(who for views in refused.values() for who in views)
    check_between(names := _names(between, info.variables), info.variables)
    spec = {"between": names, "lemma": known_lemma(lemma, info), "refused": list(refused.items())}
    records = derived_records(AGREEMENT, Draft(spec, labels=dataset.version), dataset_id=dataset.id)
    return _Comparison(replace(dataset, info=info), names, records.one("agreement"), refused)


@blueprint.get("/<id:dataset_id>/agreement")
@blueprint.query(AgreementQuery)
@blueprint.describe({200: AgreementSchema}, formats=DATA_FORMATS)
def show_agreement(query: dict[str, Any], dataset_id: str) -> Response:
    """Get the agreement between label columns, for each word and overall

    With more than two columns `cohen_kappa` is null, and `pairs` has it for each two.
    """
    compared = _compare(dataset_id, query["between"], query["lemma"])
    data = compared.found.data
    if query["format"] != "json":
        rows = (
            [item.get(name, "overall") for name in _FIGURES] for item in (*data["items"], data["overall"])
        )
        return table_response(
            Table("agreement", _FIGURES, rows, warnings=compared.warnings()), query["format"]
        )
    return jsonify(data | {"items": data["items"][page_slice(query)]} | warning_fields(compared.warnings()))


@blueprint.get("/<id:dataset_id>/agreement/disputed")
@blueprint.query(AgreementQuery)
@blueprint.describe({200: page_of(OccurrenceSchema)}, formats=DATA_FORMATS)
def show_disputed(query: dict[str, Any], dataset_id: str) -> Response:
    """List the lines on which the columns differ, each with its `majority` label if it has one"""
    compared = _compare(dataset_id, query["between"], query["lemma"])
    positions = compared.found.arrays["disputed"]
    disputed = (
        (x, majority(labels_of(x, compared.names))) for x in compared.lines(positions[page_slice(query)])
    )
    if query["format"] != "json":
        header, cells = own_table(compared.dataset.info, ["majority"], labelled=True)
        return table_response(
            Table("disputed", header, ([*cells(x), label] for x, label in disputed)), query["format"]
        )
    return jsonify(items=[line_item(x) | {"majority": label} for x, label in disputed], total=len(positions))


@blueprint.post("/<id:dataset_id>/agreement/adjudicate")
@blueprint.describe({200: AdjudicatedSchema}, body=AdjudicateSchema)
def adjudicate(dataset_id: str) -> Any:
    """Give each line that has no sense the label on which the annotators agree

    It takes two labels or more, and no other. Give the disputed lines their senses as ordinary labels.
    """
    body = json_object("between", "annotator")
    who = parse_text(body.get("annotator"), "annotator")
    compared = _compare(dataset_id, _BETWEEN.parse(body.get("between"), "between"), None)
    agreed = compared.lines(compared.found.arrays["agreed"])
    labels = [Label(x.id, adjudicated(x, compared.names), who, guarded=True) for x in agreed]
    with changing(dataset_id) as change:
        done = change.done(append_labels(change.tx, change.dataset, labels, change.key_id))
    return with_version(
        done.dataset, n_lines=done.n_changed, n_unsettled=int(compared.found.arrays["unsettled"])
    )
