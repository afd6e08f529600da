"""/v1/experiments/{id}/metrics"""

from collections.abc import Iterable
from typing import Any

from flask import Response, jsonify

from senseline.base import InputError, Item, unknown
from senseline.evaluation import AVERAGES
from senseline.experiment import (
    MAX_RUNS,
    RANKED,
    ResultReader,
    as_ranked,
    metrics_table,
    ranked,
    ranking,
    ranking_table,
)
from senseline_service.api.experiments._experiments import OpenExperiment
from senseline_service.api.experiments._schemas import MetricsSchema, RankedSchema
from senseline_service.http import (
    METRIC_FORMATS,
    Page,
    Routes,
    choice,
    known_lemma,
    marked,
    number,
    page_slice,
    services,
    table_response,
    text,
)
from senseline_store import StoredRecords

blueprint = Routes("metrics", __name__, url_prefix="/v1/experiments", description="Scores of runs")


class MetricsQuery(Page):
    by = choice("run", ("run", "word"), "One item for each run, or for each run and word.")
    average = choice("weighted", AVERAGES, "Weigh words by their labelled lines, or equally.")
    sort = text("With by=run: the measure to rank by, best first, or `run`. The default is ari.")
    order = text("With by=run, in place of `sort`: the `order` of the ranking.")
    measures = text("Only these scores as columns of a file, separated by commas.")
    lemma = text("With by=word: only this word, and its own baselines.")
    run = number(None, 1, MAX_RUNS, "Only this run.")
    format = choice("json", METRIC_FORMATS, "md and tex end with the baselines.")


@blueprint.get("/<id:experiment_id>/metrics")
@blueprint.query(MetricsQuery)
@blueprint.describe({200: MetricsSchema}, formats=METRIC_FORMATS)
def show_metrics(query: dict[str, Any], experiment_id: str) -> Response:
    """Get the metric table

    Until the experiment has succeeded, `partial` is true and the means cover only the words done so far.
    """
    by, average, format, page = query["by"], query["average"], query["format"], page_slice(query)
    if query["lemma"] and by == "run":
        raise InputError("lemma needs by=word.", field="lemma")
    experiment = OpenExperiment(experiment_id)
    job, lemma = experiment.job, known_lemma(query["lemma"] or None, experiment.dataset.info)
    with services().db.read() as tx:  # one state of the results, which may still be growing
        records = StoredRecords(tx, job.id)
        results = ResultReader(records)
        sort, shown = query["sort"] or "ari", (query["measures"] or ",".join(results.names)).split(",")
        for field, name in (("sort", sort), *(("measures", name) for name in shown)):
            if name not in results.names and (field, name) != ("sort", "run"):
                raise unknown("measure", name, results.names, field)
        items: Iterable[Item]
        if by == "run":
            rows = [
                item for item in ranked(results.by_run(average), sort) if query["run"] in (None, item["run"])
            ]
            rows = as_ranked(rows, results, "runs", query["order"]) if query["order"] else rows
            items, total = rows[page], len(rows)
        elif format == "json":
            items, total = (
                list(results.by_word(lemma, query["run"], page)),
                records.count("outcome", lemma, query["run"]),
            )
        else:
            items, total = experiment.results.by_word(lemma, query["run"]), 0  # streamed
        baselines = results.baselines(average, lemma)
    if format == "json":
        response = jsonify(
            items=items, total=total, partial=experiment.partial, average=average, baselines=baselines
        )
    else:
        baselines = baselines if by == "run" or lemma else {}
        table = metrics_table(
            job.spec,
            items,
            shown,
            baselines,
            by=by,
            average=average,
            format=format,
            warnings=experiment.notes(),
        )
        response = table_response(table, format)
    return marked(response, partial=experiment.partial)


class RankingQuery(Page):
    of = choice("runs", RANKED, "Runs by ARI, or models by kNN quality.")
    order = text("A column to order by, or `-` and a column for falling values.")
    format = choice("json", METRIC_FORMATS, "A file holds all items.")


@blueprint.get("/<id:experiment_id>/ranking")
@blueprint.query(RankingQuery)
@blueprint.describe({200: RankedSchema}, formats=METRIC_FORMATS)
def show_ranking(query: dict[str, Any], experiment_id: str) -> Response:
    """Get the main scores with their intervals and baselines, as the explorer shows them"""
    experiment = OpenExperiment(experiment_id)
    with services().db.read() as tx:
        header, rows = ranking(
            ResultReader(StoredRecords(tx, experiment.job.id)), query["of"], query["order"]
        )
    if query["format"] == "json":
        response = jsonify(
            items=rows[page_slice(query)], total=len(rows), columns=header, partial=experiment.partial
        )
    else:
        response = table_response(
            ranking_table(query["of"], header, rows, experiment.notes()), query["format"]
        )
    return marked(response, partial=experiment.partial)
