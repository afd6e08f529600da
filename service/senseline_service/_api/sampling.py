"""/v1/experiments/{id}/runs/{run}/sample and purity"""

from collections import defaultdict
from typing import Any

import numpy as np
from flask import Response, jsonify

from senseline.base import InputError
from senseline.corpus import FIELDS, Occurrence
from senseline.evaluation import LEVEL, Stratum, draw, estimate_purity
from senseline.export import Table, task, tasks_file
from senseline_service._api import routes
from senseline_service._api.assignments import ChosenRun
from senseline_service._api.context import services
from senseline_service._api.files import DATA_FORMATS, download, table_response
from senseline_service._api.jobs import require_success
from senseline_service._api.lines import lines_at
from senseline_service._api.parsing import MAX_PAGE, Page, Query, choice, number, text
from senseline_worker.jobs import dataset_of

blueprint = routes.Routes(
    "sampling", __name__, url_prefix="/v1/experiments", description="Purity from a sample"
)

_FORMATS = (*DATA_FORMATS, "labelstudio")
_MOST_DRAWN = 5 * MAX_PAGE


class DrawQuery(Query):
    size = number(200, 1, MAX_PAGE, "About so many lines, in proportion, and at least two of each cluster.")
    seed = number(0, 0, 2**31 - 1, "The same seed gives the same lines, and a larger size adds to them.")
    lemma = text("Only this word.")
    repeat = number(1, 1, 100, "Which of the experiment's repeats.")


class SampleQuery(DrawQuery, Page):
    format = choice("json", _FORMATS, "A file holds all items. labelstudio gives tasks.")


class _Sample:
    """Its lines have their latest labels. They are shuffled, so that their order gives no cluster away."""

    def __init__(self, experiment_id: str, run: int, query: dict[str, Any]) -> None:
        chosen = ChosenRun(experiment_id, run, query)
        require_success(chosen.job)
        with services().db.read() as tx:
            self.dataset = dataset_of(tx, chosen.job)
        words = [word for word in chosen.words if not word.failed]
        self.n_lines, self.merge = sum(len(word.labels) for word in words), chosen.job.spec["merge_senses"]
        self.sizes = {}
        drawn: list[tuple[int, int]] = []
        for word in words:
            for cluster, members in draw(
                word.lemma, word.labels, query["size"] / self.n_lines, query["seed"]
            ).items():
                self.sizes[word.lemma, cluster] = int(np.count_nonzero(word.labels == cluster))
                drawn += ((int(position), cluster) for position in word.positions[members])
        if not 0 < len(drawn) <= _MOST_DRAWN:
            raise InputError(
                f"A sample has 1 to {_MOST_DRAWN:,} lines, not {len(drawn):,}. Name a word.", field="lemma"
            )
        drawn = [drawn[i] for i in np.random.default_rng(query["seed"]).permutation(len(drawn))]
        self.lines: list[tuple[Occurrence, int]] = list(
            zip(
                lines_at(self.dataset, [position for position, _ in drawn]),
                (c for _, c in drawn),
                strict=True,
            )
        )


@blueprint.get("/<id:experiment_id>/runs/<int:run>/sample")
@blueprint.query(SampleQuery)
@blueprint.describe({200: routes.page("SampledLine")}, formats=_FORMATS)
def show_sample(query: dict[str, Any], experiment_id: str, run: int) -> Response:
    """Draw a sample to label, stratified by cluster. Files omit the clusters, so as to sway no one"""
    lines = _Sample(experiment_id, run, query).lines
    if query["format"] == "labelstudio":
        return download(tasks_file(task(line, None, None, "") for line, _ in lines))
    if query["format"] != "json":
        rows = ([getattr(line, name) for name in FIELDS] for line, _ in lines)
        return table_response(Table("sample", FIELDS, rows), query["format"])
    page = lines[query["offset"] :][: query["limit"]]
    items = [{"lemma": x.lemma, **x.text_fields(), "cluster": c if c >= 0 else None} for x, c in page]
    return jsonify(items=items, total=len(lines))


@blueprint.get("/<id:experiment_id>/runs/<int:run>/purity")
@blueprint.query(DrawQuery)
@blueprint.describe({200: "Purity"})
def show_purity(query: dict[str, Any], experiment_id: str, run: int) -> Any:
    """Estimate the run's purity from the labels of that sample

    Other labels do not count, as they were not drawn at random. `purity` is null until the whole sample is
    labelled; the `interval` holds at any time.
    """
    sample, senses = _Sample(experiment_id, run, query), defaultdict(list)
    for line, cluster in sample.lines:
        senses[line.lemma, cluster].append(sample.merge.get(line.sense, line.sense))
    purity, interval = estimate_purity([Stratum(size, senses[key]) for key, size in sample.sizes.items()])
    return {
        "purity": purity,
        "interval": interval,
        "level": LEVEL,
        "n_lines": sample.n_lines,
        "n_sampled": len(sample.lines),
        "n_labelled": sum(line.sense is not None for line, _ in sample.lines),
        "dataset_version": sample.dataset.version,
    }
