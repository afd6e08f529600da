"""/v1/taggers/{id}/labelstudio: a tagger as an ML backend.

Bodies hold passwords, and are never logged or stored.
"""

import time
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import Any

from flask import Response

from senseline.base import InputError, Item, member
from senseline.export import TASK_KINDS, write_config
from senseline.tagging import MAX_LINES
from senseline_service.api.taggers import OpenTagger
from senseline_service.http import (
    TOOL_READ,
    TOOL_WRITE,
    Query,
    Routes,
    allow,
    choice,
    json_body,
    known_lemma,
    services,
    text,
)
from senseline_service.integrations._label_studio import (
    Control,
    Target,
    best_allowed,
    read_config,
    result,
    targets,
)
from senseline_service.integrations._label_studio_events import learn_from, own_lines
from senseline_service.integrations._schemas import (
    BackendEventSchema,
    BackendHealthSchema,
    BackendResultsSchema,
    BackendSetupSchema,
    BackendTasksSchema,
    LearnedSchema,
)

blueprint = Routes(
    "label-studio", __name__, url_prefix="/v1/taggers", description="Label Studio's ML backend"
)

_PATH = "/<id:tagger_id>/labelstudio"
_SECONDS = 85  # Label Studio waits 100


class ConfigQuery(Query):
    kind = choice("spans", TASK_KINDS, "Labels on the target, or one choice for each task.")
    lemma = text("Only this word's senses.")
    senses = text("More senses to offer, separated by commas.")


@blueprint.get(f"{_PATH}/config")
@blueprint.query(ConfigQuery)
@blueprint.describe({200: None}, media_type="application/xml")
@allow(TOOL_READ)
def label_studio_config(query: dict[str, Any], tagger_id: str) -> Response:
    """Get a labelling config with the dataset's senses, for the tasks of `format=labelstudio`"""
    info = OpenTagger(tagger_id, fitted=False).dataset.info
    lemma = known_lemma(query["lemma"], info)
    words = (word for word in info.words if lemma in (None, word.lemma))
    senses = [sense for word in words for sense in (*info.inventory.of(word.lemma), *sorted(word.senses))]
    senses += filter(None, map(str.strip, (query["senses"] or "").split(",")))
    if not senses:
        raise InputError("No line has a sense yet. Name some, as in senses=bird,machine.", field="senses")
    return Response(write_config(query["kind"], list(dict.fromkeys(senses))), mimetype="application/xml")


@blueprint.get(f"{_PATH}/health")
@blueprint.describe({200: BackendHealthSchema})
@allow(TOOL_READ)
def label_studio_health(tagger_id: str) -> Any:
    """Answer Label Studio's health check"""
    return {"status": "UP", "model_version": OpenTagger(tagger_id, fitted=False).version}


@blueprint.post(f"{_PATH}/setup")
@blueprint.describe({200: BackendHealthSchema}, body=BackendSetupSchema)
@allow(TOOL_WRITE)
def label_studio_setup(tagger_id: str) -> Any:
    """Check a project's labelling config. `model_version` changes with every label"""
    tagger, body = OpenTagger(tagger_id, fitted=False).require_text(), json_body()
    if isinstance(body, dict) and body.get("schema") not in (None, "", "<View></View>"):  # a new project's
        read_config(member(body, "schema", str))
    return {"status": "UP", "model_version": tagger.version}


@blueprint.post(f"{_PATH}/predict")
@blueprint.describe({200: BackendResultsSchema}, body=BackendTasksSchema)
@allow(TOOL_WRITE)
def label_studio_predict(tagger_id: str) -> Any:
    """Predict for tasks

    A task that was not reached in time gets an empty result under another version, so it is asked again.
    """
    deadline = time.monotonic() + _SECONDS
    tagger, body = OpenTagger(tagger_id).require_text(), json_body(services().settings.max_json_mb << 20)
    control = read_config(member(body, "label_config", str))
    data = [member(task, "data", dict) for task in member(body, "tasks", list)]
    results: list[Item] = []
    for batch in _batches(data, control, tagger):
        if (seconds := deadline - time.monotonic()) < 1:
            break
        lines = [target.line for _, own in batch for target in own]
        lines = [own or line for own, line in zip(own_lines(tagger, lines), lines, strict=True)]
        answers = iter(tagger.predict(lines, seconds))
        for fields, own in batch:
            results.append(_prediction(fields, control, [(t, next(answers)) for t in own], tagger.version))
    unreached = {"result": [], "score": 0.0, "model_version": f"{tagger.version}-unfinished"}
    return {"results": results + [unreached] * (len(data) - len(results))}


def _batches(
    data: Sequence[Item], control: Control, tagger: OpenTagger
) -> Iterator[list[tuple[Item, list[Target]]]]:
    """Label Studio sends all the selected tasks at once, and shows its user no error."""
    batch, size = [], 0
    for fields in data:
        batch.append((fields, own := targets(fields, control, tagger.lexicon)))
        if (size := size + max(len(own), 1)) >= MAX_LINES:
            yield batch
            batch, size = [], 0
    yield batch


def _prediction(
    fields: Item, control: Control, items: Sequence[tuple[Target, Item | None]], version: str
) -> Item:
    chosen = [
        (t, best) for t, item in items if item and (best := best_allowed(fields, control, item["senses"]))
    ]
    return {
        "result": [result(fields, control, t, label) | {"score": score} for t, (label, score) in chosen],
        "score": fmean(score for _, (_, score) in chosen) if chosen else 0.0,
        "model_version": version + ("" if all(item for _, item in items) else "-unfinished"),
    }


@blueprint.post(f"{_PATH}/webhook")
@blueprint.describe({201: LearnedSchema}, body=BackendEventSchema)
@allow(TOOL_WRITE)
def label_studio_webhook(tagger_id: str) -> Any:
    """Learn from annotations that were created, updated or deleted, alone or with their tasks

    A label for one of the dataset's lines goes to its log. Any other line of a known word becomes one of the
    tagger's `examples`. START_TRAINING finds nothing left to learn, and other actions are ignored.
    """
    tagger = OpenTagger(tagger_id).require_text()
    return learn_from(json_body(services().settings.max_json_mb << 20), tagger), 201
