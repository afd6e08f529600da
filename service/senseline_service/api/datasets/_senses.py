"""/v1/datasets/{id}/senses"""

from collections import Counter, defaultdict
from typing import Any

from flask import Response, jsonify, request

from senseline.base import InputError, show, warning_fields
from senseline.corpus import (
    PROPOSED,
    GivenSenses,
    Inventory,
    add_senses,
    parse_sense,
    parse_senses,
    parse_text,
    read_senses,
    sense_item,
    sense_items,
)
from senseline.export import Table
from senseline_service.api.datasets._changing import changing, seen_version, with_version
from senseline_service.api.datasets._datasets import load_dataset
from senseline_service.api.datasets._label_schemas import (
    SENSE_OPTIONS,
    ChangedSchema,
    NewSensesSchema,
    RenameSchema,
    SensesAddedSchema,
    SensesFormSchema,
    SensesSchema,
)
from senseline_service.http import (
    DATA_FORMATS,
    Page,
    Routes,
    choice,
    flag,
    form,
    json_object,
    known_lemma,
    page_slice,
    services,
    table_response,
    text,
)
from senseline_store import as_of, change_inventory, keeping, labelled_by, open_editor, rename_senses

blueprint = Routes("senses", __name__, url_prefix="/v1/datasets", description="The inventory of senses")

_COLUMNS = ("lemma", "sense", "definition", "parent", "n_lines", "in_inventory")


class SensesQuery(Page):
    lemma = text("Only this word.")
    annotator = text("For independent labels: count only this annotator's, and list their senses too.")
    proposed = flag(False, "With `lemma`: list the proposed senses too.")
    format = choice("json", DATA_FORMATS, "A file holds all items, and can be edited and sent back.")


def _given(language: str | None) -> tuple[GivenSenses, dict[str, Any]]:
    if request.mimetype == "multipart/form-data":
        file, options = form(SENSE_OPTIONS)
        return read_senses(*file, language, options["encoding"]), options
    body = json_object("senses", "annotator", "dataset_version")
    return parse_senses(body.get("senses")), body


def _check_unchanged(seen: Inventory, now: Inventory, new: Inventory) -> None:
    for lemma in (lemma for lemma, rows in now.rows.items() if rows != new.rows[lemma]):
        known, given = seen.definitions(lemma), new.definitions(lemma)
        for name, theirs in now.definitions(lemma).items():
            if theirs not in (known.get(name), given.get(name)):
                message = f"Someone else has defined {show(name)} as “{theirs}”, so nothing was saved."
                raise InputError(message, code="edit_conflict", field="senses")


@blueprint.post("/<id:dataset_id>/senses")
@blueprint.describe({200: SensesAddedSchema}, body=NewSensesSchema, form=SensesFormSchema)
def add_to_inventory(dataset_id: str) -> Any:
    """Add senses to the inventory or change them, and refit the dataset's taggers

    Send JSON, or as `file` a table or a dictionary in LIFT, TEI Lex-0, DMLex or WN-LMF. The next
    induction looks for its senses. A sense that is there already keeps the fields that are left out.
    """
    given, fields = _given(load_dataset(dataset_id).info.language)
    with changing(dataset_id) as change:
        info = keeping(change.tx, change.dataset, given.names(change.dataset.info)).info
        inventory, warnings = add_senses(info, given)
        if (seen := seen_version(fields)) is not None:
            _check_unchanged(
                as_of(change.tx, change.dataset, seen).info.inventory,
                change.dataset.info.inventory,
                inventory,
            )
        who = parse_text(fields.get("annotator"), "annotator")
        done = change.done(change_inventory(change.tx, change.dataset, inventory, who, change.key_id))
    return with_version(done.dataset, n_senses=len(inventory), **warning_fields(warnings))


@blueprint.get("/<id:dataset_id>/senses")
@blueprint.query(SensesQuery)
@blueprint.describe({200: SensesSchema}, formats=DATA_FORMATS)
def show_senses(query: dict[str, Any], dataset_id: str) -> Response:
    """List each word's inventory and then its other labels, with their numbers of lines"""
    dataset = load_dataset(dataset_id)
    lemma, own = known_lemma(query["lemma"], dataset.info), None
    if who := query["annotator"]:
        own = defaultdict[str, Counter[str]](Counter)
        with services().db.read() as tx:
            for word, sense in labelled_by(tx, dataset, who, lemma).values():
                own[word][sense] += 1
    items = list(sense_items(dataset.info, lemma, own))
    if query["proposed"]:
        if lemma is None:
            raise InputError("proposed needs a lemma.", field="lemma")
        with services().db.read() as tx:
            senses = open_editor(tx, dataset, lemma).sense_set.senses
        items += (sense_item(sense, 0, listed=False) for sense in senses if sense.status == PROPOSED)
    if query["format"] != "json":
        rows = ([item[name] for name in _COLUMNS] for item in items)
        return table_response(Table("senses", _COLUMNS, rows), query["format"])
    return jsonify(items=items[page_slice(query)], total=len(items), dataset_version=dataset.version)


@blueprint.post("/<id:dataset_id>/senses/rename")
@blueprint.describe({200: ChangedSchema}, body=RenameSchema)
def rename(dataset_id: str) -> Any:
    """Rename a sense, or merge several

    It changes the lines' senses, the annotators' own labels and the inventory, and can be undone.
    """
    body = json_object("from", "to", "lemma", "annotator")
    lemma, who = parse_sense(body.get("lemma"), "lemma"), parse_text(body.get("annotator"), "annotator")
    with changing(dataset_id) as change:
        done = change.done(
            rename_senses(
                change.tx, change.dataset, lemma, body.get("from"), body.get("to"), who, change.key_id
            )
        )
    return with_version(done.dataset, n_lines=done.n_changed)
