"""Learning from Label Studio's webhook.

A label's origin is labelstudio/PROJECT/ANNOTATION/TASK, as the event for deleted tasks names no annotations.
Stored origins may lack the task.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from senseline.base import InputError, Item, member
from senseline.corpus import Label, Occurrence, parse_text
from senseline_service.api.datasets import append
from senseline_service.api.jobs import load_job
from senseline_service.api.taggers import OpenTagger
from senseline_service.http import found, owner, services
from senseline_service.integrations._label_studio import annotated, is_same_line, read_config
from senseline_store import (
    Tx,
    example_origins,
    get_dataset,
    label_origins,
    occurrences_named,
    replace_examples,
    revision,
)
from senseline_worker.scheduler import refit

_ANNOTATION, _TASK = 2, 3  # parts of an origin


class _Statement(NamedTuple):
    """All that one annotation now says."""

    origin: str
    labels: Sequence[Label] = ()
    examples: Sequence[Occurrence] = ()
    annotator: str | None = None


def own_lines(tagger: OpenTagger, lines: Sequence[Occurrence]) -> list[Occurrence | None]:
    """For each line the dataset's, if both its id and its text are the same."""
    with services().db.read() as tx:
        named = occurrences_named(tx, tagger.dataset, {line.id for line in lines})
    return [named[x.id][1] if x.id in named and is_same_line(x, named[x.id][1]) else None for x in lines]


def _id(item: Any, field: str, *, required: bool = True) -> str:
    number = parse_text(item.get("id"), f"{field}.id") if isinstance(item, dict) else None
    if required and not number:
        raise InputError(f"Each {field} must be an object with an id.", field=field)
    return (number or "")[:50].replace("/", "_")


def _stored(tx: Tx, tagger: OpenTagger, prefix: str, part: int, ids: Collection[str]) -> dict[str, list[str]]:
    """The origins of some annotations or tasks, by their ids."""
    prefix += f"{min(ids)}" if part == _ANNOTATION and len(ids) == 1 else ""
    by_id = defaultdict(list)
    for origin in sorted(
        label_origins(tx, tagger.dataset.id, prefix) | example_origins(tx, tagger.job.id, prefix)
    ):
        if (id_ := "".join(origin.split("/")[part : part + 1])) in ids:
            by_id[id_].append(origin)
    return by_id


def _with_tasks(body: Item) -> list[tuple[Item, Any]]:
    if not isinstance(body.get("annotation"), list):
        return [(member(body, "annotation", dict), member(body, "task", dict))]
    annotations, tasks = body["annotation"], member(body, "task", list)
    by_id = {_id(task, "task", required=False): task for task in tasks}
    in_order = (
        [*tasks, *[None] * len(annotations)] if len(tasks) == len(annotations) else [None] * len(annotations)
    )
    named = (str(x.get("task")) if isinstance(x, dict) else None for x in annotations)
    return [
        (x, by_id.get(id_ or "?", task)) for x, id_, task in zip(annotations, named, in_order, strict=False)
    ]


def _annotate(body: Item, project: Item, prefix: str, tagger: OpenTagger) -> Item:
    control = read_config(member(project, "label_config", str)) if project.get("label_config") else None
    pairs, said, ignored = _with_tasks(body), {}, 0
    for annotation, task in pairs:
        try:
            labelled = list(
                annotated(member(task, "data", dict), _object(annotation), control, tagger.lexicon)
            )
            who = parse_text(labelled[0][0], "completed_by") if labelled else None
            said[_id(annotation, "annotation")] = (
                _id(task, "task", required=False),
                who,
                [x for _, x in labelled],
            )
        except InputError:
            if len(pairs) == 1:
                raise
            ignored += 1  # Label Studio does not send the others again
    owns = iter(own_lines(tagger, [line for _, _, lines in said.values() for line in lines]))
    with services().db.read() as tx:
        stored = _stored(tx, tagger, prefix, _ANNOTATION, said)
    statements = []
    for id_, (task_id, who, lines) in said.items():
        origin = next(iter(stored.get(id_, ())), f"{prefix}{id_}/{task_id}".rstrip("/"))
        matched = [(line, own) for line, own in zip(lines, owns, strict=False) if line.sense]
        labels = {own.id: Label(own.id, x.sense, who, origin=origin) for x, own in reversed(matched) if own}
        examples = [line for line, own in matched if not own and line.lemma in tagger.lexicon]
        statements.append(_Statement(origin, list(labels.values()), examples, who))
        ignored += len(lines) - len(labels) - len(examples)
    _apply(statements, tagger)
    return {
        "labels": sum(len(statement.labels) for statement in statements),
        "examples": sum(len(statement.examples) for statement in statements),
        "ignored": ignored,
    }


def _object(annotation: Any) -> Item:
    _id(annotation, "annotation")
    return dict(annotation)


def _withdraw(items: Iterable[Any], field: str, prefix: str, tagger: OpenTagger) -> None:
    ids = {_id(item, field) for item in items}
    with services().db.read() as tx:
        stored = _stored(tx, tagger, prefix, _TASK if field == "task" else _ANNOTATION, ids)
    _apply([_Statement(origin) for origins in stored.values() for origin in origins], tagger)


def _apply(statements: Sequence[_Statement], tagger: OpenTagger) -> None:
    """In one transaction, with one refit."""
    unit_ids, pending, touched = list[int](), list[Label](), set[str]()
    with services().db.write() as tx:

        def flush() -> None:
            dataset = found(get_dataset(tx, tagger.dataset.id, owner(), lock=True), "tagger")
            unit_ids.extend(append(tx, dataset, pending)[1] if pending else ())
            pending.clear()
            touched.clear()

        flush()  # it takes the dataset's lock
        for origin, labels, _, _ in statements:
            changes = revision(tx, tagger.dataset.id, origin, labels)
            if not touched.isdisjoint(
                label.id for label in changes
            ):  # what a line gets back depends on the log
                flush()
                changes = revision(tx, tagger.dataset.id, origin, labels)
            pending += changes
            touched.update(label.id for label in changes)
        flush()
        job, lemmas = load_job(tx, "tagger", tagger.job.id, lock=True), set[str]()
        for origin, _, examples, annotator in statements:
            lemmas |= replace_examples(tx, job.id, origin, examples, annotator)
        unit_ids += refit(tx, job, lemmas) if lemmas else []
    services().broker.send(unit_ids)


def learn_from(body: Any, tagger: OpenTagger) -> Item:
    """How many labels and examples the event gave, and how many were of no use."""
    action = member(body, "action", str)
    project = body["project"] if isinstance(body.get("project"), dict) else {}
    prefix = f"labelstudio/{_id(project, 'project', required=False)}/"
    if action in ("ANNOTATION_CREATED", "ANNOTATIONS_CREATED", "ANNOTATION_UPDATED"):
        return _annotate(body, project, prefix, tagger)
    if action in ("ANNOTATION_DELETED", "ANNOTATIONS_DELETED"):
        items = member(body, "annotations", list) if "annotations" in body else [body.get("annotation")]
        _withdraw(items, "annotation", prefix, tagger)
    elif action == "TASKS_DELETED":  # emptying a whole project sends no project
        _withdraw(member(body, "tasks", list), "task", prefix if project else "labelstudio/", tagger)
    return {"labels": 0, "examples": 0, "ignored": 0}
