"""What a scan finds, and how long it takes. Name cases, or none for all. It reads with the quick model."""

import csv
import gzip
import random
import re
import sys
import time
from collections import Counter, defaultdict
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from sklearn.metrics import roc_auc_score

from benchmarks.definitions import labelled_words, weights_without
from benchmarks.timing import run_cases, seconds
from senseline import read_corpus, run_scan
from senseline.base import MemoryRecords
from senseline.corpus import function_words, stem_of
from senseline.indexing import Index
from senseline.scanning import SCAN_STEPS, Work, draft_scan
from tests.support.data import ENGLISH, shared
from tests.support.servers import Postgres
from tests.support.services import Deployed

_ADDRESSES = "corpora/state-of-the-union.csv.gz"
_FINE = {"Senseval-2": "fine senses", "German": "fine senses"}
_LEAST_HIDDEN = 5  # lines


def _addresses():
    csv.field_size_limit(1 << 30)
    with gzip.open(shared(_ADDRESSES), "rt", encoding="utf-8") as file:
        return list(csv.DictReader(file))


def _write(rows, folder):
    with (path := Path(folder, "texts.csv")).open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return path


def _indexed(rows, language="en"):
    with TemporaryDirectory() as folder:
        return read_corpus(_write(rows, folder), language=language)


def _halved(rows, seed):
    halves = random.Random(seed).sample([i % 2 for i in range(len(rows))], len(rows))
    return [row | {"half": "ab"[half]} for row, half in zip(rows, halves, strict=True)]


def _report(scan):
    states = Counter(x["state"] for x in scan.candidates())
    print(f"{states.total():,} candidates, {states.total() - states['unread']} read, {states['lead']} leads")
    return [x["lemma"] for x in scan.words()]


def _planted(seed):
    """In half of the documents, each of ten nouns takes the place of another. All are drawn at random."""
    rows = _halved(_addresses(), seed)
    counts = Counter(word for row in rows for word in re.findall(r"\w+", row["text"]))
    nouns = sorted(
        word
        for word, n in counts.items()
        if word.islower() and 150 <= n + counts[f"{word}s"] <= 1_000 and counts[f"{word}s"] > 15
        if not any(counts[word.removesuffix("e") + ending] for ending in ("ed", "ing"))
        if not word.endswith("ing") and word not in function_words("en")  # no verb's form, and no numeral
    )
    drawn = random.Random(seed).sample(nouns, 20)
    instead = dict(zip(drawn[:10], drawn[10:], strict=True))
    pattern = re.compile(rf"\b({'|'.join(instead)})(s?)\b")
    for row in (row for row in rows if row["half"] == "b"):
        row["text"] = pattern.sub(lambda found: instead[found[1]] + found[2], row["text"])
    scan = run_scan(_indexed(rows), "half")
    leads, first = _report(scan)[:20], [x["lemma"] for x in scan.candidates()]
    for other, word in instead.items():
        places = (x.index(word) + 1 if word in x else "none" for x in (first, leads))
        print("{} for {}: in the first list {}, among the leads {}".format(word, other, *places))
    print(f"{len(set(leads) & set(instead.values()))} of 10 are among the first 20 leads: {leads}")


def planted():
    for seed in range(4):
        _planted(seed)


def shuffled(words=30):
    """Later words of the first list must meet the strictest threshold, so they are left unread."""
    rows = _addresses()
    for seed in (1, 2, 3):
        years = random.Random(seed).sample([row["year"] for row in rows], len(rows))
        corpus = _indexed([row | {"year": year} for row, year in zip(rows, years, strict=True)])
        print(_report(run_scan(corpus, "year", bins=[1900], words=words)))


def _second_sense(right):
    """Which definitions are those of the lines' second commonest sense, or None if it is too rare."""
    labels, counts = np.unique(np.array(right)[np.any(right, axis=1)], axis=0, return_counts=True)
    if len(labels) < 2 or counts[second := np.argsort(-counts, kind="stable")[1]] < _LEAST_HIDDEN:
        return None
    return labels[second]


def _inventories():
    """The kind of trial, the word, its language, its lines, its senses, and which of those fit each line."""
    for data, lemma, language, rows, senses, right in labelled_words():
        if data.startswith("homonyms"):
            own = np.flatnonzero(np.any(right, axis=0))
            yield "clear homonyms", lemma, language, rows, [senses[i] for i in own], np.array(right)[:, own]
            yield "clear homonyms, among all the wordnet's definitions", lemma, language, rows, senses, right
        elif data in ("Senseval-2", "German"):
            yield "fine senses", lemma, language, rows, senses, right


def _gap(word, language, rows, senses):
    """The score of its lead, or 0."""
    corpus = _indexed([{"text": f"{x['left']} {x['target']} {x['right']}"} for x in rows], language)
    entry = [{"lemma": word, "sense": x.key, "definition": x.definition} for x in senses]
    leads = run_scan(corpus, against="dictionary", senses=entry, lemmas=[word]).words()
    return leads[0]["score"] if leads else 0.0


def hidden():
    """Each labelled word is scanned with a sense hidden, and with none hidden.

    A shorter entry must not be enough for a lead, so it is also scanned without that sense's lines. The match
    has the weights that were fitted without the word.
    """
    scores, taken = defaultdict(list), Counter()
    for kind, lemma, language, rows, senses, right in _inventories():
        if taken[kind, lemma] >= 2 or (gone := _second_sense(right)) is None:
            continue
        taken[kind, lemma] += 1
        fewer = [sense for sense, is_gone in zip(senses, gone, strict=True) if not is_gone]
        others = [row for row, own in zip(rows, right, strict=True) if not (gone & own).any()]
        with weights_without(lemma):
            trials = ((rows, fewer), (rows, senses), (others, fewer))
            scores[kind].append([_gap(stem_of(lemma), language, *trial) for trial in trials])
    for kind, found in scores.items():
        lacking, *controls = np.array(found).T
        print(f"{kind}: {len(found)} samples of {sum(key[0] == kind for key in taken)} words")
        print(f"  a sense hidden: a lead in {np.mean(lacking > 0):.0%}")
        for name, control in zip(("none hidden", "its lines gone too"), controls, strict=True):
            auc = roc_auc_score(np.repeat([1, 0], len(found)), [*lacking, *control])
            print(f"  {name}: a lead in {np.mean(control > 0):.0%}, AUC {auc:.2f}")


def _first_list(rows):
    begun, corpus = time.process_time(), _indexed(rows)
    indexed, index, records = time.process_time(), Index(corpus.records), MemoryRecords()
    spec = draft_scan({"by": "year", "bins": [1900]}, index, None)[0]
    for step in SCAN_STEPS[:3]:
        for piece in step.left(spec, records):
            records.save(list(step.run(Work(spec, index, records, corpus.records.save), piece)))
    hits = sum(x["frequency"] for x in records.one("candidates").data)
    print(
        f"{corpus.info.n_tokens:,} words: indexed in {indexed - begun:.1f} s, "
        f"first list in {time.process_time() - indexed:.1f} s, its words have {hits:,} lines"
    )


def growth():
    """A tenth of the addresses, and all of them. Times are those of the processor."""
    rows = _addresses()
    for some in (rows[:1] + rows[-1:], rows[::10], rows):  # the first only loads the lemmatiser
        _first_list(some)


def workers(words=16):
    """On PostgreSQL and Redis. Meanwhile a client labels lines."""
    rows = _addresses()[::4]
    for count in (1, 2):
        with (
            TemporaryDirectory() as folder,
            Postgres() as postgres,
            Deployed(Path(folder), postgres, count) as service,
        ):
            api, begun = service.api, time.perf_counter()
            file = "texts.csv", _write(rows, folder).read_bytes()
            corpus = api.finish(api.post("/v1/corpora", files={"file": file}).headers["Location"])
            indexed, dataset, waits = time.perf_counter(), api.upload(ENGLISH), []
            body = {"corpus": corpus["id"], "by": "year", "bins": [1900], "words": words}
            path, line = api.post("/v1/scans", json=body).headers["Location"], min(api.senses(dataset))
            while (job := api.json(path, wait=1))["status"] in ("queued", "running"):
                waits.append(seconds(partial(api.label, dataset, {line: str(len(waits) % 2)})))
            print(
                f"{count} worker(s): indexed in {indexed - begun:.0f} s, {job['n_read']} words scanned in "
                f"{time.perf_counter() - indexed:.0f} s, a label saved in {1_000 * np.median(waits):.0f} ms"
            )


if __name__ == "__main__":
    run_cases({case.__name__: case for case in (planted, shuffled, hidden, growth, workers)}, sys.argv[1:])
