"""/v1/corpora"""

from dataclasses import asdict

from flask import Response

from senseline.base import Item
from senseline.corpus import CORPUS_OPTIONS, parse_language
from senseline_service.api.corpora._schemas import CorpusSchema, CorpusUploadSchema
from senseline_service.api.jobs import JobRoutes, check_room, client_key, start_job
from senseline_service.http import form, services
from senseline_store import Job, corpus_info, drop_upload, new_id, save_upload
from senseline_worker.jobs import CORPUS, Draft


def _counts(job: Job) -> Item:
    with services().db.read() as tx:
        info = asdict(found) if (found := corpus_info(tx, job.id, job.owner)) else job.spec
    return {
        name: info.get(name) for name in ("name", "language", "format", "n_tokens", "n_words", "dimensions")
    }


blueprint = JobRoutes(
    CORPUS, "corpora", "Background text", status=CorpusSchema, details=_counts, holds_text=True
)


@blueprint.post("")
@blueprint.describe({202: CorpusSchema}, form=CorpusUploadSchema)
def create_corpus() -> Response:
    """Upload a background corpus, or word vectors

    Plain text, CoNLL-U, a vertical file or word2vec text, gzipped or not. A worker counts it: poll the
    `Location` until `status` is final, then name its id as `corpus` in a `second_order` model.
    """
    db, job_id, job = services().db, new_id(), None
    with db.read() as tx:
        check_room(tx, CORPUS, client_key())
    (name, stream), options = form(CORPUS_OPTIONS)
    spec = options | {"file": name, "language": parse_language(options["language"])}
    try:
        save_upload(db, job_id, stream)
        job = start_job(CORPUS, Draft(spec), spec, id=job_id)
    finally:
        if job is None or job.id != job_id:  # it failed, or repeats an Idempotency-Key
            with db.write() as tx:
                drop_upload(tx, job_id)
    return blueprint.reply(job, 202)
