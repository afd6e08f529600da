"""A contrast. Like a tagger, it computes a word again whenever its labels change."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from senseline.base import FAILED, InputError, Item, Record, show
from senseline.contrasts import (
    ContrastReader,
    Given,
    Setup,
    WordContrast,
    make_contrast_spec,
    models_of_run,
    set_up,
)
from senseline.experiment import BACKGROUND, EMBEDDING_STEPS, Piece, ResultReader, Step
from senseline.tagging import weights_of
from senseline_store import (
    Database,
    ForgetfulSource,
    Job,
    StoredDataset,
    StoredRecords,
    StoredSource,
    Tx,
    add_tagger,
    clear_errors,
    encoded_by,
    get_job,
    load_examples,
    load_sense_set,
    now,
    read_lines,
    stale_words,
    update_job,
    update_tagger_word,
    word_changes,
)
from senseline_worker.jobs._kind import Draft, JobFailedError, Kind, Output, Stage
from senseline_worker.jobs._plans import dataset_of, plan_of


def _predictor(tx: Tx, spec: dict[str, Any], dataset: StoredDataset) -> tuple[Item, Sequence[Item] | None]:
    """The spec with its run, and the models of its tagger or run."""
    if (kind := next((kind for kind in ("tagger", "experiment") if spec[kind]), None)) is None:
        return spec, None
    job = get_job(tx, spec[kind])
    if job is None or (job.kind, job.dataset_id) != (kind, dataset.id):
        message = (
            f"The dataset has no {kind} {show(spec[kind])}. GET /v1/{kind}s?dataset={dataset.id} lists them."
        )
        raise InputError(message, code=f"unknown_{kind}", field=kind)
    # A tagger that is learning from new labels has succeeded before.
    if job.status != "succeeded" and not (kind == "tagger" and "labels" in job.versions):
        raise InputError(f"The {kind} is {job.status}. It must have succeeded.", code="not_ready", field=kind)
    if kind == "tagger":
        return spec, job.spec["model"]
    run, models = models_of_run(plan_of(tx, job)[1], spec["run"])
    return spec | {"run": run}, models


def _draft(db: Database, dataset: StoredDataset, given: dict[str, Any]) -> Draft:
    spec = make_contrast_spec(given, dataset.info)
    with db.read() as tx:
        spec = _predictor(tx, spec, dataset)[0]
    words = dataset.info.by_lemma
    return Draft(spec, len(words), outputs=[lambda tx, job: add_tagger(tx, job.id, words)])


def _set_up(db: Database, job: Job, _: list[Piece]) -> Iterator[Output]:
    try:
        with db.read() as tx:
            models = _predictor(tx, job.spec, dataset := dataset_of(tx, job))[1]
        lines = read_lines(db, dataset, range(dataset.info.n_occurrences))
        record, document, notices = set_up(job.spec, StoredSource(db, dataset), lines, models)
    except InputError as error:
        raise JobFailedError(str(error)) from None
    yield record
    yield from notices
    plan = Setup.of(record, dataset.info).plan
    spec, total = job.spec | {"document": document}, len(dataset.info.words) + plan.n_blocks
    versions = {"weights": weights_of(plan) if plan.words else []}
    # The time left is worked out from the time spent, to which a download does not belong.
    yield lambda tx, job: update_job(
        tx, job.id, spec=spec, total=total, versions=job.versions | versions, started_at=now()
    )


def _open(tx: Tx, job: Job) -> tuple[StoredDataset, Setup]:
    dataset = dataset_of(tx, job)
    return dataset, Setup.of(StoredRecords(tx, job.id).one("setup"), dataset.info)


def _for_unlabelled(step: Step) -> Stage:
    """An experiment's step, for the words that lack labels."""

    def plan(tx: Tx, job: Job) -> list[tuple[float, Piece]]:
        models = _open(tx, job)[1].plan
        return list(step.pieces(models, StoredRecords(tx, job.id))) if models.words else []

    def run(db: Database, job: Job, pieces: list[Piece]) -> list[Output]:
        with db.read() as tx:
            dataset, setup = _open(tx, job)
        return list(step.run(setup.plan, StoredSource(db, dataset), StoredRecords(db, job.id), pieces))

    return Stage(step.name, step.help, run, plan, step.give_up, counted=step.counted)


def _clusters(db: Database, spec: Item, dataset: StoredDataset, lemma: str) -> list[int]:
    """All −1 if the experiment is gone."""
    clusters = np.full(dataset.info.by_lemma[lemma].n_occurrences, -1)
    with db.read() as tx:
        if get_job(tx, spec["experiment"]):
            for word in ResultReader(StoredRecords(tx, spec["experiment"])).clustered(spec["run"], 1, lemma):
                clusters[word.lines.rows] = word.labels
    return list(clusters.tolist())


def _given(db: Database, spec: Item, dataset: StoredDataset, lemma: str) -> Given:
    with db.read() as tx:
        examples = load_examples(tx, spec["tagger"], lemma) if spec["tagger"] else []
        # With no predictor of its own, it speaks of the senses that the dataset's entries show.
        own = None if spec["tagger"] or spec["experiment"] else encoded_by(tx, dataset.id, lemma).get(lemma)
        senses = load_sense_set(tx, dataset, lemma, own).senses
    clusters = partial(_clusters, db, spec, dataset, lemma) if spec["experiment"] else None
    return Given(senses, [x.line for x in examples], clusters)


def _plan_words(tx: Tx, job: Job) -> Iterator[tuple[float, Piece]]:
    words = dataset_of(tx, job).info.by_lemma
    return ((0.02 + 2e-4 * words[lemma].n_occurrences, [lemma]) for lemma in stale_words(tx, job.id))


def _compare(db: Database, job: Job, pieces: list[Piece]) -> Iterator[Output]:
    with db.read() as tx:  # in this order, a label that comes meanwhile leaves its word out of date
        changes = word_changes(tx, job.id, [lemma for (lemma,) in pieces])
        dataset, setup = _open(tx, job)
    source, records = ForgetfulSource(db, dataset), StoredRecords(db, job.id)
    for lemma, seen in changes.items():
        given = _given(db, job.spec, dataset, lemma)
        yield from WordContrast(job.spec, setup, source, records, lemma, given).records()
        yield partial(_mark, lemma, {"fitted": seen})


def _mark(lemma: str, state: Item, tx: Tx, job: Job) -> None:
    update_tagger_word(tx, job.id, lemma, **state)


def _give_up(piece: Piece, cause: str) -> list[Output]:
    return [Record("contrast", piece[0], error=cause), partial(_mark, piece[0], {"error": cause})]


def _finish(tx: Tx, job: Job) -> None:
    """With no word out of date, it knows all labels: whoever adds one waits for the job's lock."""
    earlier = (get_job(tx, job.id) or job).warnings
    reader = ContrastReader(job.spec, StoredRecords(tx, job.id), lambda positions: (), earlier)
    if all(word["message_codes"] == [FAILED] for word in reader.words()):
        failure = next(notice for notice in reader.warnings() if notice.code == FAILED)
        raise JobFailedError(f"No word could be compared. {failure}")
    versions = job.versions | {"labels": dataset_of(tx, job).version}
    update_job(tx, job.id, warnings=reader.warnings(), versions=versions)


def _reopen(tx: Tx, job: Job) -> None:
    clear_errors(tx, job.id)
    update_job(tx, job.id, done=0)


_COMPARE = Stage("compare", "Comparing the groups", _compare, _plan_words, _give_up)
_STAGES = (
    Stage(
        "group",
        "Sorting the lines into groups",
        _set_up,
        lambda tx, job: [] if StoredRecords(tx, job.id).count("setup") else [(1.0, [])],
        counted=False,
        timed=False,  # it downloads the models
    ),
    *map(_for_unlabelled, EMBEDDING_STEPS),
    _for_unlabelled(BACKGROUND),
    _COMPARE,
    replace(_COMPARE, name="update", help="Taking in new labels", counted=False, repeats=True),
)
CONTRAST = Kind("contrast", _STAGES, _draft, _finish, _reopen)
