"""The one stage of a projection."""

from senseline_store import Database, Job, Payload, Tx, get_job, save_projection
from senseline_worker.jobs._experiment import open_word
from senseline_worker.jobs._stage import JobFailedError, Save, Stage


def _project(db: Database, job: Job, _: Payload) -> Save:
    with db.read() as tx:
        experiment = get_job(tx, job.parent_id or "")
    if experiment is None:
        raise JobFailedError("The experiment was deleted.")
    arrays = open_word(db, experiment, job.spec["lemma"]).view(job.spec["model"], job.spec["method"])

    def save(tx: Tx) -> int:
        save_projection(tx, job.id, arrays)
        return 1

    return save


PROJECTION = (Stage("project", lambda tx, job: [[]], _project),)
