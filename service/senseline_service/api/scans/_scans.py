"""/v1/scans"""

import hashlib
from dataclasses import replace
from typing import Any

from flask import Response, jsonify, request

from senseline.base import InputError, Item, Option, Record
from senseline.corpus import GivenSenses, parse_senses, read_senses
from senseline.corpus.readers import parse_json
from senseline.export import leads_table
from senseline.indexing import Index
from senseline.scanning import PRESET, ScanReader, draft_scan
from senseline_service.api.corpora import named_index
from senseline_service.api.jobs import JobRoutes, derive, load_job, start_job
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
    StoredDataset,
    StoredSource,
    Tx,
    add_dataset,
    change_inventory,
    delete_dataset,
    get_dataset,
    get_job,
)
from senseline_worker.jobs import INDUCTION, SCAN, Draft, open_scan

_SPEC = Option("spec", str, None, "", required=True, longest=100_000)
_FORMATS = (*DATA_FORMATS, "html")


class LeadsQuery(Page):
    dismissed = flag(False, "List what was dismissed too.")
    format = choice("json", _FORMATS, "A file holds all leads.")


def _counts(job: Job) -> Item:
    with services().db.read() as tx:
        if not get_job(tx, job.id):  # it has just gone with its corpus
            return {"corpus": job.parent_id}
        reader = ScanReader(open_scan(tx, job))
        seconds_left = reader.seconds_left() if job.status == "running" else None
        return {"corpus": job.parent_id, "seconds_left": seconds_left, **reader.counts()}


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
    draft = Draft(spec, outputs=[*first, *(note for record in first for note in record.warnings)])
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
        response = download(reader.page(dismissed=query["dismissed"]))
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


def _dataset_of(scan: Job, reader: ScanReader, lead: Record) -> StoredDataset:
    """It is made once for all scans of the corpus, so that the edits of its senses are found again."""
    db, digest = services().db, reader.digest(lead)

    def opened(tx: Tx) -> StoredDataset | None:
        record = open_scan(tx, scan).index.records.get("opened", digest)
        return get_dataset(tx, record.data, owner()) if record else None

    with db.read() as tx:
        if earlier := opened(tx):
            return earlier
    reading = reader.lines(lead)
    reading.upload["corpus"] = scan.parent_id
    dataset = add_dataset(db, reading, owner(), services().settings.quota_mb)
    for record in reader.artefacts(lead):
        StoredSource(db, dataset).save_artefact(record.lemma, record.arrays)
    with db.write() as tx:
        get_job(tx, scan.parent_id or "", lock=True)
        if earlier := opened(tx):  # by a request at the same time
            delete_dataset(tx, dataset.id)
            return earlier
        dataset = change_inventory(tx, dataset, reader.inventory(lead, dataset.info), None).dataset
        open_scan(tx, scan).keep([Record("opened", digest, data=dataset.id)])
    return dataset


def _open(scan_id: str, lemma: object) -> Item:
    """The senses are proposed anew only if others have been accepted, or the induction is gone."""
    scan, reader = _reader(scan_id)
    dataset, clusters = _dataset_of(scan, reader, lead := reader.lead(lemma)), reader.clusters(lead)
    assert INDUCTION.draft
    draft = INDUCTION.draft(services().db, dataset, {"preset": PRESET})
    draft = replace(draft, outputs=[*draft.outputs, *clusters])
    digest = hashlib.sha256(b"".join(x.arrays["labels"].tobytes() for x in clusters)).hexdigest()
    job = derive(INDUCTION, draft, 0, f"lead/{dataset.id}/{digest}", dataset_id=dataset.id)
    return {"dataset": dataset.id, "induction": job.id}


@blueprint.post("/<id:scan_id>/decisions")
@blueprint.describe({200: DecidedSchema}, body=DecisionSchema)
def decide_lead(scan_id: str) -> Any:
    """Accept or dismiss a lead

    Accepting makes a dataset of the lines that were read, and proposes the lead's senses for it. A contrast
    of that dataset can check a difference. Later scans of the corpus remember the decision.
    """
    body = json_object("lemma", "decision", "sense")
    with services().db.write() as tx:
        get_job(tx, load_job(tx, SCAN.name, scan_id).parent_id or "", lock=True)
        if "decision" not in body:
            raise InputError('Send a decision: "accepted", "dismissed" or null.', field="decision")
        reader = ScanReader(open_scan(tx, load_job(tx, SCAN.name, scan_id)))
        reader.decide(body.get("lemma"), body.get("sense"), body["decision"])
    is_accepted = body["decision"] == "accepted"
    return _open(scan_id, body["lemma"]) if is_accepted else dict.fromkeys(("dataset", "induction"))
