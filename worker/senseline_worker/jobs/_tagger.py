"""The stages of a tagger: embed, share, chart, and then read and fit whenever labels come."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np

import senseline_store as store
from senseline.base import FAILED, Floats, InputError, Ints, Notice, counted
from senseline.corpus import Occurrence
from senseline.corpus.readers import parse_json
from senseline.experiment import gather_warnings
from senseline.learning import FeatureMap, suggest
from senseline.tagging import Encoder, Lexicon, count_forms
from senseline_store import Database, ForgetfulSource, Job, Payload, Tx, get_job, senses_of, update_job
from senseline_worker.jobs._inception import Document, Layer
from senseline_worker.jobs._plans import EMBED, SHARE, dataset_of, open_plan, plan_of
from senseline_worker.jobs._stage import JobFailedError, Save, Stage, batch, one_each

_NOT_LEARNED = "not_learned"


def lexicon_of(tx: Tx, job: Job) -> Lexicon:
    return Lexicon(store.word_forms(tx, job.id), plan_of(tx, job)[0].info.language)


def open_encoder(db: Database, job: Job, lemma: str) -> Encoder:
    with db.read() as tx:
        (dataset, plan), chart = plan_of(tx, job), FeatureMap(**store.load_part(tx, job.id, lemma, "chart"))
    return Encoder(plan, ForgetfulSource(db, dataset), lemma, chart)


@dataclass(frozen=True)
class TrainingSet:
    """A word's lines, and then its examples, as of one moment."""

    changes: int
    features: Floats
    senses: list[str | None]
    positions: Ints  # of the lines
    encoded: dict[str, Floats]  # the examples whose features were not stored yet


def load_training_set(db: Database, job: Job, lemma: str) -> TrainingSet:
    with db.read() as tx:
        changes = (store.word_state(tx, job.id, lemma) or (0,))[0]
        senses, found = senses_of(tx, dataset_of(tx, job), lemma), store.load_examples(tx, job.id, lemma)
        features = store.load_part(tx, job.id, lemma, "features")["features"]
    new = [example.line for example in found if example.features is None]
    rows = open_encoder(db, job, lemma).features(new) if new else ()
    encoded = dict(zip((line.id for line in new), rows, strict=True))
    added = (encoded[x.line.id] if x.features is None else x.features for x in found)
    labels = [*senses.values(), *(example.line.sense for example in found)]
    return TrainingSet(
        changes, np.vstack([features, *added], dtype=np.float32), labels, np.array(list(senses)), encoded
    )


def _units(tx: Tx, job: Job, lemmas: Collection[str], per_line: float) -> list[Payload]:
    words = plan_of(tx, job)[0].info.by_lemma
    return batch((0.02 + per_line * words[lemma].n_occurrences, lemma) for lemma in lemmas)


def _chart(db: Database, job: Job, lemmas: Payload) -> Save:
    (source, plan), found = open_plan(db, job), {}
    for lemma in lemmas:
        encoder = Encoder(plan, source, lemma)
        arrays = {"chart": encoder.feature_map.to_arrays(), "features": {"features": encoder.own_features()}}
        found[lemma] = arrays, count_forms(source.occurrences_of(lemma))

    def save(tx: Tx) -> int:
        for lemma, (arrays, forms) in found.items():
            store.save_tagger_word(tx, job.id, lemma, arrays, forms=forms)
        return len(found)

    return save


def _give_up(tx: Tx, job: Job, lemmas: Payload, cause: str) -> int:
    store.save_tagger_word(tx, job.id, lemmas[0], {}, error=cause)
    return 0


def _read(db: Database, job: Job, _: Payload) -> Save:
    with db.read() as tx:
        data, lexicon = store.load_training(tx, job.id), lexicon_of(tx, job)
    found: dict[str, tuple[list[Occurrence | None], str | None]] = {}
    try:
        layer = Layer(body := parse_json(data))
        for item in body["documents"]:
            document = Document(layer, item, lexicon)
            origin = f"inception/{layer.project}/{document.number}/{document.user}"
            found[origin] = list(document.examples()), document.user
    except InputError as error:
        cause = str(error).rstrip(".")
        return lambda tx: _end_training(tx, job, [], cause)

    def save(tx: Tx) -> int:
        for origin, (lines, user) in found.items():
            store.mark_changed(
                tx, job.id, store.replace_examples(tx, job.id, origin, filter(None, lines), user)
            )
        unused = sum(lines.count(None) for lines, _ in found.values())
        return _end_training(
            tx, job, [], f"{counted(unused, 'annotation')} covered no target, or several" if unused else ""
        )

    return save


def _end_training(tx: Tx, job: Job, _: Payload, problem: str) -> int:
    store.drop_training(tx, job.id)
    notice = Notice(_NOT_LEARNED, f"In what INCEpTION last sent, something was not learned: {problem}.")
    update_job(tx, job.id, warnings=[notice] * bool(problem))
    return 0


def _plan_fit(tx: Tx, job: Job) -> list[Payload]:
    """With nothing left to fit, the tagger knows all labels: whoever adds one waits for the job's lock."""
    if stale := store.stale_words(tx, job.id):
        return _units(tx, job, stale, 1e-4)
    failed, dataset = store.failed_words(tx, job.id), dataset_of(tx, job)
    warnings = gather_warnings(
        (Notice(FAILED, f"Failed ({cause})"), lemma, None) for lemma, cause in failed.items()
    )
    if len(failed) == len(dataset.info.words):
        raise JobFailedError(f"No word could be fitted. {warnings[0]}")
    warnings += [note for note in (get_job(tx, job.id) or job).warnings if note.code == _NOT_LEARNED]
    update_job(tx, job.id, warnings=warnings, versions=job.versions | {"labels": dataset.version})
    return []


def _fit(db: Database, job: Job, lemmas: Payload) -> Save:
    found: list[tuple[str, dict[str, Any], int, dict[str, Floats]]] = []
    for lemma in lemmas:
        training = load_training_set(db, job, lemma)
        classifier, verdicts = suggest(training.features, training.senses, len(training.positions))
        arrays = {
            "classifier": classifier.to_arrays(),
            "verdicts": verdicts.to_arrays() | {"positions": training.positions},
        }
        found.append((lemma, arrays, training.changes, training.encoded))

    def save(tx: Tx) -> int:
        for lemma, arrays, changes, encoded in found:
            store.save_tagger_word(tx, job.id, lemma, arrays, fitted=changes)
            store.save_example_features(tx, job.id, encoded)
        return 0

    return save


TAGGER = (
    EMBED,
    SHARE,
    Stage(
        "chart",
        lambda tx, job: _units(tx, job, store.uncharted_words(tx, job.id), 1e-3),
        _chart,
        one_each,
        _give_up,
    ),
    Stage(
        "read",
        lambda tx, job: [[]] * store.has_training(tx, job.id),
        _read,
        give_up=_end_training,
        repeats=True,
    ),
    Stage("fit", _plan_fit, _fit, one_each, _give_up, repeats=True),
)
