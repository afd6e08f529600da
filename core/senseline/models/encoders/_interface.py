"""What every back end offers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

States = NDArray[np.float32]  # (n_tokens, width)


@dataclass(frozen=True)
class Readout:
    """Which hidden states to compute. Layer 0 is the embeddings, and no layer above these is run."""

    layers: tuple[int, ...]  # a token's state is its mean over these
    # The target's tokens go through one layer more, which takes a sixth of the time of a whole one.
    target_ahead: bool = False
    adapter: Path | None = None  # changes to the weights; see `Checkpoint`

    @property
    def depth(self) -> int:
        return max(self.layers) + self.target_ahead


@dataclass(frozen=True)
class Passage:
    ids: list[int]
    target: list[int]  # its places in `ids`
    words: list[tuple[int, list[int]]]  # each context word's distance from the target, and its places


class Encoder(Protocol):
    def states(self, passages: Sequence[Passage]) -> Iterator[tuple[States, States]]:
        """Of each passage in turn: its target's tokens, and all its tokens. Passages affect no other."""
