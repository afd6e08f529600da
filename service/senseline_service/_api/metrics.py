"""/v1/experiments/{id}/metrics"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import Any

from flask import Response, jsonify

from senseline.base import FAILED, InputError, Item, unknown
from senseline.catalogue import CATALOGUE
from senseline.evaluation import AVERAGES
from senseline.experiment import MAX_RUNS, ranked
from senseline.export import Table
from senseline_service._api import routes
from senseline_service._api.context import services
from senseline_service._api.files import METRIC_FORMATS, table_response
from senseline_service._api.jobs import load_job
from senseline_service._api.parsing import Page, choice, known_lemma, number, text
from senseline_service._api.problems import found
from senseline_store import Job, StoredResults, get_dataset

blueprint = routes.Routes("metrics", __name__, url_prefix="/v1/experiments", description="Scores of runs")


class MetricsQuery(Page):
    by = choice("run", ("run", "word"), "One item for each run, or for each run and word.")
    average = choice("weighted", AVERAGES, "Weigh words by their labelled lines, or equally.")
    sort = text("With by=run: the measure to rank by, best first, or `run`. The default is ari.")
    measures = text("Only these scores as columns of a file, separated by commas.")
    lemma = text("With by=word: only this word, and its own baselines.")
    run = number(None, 1, MAX_RUNS, "Only this run.")
    format = choice("json", METRIC_FORMATS, "md and tex end with the baselines.")


@blueprint.get("/<id:experiment_id>/metrics")
@blueprint.query(MetricsQuery)
@blueprint.describe({200: "Metrics"}, formats=METRIC_FORMATS)
def show_metrics(query: dict[str, Any], experiment_id: str) -> Response:
    """Get the metric table

    Until the experiment has succeeded, `partial` is true and the means cover only the words done so far.
    """
    lemma, average, whole = query["lemma"], query["average"], query["format"] != "json"
    if lemma and query["by"] == "run":
        raise InputError("lemma needs by=word.", field="lemma")
    with services().db.read() as tx:
        job = load_job(tx, "experiment", experiment_id)
        lemma = lemma and known_lemma(
            lemma, found(get_dataset(tx, job.dataset_id, job.owner), "dataset").info
        )
        results = StoredResults(tx, job.id)
        sort, shown = query["sort"] or "ari", (query["measures"] or ",".join(results.names)).split(",")
        for field, name in (("sort", sort), *(("measures", name) for name in shown)):
            if name not in results.names and (field, name) != ("sort", "run"):
                raise unknown("measure", name, results.names, field)
        items: Iterable[Item]
        if query["by"] == "run":
            rows = [
                item for item in ranked(results.by_run(average), sort) if query["run"] in (None, item["run"])
            ]
            items, total = rows if whole else rows[query["offset"] :][: query["limit"]], len(rows)
        elif whole:
            items, total = _every_word(job.id, lemma, query["run"]), 0
        else:
            page, total = results.by_word(lemma, query["run"], query["limit"], query["offset"])
            items = list(page)
        baselines, partial = results.baselines(average, lemma), job.status != "succeeded"
    if whole:
        response = table_response(_table(job, query, items, shown, baselines), query["format"])
    else:
        response = jsonify(items=items, total=total, partial=partial, average=average, baselines=baselines)
    response.headers["Senseline-Partial"] = str(partial).lower()
    return response


def _every_word(job_id: str, lemma: str | None, run: int | None) -> Iterator[Item]:
    with services().db.read() as tx:
        yield from StoredResults(tx, job_id).by_word(lemma, run, None, 0)[0]


def _table(
    job: Job, query: Item, items: Iterable[Item], scores: Sequence[str], baselines: dict[str, Item]
) -> Table:
    by_word, for_print = query["by"] == "word", query["format"] in ("md", "tex")
    header = ["label", "lemma"] if by_word else ["label", "n_words"]
    if not for_print:
        header = ["run", *header, *(["n_lines", "n_labelled"] if by_word else ["complete"])]
    header += scores
    if job.spec["repeats"] > 1:
        header += [f"{name}_sd" for name in scores]
    if not for_print:
        header += option_columns(job, "model") + option_columns(job, "algorithm")
        header = list(dict.fromkeys(header + ["error"] * by_word))
    elif not by_word or query["lemma"]:
        items = chain(items, ({"label": f"baseline: {name}", **values} for name, values in baselines.items()))
    notes = (
        []
        if by_word
        else [
            f"Means over words are {'weighted by lines' if query['average'] == 'weighted' else 'unweighted'}."
        ]
    )
    if job.status != "succeeded":
        notes.append(f"Partial results: the experiment is {job.status}.")
    notes += [warning for warning in job.warnings if warning.code == FAILED]
    return Table(
        "metrics", header, ([flat.get(name) for name in header] for flat in map(flatten, items)), notes
    )


def option_columns(job: Job, part: str) -> list[str]:
    """A column for each option makes a file ready for grouping in R or pandas."""
    methods = CATALOGUE[f"{part}s"]
    options = (option.name for block in job.spec[f"{part}s"] for option in methods[block["type"]].options)
    return [f"{part}_{name}" for name in ("type", *dict.fromkeys(options))]


def flatten(item: Item) -> Item:
    flat = item | {f"{name}_sd": value for name, value in item.get("sd", {}).items()}
    for part in ("model", "algorithm"):
        for name, value in (item.get(part) or {}).items():
            flat[f"{part}_{name}"] = "+".join(map(str, value)) if isinstance(value, list) else value
    return flat
