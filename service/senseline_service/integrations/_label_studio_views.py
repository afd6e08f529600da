"""/v1/taggers/{id}/labelstudio: a tagger as an ML backend.

Bodies hold passwords, and are never logged or stored.
"""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from flask import Response

from senseline.base import InputError, member
from senseline.corpus import Label, Occurrence, parse_text
from senseline.export import TASK_KINDS, write_config
from senseline.tagging import MAX_LINES, check_target_count
from senseline_service.api.datasets import append
from senseline_service.api.jobs import load_job
from senseline_service.api.taggers import OpenTagger
from senseline_service.http import (
    MAX_LINES_BODY,
    TOOL_READ,
    TOOL_WRITE,
    Query,
    Routes,
    allow,
    choice,
    found,
    json_body,
    known_lemma,
    owner,
    services,
    text,
)
from senseline_service.integrations._label_studio import (
    annotated,
    best_allowed,
    is_same_line,
    read_config,
    result,
    targets,
)
from senseline_service.integrations._schemas import (
    BackendEventSchema,
    BackendHealthSchema,
    BackendResultsSchema,
    BackendSetupSchema,
    BackendTasksSchema,
    LearnedSchema,
)
from senseline_store import get_dataset, occurrences_named, replace_examples, revision
from senseline_worker.scheduler import refit

blueprint = Routes(
    "label-studio", __name__, url_prefix="/v1/taggers", description="Label Studio's ML backend"
)

_PATH = "/<id:tagger_id>/labelstudio"
_SECONDS = 85  # Label Studio waits 100


class ConfigQuery(Query):
    kind = choice("spans", TASK_KINDS, "Labels on the target, or one choice for each task.")
    lemma = text("Only this word's senses.")
    senses = text("More senses to offer, separated by commas.")


def _own_lines(tagger: OpenTagger, lines: Sequence[Occurrence]) -> list[Occurrence | None]:
    """For each line the dataset's, if both its id and its text are the same."""
    with services().db.read() as tx:
        named = occurrences_named(tx, tagger.dataset, {line.id for line in lines})
    return [named[x.id][1] if x.id in named and is_same_line(x, named[x.id][1]) else None for x in lines]


@blueprint.get(f"{_PATH}/config")
@blueprint.query(ConfigQuery)
@blueprint.describe({200: None}, media_type="application/xml")
@allow(TOOL_READ)
def label_studio_config(query: dict[str, Any], tagger_id: str) -> Response:
    """Get a labelling config with the dataset's senses, for the tasks of `format=labelstudio`"""
    info = OpenTagger(tagger_id, fitted=False).dataset.info
    lemma = known_lemma(query["lemma"], info)
    senses = [sense for word in info.words if lemma in (None, word.lemma) for sense in sorted(word.senses)]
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
    """Predict for up to 1,000 tasks

    A task that was not reached in time gets an empty result under another version, so it is asked again.
    """
    tagger, body = OpenTagger(tagger_id).require_text(), json_body(MAX_LINES_BODY)
    control, tasks = read_config(member(body, "label_config", str)), member(body, "tasks", list)
    if len(tasks) > MAX_LINES:
        raise InputError(
            f"Select at most {MAX_LINES:,} tasks at a time.", code="too_many_occurrences", field="tasks"
        )
    data, spots = [member(task, "data", dict) for task in tasks], []
    lines: list[Occurrence] = []
    for fields in data:
        spots.append(targets(fields, control, tagger.lexicon))
        lines += (target.line for target in spots[-1])
        check_target_count(len(lines))
    lines = [own or line for own, line in zip(_own_lines(tagger, lines), lines, strict=True)]
    answers, results = iter(tagger.predict(lines, _SECONDS)), []
    for fields, own in zip(data, spots, strict=True):
        items = [(target, next(answers)) for target in own]
        chosen = [
            (t, best) for t, item in items if item and (best := best_allowed(fields, control, item["senses"]))
        ]
        results.append(
            {
                "result": [
                    result(control, target, label) | {"score": score} for target, (label, score) in chosen
                ],
                "score": fmean(score for _, (_, score) in chosen) if chosen else 0.0,
                "model_version": tagger.version + ("" if all(item for _, item in items) else "-unfinished"),
            }
        )
    return {"results": results}


@blueprint.post(f"{_PATH}/webhook")
@blueprint.describe({201: LearnedSchema}, body=BackendEventSchema)
@allow(TOOL_WRITE)
def label_studio_webhook(tagger_id: str) -> Any:
    """Learn from an annotation that was created, updated or deleted

    A label for one of the dataset's lines goes to its log. Any other line of a known word becomes one of the
    tagger's `examples`. START_TRAINING finds nothing left to learn, and other actions are ignored.
    """
    tagger, body = OpenTagger(tagger_id).require_text(), json_body(MAX_LINES_BODY)
    action, learned = member(body, "action", str), {"labels": 0, "examples": 0, "ignored": 0}
    project = body["project"] if isinstance(body.get("project"), dict) else {}
    if action in ("ANNOTATION_CREATED", "ANNOTATION_UPDATED"):
        annotation, data = member(body, "annotation", dict), member(member(body, "task", dict), "data", dict)
        control = read_config(member(project, "label_config", str)) if project.get("label_config") else None
        labelled = list(annotated(data, annotation, control, tagger.lexicon))
        who = parse_text(labelled[0][0], "completed_by") if labelled else None
        learned = _learn(tagger, _origin(project, annotation), [line for _, line in labelled], who)
    elif action in ("ANNOTATION_DELETED", "ANNOTATIONS_DELETED"):
        for annotation in (
            member(body, "annotations", list) if "annotations" in body else [body.get("annotation")]
        ):
            _learn(tagger, _origin(project, annotation), [], None)
    return learned, 201


def _origin(project: dict[str, Any], annotation: Any) -> str:
    if not isinstance(annotation, dict) or not (number := parse_text(annotation.get("id"), "annotation.id")):
        raise InputError("An annotation must be an object with an id.", field="annotation")
    return f"labelstudio/{(parse_text(project.get('id'), 'project.id') or '')[:50]}/{number[:50]}"


def _learn(tagger: OpenTagger, origin: str, lines: Sequence[Occurrence], who: str | None) -> dict[str, int]:
    """Make `lines` all that this annotation says."""
    pairs = [(line, own) for line, own in zip(lines, _own_lines(tagger, lines), strict=True) if line.sense]
    labels = {own.id: Label(own.id, line.sense, who, origin=origin) for line, own in reversed(pairs) if own}
    examples = [line for line, own in pairs if not own and line.lemma in tagger.lexicon]
    with services().db.write() as tx:
        dataset = found(get_dataset(tx, tagger.dataset.id, owner(), lock=True), "tagger")
        changes = revision(tx, dataset.id, origin, list(labels.values()))
        unit_ids = list(append(tx, dataset, changes)[1]) if changes else []
        job = load_job(tx, "tagger", tagger.job.id, lock=True)
        if lemmas := replace_examples(tx, job.id, origin, examples, who):
            unit_ids += refit(tx, job, lemmas)
    services().broker.send(unit_ids)
    return {
        "labels": len(labels),
        "examples": len(examples),
        "ignored": len(lines) - len(labels) - len(examples),
    }
