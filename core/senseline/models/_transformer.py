"""The target's contextual vector."""

from dataclasses import dataclass
from functools import partial

import numpy as np

from senseline.base import Arrays, Floats, Option
from senseline.corpus import Word
from senseline.models._method import Model, Values
from senseline.models._networks import load
from senseline.models._passages import (
    Text,
    all_blocks,
    batches,
    check_passages,
    n_blocks,
    note_network,
    passage_options,
    stored_block,
)

_TOP_LAYERS = 4


def infer(layer: int | str, name: str, texts: list[Text]) -> Arrays:
    """Each line's target and context vectors; and the count, sum and squares of all context words'."""
    import torch

    network = load(name, masked=False)
    depth, width = network.model.config.num_hidden_layers, network.model.config.hidden_size
    if isinstance(layer, int) and not -depth - 1 <= layer <= depth:
        raise ValueError(f"{name} has the layers 0 to {depth}, not {layer}")
    vectors, moments = np.zeros((len(texts), 2, width), np.float32), np.zeros((3, width))
    for lines, passages, inputs in batches(texts, network):
        with torch.inference_mode():
            states = network.model(**inputs, output_hidden_states=True).hidden_states
            chosen = (
                states[layer] if isinstance(layer, int) else torch.stack(states[1:][-_TOP_LAYERS:]).mean(0)
            )
        for line, passage, tokens in zip(lines, passages, chosen.cpu().numpy(), strict=True):
            vectors[line, 0] = tokens[passage.target].mean(axis=0)
            if passage.words:
                words = np.array([tokens[places].mean(axis=0) for _, places in passage.words], float)
                vectors[line, 1] = np.average(words, axis=0, weights=[1 / d for d, _ in passage.words])
                moments += np.full(width, len(words)), words.sum(axis=0), (words * words).sum(axis=0)
    return {"vectors": vectors, "moments": moments}


def _embed(word: Word, values: Values, block: int) -> Arrays:
    return stored_block(
        word, values, block, ["transformer", values["layer"]], partial(infer, values["layer"])
    )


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
    blocks = all_blocks(word, values, _embed)
    vectors = np.concatenate([block["vectors"] for block in blocks])[word.rows]
    present = vectors.any(axis=2, keepdims=True)
    if values["standardise"]:
        scale = _Scale.of(np.sum([block["moments"] for block in blocks[: n_blocks(word.known)]], axis=0))
        vectors = (vectors - scale.mean.astype(np.float32)) / scale.deviation.astype(np.float32) * present
    combined: Floats = vectors[:, 0].astype(float) + values["context"] * vectors[:, 1]
    return combined


TRANSFORMER = Model(
    name="transformer",
    help="The target's vector in a neural language model. It needs the extra `neural`.",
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
    prepare=note_network,
    build=_build,
    embed=_embed,
    inference=lambda values: repr([values[name] for name in ("model", "target", "window", "layer")]),
)
