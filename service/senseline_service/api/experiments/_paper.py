"""What a paper needs of an experiment: its table, its methods and its record."""

from typing import Any

from flask import Response, jsonify

from senseline.evaluation import AVERAGES
from senseline.experiment import ResultReader, crosstab, data_record, methods_of
from senseline_service.api.experiments._experiments import OpenExperiment
from senseline_service.api.experiments._schemas import CrosstabSchema, MethodsParagraphSchema, RecordSchema
from senseline_service.api.jobs import job_item
from senseline_service.http import (
    METRIC_FORMATS,
    Query,
    Routes,
    choice,
    marked,
    services,
    table_response,
    text,
)
from senseline_store import StoredRecords

blueprint = Routes(
    "paper", __name__, url_prefix="/v1/experiments", description="Tables and methods for a paper"
)


class TableQuery(Query):
    measure = text("The score in the cells. The default is ari.")
    model = text("Only this model, as its column is named. The columns are then Broda and Mazur's measures.")
    average = choice("weighted", AVERAGES, "Weigh words by their labelled lines, or equally.")
    format = choice("json", METRIC_FORMATS, "md and tex end with notes.")


@blueprint.get("/<id:experiment_id>/table")
@blueprint.query(TableQuery)
@blueprint.describe({200: CrosstabSchema}, formats=METRIC_FORMATS)
def show_table(query: dict[str, Any], experiment_id: str) -> Response:
    """Get one measure with a row for each algorithm and a column for each weighting or model

    A run that lacks a word has an empty cell.
    """
    experiment = OpenExperiment(experiment_id)
    with services().db.read() as tx:
        results = ResultReader(StoredRecords(tx, experiment.job.id))
        found = crosstab(experiment.plan, results, query["measure"], query["model"], query["average"])
    if query["format"] == "json":
        response = jsonify(
            items=found.rows, total=len(found.rows), columns=found.header, partial=experiment.partial
        )
    else:
        response = table_response(found.table(experiment.notes()), query["format"])
    return marked(response, partial=experiment.partial)


@blueprint.get("/<id:experiment_id>/methods")
@blueprint.describe({200: MethodsParagraphSchema})
def show_methods_paragraph(experiment_id: str) -> Any:
    """Get a methods paragraph for what was run, and BibTeX for what it cites"""
    x = OpenExperiment(experiment_id, succeeded=True)
    return methods_of(x.plan, x.dataset.info, x.results, x.job.versions, x.job.warnings)


@blueprint.get("/<id:experiment_id>/record")
@blueprint.describe({200: RecordSchema})
def show_record(experiment_id: str) -> Any:
    """Get the record from which `senseline run --spec` repeats the experiment"""
    experiment = OpenExperiment(experiment_id, succeeded=True)
    return job_item(experiment.job) | {"data": data_record(experiment.dataset.info)}
