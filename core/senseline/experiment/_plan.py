"""A valid spec, expanded."""

import hashlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product
from typing import Any

from senseline.base import Config, Notice
from senseline.clustering import Algorithm
from senseline.corpus import WordInfo
from senseline.evaluation import score_names
from senseline.experiment._selection import Selection
from senseline.models import Model

_LONGEST_LABEL = 100


@dataclass(frozen=True)
class Run:
    number: int
    models: tuple[Config[Model], ...]  # one; none for `given`; all of the grid for `consensus`
    algorithm: Config[Algorithm]

    @cached_property
    def label(self) -> str:
        models = " & ".join(model.label for model in self.models)
        if len(self.models) > 1 and len(models) > _LONGEST_LABEL:
            kinds = ", ".join(dict.fromkeys(model.method.name for model in self.models))
            models = f"{len(self.models)} models ({kinds}; {hashlib.sha256(models.encode()).hexdigest()[:8]})"
        return f"{models} + {self.algorithm.label}" if models else self.algorithm.label

    def as_dict(self) -> dict[str, Any]:
        model = self.models[0].as_dict() if len(self.models) == 1 else None
        return {
            "run": self.number,
            "label": self.label,
            "model": model,
            "algorithm": self.algorithm.as_dict(),
        }


@dataclass(frozen=True)
class Task:
    """Work on a word that shares its vectors: the runs `first` to `last`, and a model's separability."""

    first: int
    last: int
    separate: int = 0  # the model's number, or 0

    def steps(self) -> list["Task"]:
        runs = [Task(run, run) for run in range(self.first, self.last + 1)]
        return runs + [replace(self, first=1, last=0)] * bool(self.separate)


@dataclass(frozen=True)
class Plan:
    spec: dict[str, Any]  # with the defaults filled in; it gives this plan again
    words: list[WordInfo]
    selection: Selection
    models: list[Config[Model]]  # numbered from 1
    algorithms: list[Config[Algorithm]]
    warnings: list[Notice]

    @cached_property
    def _each(self) -> list[Config[Algorithm]]:
        return [algorithm for algorithm in self.algorithms if algorithm.method.models == "each"]

    @cached_property
    def runs(self) -> list[Run]:
        pairs: list[tuple[tuple[Config[Model], ...], Config[Algorithm]]]
        pairs = [((model,), algorithm) for model in self.models for algorithm in self._each]
        together = {"all": tuple(self.models), "none": ()}
        pairs += [(together[a.method.models], a) for a in self.algorithms if a.method.models in together]
        return [Run(number, *pair) for number, pair in enumerate(pairs, 1)]

    @cached_property
    def tasks(self) -> list[Task]:
        """What there is to do for each word."""
        size, separate = len(self._each), bool(self.spec["separability"])
        tasks = [Task(m * size + 1, m * size + size, (m + 1) * separate) for m in range(len(self.models))]
        tasks += [Task(run.number, run.number) for run in self.runs[size * len(self.models) :]]
        return [task for task in tasks if task.steps()]

    def blocks(self, number: int) -> Iterator[tuple[str, int, int]]:
        """(lemma, model's number, piece) of one pass. Models that share inference come once."""
        passes = (
            (n, m.method.passes[number], m) for n, m in enumerate(self.models, 1) if m.method.passes[number:]
        )
        sharing = {own.inference(model.values): (n, own) for n, own, model in passes}
        for (n, own), word in product(sharing.values(), self.words):
            yield from ((word.lemma, n, piece) for piece in range(own.n_pieces(word.n_occurrences)))

    @property
    def n_blocks(self) -> int:
        passes = max((len(model.method.passes) for model in self.models), default=0)
        return sum(1 for number in range(passes) for _ in self.blocks(number))

    @property
    def n_steps(self) -> int:
        return self.steps_per_word * len(self.words) + self.n_blocks

    @property
    def steps_per_word(self) -> int:
        return len(self.runs) + len(self.models) * bool(self.spec["separability"])

    @cached_property
    def score_names(self) -> list[str]:
        return score_names(self.spec["beta"], stability=bool(self.spec["stability"]))

    @cached_property
    def analyser(self) -> str:
        """The one whose tokens serve for key words, where a run has none of its own."""
        return str(next((m.values["analyser"] for m in self.models if "analyser" in m.values), "auto"))

    def model_items(self) -> list[dict[str, Any]]:
        return [
            {"model_number": i, "label": m.label, "model": m.as_dict()} for i, m in enumerate(self.models, 1)
        ]
