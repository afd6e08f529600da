"""The default model: the quick model's vector beside a large encoder's.

The large encoder reads all of a small word. Of a large one it reads a sample, and the lines that the quick
model is unsure of. Which those are depends on the word's lines, but not on their order or on any label.
`same_sense_large/README.md` is the model card.
"""

import hashlib
import math
from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from senseline.base import Arrays, Floats, Ints
from senseline.corpus import Word
from senseline.models._adapted import AdaptedEncoder
from senseline.models._method import BLOCK, Available, Model, Pass, Values
from senseline.models._passages import all_blocks, check_passages, n_blocks, stored_block
from senseline.models._same_sense import QUICK, QUICK_PASS, quick_block
from senseline.models._sample import SAMPLE, Sample, choose_sample, side_by_side, unit
from senseline.models.encoders import LARGE_BASE, States, Text

LARGE = AdaptedEncoder("same_sense_large", LARGE_BASE, depth=16, window=16, most_tokens=80)
# Either piece takes about as long as a block of the quick model, so that a job's progress is true.
_LINES_PER_PIECE, _BLOCKS_PER_PIECE = 24, 8


def _n_lines(word: Word) -> int:
    return word.info.by_lemma[word.lemma].n_occurrences


def _large_piece(word: Word, piece: int) -> States:
    return LARGE.vectors(word, word.texts(piece * _LINES_PER_PIECE, (piece + 1) * _LINES_PER_PIECE))


class _LargeWord:
    """What is stored of a word that has more lines than the sample."""

    def __init__(self, word: Word) -> None:
        self._word = word.known.whole()
        self._recipe = [QUICK.identity(), LARGE.identity(), word.lemma, word.info.language]

    def _all_quick(self) -> States:
        blocks = range(math.ceil(_n_lines(self._word) / BLOCK))
        return np.concatenate([quick_block(self._word, block).astype(np.float16) for block in blocks])

    @cached_property
    def _chosen(self) -> Arrays:
        def choose() -> Arrays:
            quick = self._all_quick()
            # A hash shuffles the lines alike whatever their order, and finds the repeated ones.
            by_hash = {hashlib.sha256(row.tobytes()).digest(): i for i, row in enumerate(quick) if row.any()}
            rows = choose_sample(quick, np.array([by_hash[key] for key in sorted(by_hash)], np.int64))
            chosen = {row.tobytes() for row in quick[rows]}
            in_sample = np.array([row.tobytes() in chosen for row in quick])
            return {"rows": rows, "quick": quick[rows], "in_sample": in_sample}

        return self._word.stored(["chosen sample", *self._recipe], choose)

    @property
    def in_sample(self) -> NDArray[np.bool_]:
        """For each of the word's lines: whether it is in the sample, or repeats one that is."""
        return self._chosen["in_sample"]

    @cached_property
    def _places(self) -> dict[bytes, int]:
        return {row.tobytes(): place for place, row in enumerate(self._chosen["quick"])}

    def _places_of(self, quick: States) -> Ints:
        """Of each line in the sample, or −1."""
        return np.array([self._places.get(row.tobytes(), -1) for row in quick.astype(np.float16)], np.int64)

    def sample_piece(self, piece: int) -> States:
        rows = self._chosen["rows"][piece * _LINES_PER_PIECE : (piece + 1) * _LINES_PER_PIECE].tolist()
        return LARGE.vectors(self._word, [self._word.texts(row, row + 1)[0] for row in rows])

    @cached_property
    def _read(self) -> tuple[Sample, float]:
        quick = unit(self._chosen["quick"])

        def gather() -> Arrays:
            large = np.concatenate([self.sample_piece(piece) for piece in range(SAMPLE // _LINES_PER_PIECE)])
            least = Sample(quick, unit(large)).least_doubt(self._all_quick())
            return {"large": large.astype(np.float16), "least_doubt": np.array(least)}

        found = self._word.stored(["read sample", *self._recipe], gather)
        return Sample(quick, unit(found["large"])), float(found["least_doubt"])

    def unsure(self, part: Word, block: int, quick: States) -> Arrays:
        """Which lines of a block the large encoder reads besides the sample, and its vectors of them."""
        texts = LARGE.passages(part, part.texts(block * BLOCK, (block + 1) * BLOCK))
        sample, least = self._read

        def infer() -> Arrays:
            rows = np.flatnonzero((sample.doubt(unit(quick)) > least) & (self._places_of(quick) < 0))
            return {"rows": rows, "vectors": LARGE.encode([texts[row] for row in rows])}

        whole = self._word.info.by_lemma[part.lemma].digest
        return stored_block(
            part, texts, ["unsure", whole, hashlib.sha256(quick.tobytes()).hexdigest(), *self._recipe], infer
        )

    def _both(self, part: Word, block: int) -> tuple[Floats, Floats]:
        """The quick encoder's unit vectors, and the large one's as the sample projects them."""
        sample, quick = self._read[0], quick_block(part, block)
        places, unsure = self._places_of(quick), self.unsure(part, block, quick)
        large = sample.predicted(unit(quick))
        large[places >= 0] = sample.projected(sample.large[places[places >= 0]])
        large[unsure["rows"]] = sample.projected(unit(unsure["vectors"]))
        return unit(quick), large

    def vectors(self, part: Word, block: int) -> Floats:
        return self._read[0].joined(*self._both(part, block))

    def cosines(self, part: Word, quick: Floats, large: Floats) -> Floats:
        """Of the lines with other texts, of which these are the two encoders' unit vectors."""
        others = side_by_side(quick, self._read[0].projected(large))
        return np.vstack([side_by_side(*self._both(part, x)) @ others.T for x in range(n_blocks(part))])


def _large_word(word: Word) -> _LargeWord:
    return word.known.shared("large word", lambda: _LargeWord(word))


def _small_word(part: Word) -> Floats:
    pieces = range(math.ceil(len(part.all_lines) / _LINES_PER_PIECE))
    quick = np.concatenate(all_blocks(part, quick_block))
    return side_by_side(unit(quick), unit(np.concatenate([_large_piece(part, x) for x in pieces])))


def _build(word: Word, values: Values) -> Floats:
    def of_part(part: Word) -> Floats:
        if _n_lines(word) <= SAMPLE:
            return _small_word(part)
        blocks = (_large_word(word).vectors(part, block) for block in range(n_blocks(part)))
        return np.concatenate([rows.astype(np.float32) for rows in blocks])

    # A tagger asks for its known lines with every request.
    known, *new = word.parts()
    rows = known.shared("same_sense_large", lambda: of_part(known)) if new else of_part(known)
    return np.concatenate([rows, *(of_part(part) for part in new if part.all_lines)])[word.rows].astype(float)


def _cosines(word: Word, texts: Sequence[Text]) -> tuple[Floats, Floats]:
    """The large encoder reads all the texts, since the quick one's guess is too poor for a definition."""
    quick, large = (unit(encoder.vectors(word, texts)) for encoder in (QUICK, LARGE))
    others = side_by_side(quick, large)
    if _n_lines(word) <= SAMPLE:
        return _build(word, {}) @ others.T, others @ others.T
    parts = [_large_word(word).cosines(part, quick, large) for part in word.parts() if part.all_lines]
    return np.vstack(parts)[word.rows], others @ others.T


def _sampled(word: Word, values: Values) -> NDArray[np.bool_]:
    if _n_lines(word) <= SAMPLE:
        return np.ones(len(word.rows), bool)
    return _large_word(word).in_sample[word.rows]


def _embed_sample(word: Word, values: Values, piece: int) -> object:
    return _large_piece(word, piece) if _n_lines(word) <= SAMPLE else _large_word(word).sample_piece(piece)


def _embed_unsure(word: Word, values: Values, piece: int) -> None:
    for block in range(math.ceil(_n_lines(word) / BLOCK))[piece * _BLOCKS_PER_PIECE :][:_BLOCKS_PER_PIECE]:
        _large_word(word).unsure(word, block, quick_block(word, block))


def _check(values: Values, available: Available) -> None:
    check_passages(values, available)
    QUICK.require_offer(LARGE.name)
    LARGE.require_offer(LARGE.name, ", or choose the quick model with SENSELINE_DEFAULT_MODEL=same_sense")


SAME_SENSE_LARGE = Model(
    name=LARGE.name,
    help="The default: the vector of `same_sense` beside that of a large encoder, trained in the same way. "
    f"The large encoder reads up to {SAMPLE} lines of a word, and those that the quick one is unsure of.",
    check=_check,
    networks=lambda values: [QUICK.base, LARGE.base],
    weights=lambda values: [QUICK.weights(), LARGE.weights()],
    prepare=lambda word, values: word.used.update([QUICK.description(), LARGE.description()]),
    build=_build,
    passes=(
        QUICK_PASS,
        Pass(_embed_sample, repr, lambda n: math.ceil(min(n, SAMPLE) / _LINES_PER_PIECE)),
        Pass(_embed_unsure, repr, lambda n: math.ceil(n / BLOCK / _BLOCKS_PER_PIECE) * (n > SAMPLE)),
    ),
    calibration=LARGE.calibration,
    cosines=_cosines,
    sampled=_sampled,
)
