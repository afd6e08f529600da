"""/v1/scans"""

from dataclasses import replace
from typing import Any

from flask import Response, jsonify, request

from senseline.base import InputError, Item, Option, Record
from senseline.corpus import GivenSenses, add_senses, parse_senses, read_senses
from senseline.corpus.readers import parse_json
from senseline.export import leads_table
from senseline.indexing import Index
from senseline.scanning import PRESET, ScanReader, draft_scan
from senseline_service.api.corpora import named_index
from senseline_service.api.jobs import JobRoutes, load_job, start_job
from senseline_service.api.scans._schemas import (
    CandidateSchema,
    DecidedSchema,
    DecisionSchema,
    LeadSchema,
    ScanFormSchema,
    ScanSchema,
    ScanSpecSchema,
    UnlistedSchema,
)
from senseline_service.http import (
    DATA_FORMATS,
    MAX_LINES_BODY,
    Page,
    choice,
    download,
    flag,
    form,
    json_body,
    json_object,
    marked,
    owner,
    page_of,
    page_slice,
    services,
    table_response,
)
from senseline_store import (
    Job,
    StoredRecords,
    StoredSource,
    add_dataset,
    change_inventory,
    get_dataset,
    get_job,
    save_early,
)
from senseline_worker.jobs import INDUCTION, SCAN, Draft, open_scan

_SPEC = Option("spec", str, None, "", required=True, longest=100_000)
_FORMATS = (*DATA_FORMATS, "html")


class LeadsQuery(Page):
    dismissed = flag(False, "List what was dismissed too.")
    format = choice("json", _FORMATS, "A file holds all leads.")


def _counts(job: Job) -> Item:
    with services().db.read() as tx:
        alive = get_job(tx, job.id)  # it goes with its corpus
        return {"corpus": job.parent_id} | (ScanReader(open_scan(tx, job)).counts() if alive else {})


blueprint = JobRoutes(
    SCAN,
    "scans",
    "Leads from a corpus's whole vocabulary",
    status=ScanSchema,
    details=_counts,
    holds_text=True,
)


def _posted() -> tuple[Item, Index, GivenSenses | None]:
    file, options = form([_SPEC]) if request.mimetype == "multipart/form-data" else (None, {})
    body = parse_json(options["spec"].encode()) if file else json_body(MAX_LINES_BODY)
    if not isinstance(body, dict):
        raise InputError('Send an object with the id of a corpus: {"corpus": "…"}.', field="corpus")
    index = named_index(body.get("corpus"))
    if file:
        return body, index, read_senses(*file, index.contents.language)
    return body, index, None if body.get("senses") is None else parse_senses(body["senses"])


@blueprint.post("")
@blueprint.describe({202: ScanSchema}, body=ScanSpecSchema, form=ScanFormSchema)
def create_scan() -> Response:
    """Start a scan, `by` a variable or `against` a dictionary

    Poll the `Location` until `status` is final. Its `candidates` and `words` can be read meanwhile.
    """
    body, index, senses = _posted()
    spec, first = draft_scan({x: body[x] for x in body if x not in ("corpus", "senses")}, index, senses)
    draft = Draft(spec, outputs=[*first, *(senses.notes if senses else ())])
    return blueprint.reply(
        start_job(SCAN, draft, [body, senses and senses.rows], parent_id=body["corpus"]), 202
    )


def _reader(scan_id: str) -> tuple[Job, ScanReader]:
    with services().db.read() as tx:
        job = load_job(tx, SCAN.name, scan_id)
    return job, ScanReader(open_scan(services().db, job))


def _page(items: list[Item], query: Item) -> Response:
    return jsonify(items=items[page_slice(query)], total=len(items))


@blueprint.get("/<id:scan_id>/words")
@blueprint.query(LeadsQuery)
@blueprint.describe({200: page_of(LeadSchema)}, formats=_FORMATS)
def show_leads(query: Item, scan_id: str) -> Response:
    """List the leads so far, the best first

    No person has checked them, so they are not findings.
    """
    job, reader = _reader(scan_id)
    if query["format"] == "html":
        response = download(reader.page())
    else:
        leads, format = reader.leads(dismissed=query["dismissed"]), query["format"]
        response = _page(leads, query) if format == "json" else table_response(leads_table(leads), format)
    return marked(response, partial=job.status != "succeeded")


@blueprint.get("/<id:scan_id>/candidates")
@blueprint.query(Page)
@blueprint.describe({200: page_of(CandidateSchema)})
def show_candidates(query: Item, scan_id: str) -> Response:
    """List the words in the order in which they are read, with what came of each"""
    return _page(_reader(scan_id)[1].candidates(), query)


@blueprint.get("/<id:scan_id>/unlisted")
@blueprint.query(Page)
@blueprint.describe({200: page_of(UnlistedSchema)})
def show_unlisted(query: Item, scan_id: str) -> Response:
    """List the frequent words that have no entry in the dictionary"""
    return _page(_reader(scan_id)[1].unlisted(), query)


def _open(scan: Job, reader: ScanReader, lead: Record) -> Item:
    """Once, unless its dataset has been deleted since."""
    db = services().db
    if earlier := StoredRecords(db, scan.id).get("opened", lead.lemma):
        with db.read() as tx:
            if get_dataset(tx, earlier.data["dataset"], owner()):
                return dict(earlier.data)
    reading = reader.lines(lead)
    reading.upload["corpus"] = scan.parent_id
    dataset = add_dataset(db, reading, owner(), services().settings.quota_mb)
    for record in reader.artefacts(lead):
        StoredSource(db, dataset).save_artefact(record.lemma, record.arrays)
    if own := reader.own_senses(lead):
        with db.write() as tx:
            dataset = change_inventory(tx, dataset, add_senses(dataset.info, own)[0], None, None).dataset
    assert INDUCTION.draft
    draft = INDUCTION.draft(db, dataset, {"preset": PRESET})
    draft = replace(draft, outputs=[*draft.outputs, *reader.adopted(lead)])
    opened = {"dataset": dataset.id, "induction": start_job(INDUCTION, draft, None, dataset_id=dataset.id).id}
    save_early(db, scan.id, [Record("opened", lead.lemma, data=opened)])
    return opened


@blueprint.post("/<id:scan_id>/decisions")
@blueprint.describe({200: DecidedSchema}, body=DecisionSchema)
def decide_lead(scan_id: str) -> Any:
    """Accept or dismiss a lead

    Accepting makes a dataset of the lines that were read, and proposes the lead's senses for it. A contrast
    of that dataset can check a difference. Later scans of the corpus remember the decision.
    """
    body, (scan, reader) = json_object("lemma", "decision", "sense"), _reader(scan_id)
    if "decision" not in body:
        raise InputError('Send a decision: "accepted", "dismissed" or null.', field="decision")
    opened: Item = dict.fromkeys(("dataset", "induction"))
    if body["decision"] == "accepted":
        opened = _open(scan, reader, reader.lead(body.get("lemma")))
    with services().db.write() as tx:
        get_job(tx, scan.parent_id or "", lock=True)
        scan = load_job(tx, SCAN.name, scan_id)
        ScanReader(open_scan(tx, scan)).decide(body.get("lemma"), body.get("sense"), body["decision"])
    return opened
