"""A view: what a request needs to know of some words, kept for a while. Each word has the record `view`.

The spec has the `view`'s name, the `words`, and all else that the answer depends on. A sense set is learned
afresh from the labels of the job's version, so no view of one is ever out of date.
"""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from datetime import timedelta

import numpy as np

from senseline.base import Record, pack_matrix
from senseline.corpus import Word
from senseline.experiment import Piece, ResultReader, describe_word, entry_of_run, read_word
from senseline.senses import SenseSet, context_vocabulary, describe, parts_of
from senseline.tagging import Encoded
from senseline_store import (
    Database,
    Job,
    StoredRecords,
    StoredSource,
    Tx,
    as_of,
    get_job,
    load_sense_set,
    positions_of,
)
from senseline_worker.jobs._kind import Kind, Stage
from senseline_worker.jobs._plans import dataset_of, open_encoded, open_experiment, parent_of
from senseline_worker.jobs._tagger import learn_word


def _of_run(db: Database, job: Job, lemma: str) -> Record:
    source, plan, records = open_experiment(db, job)
    run, make = (
        plan.runs[job.spec["run"] - 1],
        entry_of_run if job.spec["view"] == "run_entry" else describe_word,
    )
    (word,) = ResultReader(records).clustered(run.number, job.spec["repeat"], lemma)
    return Record("view", data=make(plan, run, source, word))


def _vocabulary(db: Database, job: Job, lemma: str) -> Record:
    """Which lines have which context words. The key words of any selection follow from that."""
    source, plan, records = open_experiment(db, job)
    word = Word(source, lemma, read_word(records, lemma)[0].rows)
    present, names = context_vocabulary(word.contexts(plan.analyser), source.info.language)
    return Record("view", data=names, arrays=pack_matrix(present))


def _learned(db: Database, job: Job, lemma: str) -> tuple[SenseSet, StoredSource, Encoded | None]:
    """By the job's parent, which is a tagger; or else by the job that its spec names for the word."""
    with db.read() as tx:
        dataset = as_of(tx, dataset_of(tx, job), job.dataset_version)
        by = parent_of(tx, job) if job.parent_id else get_job(tx, job.spec["jobs"].get(lemma, ""))
        sense_set = load_sense_set(tx, dataset, lemma, by.id if by else None)
    source = StoredSource(db, dataset)
    if by is None:
        return sense_set, source, None
    encoded = open_encoded(db, by, source)
    if job.parent_id:
        return learn_word(db, by, lemma, dataset).sense_set.by_frequency(), source, encoded
    return encoded.learn(sense_set)[0], source, encoded


def _entry(db: Database, job: Job, lemma: str) -> Record:
    sense_set, source, encoded = _learned(db, job, lemma)
    word = Word(source, lemma, np.arange(len(sense_set.typicality)))
    return Record("view", data=describe(sense_set, word, encoded.plan.analyser if encoded else "auto"))


def _lines(db: Database, job: Job, lemma: str) -> Record:
    with db.read() as tx:
        positions = positions_of(tx, job.dataset_id or "", lemma)
    return Record("view", arrays=_learned(db, job, lemma)[0].lines.to_arrays() | {"positions": positions})


def _parts(db: Database, job: Job, lemma: str) -> Record:
    (sense_set, source, encoded), spec = _learned(db, job, lemma), job.spec
    if spec["sense"] is None:
        (word,) = ResultReader(StoredRecords(db, spec["experiment"])).clustered(spec["run"], 1, lemma)
        rows = word.lines.rows[word.labels == spec["cluster"]]
    else:
        rows = sense_set.lines.lines_of(spec["sense"])
    parts = parts_of(encoded.features(lemma), rows, source.occurrences_of(lemma)) if encoded else ()
    return Record("view", data=list(parts))


_VIEWS: dict[str, Callable[[Database, Job, str], Record]] = {
    "clusters": _of_run,
    "run_entry": _of_run,
    "vocabulary": _vocabulary,
    "entry": _entry,
    "lines": _lines,
    "parts": _parts,
}


def _plan(tx: Tx, job: Job) -> Iterable[tuple[float, Piece]]:
    words = dataset_of(tx, job).info.by_lemma
    return [(0.05 + 3e-4 * words[lemma].n_occurrences, [lemma]) for lemma in job.spec["words"]]


def _run(db: Database, job: Job, pieces: list[Piece]) -> Iterator[Record]:
    return (replace(_VIEWS[job.spec["view"]](db, job, lemma), lemma=lemma) for (lemma,) in pieces)


VIEW = Kind(
    "view", (Stage("view", "Reading the lines", _run, _plan),), derived=True, lifetime=timedelta(hours=1)
)
