"""What an algorithm declares, and what it is handed."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

from senseline.base import Calibration, Ints, Method, Notice, Option
from senseline.clustering._space import Space

MAX_K = 1_000
_AUTO = ("k", ("auto", "covered"))
COVERED = 0.9  # the share of a word's lines that must have a label for those to give its k

K = Option(
    "k",
    int,
    "gold",
    'The number of clusters. "gold" is the word\'s number of senses. "auto" chooses one without looking at '
    f'labels. "covered" is "gold" for a word of which {COVERED:.0%} is labelled and else "auto", which is '
    "what an experiment does by default.",
    choices=("gold", "auto", "covered"),
    bounds=(1, MAX_K),
    readout=True,
)
MOST_K = Option(
    "max_k", int, 10, 'The most that "auto" chooses.', bounds=(2, 100), readout=True, only_with=_AUTO
)
CHOICE_OF_K = (
    K,
    Option(
        "k_rule",
        str,
        "cohesion",
        'How "auto" chooses.',
        choices=("cohesion", "silhouette", "pk1", "pk2", "pk3", "gap"),
        readout=True,
        only_with=_AUTO,
    ),
    MOST_K,
)
# These serve every algorithm. They are applied around it, so its own function never gets them.
AROUND = (
    Option(
        "min_size",
        int,
        1,
        "A cluster of fewer lines is absorbed by the others.",
        bounds=(1, 100_000),
        readout=True,
    ),
    Option(
        "min_share",
        float,
        0.0,
        "Likewise one with a smaller share of the lines.",
        bounds=(0, 0.5),
        readout=True,
    ),
    Option(
        "sample",
        int,
        None,
        "Cluster this many random lines of a larger word, then give each other line the nearest centroid.",
        bounds=(2, 10_000_000),
        readout=True,
    ),
)
SHARED = (*CHOICE_OF_K, *AROUND)


@dataclass(frozen=True)
class Problem:
    """One clustering to do. It holds no gold senses; `k` is at most the number of distinct lines."""

    space: Space
    k: int
    seed: int
    warn: Callable[[Notice], None]
    calibration: Calibration | None = None


@dataclass(frozen=True, kw_only=True)
class Algorithm(Method):
    # (problem, **options) -> labels of shape (n_lines,). None where the labels are in the data.
    run: Callable[..., Ints] | None
    # Like `run`, for an algorithm with its own rule for k = "auto". The problem's k is then the most allowed.
    run_auto: Callable[..., Ints] | None = None
    models: Literal["each", "all", "none"] = "each"  # of the grid's models, what one run takes
    random: bool = True
    quadratic: bool = False  # holds all n² similarities
    nested: bool = False  # every k is a cut of one tree, and costs next to nothing
