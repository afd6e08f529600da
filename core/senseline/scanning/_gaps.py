"""The groups of a word's lines that fit none of a dictionary's senses."""

from collections.abc import Sequence
from dataclasses import asdict

import numpy as np

from senseline.base import InputError, Ints, Item
from senseline.dictionaries import (
    Comparison,
    DictionarySense,
    Match,
    Wordnets,
    WordnetUnavailableError,
    compare,
    match,
    open_wordnets,
)
from senseline.models import SAME_SENSE
from senseline.scanning._sample import Sample
from senseline.scanning._work import Work

_LEAST_LINES = 4
# The least chance that a group's sense is missing. Among a wordnet's many senses it is higher for all groups.
_LEAD, _LEAD_IN_WORDNET = 0.2, 0.3
# For the group that fits best, which may be all of the lines. Less would flag every entry of one sense.
_LEAD_ALONE = 0.5
_APART = 0.22  # a little finer than an entry's reading, where a rare sense often hides in a common one


def _wordnets(work: Work) -> Wordnets:
    try:
        return open_wordnets(work.index.contents.language)
    except WordnetUnavailableError as error:
        raise InputError(
            f"{error} Or give a dictionary of your own in `senses`.", code="unavailable"
        ) from None


def has_entries(work: Work, lemmas: Sequence[str]) -> list[bool]:
    if work.dictionary is None:
        return _wordnets(work).own.has(lemmas)
    return [bool(work.entry(lemma)) for lemma in lemmas]


def _known_senses(work: Work, lemma: str) -> list[DictionarySense]:
    if work.dictionary is None:
        return _wordnets(work).senses(lemma)
    rows = work.entry(lemma)
    return [
        DictionarySense(row["sense"], row["definition"], row.get("part_of_speech"), rank=rank)
        for rank, row in enumerate(row for row in rows if row.get("definition"))
    ]


def _gaps(comparison: Comparison, labels: Ints, least: float) -> list[tuple[int, Match]]:
    """The groups that have enough lines and fit badly, each with its match."""
    sizes = np.bincount(labels[labels >= 0])
    found = [(i, x) for i, x in enumerate(match(comparison, labels)) if sizes[i] >= _LEAST_LINES]
    best = min((x.missing for _, x in found), default=0.0)
    return [(i, x) for i, x in found if x.missing >= (least if x.missing > best else _LEAD_ALONE)]


def judge_by_dictionary(work: Work, sample: Sample, n_blocks: int) -> Item | bool:
    """The lead, or else whether to read more lines."""
    if not (known := _known_senses(work, sample.word.lemma)) or not len(sample.common):
        return False
    assert SAME_SENSE.calibration
    labels: Ints = np.isin(sample.word.rows, sample.common) - 1
    apart = np.inf
    for finer, separation in sample.readings():
        if separation >= _APART:
            labels, apart = finer, separation
    comparison = compare(sample.word, SAME_SENSE, known)
    least = _LEAD_IN_WORDNET if work.dictionary is None else _LEAD
    if not _gaps(comparison, labels, least):
        return False
    if n_blocks == 1 and not sample.draw.is_complete:
        return True
    reason = "A scan divided these lines, as some fit no definition. Read them to see why."
    divided = {"labels": labels.tolist(), "verdict": {"verdict": "unclear", "reason": reason}}
    clusters = divided if apart < SAME_SENSE.calibration.thresholds["normal"] else None
    (senses, labels), items = sample.senses(clusters), []
    for number, found in _gaps(comparison, labels, least):
        nearest, rows = found.ranked[0][0], np.flatnonzero(labels == number)
        source = nearest.source and asdict(nearest.source)
        items.append(
            sample.described(senses[number], rows, [rows], lambda row: None)
            | {"score": found.missing, "share": len(rows) / len(labels)}
            | {"nearest": {"sense": nearest.key, "definition": nearest.definition, "source": source}}
        )
    return bool(items) and {"clusters": clusters, "senses": sorted(items, key=lambda item: -item["score"])}
