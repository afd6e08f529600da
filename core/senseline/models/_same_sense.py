"""The target's vector in an encoder that was trained to tell whether two lines of a word share a sense.

`same_sense/README.md` is its model card.
"""

from pathlib import Path

import numpy as np
from scipy.special import expit

from senseline.base import Arrays, Floats, InputError
from senseline.corpus import Word
from senseline.models._method import Available, Model, Values
from senseline.models._passages import all_blocks, block_texts, check_passages, pooled_states, stored_block
from senseline.models.encoders import SAME_SENSE_BASE, Network, Readout, file_hash, offered, open_network

READOUT = Readout(
    (9,), target_ahead=True, adapter=Path(__file__).with_name("same_sense") / "adapter.safetensors"
)
# As the lemma, so that an inflection cannot pass for a sense in a language that the adapter never saw.
_PASSAGE = {"target": "lemma", "window": 20}
_MOST_TOKENS = 96  # it bounds the window in scripts without spaces
_BASE_HASH = "b5722100700c48b74c9c199c5f39ff9493c94d1497f719e791d4bc3861d7714a"
# `python -m benchmarks.quality calibration` fits these.
_SLOPE, _EVEN = 8.5, 0.676


def same_sense_probability(cosines: Floats) -> Floats:
    """That two lines of one word share a sense, from the cosine of their `same_sense` vectors."""
    return np.asarray(expit(_SLOPE * (np.asarray(cosines) - _EVEN)))


def open_base() -> Network:
    network = open_network(SAME_SENSE_BASE)
    weights = network.folder / "model.safetensors"
    if offered()[SAME_SENSE_BASE] != SAME_SENSE_BASE and not (
        weights.exists() and file_hash(weights) == _BASE_HASH
    ):
        raise ValueError(
            f"{network.folder} does not have the weights of {SAME_SENSE_BASE}, which the adapter needs"
        )
    return network


def _check(values: Values, available: Available) -> None:
    check_passages(values, available)
    if SAME_SENSE_BASE not in offered():
        message = (
            f"The model same_sense needs {SAME_SENSE_BASE}, which the operator's SENSELINE_MODELS lacks."
        )
        raise InputError(message, code="unavailable", field="type")


def _embed(word: Word, values: Values, block: int) -> Arrays:
    network, texts = open_base(), block_texts(word, _PASSAGE, block)

    def infer() -> Arrays:
        return {"vectors": pooled_states(network, READOUT, texts, _MOST_TOKENS)[:, 0].astype(np.float16)}

    return stored_block(word, texts, [network.identity(READOUT), "same_sense"], infer)


def _build(word: Word, values: Values) -> Floats:
    return np.concatenate([block["vectors"] for block in all_blocks(word, values, _embed)])[word.rows].astype(
        float
    )


SAME_SENSE = Model(
    name="same_sense",
    help="The target's vector in a multilingual encoder, trained so that the cosine of two lines tells how "
    "likely they are to share a sense.",
    check=_check,
    networks=lambda values: [SAME_SENSE_BASE],
    prepare=lambda word, values: word.used.add(open_base().description(READOUT)),
    build=_build,
    embed=_embed,
    inference=lambda values: "same_sense",
)
