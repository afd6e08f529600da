"""The groups of a word's lines that fit none of a dictionary's senses."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

import numpy as np

from senseline.base import InputError, Ints, Item
from senseline.corpus import lower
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
_LEAD, _LEAD_IN_WORDNET = 0.15, 0.3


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
    return [lower(lemma, work.index.contents.language) in work.dictionary for lemma in lemmas]


def _known_senses(work: Work, lemma: str) -> list[DictionarySense]:
    if work.dictionary is None:
        return _wordnets(work).senses(lemma)
    rows = work.dictionary[lower(lemma, work.index.contents.language)]
    return [
        DictionarySense(row["sense"], row["definition"], row.get("part_of_speech"), rank=rank)
        for rank, row in enumerate(row for row in rows if row.get("definition"))
    ]


def _matches(comparison: Comparison, labels: Ints) -> Iterator[tuple[int, Ints, Match]]:
    """Each group that has enough lines, those lines, and how it fits the dictionary."""
    for number, found in enumerate(match(comparison, labels)):
        if len(rows := np.flatnonzero(labels == number)) >= _LEAST_LINES:
            yield number, rows, found


def judge_by_dictionary(work: Work, sample: Sample, n_blocks: int) -> Item | bool:
    """The lead, or else whether to read more lines."""
    if not (known := _known_senses(work, sample.word.lemma)):
        return False
    assert SAME_SENSE.calibration
    labels: Ints = np.isin(sample.word.rows, sample.common) - 1
    least = SAME_SENSE.calibration.thresholds["normal"]
    for finer, separation in sample.readings():
        labels = finer if separation >= least else labels
    if labels.max() < 0:
        return False
    comparison = compare(sample.word, SAME_SENSE, known)
    lead = _LEAD_IN_WORDNET if work.dictionary is None else _LEAD
    if all(found.missing < lead for *_, found in _matches(comparison, labels)):
        return False
    if n_blocks == 1 and not sample.draw.is_complete:
        return True
    (senses, labels), items = sample.senses(), []
    for number, rows, found in _matches(comparison, labels):
        if found.missing >= lead:
            nearest = found.ranked[0][0]
            source = nearest.source and asdict(nearest.source)
            items.append(
                sample.described(senses[number], rows, [rows], lambda row: None)
                | {"score": found.missing, "share": len(rows) / len(labels)}
                | {"nearest": {"sense": nearest.key, "definition": nearest.definition, "source": source}}
            )
    return bool(items) and {"clusters": None, "senses": sorted(items, key=lambda item: -item["score"])}
