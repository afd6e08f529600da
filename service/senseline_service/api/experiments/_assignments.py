"""/v1/experiments/{id}/runs/{run}/…"""

from typing import Any

from flask import Response, jsonify

from senseline.base import LINE_ORDERS, InputError
from senseline.experiment import Assignments, Descriptions, ResultReader, cluster_name
from senseline.export import key_file, task, tasks_file
from senseline_service.api.experiments._experiments import LabelsQuery, OpenExperiment
from senseline_service.api.experiments._schemas import AssignmentsSchema, ClusterSchema, VerdictSchema
from senseline_service.api.jobs import word_views
from senseline_service.http import (
    DATA_FORMATS,
    FilterQuery,
    Page,
    Routes,
    choice,
    download,
    filter_of,
    flag,
    found,
    known_lemma,
    marked,
    number,
    page_of,
    page_slice,
    services,
    table_response,
    text,
)
from senseline_store import StoredRecords, all_positions

blueprint = Routes("assignments", __name__, url_prefix="/v1/experiments", description="Lines in clusters")

_FORMATS = (*DATA_FORMATS, "key", "labelstudio")


class WordQuery(Page):
    lemma = text("Only this word.")


class RunQuery(WordQuery):
    repeat = number(1, 1, 100, "Which of the experiment's repeats.")


class AssignmentsQuery(RunQuery, FilterQuery, LabelsQuery):
    cluster = number(None, 0, 2**31 - 1, "Only this cluster's lines.")
    sort = choice("file", LINE_ORDERS, "confidence has the surest lines first, and doubt the least sure.")
    text = flag(False, "Add each line's left, target and right.")
    format = choice(
        "json",
        _FORMATS,
        "Tables are the uploaded one with the clusters added. key is SemEval's format. labelstudio gives "
        "tasks with the clusters as predictions.",
    )


class ChosenRun(OpenExperiment):
    def __init__(self, experiment_id: str, run: int, query: dict[str, Any]) -> None:
        super().__init__(experiment_id, labels=query.get("labels", "scored"))
        self.run = found(self.plan.runs[run - 1] if 1 <= run <= len(self.plan.runs) else None, "run")
        if query["repeat"] > self.job.spec["repeats"]:
            raise InputError(f"repeat must be from 1 to {self.job.spec['repeats']}.", field="repeat")
        self.lemma, self._repeat = known_lemma(query["lemma"], self.dataset.info), query["repeat"]
        with services().db.read() as tx:
            self.words = ResultReader(StoredRecords(tx, self.job.id)).clustered(run, self._repeat, self.lemma)

    def descriptions(self) -> Descriptions:
        lemmas, spec = (
            [x.lemma for x in self.words if not x.failed],
            {"run": self.run.number, "repeat": self._repeat},
        )
        return {record.lemma: record.data for record in word_views("clusters", lemmas, spec, self.place)}


@blueprint.get("/<id:experiment_id>/runs/<int:run>/assignments")
@blueprint.query(AssignmentsQuery)
@blueprint.describe({200: AssignmentsSchema}, formats=_FORMATS)
def show_assignments(query: dict[str, Any], experiment_id: str, run: int) -> Response:
    """Get each line's cluster, in file order

    A word's clusters are numbered from 0, largest first. `sense` is the one scored, after `merge_senses`.
    """
    chosen, format = ChosenRun(experiment_id, run, query), query["format"]
    keep = filter_of(query, chosen.dataset.info)
    lines = Assignments(chosen.words, chosen.read, chosen.plan.selection.scored_as if chosen.latest else None)
    lines = lines.select(query["cluster"], keep, query["sort"])
    if format == "json":
        items = [
            (line.text_fields() if query["text"] else {})
            | item
            | ({"label": line.sense} if chosen.latest else {})
            for line, item in lines.items(page_slice(query))
        ]
        response = jsonify(items=items, total=len(lines), partial=chosen.partial)
    elif format == "key":
        response = download(key_file("assignments", lines.key()))
    elif format == "labelstudio":
        tasks = (task(line, cluster_name(x), x["confidence"], chosen.run.label) for line, x in lines.items())
        response = download(tasks_file(tasks))
    else:
        whole = not keep and query["cluster"] is None and query["sort"] == "file"
        positions = all_positions(services().db, chosen.dataset, chosen.lemma) if whole else lines.positions
        response = table_response(lines.table(chosen.dataset.info, positions, chosen.descriptions()), format)
    return marked(response, partial=chosen.partial)


@blueprint.get("/<id:experiment_id>/runs/<int:run>/clusters")
@blueprint.query(RunQuery)
@blueprint.describe({200: page_of(ClusterSchema)})
def show_clusters(query: dict[str, Any], experiment_id: str, run: int) -> Any:
    """Describe the clusters: size, sense mix, key words and typical lines

    A key word's `precision` is the share of its lines that are in the cluster, and its `recall` the share of
    the cluster's lines that have it.
    """
    chosen = ChosenRun(experiment_id, run, query)
    items, total = Assignments(chosen.words, chosen.read).clusters(chosen.descriptions(), page_slice(query))
    return {"items": items, "total": total}


@blueprint.get("/<id:experiment_id>/runs/<int:run>/verdicts")
@blueprint.query(WordQuery)
@blueprint.describe({200: page_of(VerdictSchema)})
def show_verdicts(query: dict[str, Any], experiment_id: str, run: int) -> Any:
    """Say of each word whether it has one sense or several, and why

    Only the presets `auto` and `quick` can tell. Every other run says `unclear`.
    """
    chosen = OpenExperiment(experiment_id)
    found(run if 1 <= run <= len(chosen.plan.runs) else None, "run")
    with services().db.read() as tx:
        reader = ResultReader(StoredRecords(tx, chosen.job.id))
        items = reader.verdicts(run, known_lemma(query["lemma"], chosen.dataset.info))
    return {"items": items[page_slice(query)], "total": len(items)}
