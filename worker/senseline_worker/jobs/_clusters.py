"""The descriptions of one run's clusters, for one word or for all."""

from collections.abc import Iterator
from datetime import timedelta

from senseline.base import Record
from senseline.experiment import Piece, ResultReader, describe_word
from senseline_store import Database, Job, StoredRecords, Tx
from senseline_worker.jobs._kind import Kind, Stage
from senseline_worker.jobs._plans import open_experiment, parent_of, plan_of


def _plan(tx: Tx, job: Job) -> Iterator[tuple[float, Piece]]:
    experiment = parent_of(tx, job)
    words = plan_of(tx, experiment)[0].info.by_lemma
    for outcome in StoredRecords(tx, experiment.id).find("outcome", job.spec["lemma"], job.spec["run"]):
        if not outcome.error:
            yield 0.005 + 2e-5 * words[outcome.lemma].n_occurrences, [outcome.lemma]


def _describe(db: Database, job: Job, pieces: list[Piece]) -> Iterator[Record]:
    source, plan, records = open_experiment(db, job)
    results, run = ResultReader(records), plan.runs[job.spec["run"] - 1]
    for (lemma,) in pieces:
        (word,) = results.clustered(run.number, job.spec["repeat"], lemma)
        yield Record("clusters", lemma, data=describe_word(plan, run, source, word))


CLUSTERS = Kind(
    "clusters",
    (Stage("describe", "Describing the clusters", _describe, _plan),),
    derived=True,
    lifetime=timedelta(days=7),
)
