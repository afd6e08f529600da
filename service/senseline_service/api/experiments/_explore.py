"""/v1/experiments/{id}/models and what shows a word under one of them"""

import hashlib
import math
from typing import Any

import numpy as np
from flask import Response, jsonify

from senseline.analysis import PROJECTIONS, aligned
from senseline.base import Arrays, InputError, show, storable, unknown, unpack_matrix
from senseline.corpus import Occurrence, composed, plain_chunks
from senseline.experiment import MAX_RUNS, read_word
from senseline.senses import key_words
from senseline_service.api.experiments._experiments import LabelsQuery, OpenExperiment
from senseline_service.api.experiments._schemas import (
    ExplainedLineSchema,
    KeyWordSchema,
    NumberedModelSchema,
    ProjectionSchema,
    SelectionSchema,
)
from senseline_service.api.jobs import JobRoutes, JobSchema, WaitQuery, derive, word_views
from senseline_service.http import (
    READ,
    Routes,
    allow,
    choice,
    found,
    json_body,
    number,
    page_of,
    required,
    services,
)
from senseline_store import (
    ACTIVE,
    Job,
    StoredRecords,
    occurrences_named,
)
from senseline_worker.jobs import PROJECTION, Draft

blueprint = Routes("explore", __name__, url_prefix="/v1/experiments", description="Inside a model")
projections = JobRoutes(PROJECTION, "projections", "The jobs behind plots", singular="projection_job")


class ProjectionQuery(WaitQuery, LabelsQuery):
    lemma = required("The word.")
    method = choice("nmds", PROJECTIONS, "Nonmetric MDS, t-SNE or PCA.")
    align_to = number(None, 0, MAX_RUNS, "Turn the points to fit this model's, by Procrustes.")
    run = number(None, 1, MAX_RUNS, "Add each line's `cluster` in this run.")


class LineQuery(WaitQuery, LabelsQuery):
    lemma = required("The word.")
    id = required("The line.")


class _Word(OpenExperiment):
    """One word of an experiment that has succeeded."""

    def __init__(self, experiment_id: str, lemma: str, labels: str = "scored") -> None:
        super().__init__(experiment_id, succeeded=True, labels=labels)
        self.lemma = composed(lemma)
        if self.lemma not in self.results.sizes:
            raise unknown("lemma", lemma, self.results.sizes, "lemma")
        self.lines, self.positions = read_word(self.results.records, self.lemma)

    def item(self, number: int, line: Occurrence) -> dict[str, Any]:
        if self.latest:
            return line.text_fields() | {"sense": self.plan.selection.scored_as(line), "label": line.sense}
        sense = self.lines.senses[number]
        return line.text_fields() | {"sense": self.lines.sense_names[sense] if sense >= 0 else None}

    def projection(self, model: int, method: str, wait: float) -> Arrays | Job:
        """The job, while a worker is still at it."""
        found(model if self.plan.models and model <= len(self.plan.models) else None, "model")
        key = f"projection/{self.job.id}/{model}/{method}/{hashlib.sha256(self.lemma.encode()).hexdigest()}"
        draft = Draft({"lemma": self.lemma, "model": model, "method": method})
        job = derive(PROJECTION, draft, wait, key, **self.place)
        return job if job.status in ACTIVE else StoredRecords(services().db, job.id).one("projection").arrays


@blueprint.get("/<id:experiment_id>/models")
@blueprint.describe({200: page_of(NumberedModelSchema)})
def show_models(experiment_id: str) -> Any:
    """List an experiment's models"""
    items = OpenExperiment(experiment_id).results.models
    return {"items": items, "total": len(items)}


@blueprint.get("/<id:experiment_id>/models/<int:model>/projection")
@blueprint.query(ProjectionQuery)
@blueprint.describe({200: ProjectionSchema, 202: JobSchema})
def show_projection(query: dict[str, Any], experiment_id: str, model: int) -> Response:
    """Get a word's lines as points

    The first request starts a worker and gets 202; repeat it until it gets 200, or set `wait`.
    The model 0 is all models
    together, as `consensus` sees them. Of a word with over 5,000 lines, a sample is shown. A line that the
    model lost has null for `x` and `y`.
    """
    word = _Word(experiment_id, query["lemma"], query["labels"])
    own, other = (
        word.projection(m, query["method"], query["wait"])
        for m in (model, model if query["align_to"] is None else query["align_to"])
    )
    if isinstance(own, Job):
        return projections.reply(own, 202)
    if isinstance(other, Job):
        return projections.reply(other, 202)
    drawn, stress = own["drawn"], float(own["stress"])
    points = aligned(own["points"], other["points"])[drawn].round(5).tolist()
    items = [
        word.item(i, line)
        | {"variables": line.variables}
        | {k: None if math.isnan(v) else v for k, v in zip("xy", point, strict=True)}
        for i, line, point in zip(drawn, word.read(word.positions[drawn]), points, strict=True)
    ]
    if query["run"]:
        clustered = found(next(iter(word.results.clustered(query["run"], 1, word.lemma)), None), "run")
        for item, cluster in zip(items, clustered.labels[drawn].tolist(), strict=True):
            item["cluster"] = cluster if cluster >= 0 else None
    return jsonify(items=items, total=len(word.positions), stress=None if math.isnan(stress) else stress)


@blueprint.get("/<id:experiment_id>/models/<int:model>/line")
@blueprint.query(LineQuery)
@blueprint.describe({200: ExplainedLineSchema, 202: JobSchema})
def show_line(query: dict[str, Any], experiment_id: str, model: int) -> Response:
    """Get a line's nearest neighbours, and the weight of each of its context words

    It answers 202 at first, as a projection does. Weights are null for models that weigh no single words.
    """
    word = _Word(experiment_id, query["lemma"], query["labels"])
    with services().db.read() as tx:
        position = found(occurrences_named(tx, word.dataset, [query["id"]]).get(query["id"]), "line")[0]
    places = np.flatnonzero(word.positions == position)
    i = int(found(places[0] if len(places) else None, "line"))
    if isinstance(arrays := word.projection(model, "pca", query["wait"]), Job):
        return projections.reply(arrays, 202)
    cosines = {
        int(j): round(float(c), 4)
        for j, c in zip(arrays["neighbours"][i], arrays["cosines"][i], strict=True)
        if c > 0
    }
    numbers = sorted({i, *cosines})
    lines = dict(zip(numbers, word.read(word.positions[numbers]), strict=True))

    def weighed(text: str, side: int) -> list[dict[str, Any]]:
        texts = plain_chunks(text)
        offsets = range(1, len(texts) + 1) if side > 0 else range(-len(texts), 0)
        if "weight" not in arrays:
            return [{"text": text, "weight": None} for text in texts]
        chunk, weight = (arrays[name][arrays["line"] == i] for name in ("chunk", "weight"))
        return [
            {"text": t, "weight": float(weight[chunk == o].sum())}
            for t, o in zip(texts, offsets, strict=True)
        ]

    return jsonify(
        **word.item(i, lines[i]),
        variables=lines[i].variables,
        left_words=weighed(lines[i].left, -1),
        right_words=weighed(lines[i].right, 1),
        neighbours=[word.item(j, lines[j]) | {"cosine": cosine} for j, cosine in cosines.items()],
    )


@blueprint.post("/<id:experiment_id>/key-words")
@blueprint.describe({200: page_of(KeyWordSchema)}, body=SelectionSchema)
@allow(READ)
def find_key_words(experiment_id: str) -> Any:
    """Find the context words that mark some lines of a word off from the rest"""
    body = json_body()
    if not isinstance(body, dict) or body.keys() != {"lemma", "ids"} or not isinstance(body["ids"], list):
        raise InputError('Send {"lemma": "…", "ids": […]}.', field="ids")
    word, wanted = _Word(experiment_id, str(body["lemma"])), set(map(str, body["ids"]))
    with services().db.read() as tx:
        named = occurrences_named(tx, word.dataset, filter(storable, wanted))
    places = {position: i for i, position in enumerate(word.positions.tolist())}
    numbers = {id_: places[position] for id_, (position, _) in named.items() if position in places}
    if missing := wanted - numbers.keys():
        raise InputError(f"The word has no line {show(min(missing))}.", field="ids")
    items = []
    if numbers and "text" in word.dataset.info.contents:
        (stored,) = word_views("vocabulary", [word.lemma], {}, word.place)
        items = key_words((unpack_matrix(stored.arrays), stored.data), np.array(list(numbers.values())), 15)
    return {"items": items, "total": len(items)}
