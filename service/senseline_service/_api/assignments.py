"""/v1/experiments/{id}/runs/{run}/…"""

from collections.abc import Iterator
from functools import cached_property
from typing import Any

import numpy as np
from flask import Response, jsonify

from senseline.base import InputError
from senseline.corpus import Occurrence
from senseline.evaluation import rounded
from senseline.experiment import describe
from senseline.export import Table, key_file, own_table, task, tasks_file
from senseline_service._api import routes
from senseline_service._api.context import services
from senseline_service._api.files import DATA_FORMATS, download, table_response
from senseline_service._api.jobs import load_job
from senseline_service._api.lines import all_positions, lines_at, stream_lines
from senseline_service._api.parsing import Page, choice, known_lemma, number, text
from senseline_service._api.problems import found
from senseline_store import Assignments, ClusteredWord, StoredSource, clustered_words
from senseline_worker.jobs import plan_of

blueprint = routes.Routes(
    "assignments", __name__, url_prefix="/v1/experiments", description="Lines in clusters"
)

_FORMATS = (*DATA_FORMATS, "key", "labelstudio")


class RunQuery(Page):
    lemma = text("Only this word.")
    repeat = number(1, 1, 100, "Which of the experiment's repeats.")


class AssignmentsQuery(RunQuery):
    format = choice(
        "json",
        _FORMATS,
        "Tables are the uploaded one with the clusters added. key is SemEval's format. labelstudio gives "
        "tasks with the clusters as predictions.",
    )


class ChosenRun:
    def __init__(self, experiment_id: str, run: int, query: dict[str, Any]) -> None:
        with services().db.read() as tx:
            job = load_job(tx, "experiment", experiment_id)
            self.dataset, plan = plan_of(tx, job)
            self._plan, self.job = plan, job
            self.run = found(plan.runs[run - 1] if 1 <= run <= len(plan.runs) else None, "run")
            if query["repeat"] > job.spec["repeats"]:
                raise InputError(f"repeat must be from 1 to {job.spec['repeats']}.", field="repeat")
            self.lemma, self.partial = (
                known_lemma(query["lemma"], self.dataset.info),
                job.status != "succeeded",
            )
            self.words = clustered_words(tx, job.id, run, query["repeat"], self.lemma)
        self.lines = Assignments(self.words)

    def clusters(self, word: ClusteredWord) -> list[dict[str, Any]]:
        source = StoredSource(services().db, self.dataset)
        return describe(self._plan, self.run, source, word.lemma, word.lines, word.labels, word.confidence)

    @cached_property
    def labels(self) -> dict[tuple[str, int], str]:
        return {(word.lemma, c["cluster"]): c["label"] for word in self.words for c in self.clusters(word)}

    def items(self, page: slice = slice(None)) -> Iterator[tuple[Occurrence, dict[str, Any]]]:
        lines = self.lines
        columns = (lines.senses[page], lines.clusters[page], lines.confidence[page])
        for line, sense, cluster, confidence in zip(
            stream_lines(self.dataset, lines.positions[page]), *columns, strict=True
        ):
            item = {
                "id": line.id,
                "lemma": line.lemma,
                "sense": lines.sense_names[sense] if sense >= 0 else None,
            }
            yield (
                line,
                item | {"cluster": int(cluster) if cluster >= 0 else None, "confidence": rounded(confidence)},
            )


@blueprint.get("/<id:experiment_id>/runs/<int:run>/assignments")
@blueprint.query(AssignmentsQuery)
@blueprint.describe({200: "Assignments"}, formats=_FORMATS)
def show_assignments(query: dict[str, Any], experiment_id: str, run: int) -> Response:
    """Get each line's cluster, in file order

    A word's clusters are numbered from 0, largest first. `sense` is the one scored, after `merge_senses`.
    """
    chosen = ChosenRun(experiment_id, run, query)
    if query["format"] == "json":
        items = [item for _, item in chosen.items(slice(query["offset"], query["offset"] + query["limit"]))]
        response = jsonify(items=items, total=len(chosen.lines.positions), partial=chosen.partial)
    elif query["format"] == "key":
        response = download(
            key_file(
                "assignments",
                ((x["lemma"], x["id"], n) for _, x in chosen.items() if (n := _cluster_name(x))),
            )
        )
    elif query["format"] == "labelstudio":
        tasks = (
            task(line, _cluster_name(x), x["confidence"], chosen.run.label) for line, x in chosen.items()
        )
        response = download(tasks_file(tasks))
    else:
        response = table_response(_own_table(chosen), query["format"])
    response.headers["Senseline-Partial"] = str(chosen.partial).lower()
    return response


@blueprint.get("/<id:experiment_id>/runs/<int:run>/clusters")
@blueprint.query(RunQuery)
@blueprint.describe({200: routes.page("Cluster")})
def show_clusters(query: dict[str, Any], experiment_id: str, run: int) -> Any:
    """Describe the clusters: size, sense mix, key words and typical lines

    A key word's `precision` is the share of its lines that are in the cluster, and its `recall` the share of
    the cluster's lines that have it.
    """
    chosen = ChosenRun(experiment_id, run, query)
    items, total, page = [], 0, range(query["offset"], query["offset"] + query["limit"])
    for word in chosen.words:
        count = int(word.labels.max()) + 1
        for item in chosen.clusters(word) if total < page.stop and total + count > page.start else ():
            if total + item["cluster"] in page:
                typical = lines_at(chosen.dataset, word.positions[item["typical"]].tolist())
                items.append(item | {"typical": [line.text_fields() for line in typical]})
        total += count
    return {"items": items, "total": total}


def _cluster_name(item: dict[str, Any]) -> str | None:
    return None if item["cluster"] is None else f"{item['lemma']}.{item['cluster']}"


def _own_table(chosen: ChosenRun) -> Table:
    """Every row of the upload, so that it lines up with the original. Lines left out have no cluster."""
    dataset, lines, labels = chosen.dataset, chosen.lines, chosen.labels
    places = np.full(dataset.info.n_occurrences, -1, np.int32)
    places[lines.positions[lines.clusters >= 0]] = np.flatnonzero(lines.clusters >= 0)

    def added(line: Occurrence, place: int) -> list[Any]:
        if place < 0:
            return [None] * 3
        cluster = int(lines.clusters[place])
        return [cluster, rounded(lines.confidence[place]), labels[line.lemma, cluster]]

    header, cells = own_table(dataset.info, ["cluster", "confidence", "cluster_label"])
    positions = all_positions(dataset, chosen.lemma)
    stored = zip(positions, stream_lines(dataset, positions), strict=True)
    return Table(
        "assignments", header, (cells(line) + added(line, places[position]) for position, line in stored)
    )
