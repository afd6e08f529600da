"""/v1/experiments/{id}/models and what shows a word under one of them"""

import hashlib
import math
from typing import Any

import numpy as np
from flask import Response, jsonify

from senseline.analysis import PROJECTIONS, aligned, context_vocabulary, key_words
from senseline.base import Arrays, InputError, show, unknown
from senseline.corpus import Occurrence, Word, composed, plain_chunks
from senseline.experiment import MAX_RUNS
from senseline_service._api import routes
from senseline_service._api.context import services
from senseline_service._api.jobs import job_response, load_job, require_success, start_once
from senseline_service._api.lines import stream_lines
from senseline_service._api.parsing import Query, choice, json_body, number, required
from senseline_service._api.problems import found
from senseline_store import (
    ACTIVE,
    Job,
    StoredResults,
    StoredSource,
    delete_job,
    job_with_key,
    load_projection,
    load_word,
    occurrences_named,
    word_positions,
)
from senseline_worker.jobs import plan_of

blueprint = routes.Routes("explore", __name__, url_prefix="/v1/experiments", description="Inside a model")


class ProjectionQuery(Query):
    lemma = required("The word.")
    method = choice("nmds", PROJECTIONS, "Nonmetric MDS, t-SNE or PCA.")
    align_to = number(None, 0, MAX_RUNS, "Turn the points to fit this model's, by Procrustes.")


class LineQuery(Query):
    lemma = required("The word.")
    id = required("The line.")


class _Word:
    """One word of an experiment that has succeeded."""

    def __init__(self, experiment_id: str, lemma: str) -> None:
        with services().db.read() as tx:
            self.job, self.lemma = load_job(tx, "experiment", experiment_id), composed(lemma)
            require_success(self.job)
            (self.dataset, self.plan), known = plan_of(tx, self.job), StoredResults(tx, self.job.id).sizes
            if self.lemma not in known:
                raise unknown("lemma", lemma, known, "lemma")
            self.lines, self.positions = (
                load_word(tx, self.job.id, self.lemma),
                word_positions(tx, self.job.id, self.lemma),
            )

    def item(self, number: int, line: Occurrence) -> dict[str, Any]:
        sense = self.lines.senses[number]
        return line.text_fields() | {"sense": self.lines.sense_names[sense] if sense >= 0 else None}

    def projection(self, model: int, method: str) -> Arrays | Job:
        """The job, while a worker is still at it. A failed one is forgotten, so that asking again retries."""
        found(model if self.plan.models and model <= len(self.plan.models) else None, "model")
        key = f"projection/{self.job.id}/{model}/{method}/{hashlib.sha256(self.lemma.encode()).hexdigest()}"
        with services().db.read() as tx:
            job = job_with_key(tx, key)
            if job and job.status == "succeeded":
                return load_projection(tx, job.id)
        if job and job.status not in ACTIVE:
            with services().db.write() as tx:
                delete_job(tx, job.id)
            require_success(job)
        spec = {"lemma": self.lemma, "model": model, "method": method}
        place: dict[str, Any] = {"dataset_id": self.dataset.id, "parent_id": self.job.id}
        return job or start_once(
            key, lambda *_: None, kind="projection", spec=spec, total=1, warnings=[], **place
        )


@blueprint.get("/<id:experiment_id>/models")
@blueprint.describe({200: routes.page("NumberedModel")})
def show_models(experiment_id: str) -> Any:
    """List an experiment's models"""
    with services().db.read() as tx:
        items = StoredResults(tx, load_job(tx, "experiment", experiment_id).id).models()
    return {"items": items, "total": len(items)}


@blueprint.get("/<id:experiment_id>/models/<int:model>/projection")
@blueprint.query(ProjectionQuery)
@blueprint.describe({200: "Projection", 202: "Job"})
def show_projection(query: dict[str, Any], experiment_id: str, model: int) -> Response:
    """Get a word's lines as points

    The first request starts a worker and gets 202; repeat it until it gets 200. The model 0 is all models
    together, as `consensus` sees them. Of a word with over 5,000 lines, a sample is shown. A line that the
    model lost has null for `x` and `y`.
    """
    word = _Word(experiment_id, query["lemma"])
    own, other = (
        word.projection(m, query["method"])
        for m in (model, model if query["align_to"] is None else query["align_to"])
    )
    if isinstance(own, Job):
        return job_response(own, 202)
    if isinstance(other, Job):
        return job_response(other, 202)
    drawn, stress = own["drawn"], float(own["stress"])
    points = aligned(own["points"], other["points"])[drawn].round(5).tolist()
    items = [
        word.item(i, line)
        | {"variables": line.variables}
        | {k: None if math.isnan(v) else v for k, v in zip("xy", point, strict=True)}
        for i, line, point in zip(
            drawn, stream_lines(word.dataset, word.positions[drawn]), points, strict=True
        )
    ]
    return jsonify(items=items, total=len(word.positions), stress=None if math.isnan(stress) else stress)


@blueprint.get("/<id:experiment_id>/models/<int:model>/line")
@blueprint.query(LineQuery)
@blueprint.describe({200: "ExplainedLine", 202: "Job"})
def show_line(query: dict[str, Any], experiment_id: str, model: int) -> Response:
    """Get a line's nearest neighbours, and the weight of each of its context words

    It answers 202 at first, as a projection does. Weights are null for models that weigh no single words.
    """
    word = _Word(experiment_id, query["lemma"])
    with services().db.read() as tx:
        position = found(occurrences_named(tx, word.dataset, [query["id"]]).get(query["id"]), "line")[0]
    places = np.flatnonzero(word.positions == position)
    i = int(found(places[0] if len(places) else None, "line"))
    if isinstance(arrays := word.projection(model, "pca"), Job):
        return job_response(arrays, 202)
    cosines = {
        int(j): round(float(c), 4)
        for j, c in zip(arrays["neighbours"][i], arrays["cosines"][i], strict=True)
        if c > 0
    }
    numbers = sorted({i, *cosines})
    lines = dict(zip(numbers, stream_lines(word.dataset, word.positions[numbers]), strict=True))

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
@blueprint.describe({200: routes.page("KeyWord")}, body=routes.json_body("Selection"))
def find_key_words(experiment_id: str) -> Any:
    """Find the context words that mark some lines of a word off from the rest"""
    body = json_body()
    if not isinstance(body, dict) or body.keys() != {"lemma", "ids"} or not isinstance(body["ids"], list):
        raise InputError('Send {"lemma": "…", "ids": […]}.', field="ids")
    word, wanted = _Word(experiment_id, str(body["lemma"])), set(map(str, body["ids"]))
    numbers = {
        line.id: i for i, line in enumerate(stream_lines(word.dataset, word.positions)) if line.id in wanted
    }
    if missing := wanted - numbers.keys():
        raise InputError(f"The word has no line {show(min(missing))}.", field="ids")
    items = []
    if numbers and "text" in word.dataset.info.contents:
        contexts = Word(StoredSource(services().db, word.dataset), word.lemma, word.lines.rows).contexts(
            word.plan.analyser
        )
        items = key_words(
            context_vocabulary(contexts, word.dataset.info.language), np.array(list(numbers.values())), 15
        )
    return {"items": items, "total": len(items)}
