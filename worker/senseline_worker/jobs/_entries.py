"""The entries of one run or of a tagger, for one word or for all. Each word has the record `entry`."""

from collections.abc import Iterable, Iterator
from datetime import timedelta

from senseline.base import Record
from senseline.experiment import Piece, ResultReader, entry_of_run
from senseline.learning import Suggestions
from senseline.tagging import entry_of_tagger
from senseline_store import Database, Job, StoredSource, Tx
from senseline_worker.jobs._kind import Kind, Stage
from senseline_worker.jobs._plans import dataset_of, open_experiment, parent_of, plan_of
from senseline_worker.jobs._tagger import load_part

_HELP = "Choosing examples and collocates"


def _plan(tx: Tx, job: Job) -> Iterable[tuple[float, Piece]]:
    words = dataset_of(tx, job).info.by_lemma
    return [(0.05 + 3e-4 * words[lemma].n_occurrences, [lemma]) for lemma in job.spec["lemmas"]]


def _of_run(db: Database, job: Job, pieces: list[Piece]) -> Iterator[Record]:
    source, plan, records = open_experiment(db, job)
    results, run = ResultReader(records), plan.runs[job.spec["run"] - 1]
    for (lemma,) in pieces:
        (word,) = results.clustered(run.number, job.spec["repeat"], lemma)
        yield Record("entry", lemma, data=entry_of_run(plan, run, source, word))


def _of_tagger(db: Database, job: Job, pieces: list[Piece]) -> Iterator[Record]:
    with db.read() as tx:
        tagger = parent_of(tx, job)
        source, plan = StoredSource(db, dataset_of(tx, job)), plan_of(tx, tagger)[1]
    for (lemma,) in pieces:
        with db.read() as tx:
            suggestions = Suggestions.from_arrays(load_part(tx, tagger, lemma, "suggestions"))
            features = load_part(tx, tagger, lemma, "features")["features"]
        yield Record("entry", lemma, data=entry_of_tagger(plan, source, lemma, suggestions, features))


RUN_ENTRIES = Kind(
    "run_entries", (Stage("draft", _HELP, _of_run, _plan),), derived=True, lifetime=timedelta(days=7)
)
# Every new label makes these out of date, so they are not kept for long.
TAGGER_ENTRIES = Kind(
    "tagger_entries", (Stage("draft", _HELP, _of_tagger, _plan),), derived=True, lifetime=timedelta(hours=1)
)
