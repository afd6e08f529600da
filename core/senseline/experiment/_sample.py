"""A random sample of a run's lines, stratified by cluster, and the purity that its labels show."""

from collections import defaultdict
from collections.abc import Iterable, Mapping

import numpy as np

from senseline.base import InputError, Item
from senseline.corpus import FIELDS
from senseline.evaluation import LEVEL, Stratum, draw, estimate_purity
from senseline.experiment._assignments import ClusteredWord, Read
from senseline.export import Table

MAX_SAMPLE = 50_000  # lines


class Sample:
    """The lines are shuffled, so that their order gives no cluster away."""

    def __init__(self, words: Iterable[ClusteredWord], read: Read, size: int, seed: int) -> None:
        words = [word for word in words if not word.failed]
        self._n_lines = sum(len(word.labels) for word in words)
        self._sizes: dict[tuple[str, int], int] = {}
        drawn: list[tuple[int, int]] = []
        for word in words:
            for cluster, members in draw(word.lemma, word.labels, size / self._n_lines, seed).items():
                self._sizes[word.lemma, cluster] = int(np.count_nonzero(word.labels == cluster))
                drawn += ((int(position), cluster) for position in word.positions[members])
        if not 0 < len(drawn) <= MAX_SAMPLE:
            message = f"A sample has 1 to {MAX_SAMPLE:,} lines, not {len(drawn):,}. Name a word."
            raise InputError(message, field="lemma")
        drawn = [drawn[i] for i in np.random.default_rng(seed).permutation(len(drawn))]
        self.lines = list(read([position for position, _ in drawn]))
        self._clusters = [cluster for _, cluster in drawn]

    def items(self) -> list[Item]:
        return [
            {"lemma": line.lemma, **line.text_fields(), "cluster": cluster if cluster >= 0 else None}
            for line, cluster in zip(self.lines, self._clusters, strict=True)
        ]

    def table(self) -> Table:
        """Without the clusters, so as to sway no one."""
        return Table("sample", FIELDS, ([getattr(line, name) for name in FIELDS] for line in self.lines))

    def purity(self, merge: Mapping[str, str]) -> Item:
        senses = defaultdict(list)
        for line, cluster in zip(self.lines, self._clusters, strict=True):
            senses[line.lemma, cluster].append(merge.get(line.sense or "", line.sense))
        purity, interval = estimate_purity([Stratum(size, senses[key]) for key, size in self._sizes.items()])
        return {
            "purity": purity,
            "interval": interval,
            "level": LEVEL,
            "n_lines": self._n_lines,
            "n_sampled": len(self.lines),
            "n_labelled": sum(line.sense is not None for line in self.lines),
        }
