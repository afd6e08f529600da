"""Which of a word's lines have which context words. The key words of any selection follow from that."""

from collections.abc import Iterator
from datetime import timedelta

from senseline.analysis import context_vocabulary
from senseline.base import Record, pack_matrix
from senseline.corpus import Word
from senseline.experiment import Piece, read_word
from senseline_store import Database, Job
from senseline_worker.jobs._kind import Kind, Stage
from senseline_worker.jobs._plans import open_experiment


def _count(db: Database, job: Job, _: list[Piece]) -> Iterator[Record]:
    source, plan, records = open_experiment(db, job)
    word = Word(source, job.spec["lemma"], read_word(records, job.spec["lemma"])[0].rows)
    present, names = context_vocabulary(word.contexts(plan.analyser), source.info.language)
    yield Record("vocabulary", data=names, arrays=pack_matrix(present))


VOCABULARY = Kind(
    "vocabulary",
    (Stage("index", "Counting the context words", _count),),
    derived=True,
    lifetime=timedelta(days=7),
)
