"""The quick same-sense model. `same_sense/README.md` is its model card."""

from collections.abc import Sequence

import numpy as np

from senseline.base import Floats
from senseline.corpus import Word
from senseline.models._adapted import AdaptedEncoder
from senseline.models._method import BLOCK, Available, Model, Pass, Values
from senseline.models._passages import all_blocks, check_passages
from senseline.models._sample import unit
from senseline.models.encoders import SAME_SENSE_BASE, States, Text

QUICK = AdaptedEncoder("same_sense", SAME_SENSE_BASE, depth=10, window=20, most_tokens=96)


def quick_block(word: Word, block: int) -> States:
    return QUICK.vectors(word, word.texts(block * BLOCK, (block + 1) * BLOCK))


def _check(values: Values, available: Available) -> None:
    check_passages(values, available)
    QUICK.require_offer("same_sense")


def _build(word: Word, values: Values) -> Floats:
    return np.concatenate(all_blocks(word, quick_block))[word.rows].astype(float)


def _cosines(word: Word, texts: Sequence[Text]) -> tuple[Floats, Floats]:
    others = unit(QUICK.vectors(word, texts))
    return unit(_build(word, {})) @ others.T, others @ others.T


QUICK_PASS = Pass(lambda word, values, block: quick_block(word, block), lambda values: "same_sense")
SAME_SENSE = Model(
    name="same_sense",
    help="The quick model: the target's vector in a multilingual encoder, trained so that the cosine of two "
    "lines tells how likely they are to share a sense.",
    check=_check,
    networks=lambda values: [QUICK.base],
    weights=lambda values: [QUICK.weights()],
    prepare=lambda word, values: word.used.add(QUICK.description()),
    build=_build,
    passes=(QUICK_PASS,),
    calibration=QUICK.calibration,
    cosines=_cosines,
)
