"""/v1/experiments/{id}/separability"""

from collections.abc import Iterable
from itertools import islice
from typing import Any

from flask import Response, jsonify

from senseline.base import Item, unknown
from senseline.evaluation import SPACES
from senseline.experiment import LEVELS, as_ranked, separability_table
from senseline_service.api.experiments._experiments import OpenExperiment
from senseline_service.api.experiments._schemas import SeparabilitySchema
from senseline_service.http import (
    METRIC_FORMATS,
    ApiError,
    Page,
    Routes,
    choice,
    found,
    known_lemma,
    marked,
    number,
    page_slice,
    table_response,
    text,
)

blueprint = Routes("separability", __name__, url_prefix="/v1/experiments", description="Scores of models")


class SeparabilityQuery(Page):
    by = choice("model", LEVELS, "One item for each model, space and labelling; or finer.")
    model = number(None, 1, 2**31 - 1, "Only the model with this `model_number`.")
    lemma = text("Only this word.")
    space = choice(None, SPACES, "Only this space.")
    against = text("Only this labelling.")
    order = text("With by=model: the `order` of the ranking of models.")
    format = choice("json", METRIC_FORMATS, "A file holds all items.")


@blueprint.get("/<id:experiment_id>/separability")
@blueprint.query(SeparabilityQuery)
@blueprint.describe({200: SeparabilitySchema}, formats=METRIC_FORMATS)
def show_separability(query: dict[str, Any], experiment_id: str) -> Response:
    """Get how well each model keeps the labels apart, with no clustering

    `distance_ratio` is better when low. Scores are means over lines; those ending in `_by_sense` are means
    of the senses' means. To rank models use the analysis, which compares them on the same lines.
    """
    experiment, by, format, page = (
        OpenExperiment(experiment_id),
        query["by"],
        query["format"],
        page_slice(query),
    )
    job, results, lemma = (
        experiment.job,
        experiment.results,
        known_lemma(query["lemma"], experiment.dataset.info),
    )
    if not (options := job.spec["separability"]):
        raise ApiError(409, "not_computed", 'Start the experiment with "separability": true.')
    for name, known in (("space", options["spaces"]), ("against", options["against"])):
        if query[name] not in (None, *known):
            raise unknown(name, query[name], known, name)
    found(results.models if (query["model"] or 1) <= len(results.models) else None, "model")

    def wanted(item: Item) -> bool:
        return all(query[name] in (None, item[name]) for name in ("space", "against"))

    items: Iterable[Item]
    if by == "model":
        rows = [
            x
            for x in results.separability(options, lemma)
            if wanted(x) and query["model"] in (None, x["model_number"])
        ]
        rows = as_ranked(rows, results, "models", query["order"]) if query["order"] else rows
        items, total = rows[page.start :], len(rows)
    else:
        items, total = results.separability_in_detail(
            by, experiment.read, lemma, query["model"], wanted, page.start or 0
        )
    if format == "json":
        response = jsonify(items=list(islice(items, query["limit"])), total=total, partial=experiment.partial)
    else:
        response = table_response(separability_table(job.spec, items, format, experiment.notes()), format)
    return marked(response, partial=experiment.partial)
