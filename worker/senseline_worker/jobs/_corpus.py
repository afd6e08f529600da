"""The one stage of a corpus: count it."""

from tempfile import TemporaryFile

from senseline.base import InputError
from senseline.corpus import count_corpus
from senseline_store import Database, Job, Payload, Tx, copy_upload, pack, save_corpus, update_job
from senseline_worker.jobs._stage import JobFailedError, Save, Stage


def _count(db: Database, job: Job, _: Payload) -> Save:
    options = {name: value for name, value in job.spec.items() if name != "file"}
    with TemporaryFile() as file:
        copy_upload(db, job.id, file)
        try:
            info, arrays = count_corpus((job.spec["file"], file), options)
        except InputError as error:
            raise JobFailedError(str(error)) from None
    packed = pack(arrays)

    def save(tx: Tx) -> int:
        save_corpus(tx, job.id, info, packed)
        update_job(tx, job.id, warnings=info.warnings)
        return 1

    return save


CORPUS = (Stage("count", lambda tx, job: [[]], _count),)
