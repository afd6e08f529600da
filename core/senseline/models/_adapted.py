"""An encoder with an adapter that was trained to tell whether two lines of a word share a sense."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

from senseline.base import Calibration, InputError
from senseline.corpus import Word
from senseline.models._passages import citation_form, cut, stored_block
from senseline.models.encoders import (
    PINNED,
    SAME_SENSE_BASE,
    Network,
    Readout,
    States,
    Text,
    cached_lines,
    file_hash,
    offered,
    open_network,
)


@dataclass(frozen=True)
class AdaptedEncoder:
    name: str  # of the model that has its adapter, calibration and card in a folder of that name
    base: str
    depth: int
    window: int  # words on each side
    most_tokens: int  # it bounds the window in scripts without spaces

    @property
    def folder(self) -> Path:
        return Path(__file__).with_name(self.name)

    @property
    def adapter(self) -> Path:
        return self.folder / "adapter.safetensors"

    @property
    def readout(self) -> Readout:
        return Readout((self.depth - 1,), target_ahead=True, adapter=self.adapter)

    @cached_property
    def calibration(self) -> Calibration:
        return Calibration.read(self.folder / "calibration.json")

    def require_offer(self, model: str, otherwise: str = "") -> None:
        if self.base not in offered():
            message = (
                f"The model {model} needs {self.base}, which the operator's SENSELINE_MODELS lacks. "
                f"Add it to that list{otherwise}."
            )
            raise InputError(message, code="unavailable", field="type")

    def open(self) -> Network:
        network = open_network(self.base)
        weights = network.folder / "model.safetensors"
        if offered()[self.base] != self.base and not (
            weights.exists() and file_hash(weights) == PINNED[self.base].sha256
        ):
            raise ValueError(
                f"{network.folder} does not have the weights of {self.base}, which the adapter needs"
            )
        return network

    def description(self) -> str:
        return self.open().description(self.readout)

    def identity(self) -> str:
        return self.open().identity(self.readout)

    def weights(self) -> str:
        return (
            f"{self.base} ({PINNED[self.base].revision[:12]}) with the adapter {file_hash(self.adapter)[:12]}"
        )

    def passages(self, word: Word, lines: Sequence[Text]) -> list[Text]:
        """With the lemma as the target, so that an inflection cannot pass for a sense."""
        return cut(lines, {"target": "lemma", "window": self.window}, lambda: citation_form(word))

    def vectors(self, word: Word, lines: Sequence[Text]) -> States:
        """Of a few of the word's lines, which are stored together. A target with no token gives zeros."""
        texts, network = self.passages(word, lines), self.open()
        recipe, earlier = (
            [of(self.readout), self.name] for of in (network.identity, network.earlier_identity)
        )
        stored = stored_block(word, texts, recipe, lambda: {"vectors": self.encode(texts)}, [earlier])
        return stored["vectors"].astype(np.float32)

    def encode(self, texts: Sequence[Text]) -> NDArray[np.float16]:
        """Of shape (n_lines, width)."""
        network = self.open()

        def compute(numbers: list[int]) -> Iterator[States]:
            centre, scale = self._standardisation
            # Both bases have one vocabulary, which takes each process 300 MB.
            tokeniser = open_network(SAME_SENSE_BASE).tokeniser()
            passages = [tokeniser.passage(texts[number], self.most_tokens) for number in numbers]
            states = network.encoder(self.readout).states([passage for passage in passages if passage.target])
            for passage in passages:
                own = (
                    (next(states)[0].mean(axis=0) - centre) * scale
                    if passage.target
                    else np.zeros(network.width)
                )
                yield own.astype(np.float16)

        rows = cached_lines(f"{network.identity(self.readout)} {self.most_tokens} target", texts, compute)
        return np.array(rows, np.float16).reshape(len(texts), network.width)

    @cached_property
    def _standardisation(self) -> tuple[States | float, States | float]:
        """An adapter may have learnt a centre and a scale for each dimension."""
        with safe_open(self.adapter, "np") as file:
            if "output.centre" not in file.keys():  # noqa: SIM118 (it is no dict)
                return 0.0, 1.0
            return file.get_tensor("output.centre"), file.get_tensor("output.scale")
