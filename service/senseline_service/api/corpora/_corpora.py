"""/v1/corpora"""

import re
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict
from pathlib import PurePath
from tempfile import TemporaryFile
from threading import Lock
from typing import Any
from zipfile import ZipFile

from cachetools import TTLCache, cached
from flask import Response, jsonify

from senseline.base import InputError, Item, show
from senseline.corpus import NamedStream, parse_language
from senseline.export import Table
from senseline.indexing import CORPUS_OPTIONS, WORD_ORDERS, Contents, Index, WordList, corpus_of
from senseline_service.api.corpora._schemas import CorpusSchema, CorpusUploadSchema, CorpusWordSchema
from senseline_service.api.jobs import JobRoutes, check_room, client_key, load_job, require_success, start_job
from senseline_service.http import (
    DATA_FORMATS,
    IdConverter,
    Page,
    choice,
    files,
    flag,
    form,
    owner,
    page_of,
    page_slice,
    services,
    table_response,
    text,
)
from senseline_store import Job, StoredRecords, drop_upload, get_job, new_id, save_upload
from senseline_worker.jobs import CORPUS, Draft


class WordsQuery(Page):
    search = text("Only words that have this in them; or, with stars, that match it, as in un*able.")
    sort = choice(WORD_ORDERS[0], WORD_ORDERS, "With a minus, the greatest comes first.")
    content_only = flag(False, "Leave out function words and numbers.")
    format = choice("json", DATA_FORMATS, "A file holds all the words that match.")


def _counts(job: Job) -> Item:
    with services().db.read() as tx:
        found, contents = corpus_of(records := StoredRecords(tx, job.id)), Contents.of(records)
    info, variables = asdict(found) if found else job.spec, contents.variables if contents else {}
    return {
        **{x: info.get(x) for x in ("name", "language", "format", "n_tokens", "n_words", "dimensions")},
        "n_documents": contents and contents.n_documents,
        "variables": [{"name": name, "n_values": n} for name, n in variables.items()],
    }


blueprint = JobRoutes(
    CORPUS, "corpora", "Texts, indexed once", status=CorpusSchema, details=_counts, holds_text=True
)


def named_index(corpus_id: Any) -> Index:
    """Of the corpus that a body's field `corpus` names."""
    with services().db.read() as tx:
        well_formed = isinstance(corpus_id, str) and re.fullmatch(IdConverter.regex, corpus_id)
        job = get_job(tx, corpus_id) if well_formed else None
    if job is None or (job.kind, job.owner) != (CORPUS.name, owner()):
        message = f"There is no corpus {show(corpus_id)}. GET /v1/corpora lists them."
        raise InputError(message, code="unknown_corpus", field="corpus")
    require_success(job)
    return Index(StoredRecords(services().db, job.id))


@contextmanager
def _as_one(uploads: Sequence[NamedStream]) -> Iterator[NamedStream]:
    """Several files go to the worker as a ZIP."""
    if len(uploads) == 1:
        yield uploads[0]
        return
    with TemporaryFile() as packed:
        with ZipFile(packed, "w") as archive:
            for name, stream in uploads:
                if name in archive.NameToInfo:
                    raise InputError(f"Two files are named {show(name)}. Rename one.", field="file")
                with archive.open(name, "w", force_zip64=True) as member:
                    shutil.copyfileobj(stream, member)
        yield f"{(*PurePath(uploads[0][0]).parts, 'texts')[0]}.zip", packed


@blueprint.post("")
@blueprint.describe({202: CorpusSchema}, form=CorpusUploadSchema)
def create_corpus() -> Response:
    """Upload texts, to keep and index them

    Poll the `Location` until `status` is final. Then list its `words`, and name its id as `corpus` in a new
    dataset, a scan or a `second_order` model. Word vectors in word2vec's text format serve only the last.
    """
    db, job_id, job = services().db, new_id(), None
    with db.read() as tx:
        check_room(tx, CORPUS, client_key())
    options = form(CORPUS_OPTIONS, several=True)[1]
    options["language"] = parse_language(options["language"])
    try:
        with _as_one(files("file")) as (name, stream):
            save_upload(db, job_id, stream)
        job = start_job(CORPUS, Draft(spec := options | {"file": name}), spec, id=job_id)
    finally:
        if job is None or job.id != job_id:  # it failed, or repeats an Idempotency-Key
            with db.write() as tx:
                drop_upload(tx, job_id)
    return blueprint.reply(job, 202)


@cached(TTLCache(2, ttl=60), lock=Lock())
def _word_list(corpus_id: str) -> WordList:
    """Typing into a search field asks for it with every letter."""
    return Index(StoredRecords(services().db, corpus_id)).word_list()


@blueprint.get("/<id:corpus_id>/words")
@blueprint.query(WordsQuery)
@blueprint.describe({200: page_of(CorpusWordSchema)}, formats=DATA_FORMATS)
def show_corpus_words(query: Item, corpus_id: str) -> Response:
    """List a corpus's words, with their frequencies"""
    with services().db.read() as tx:
        require_success(load_job(tx, CORPUS.name, corpus_id))
    items, total = _word_list(corpus_id).find(
        query["search"], query["sort"], query["content_only"], page_slice(query)
    )
    if query["format"] == "json":
        return jsonify(items=items, total=total)
    header = list(CorpusWordSchema().fields)
    return table_response(
        Table("words", header, ([x[name] for name in header] for x in items)), query["format"]
    )
