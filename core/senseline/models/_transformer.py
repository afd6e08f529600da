"""The target's contextual vector."""

from dataclasses import dataclass

import numpy as np

from senseline.base import Arrays, Floats, Option
from senseline.corpus import Word
from senseline.models._method import Model, Pass, Values
from senseline.models._passages import (
    all_blocks,
    block_texts,
    check_passages,
    n_blocks,
    network_name,
    network_weights,
    note_network,
    passage_options,
    pooled_states,
    stored_block,
)
from senseline.models.encoders import Network, Readout, open_network

_TOP_LAYERS = 4


def _readout(network: Network, layer: int | str) -> Readout:
    layers = range(network.depth + 1)
    if isinstance(layer, str):
        return Readout(tuple(layers[1:][-_TOP_LAYERS:]))
    if not -len(layers) <= layer < len(layers):
        raise ValueError(f"{network.name} has the layers 0 to {network.depth}, not {layer}")
    return Readout((layers[layer],))


def _embed(word: Word, values: Values, block: int) -> Arrays:
    """Each line's target and context vectors; and the count, sum and squares of all context words'."""
    network, texts = open_network(network_name(word, values)), block_texts(word, values, block)
    readout = _readout(network, values["layer"])

    def infer() -> Arrays:
        rows = pooled_states(network, readout, texts)
        return {"vectors": rows[:, :2].copy(), "moments": rows[:, 2:].sum(axis=0, dtype=float)}

    earlier = [network.earlier_identity(readout)], [network.name, "transformer", values["layer"]]
    return stored_block(word, texts, [network.identity(readout)], infer, earlier)


@dataclass(frozen=True)
class _Scale:
    mean: Floats
    deviation: Floats

    @classmethod
    def of(cls, moments: Floats) -> "_Scale":
        """A few dimensions of a transformer have huge values, and would decide every cosine."""
        count, total, squares = moments
        if count[0] < 10:
            return cls(np.zeros(len(count)), np.ones(len(count)))
        return cls(total / count, np.sqrt(np.maximum(squares / count - (total / count) ** 2, 1e-12)))


def _build(word: Word, values: Values) -> Floats:
    blocks = all_blocks(word, lambda part, block: _embed(part, values, block))
    vectors = np.concatenate([block["vectors"] for block in blocks])[word.rows]
    present = vectors.any(axis=2, keepdims=True)
    if values["standardise"]:
        scale = _Scale.of(np.sum([block["moments"] for block in blocks[: n_blocks(word.known)]], axis=0))
        vectors = (vectors - scale.mean.astype(np.float32)) / scale.deviation.astype(np.float32) * present
    combined: Floats = vectors[:, 0].astype(float) + values["context"] * vectors[:, 1]
    return combined


TRANSFORMER = Model(
    name="transformer",
    help="The target's vector in a neural language model.",
    options=(
        *passage_options("lemma"),
        Option(
            "layer",
            int,
            "top",
            f"From 0, or from the end if negative. top: the mean of the last {_TOP_LAYERS}.",
            choices=("top",),
            bounds=(-100, 100),
        ),
        Option(
            "context",
            float,
            1.5,
            "Add so much of the context words' mean vector, weighted by 1/distance.",
            bounds=(0, 100),
        ),
        Option(
            "standardise",
            bool,
            True,
            "Scale each dimension by its mean and deviation over the word's context words.",
        ),
    ),
    check=check_passages,
    networks=lambda values: [values["model"]],
    prepare=lambda word, values: note_network(word, network_name(word, values)),
    build=_build,
    passes=(Pass(_embed, lambda values: repr([values[x] for x in ("model", "target", "window", "layer")])),),
    weights=network_weights,
)
