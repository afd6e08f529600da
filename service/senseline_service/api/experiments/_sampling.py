"""/v1/experiments/{id}/runs/{run}/sample and purity"""

from typing import Any

from flask import Response, jsonify

from senseline.experiment import Sample
from senseline.export import task, tasks_file
from senseline_service.api.experiments._assignments import ChosenRun
from senseline_service.api.experiments._schemas import PuritySchema, SampledLineSchema
from senseline_service.api.jobs import require_success
from senseline_service.http import (
    DATA_FORMATS,
    MAX_PAGE,
    Page,
    Query,
    Routes,
    choice,
    download,
    number,
    page_of,
    page_slice,
    services,
    table_response,
    text,
)
from senseline_worker.jobs import dataset_of

blueprint = Routes("sampling", __name__, url_prefix="/v1/experiments", description="Purity from a sample")

_FORMATS = (*DATA_FORMATS, "labelstudio")


class DrawQuery(Query):
    size = number(200, 1, MAX_PAGE, "About so many lines, in proportion, and at least two of each cluster.")
    seed = number(0, 0, 2**31 - 1, "The same seed gives the same lines, and a larger size adds to them.")
    lemma = text("Only this word.")
    repeat = number(1, 1, 100, "Which of the experiment's repeats.")


class SampleQuery(DrawQuery, Page):
    format = choice("json", _FORMATS, "A file holds all items. labelstudio gives tasks.")


def _draw(experiment_id: str, run: int, query: dict[str, Any]) -> tuple[Sample, ChosenRun]:
    chosen = ChosenRun(experiment_id, run, query)
    require_success(chosen.job)
    with services().db.read() as tx:
        chosen.dataset = dataset_of(tx, chosen.job)  # the lines have their latest labels
    return Sample(chosen.words, chosen.read, query["size"], query["seed"]), chosen


@blueprint.get("/<id:experiment_id>/runs/<int:run>/sample")
@blueprint.query(SampleQuery)
@blueprint.describe({200: page_of(SampledLineSchema)}, formats=_FORMATS)
def show_sample(query: dict[str, Any], experiment_id: str, run: int) -> Response:
    """Draw a sample to label, stratified by cluster. Files omit the clusters, so as to sway no one"""
    sample = _draw(experiment_id, run, query)[0]
    if query["format"] == "labelstudio":
        return download(tasks_file(task(line, None, None, "") for line in sample.lines))
    if query["format"] != "json":
        return table_response(sample.table(), query["format"])
    return jsonify(items=sample.items()[page_slice(query)], total=len(sample.lines))


@blueprint.get("/<id:experiment_id>/runs/<int:run>/purity")
@blueprint.query(DrawQuery)
@blueprint.describe({200: PuritySchema})
def show_purity(query: dict[str, Any], experiment_id: str, run: int) -> Any:
    """Estimate the run's purity from the labels of that sample

    Other labels do not count, as they were not drawn at random. `purity` is null until the whole sample is
    labelled; the `interval` holds at any time.
    """
    sample, chosen = _draw(experiment_id, run, query)
    return sample.purity(chosen.job.spec["merge_senses"]) | {"dataset_version": chosen.dataset.version}
