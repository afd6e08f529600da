"""/v1/datasets/{id}/senses/{sense id}, and the parts into which a sense could be split"""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from flask import Response, request

from senseline.base import InputError, from_text
from senseline.corpus import Sense, parse_sense, parse_text
from senseline.dictionaries import DraftError, language_model
from senseline.experiment import MAX_RUNS
from senseline.learning import Suggestions
from senseline.senses import SENSE_FIELDS, Edit, Editor, find_editor
from senseline_service.api.datasets import SEEN, Change, changing, seen_version, with_version
from senseline_service.api.jobs import load_job, require_success
from senseline_service.api.senses._reading import SenseSets
from senseline_service.api.senses._schemas import (
    DraftSchema,
    EditedSchema,
    EditSchema,
    KeepSchema,
    PartSchema,
    SplitSchema,
    VersionSchema,
)
from senseline_service.http import (
    ApiError,
    Query,
    Routes,
    found,
    json_object,
    number,
    owner,
    page_of,
    required,
    services,
    text,
)
from senseline_store import StoredDataset, StoredRecords, Tx, apply_edit, as_of, get_dataset, open_editor

blueprint = Routes("editing", __name__, url_prefix="/v1", description="Editing a word's senses")

_SENSE = "/datasets/<id:dataset_id>/senses/<id:sense_id>"


class DeleteQuery(Query):
    annotator = text("Who makes the change, and can undo it.")
    dataset_version = number(
        None, 0, 2**31 - 1, "The one that you saw. A name or definition given since gives 409."
    )


class SplitQuery(Query):
    lemma = required("The word.")
    sense = text("Divide the lines that have this label or suggestion.")
    experiment = text("Or divide a cluster of this experiment on the same dataset.")
    run = number(1, 1, MAX_RUNS, "With `experiment`.")
    cluster = number(None, 0, 2**31 - 1, "With `experiment`.")


class _Edited(NamedTuple):
    dataset: StoredDataset
    lemma: str


def _editor(tx: Tx, dataset: StoredDataset, sense_id: str) -> Editor:
    return find_editor(sense_id, dataset.info, partial(open_editor, tx, dataset))


def _present(dataset_id: str, sense_id: str) -> Sense:
    with services().db.read() as tx:
        dataset = found(get_dataset(tx, dataset_id, owner()), "dataset")
        return _editor(tx, dataset, sense_id).sense_set.sense(sense_id)


def _edit(
    change: Change,
    sense_id: str,
    common: Mapping[str, Any],
    fields: Mapping[str, Any] | None,
    make: Callable[[Editor, str | None], Edit],
) -> _Edited:
    """`common` has the `annotator`, and the `dataset_version` that they saw, which If-Match can give too."""
    tx, dataset, who = change.tx, change.dataset, parse_text(common.get("annotator"), "annotator")
    editor, seen = _editor(tx, dataset, sense_id), seen_version(common)
    if seen is None and (tags := request.if_match.as_set(include_weak=True)):
        seen = seen_version(from_text([SEEN], {SEEN.name: min(tags)}))
    lemma = editor.sense_set.lemma
    if seen is not None and seen < dataset.changed.get(lemma, 0):
        editor.check_unchanged(sense_id, fields, open_editor(tx, as_of(tx, dataset, seen), lemma))
    return _Edited(change.done(apply_edit(tx, dataset, make(editor, who), who, change.key_id)).dataset, lemma)


def _own(body: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in body.items() if name not in ("annotator", "dataset_version")}


@blueprint.patch(_SENSE)
@blueprint.describe({200: EditedSchema}, body=EditSchema)
def edit_sense(dataset_id: str, sense_id: str) -> Any:
    """Rename, define, nest, move or merge a sense, or choose its examples

    A proposed sense is kept from then on. All fields change, or none, and one undo takes them back. With
    `dataset_version` or `If-Match`, the answer is 409 if someone has changed one of these fields since.
    """
    fields = _own(body := json_object(*SENSE_FIELDS, "annotator", "dataset_version"))
    with changing(dataset_id, conditional=False) as change:
        done = _edit(change, sense_id, body, fields, lambda editor, _: editor.change(sense_id, fields))
        item = open_editor(change.tx, done.dataset, done.lemma).item(
            parse_sense(fields.get("merge_into"), "merge_into") or sense_id
        )
    return with_version(done.dataset, **item)


@blueprint.delete(_SENSE)
@blueprint.query(DeleteQuery)
@blueprint.describe({204: None})
def remove_sense(query: dict[str, Any], dataset_id: str, sense_id: str) -> Any:
    """Delete a sense

    Its lines and their labels are left with no sense, and it is not proposed again. The `ETag` is
    the version to undo.
    """
    shown = list[int]()
    with suppress(InputError):  # if it is gone, the change tells whether this same request deleted it
        sense = _present(dataset_id, sense_id)
        (view,) = SenseSets(dataset_id, sense.lemma).view("lines", [sense.lemma])
        shown = Suggestions.from_arrays(view.arrays).lines_of(sense.name).tolist()
    with changing(dataset_id, conditional=False) as change:
        done = _edit(change, sense_id, query, None, lambda editor, _: editor.delete(sense_id, shown))
    return Response(status=204, headers=with_version(done.dataset)[1])


@blueprint.post(f"{_SENSE}/split")
@blueprint.describe({200: VersionSchema}, body=SplitSchema)
def split_sense(dataset_id: str, sense_id: str) -> Any:
    """Make new senses of some lines, or of possible subsenses

    The lines take this sense's labels along. Those with no label get none.
    """
    fields = _own(body := json_object("parts", "name", "lines", "annotator", "dataset_version"))
    with changing(dataset_id, conditional=False) as change:
        return with_version(
            _edit(change, sense_id, body, fields, lambda x, who: x.split(sense_id, fields, who)).dataset
        )


@blueprint.post(f"{_SENSE}/draft")
@blueprint.describe({200: EditedSchema}, body=DraftSchema)
def draft_definition(dataset_id: str, sense_id: str) -> Any:
    """Have the operator's language model draft a sense's definition from its examples

    The answer is 409 where a person has written the definition, and 502 if the model gives none in a minute.
    """
    body = json_object("annotator") if request.content_length else {}
    with services().db.read() as tx:
        dataset = found(get_dataset(tx, dataset_id, owner()), "dataset")
        (editor := _editor(tx, dataset, sense_id)).check_draftable(sense_id)
    model = language_model()
    (entry,) = SenseSets(dataset_id, lemma := editor.sense_set.lemma).view("entry", [lemma])
    try:
        draft = model.draft_for(entry.data, sense_id, dataset.info.language)
    except DraftError as error:
        raise ApiError(502, "draft_failed", str(error)) from None
    with changing(dataset_id, conditional=False) as change:
        done = _edit(change, sense_id, body, {}, lambda editor, _: editor.draft(sense_id, *draft))
        item = open_editor(change.tx, done.dataset, lemma).item(sense_id)
    return with_version(done.dataset, **item)


@blueprint.post("/datasets/<id:dataset_id>/senses/keep")
@blueprint.describe({200: VersionSchema}, body=KeepSchema)
def keep_senses(dataset_id: str) -> Any:
    """Keep several proposed senses of one word as they are"""
    ids = (body := json_object("senses", "annotator")).get("senses")
    if not isinstance(ids, list) or not ids or not all(isinstance(id_, str) for id_ in ids):
        raise InputError("senses must be a list of the ids of senses.", field="senses")
    with changing(dataset_id, conditional=False) as change:
        return with_version(_edit(change, ids[0], body, {}, lambda editor, _: editor.keep(ids)).dataset)


def _parts(sense_sets: SenseSets, **spec: object) -> dict[str, Any]:
    (record,) = sense_sets.view("parts", found(sense_sets.lemmas or None, "word in this tagger"), **spec)
    return {"items": record.data, "total": len(record.data)}


@blueprint.get(f"{_SENSE}/split")
@blueprint.describe({200: page_of(PartSchema)})
def show_parts(dataset_id: str, sense_id: str) -> Any:
    """Propose the clearest two parts of a sense

    It changes nothing, and does not say that the parts are senses.
    """
    sense = _present(dataset_id, sense_id)
    return _parts(SenseSets(dataset_id, sense.lemma), sense=sense.name)


@blueprint.get("/taggers/<id:tagger_id>/split")
@blueprint.query(SplitQuery)
@blueprint.describe({200: page_of(PartSchema)})
def show_split(query: dict[str, Any], tagger_id: str) -> Any:
    """Propose two parts of a tagger's sense, or of a cluster"""
    by_sense, by_cluster = query["sense"] is not None, query["cluster"] is not None
    if by_sense == by_cluster or by_cluster != bool(query["experiment"]):
        raise InputError("Give either sense, or experiment and cluster.", field="sense")
    sense_sets = SenseSets.of_tagger(tagger_id, query["lemma"])
    with services().db.read() as tx:
        if by_cluster:
            require_success(experiment := load_job(tx, "experiment", query["experiment"]))
            outcomes = StoredRecords(tx, experiment.id).count("outcome", sense_sets.lemma, query["run"])
            found(
                outcomes if outcomes and experiment.dataset_id == sense_sets.dataset.id else None,
                "run of this word",
            )
    return _parts(sense_sets, **query)
