"""A tagger. Its words are encoded once, and fitted again whenever labels come.

Each word has the records `feature_map`, `features` and `suggestions`.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from senseline.base import FAILED, Floats, InputError, Notice, Record, counted
from senseline.corpus import Occurrence
from senseline.corpus.readers import parse_json
from senseline.experiment import BACKGROUND, EMBEDDING_STEPS, Piece, gather_warnings
from senseline.learning import Fitted
from senseline.senses import SenseSet
from senseline.tagging import (
    Lexicon,
    encode_word,
    make_tagger_plan,
    reads_definitions,
    weights_of,
)
from senseline_store import (
    Database,
    ForgetfulSource,
    Job,
    StoredDataset,
    StoredRecords,
    StoredSource,
    Tx,
    add_tagger,
    add_warnings,
    clear_errors,
    example_origins,
    failed_words,
    has_training,
    load_examples,
    load_sense_set,
    load_training,
    mark_changed,
    positions_of,
    replace_examples,
    save_example_features,
    set_training,
    stale_words,
    unencoded_words,
    update_job,
    update_tagger_word,
    word_changes,
)
from senseline_worker.jobs._inception import Document, Layer
from senseline_worker.jobs._kind import Draft, JobFailedError, Kind, Output, Stage
from senseline_worker.jobs._plans import DOWNLOAD, as_stage, dataset_of, open_encoded, open_plan, plan_of

_NOT_LEARNED = "not_learned"
_UNUSED = Notice("definitions_unused", "This tagger reads uploaded vectors, so it cannot use definitions.")


def lexicon_of(tx: Tx, job: Job) -> Lexicon:
    forms = {record.lemma: record.data for record in StoredRecords(tx, job.id).find("feature_map")}
    return Lexicon(forms, plan_of(tx, job)[0].info.language)


@dataclass(frozen=True)
class Learned:
    sense_set: SenseSet
    fitted: Fitted
    new_examples: dict[str, Floats]  # the features that were not stored yet


def learn_word(db: Database, job: Job, lemma: str, dataset: StoredDataset) -> Learned:
    """From the dataset's labels and kept senses, and from the examples that tools sent."""
    with db.read() as tx:
        sense_set, examples = load_sense_set(tx, dataset, lemma, None), load_examples(tx, job.id, lemma)
    new = [example.line for example in examples if example.features is None]
    rows = open_encoded(db, job, ForgetfulSource(db, dataset)).encoder(lemma).features(new) if new else ()
    encoded = dict(zip((line.id for line in new), rows, strict=True))
    taught = [(encoded[x.line.id] if x.features is None else x.features, x.line.sense) for x in examples]
    return Learned(*open_encoded(db, job, StoredSource(db, dataset)).learn(sense_set, taught), encoded)


def _draft(db: Database, dataset: StoredDataset, spec: dict[str, Any]) -> Draft:
    plan = make_tagger_plan(spec, StoredSource(db, dataset))
    total = len(plan.words) + plan.n_blocks
    return Draft(plan.spec, total, outputs=[lambda tx, job: add_tagger(tx, job.id, dataset.info.by_lemma)])


def _words(
    chosen: Callable[[Tx, str], list[str]], per_line: float, tx: Tx, job: Job
) -> Iterator[tuple[float, Piece]]:
    words = plan_of(tx, job)[0].info.by_lemma
    return ((0.02 + per_line * words[lemma].n_occurrences, [lemma]) for lemma in chosen(tx, job.id))


def _give_up_word(piece: Piece, cause: str) -> list[Output]:
    return [lambda tx, job: update_tagger_word(tx, job.id, piece[0], error=cause)]


def _encode(db: Database, job: Job, pieces: list[Piece]) -> Iterator[Output]:
    source, plan = open_plan(db, job)
    if weights := weights_of(plan):
        yield lambda tx, job: update_job(tx, job.id, versions={"weights": weights} | job.versions)
    for (lemma,) in pieces:
        yield from encode_word(plan, source, lemma)


def _read(db: Database, job: Job, piece: list[Piece]) -> list[Output]:
    """The oldest request that waits. The stage repeats while there are more."""
    with db.read() as tx:
        requests, lexicon = load_training(tx, job.id)[:1], lexicon_of(tx, job)
    if not requests:
        return []
    found: dict[str, tuple[list[Occurrence | None], str | None]] = {}
    try:
        layer = Layer(body := parse_json(requests[0]))
        project = f"inception/{layer.project}/"
        for item in body["documents"]:
            document = Document(layer, item, lexicon)
            found[f"{project}{document.number}/{document.user}"] = list(document.examples()), document.user
    except InputError as error:
        return _end_reading(piece, str(error).rstrip("."), requests[0])

    def save(tx: Tx, job: Job) -> None:
        # INCEpTION sends all of a user's documents that have annotations, and no others.
        users = {str(user) for _, user in found.values()}
        for origin in example_origins(tx, job.id, project) - found.keys():
            if origin.removeprefix(project).partition("/")[2] in users or not found:
                mark_changed(tx, job.id, replace_examples(tx, job.id, origin, [], None))
        for origin, (lines, user) in found.items():
            mark_changed(tx, job.id, replace_examples(tx, job.id, origin, filter(None, lines), user))

    unused = sum(lines.count(None) for lines, _ in found.values())
    problem = f"{counted(unused, 'annotation')} covered no target, or several" if unused else ""
    return [save, *_end_reading(piece, problem, requests[0])]


def _end_reading(_: Piece, problem: str, request: bytes | None = None) -> list[Output]:
    """A later request may have come meanwhile, and stays. With no `request`, the oldest is given up."""
    notice = Notice(_NOT_LEARNED, f"In what INCEpTION last sent, something was not learned: {problem}.")

    def drop(tx: Tx, job: Job) -> None:
        waiting = load_training(tx, job.id)
        set_training(tx, job.id, [other for other in waiting if other != (request or waiting[0])])

    return [
        drop,
        lambda tx, job: add_warnings(tx, job.id, [notice] if problem else [], replacing=_NOT_LEARNED),
    ]


def _fit(db: Database, job: Job, pieces: list[Piece]) -> Iterator[Output]:
    with db.read() as tx:  # in this order, a label that comes meanwhile leaves its word out of date
        changes, dataset = word_changes(tx, job.id, [lemma for (lemma,) in pieces]), dataset_of(tx, job)
        positions = {lemma: positions_of(tx, dataset.id, lemma) for lemma in changes}
    for lemma, seen in changes.items():
        learned = learn_word(db, job, lemma, dataset)
        arrays = learned.sense_set.lines.to_arrays() | {"positions": positions[lemma]}
        yield Record("suggestions", lemma, data=dataset.version, arrays=arrays)
        yield partial(_mark_fitted, lemma, seen, learned.new_examples)


def _mark_fitted(lemma: str, changes: int, encoded: dict[str, Floats], tx: Tx, job: Job) -> None:
    update_tagger_word(tx, job.id, lemma, fitted=changes)
    save_example_features(tx, job.id, encoded)


def _finish(tx: Tx, job: Job) -> None:
    """With nothing left to fit, the tagger knows all labels: whoever adds one waits for the job's lock."""
    failed, dataset = failed_words(tx, job.id), dataset_of(tx, job)
    warnings = gather_warnings(
        (Notice(FAILED, f"Failed ({why})"), lemma, None) for lemma, why in failed.items()
    )
    if len(failed) == len(dataset.info.words):
        raise JobFailedError(f"No word could be fitted. {warnings[0]}")
    add_warnings(tx, job.id, warnings, replacing=FAILED)
    if not reads_definitions(plan_of(tx, job)[1]):
        unused = [_UNUSED] if any(sense.definition for sense in dataset.info.inventory) else []
        add_warnings(tx, job.id, unused, replacing=_UNUSED.code)
    update_job(tx, job.id, versions=job.versions | {"labels": dataset.version})


def _reopen(tx: Tx, job: Job) -> None:
    clear_errors(tx, job.id)
    update_job(tx, job.id, done=0)


_STAGES = (
    DOWNLOAD,
    *map(as_stage, EMBEDDING_STEPS),
    as_stage(BACKGROUND),
    Stage("encode", "Comparing the lines", _encode, partial(_words, unencoded_words, 1e-3), _give_up_word),
    Stage(
        "read",
        "Reading what INCEpTION sent",
        _read,
        lambda tx, job: [(1.0, [])] if has_training(tx, job.id) else [],
        _end_reading,
        counted=False,
        repeats=True,
    ),
    Stage(
        "fit",
        "Learning from the labels",
        _fit,
        partial(_words, stale_words, 1e-4),
        _give_up_word,
        counted=False,
        repeats=True,
    ),
)
TAGGER = Kind("tagger", _STAGES, _draft, _finish, _reopen)
