"""The warm worker: it keeps models loaded, and tags new lines while a request waits."""

import logging
import threading
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import numpy as np
from cachetools import LRUCache

from senseline.base import Floats, InputError, Item
from senseline.corpus import Occurrence, SourceError, text_key
from senseline.learning import MOST_KNOWN, Fitted
from senseline.tagging import abstention, predictions
from senseline_store import (
    Database,
    ForgetfulSource,
    Job,
    PredictionRequest,
    Unavailable,
    claim_request,
    get_job,
    newest_tagger,
    save_reply,
    unclaimed_requests,
    word_state,
)
from senseline_worker.jobs import dataset_of, forget_data, learn_word, open_encoded, plan_of

MAX_PREDICTIONS = 16  # at a time
_NEURAL_CHUNK = 8  # lines; a second or two of work, after which another request has its turn
_MOST_WORDS = 100
_MOST_LINES = 5_000  # of one word, whose features are remembered
_IDLE = 900  # seconds, after which lines that were only tagged are forgotten

_log = logging.getLogger("senseline")


@contextmanager
def _logged(action: str, **about: str) -> Iterator[None]:
    """An error would end a thread, or stay unseen in a future that nobody waits for."""
    try:
        yield
    except (*Unavailable, SourceError) as error:
        _log.warning("%s failed, as the data is out of reach: %s", action, error, extra=about)
    except Exception:
        _log.exception("%s failed", action, extra=about)


def _key(line: Occurrence) -> int:
    return hash((text_key(line), repr(line.analyses), repr(line.vector)))


class _Word:
    def __init__(self, db: Database, job: Job, lemma: str) -> None:
        self._db, self._job, self._lemma = db, job, lemma
        with db.read() as tx:
            dataset = plan_of(tx, job)[0]
        encoded = open_encoded(db, job, ForgetfulSource(db, dataset))
        self.encoder, self._own = encoded.encoder(lemma), dict[int, Floats]()
        self._fitted: tuple[int, Fitted] | None = None
        self._seen: dict[int, Floats] = {}
        if dataset.info.by_lemma[lemma].n_occurrences <= MOST_KNOWN:
            keys = map(_key, encoded.source.occurrences_of(lemma))
            self._own.update(zip(keys, encoded.features(lemma), strict=True))

    def fitted(self, changes: int) -> Fitted:
        """A refit may still wait behind a grid. It takes little time, so the latest labels always count."""
        if self._fitted is None or self._fitted[0] != changes:
            with self._db.read() as tx:
                dataset = dataset_of(tx, self._job)
            self._fitted = changes, learn_word(self._db, self._job, self._lemma, dataset).fitted
        return self._fitted[1]

    def features(self, lines: Sequence[Occurrence], most_new: int) -> Floats:
        """Of the first lines, up to the one before which `most_new` had to be computed."""
        keys = []
        new: dict[int, Occurrence] = {}
        for line in lines:
            if (key := _key(line)) not in self._own and key not in self._seen:
                if len(new) == most_new:
                    break
                new[key] = line
            keys.append(key)
        if new:
            self._seen.update(zip(new, self.encoder.features(list(new.values())), strict=True))
        rows = np.array([self._own[key] if key in self._own else self._seen[key] for key in keys])
        self._seen = dict(list(self._seen.items())[-_MOST_LINES:])
        return rows


class Predictor:
    def __init__(self, db: Database) -> None:
        self._db, self._used = db, time.monotonic()
        self._words: LRUCache[tuple[str, str], _Word] = LRUCache(_MOST_WORDS)
        self._requests = ThreadPoolExecutor(MAX_PREDICTIONS)
        self._lane = ThreadPoolExecutor(1)  # all computing, in turns; models are not safe across threads
        threading.Thread(target=self._watch, daemon=True).start()

    def take(self, request_id: str) -> None:
        self._requests.submit(self._answer, request_id)

    def _answer(self, request_id: str) -> None:
        with _logged("Answering a prediction"):  # the request then times out
            with self._db.write() as tx:
                request = claim_request(tx, request_id)
                job = request and get_job(tx, request.tagger_id)
            if request and job:
                reply = self._reply(job, request)
                with self._db.write() as tx:
                    save_reply(tx, request_id, reply)

    def _reply(self, job: Job, request: PredictionRequest) -> Item:
        """An item is None if the time ran out before its line."""
        lines, by_word = [Occurrence(**line) for line in request.lines], defaultdict(list)
        items: list[Item | None] = [None] * len(lines)
        for place, line in enumerate(lines):
            by_word[line.lemma].append(place)
        try:
            for places in by_word.values():
                while places and time.time() < request.deadline:
                    for item in self._lane.submit(self._tag, job, [lines[i] for i in places]).result():
                        items[places.pop(0)] = item
        except InputError as error:
            return {"refused": str(error), "field": error.field}
        except Exception as error:
            _log.exception("Predicting failed", extra={"tagger": job.id})
            return {"failed": f"{type(error).__name__}: {error}".partition("\n")[0]}
        return {"items": items}

    def _word(self, job: Job, lemma: str) -> _Word:
        if (job.id, lemma) not in self._words:
            self._words[job.id, lemma] = _Word(self._db, job, lemma)
        return self._words[job.id, lemma]

    def _tag(self, job: Job, lines: Sequence[Occurrence]) -> list[Item]:
        """Some of the first lines, which are all of one word."""
        lemma, self._used = lines[0].lemma, time.monotonic()
        with self._db.read() as tx:
            (dataset, plan), state = plan_of(tx, job), word_state(tx, job.id, lemma)
        if state is None:
            return [abstention("failed_word" if lemma in dataset.info.by_lemma else "unknown_word")] * len(
                lines
            )
        word = self._word(job, lemma)
        if not (fitted := word.fitted(state)).classifier.senses:
            return [abstention("no_labels")] * len(lines)
        neural = any(model.method.passes for model in plan.models)
        return list(predictions(fitted, word.features(lines, _NEURAL_CHUNK if neural else 500)))

    def _warm(self, job: Job) -> None:
        """Load the models of a tagger, by tagging a line that no store has."""
        with _logged("Loading a tagger", tagger=job.id):  # a prediction will report it too
            with self._db.read() as tx:
                lemma = plan_of(tx, job)[1].words[0].lemma
            self._word(job, lemma).encoder.features([Occurrence("", lemma, left=job.id, target=lemma)])

    @_logged("Forgetting taggers")
    def _forget(self) -> None:
        self._words.clear()
        forget_data()

    def _watch(self) -> None:
        """Take the requests whose messages were lost, forget deleted taggers, and warm up for the newest."""
        warmed = None
        while True:
            with _logged("Looking for predictions"), self._db.read() as tx:
                for request_id in unclaimed_requests(tx):
                    self.take(request_id)
                held = {tagger_id for tagger_id, _ in list(self._words)}
                if held and (
                    time.monotonic() - self._used > _IDLE or not all(get_job(tx, id_) for id_ in held)
                ):
                    self._lane.submit(self._forget)
                if (newest := newest_tagger(tx)) not in (None, warmed) and (job := get_job(tx, newest or "")):
                    warmed, self._used = newest, time.monotonic()
                    self._lane.submit(self._warm, job)
            time.sleep(1)
