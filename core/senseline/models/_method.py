"""What a model declares."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
from numpy.typing import NDArray

from senseline.base import Calibration, Floats, Ints, Matrix, Method, Sparse
from senseline.corpus import CorpusInfo, DatasetInfo, Word
from senseline.models.encoders import Text

Values = Mapping[str, Any]

BLOCK = 64  # lines


class Available(Protocol):
    """What a spec is checked against. Any `Source` is one."""

    @property
    def info(self) -> DatasetInfo: ...

    def corpus_info(self, name: str) -> CorpusInfo:
        """Raises `InputError` if there is no such corpus."""


@dataclass(frozen=True)
class Pass:
    """A slow model's way through a word's lines, in pieces that take about equally long."""

    # Stores one piece. Values with equal `inference` store the same.
    embed: Callable[[Word, Values, int], object]
    inference: Callable[[Values], str]
    n_pieces: Callable[[int], int] = lambda n_lines: math.ceil(n_lines / BLOCK)


@dataclass(frozen=True, kw_only=True)
class Model(Method):
    # Raises `InputError`, with the option as its field, if the data cannot serve these values.
    check: Callable[[Values, Available], None]
    # These two store what later units reuse: for one word, and then for all. `build` works without them.
    prepare: Callable[[Word, Values], object]
    background: Callable[[Word, Values], object] | None = None
    build: Callable[[Word, Values], Matrix]
    # The neural models that must be on the machine first.
    networks: Callable[[Values], list[str]] = lambda values: []
    # What a tagger records of those, so that it never meets other weights unawares.
    weights: Callable[[Values], list[str]] = lambda values: []
    # For slow models. Each pass starts when the one before has ended.
    passes: tuple[Pass, ...] = ()
    # For a model whose cosines tell how likely two lines are to share a sense.
    calibration: Calibration | None = None
    # And its cosines of other texts, such as definitions: with the word's rows, and with each other.
    cosines: Callable[[Word, Sequence[Text]], tuple[Floats, Floats]] | None = None
    # For a model that reads only a sample of a large word in full: which rows are in it.
    sampled: Callable[[Word, Values], NDArray[np.bool_]] | None = None
    # For each token that counts: its line, its place among the stretches between spaces, and its weight.
    token_weights: Callable[[Word, Values], tuple[Ints, Ints, Floats]] | None = None
    # Which lines have which words, if those describe a cluster better than its context words do.
    vocabulary: Callable[[Word, Values], tuple[Sparse, list[str]]] | None = None
