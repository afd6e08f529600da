"""/v1/experiments/{id}/separability"""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import Any

from flask import Response, jsonify

from senseline.base import Item, unknown
from senseline.evaluation import SPACES
from senseline.experiment import LEVELS, Separated, by_model, count_detailed, detailed
from senseline.export import Table
from senseline_service._api import routes
from senseline_service._api.context import services
from senseline_service._api.files import METRIC_FORMATS, table_response
from senseline_service._api.jobs import load_job
from senseline_service._api.lines import stream_lines
from senseline_service._api.metrics import flatten, option_columns
from senseline_service._api.parsing import Page, choice, known_lemma, number, text
from senseline_service._api.problems import ApiError, found
from senseline_store import Job, StoredDataset, StoredResults, word_positions
from senseline_worker.jobs import plan_of

blueprint = routes.Routes(
    "separability", __name__, url_prefix="/v1/experiments", description="Scores of models"
)


class SeparabilityQuery(Page):
    by = choice("model", LEVELS, "One item for each model, space and labelling; or finer.")
    model = number(None, 1, 2**31 - 1, "Only the model with this `model_number`.")
    lemma = text("Only this word.")
    space = choice(None, SPACES, "Only this space.")
    against = text("Only this labelling.")
    format = choice("json", METRIC_FORMATS, "A file holds all items.")


@blueprint.get("/<id:experiment_id>/separability")
@blueprint.query(SeparabilityQuery)
@blueprint.describe({200: "Separability"}, formats=METRIC_FORMATS)
def show_separability(query: dict[str, Any], experiment_id: str) -> Response:
    """Get how well each model keeps the labels apart, with no clustering

    `distance_ratio` is better when low. Scores are means over lines; those ending in `_by_sense` are means
    of the senses' means. To rank models use the analysis, which compares them on the same lines.
    """
    whole, by = query["format"] != "json", query["by"]
    start, limit = (0, None) if whole else (query["offset"], query["limit"])

    def wanted(item: Item) -> bool:
        return all(query[name] in (None, item[name]) for name in ("space", "against"))

    with services().db.read() as tx:
        job = load_job(tx, "experiment", experiment_id)
        (dataset, plan), results = plan_of(tx, job), StoredResults(tx, job.id)
        options, lemma, models = (
            job.spec["separability"],
            known_lemma(query["lemma"], dataset.info),
            results.models(),
        )
        if not options:
            raise ApiError(409, "not_computed", 'Start the experiment with "separability": true.')
        for name, known in (("space", options["spaces"]), ("against", options["against"])):
            if query[name] not in (None, *known):
                raise unknown(name, query[name], known, name)
        found(models if (query["model"] or 1) <= len(models) else None, "model")
        items: Iterable[Item]
        if by == "model":
            rows = None if lemma else results.separability()
            rows = rows or by_model(
                results.separated(lemma), models, options, 1 if lemma else len(plan.words)
            )
            rows = [row for row in rows if wanted(row) and query["model"] in (None, row["model_number"])]
            items, total = rows[start:], len(rows)
        else:
            separated = results.separated(lemma, query["model"])
            parts = [
                (x, i, count_detailed(p, by)) for x in separated for i, p in enumerate(x.summary) if wanted(p)
            ]
            items, total = _details(job, dataset, models, parts, by, start), sum(part[2] for part in parts)
    partial = job.status != "succeeded"
    if whole:
        response = table_response(_table(job, iter(items), query["format"]), query["format"])
    else:
        response = jsonify(items=list(islice(items, limit)), total=total, partial=partial)
    response.headers["Senseline-Partial"] = str(partial).lower()
    return response


def _details(
    job: Job,
    dataset: StoredDataset,
    models: list[Item],
    parts: Iterable[tuple[Separated, int, int]],
    by: str,
    skip: int,
) -> Iterator[Item]:
    for separated, part, count in parts:
        if skip < count:
            ids = []
            if by == "occurrence":
                with services().db.read() as tx:
                    (separated,) = StoredResults(tx, job.id).separated(
                        separated.lemma, separated.model, lines=True
                    )
                    positions = word_positions(tx, job.id, separated.lemma)
                ids = [line.id for line in stream_lines(dataset, positions)]
            for item in islice(detailed(separated, by, part), skip, None):
                line = {"id": ids[item.pop("line")]} if ids else {}
                yield models[separated.model - 1] | line | item
        skip = max(skip - count, 0)


def _table(job: Job, items: Iterator[Item], format: str) -> Table:
    first = list(islice(items, 1))
    header = [name for name in (first[0] if first else ["label"]) if name != "model"]
    if format not in ("md", "tex"):
        header += option_columns(job, "model")
    rows = ([flat.get(name) for name in header] for flat in map(flatten, chain(first, items)))
    return Table(
        "separability",
        header,
        rows,
        [f"Partial: the experiment is {job.status}."] * (job.status != "succeeded"),
    )
