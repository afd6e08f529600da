"""Reading the clusters of one run."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from sqlalchemy import select

from senseline.base import UNCLUSTERED, Floats, Ints
from senseline.experiment import Lines
from senseline_store._database import Tx, unpack
from senseline_store._tables import experiment_words, results


@dataclass(frozen=True)
class ClusteredWord:
    lemma: str
    lines: Lines
    positions: Ints  # of `lines` in the file
    labels: Ints
    confidence: Floats | None  # (2, n_lines)
    failed: bool


def clustered_words(tx: Tx, job_id: str, run: int, repeat: int, lemma: str | None) -> list[ClusteredWord]:
    """The words that the run has finished, or failed on, in the order of their lemmas."""
    return sorted(_words(tx, job_id, run, repeat, lemma), key=lambda word: word.lemma)


def _words(tx: Tx, job_id: str, run: int, repeat: int, lemma: str | None) -> Iterator[ClusteredWord]:
    w, r = experiment_words.c, results.c
    query = select(w.lemma, w.details, w.lines, r.labels, r.firmness).where(w.experiment_id == job_id)
    query = query.join(results, (r.experiment_id == w.experiment_id) & (r.lemma == w.lemma) & (r.run == run))
    for row in tx.execute(query.where(w.lemma == lemma) if lemma else query):
        arrays = unpack(row.lines)
        n, lines = len(arrays["rows"]), Lines(arrays["rows"], arrays["senses"], row.details["sense_names"])
        labels, confidence = np.full(n, UNCLUSTERED), None
        if row.labels:
            labels = np.frombuffer(zlib.decompress(row.labels), "<i4").reshape(-1, n)[repeat - 1]
        if row.firmness:
            confidence = np.frombuffer(row.firmness, "<f2").reshape(-1, 2, n)[repeat - 1]
        yield ClusteredWord(row.lemma, lines, arrays["positions"], labels, confidence, not row.labels)


def word_positions(tx: Tx, job_id: str, lemma: str) -> Ints:
    c = experiment_words.c
    return unpack(
        tx.execute(select(c.lines).where(c.experiment_id == job_id, c.lemma == lemma)).scalar_one()
    )["positions"]


class Assignments:
    """The lines of several words in file order. −1 is none, in `senses` as in `clusters`."""

    def __init__(self, words: Sequence[ClusteredWord]) -> None:
        def joined(parts: Iterator[Ints | Floats]) -> Ints:
            return np.concatenate([np.empty(0, np.int8), *parts])

        self.sense_names = [name for word in words for name in word.lines.sense_names]
        starts = np.cumsum([0, *(len(word.lines.sense_names) for word in words)])
        senses = (
            np.where(w.lines.senses < 0, -1, w.lines.senses + s) for w, s in zip(words, starts, strict=False)
        )
        confidence = (
            np.full(len(w.labels), np.nan) if w.confidence is None else w.confidence[0] for w in words
        )
        positions = joined(word.positions for word in words)
        order = np.argsort(positions)
        self.positions, self.clusters = positions[order], joined(word.labels for word in words)[order]
        self.senses, self.confidence = joined(senses)[order], joined(confidence)[order]
