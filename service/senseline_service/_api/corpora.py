"""/v1/corpora"""

from dataclasses import asdict
from typing import Any

from flask import Response, url_for

from senseline.corpus import CORPUS_OPTIONS, parse_language
from senseline_service._api import routes
from senseline_service._api.context import owner, services
from senseline_service._api.jobs import check_room, client_key, job_item, job_response, load_job, start_job
from senseline_service._api.json_schema import ref
from senseline_service._api.parsing import Page, form
from senseline_store import Job, Tx, corpus_info, delete_corpus, drop_upload, list_jobs, new_id, save_upload

blueprint = routes.Routes("corpora", __name__, url_prefix="/v1/corpora", description="Background text")


def _counts(tx: Tx | None, job: Job) -> dict[str, Any]:
    info = asdict(found) if tx and (found := corpus_info(tx, job.id, job.owner)) else job.spec
    return {
        name: info.get(name) for name in ("name", "language", "format", "n_tokens", "n_words", "dimensions")
    }


@blueprint.post("")
@blueprint.describe({202: "Corpus"}, body={"multipart/form-data": {"schema": ref("CorpusUpload")}})
def create_corpus() -> Response:
    """Upload a background corpus, or word vectors

    Plain text, CoNLL-U, a vertical file or word2vec text, gzipped or not. A worker counts it: poll the
    `Location` until `status` is final, then name its id as `corpus` in a `second_order` model.
    """
    with services().db.read() as tx:
        check_room(tx, client_key())
    (name, stream), options = form(CORPUS_OPTIONS)
    spec, job_id, db = (
        options | {"file": name, "language": parse_language(options["language"])},
        new_id(),
        services().db,
    )
    job = None
    try:
        save_upload(db, job_id, stream)
        job = start_job(spec, lambda tx, _: None, id=job_id, kind="corpus", spec=spec, total=1, warnings=[])
    finally:
        if job is None or job.id != job_id:  # it failed, or repeats an Idempotency-Key
            with db.write() as tx:
                drop_upload(tx, job_id)
    return job_response(job, 202, url_for(".show_corpus", corpus_id=job.id), **_counts(None, job))


@blueprint.get("")
@blueprint.query(Page)
@blueprint.describe({200: routes.page("Corpus")})
def show_corpora(query: dict[str, Any]) -> Any:
    """List corpora, newest first"""
    with services().db.read() as tx:
        page, total = list_jobs(tx, "corpus", owner(), query["limit"], query["offset"])
        return {"items": [job_item(job) | _counts(tx, job) for job in page], "total": total}


@blueprint.get("/<id:corpus_id>")
@blueprint.describe({200: "Corpus", 304: None})
def show_corpus(corpus_id: str) -> Response:
    """Poll a corpus"""
    with services().db.read() as tx:
        job = load_job(tx, "corpus", corpus_id)
        return job_response(job, **_counts(tx, job))


@blueprint.delete("/<id:corpus_id>")
@blueprint.describe({204: None})
def remove_corpus(corpus_id: str) -> Response:
    """Delete a corpus. Finished experiments keep their results"""
    with services().db.write() as tx:
        delete_corpus(tx, load_job(tx, "corpus", corpus_id, lock=True).id, owner())
    services().db.scrub()
    return Response(status=204)
