"""Scores of (run, word) pairs to metric tables and warnings."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from senseline.base import FAILED, Floats, Item, Notice, counted, listing
from senseline.evaluation import MEASURES, named, over_repeats, over_words

_MOST_WARNINGS = 100


@dataclass(frozen=True)
class WordSize:
    n_lines: int
    n_labelled: int


@dataclass(frozen=True)
class Tabulator:
    names: Sequence[str]  # of the scores
    sizes: Mapping[str, WordSize]  # by lemma
    n_words: int  # in the experiment

    def _mean(self, scores: Mapping[str, Floats], average: str) -> Floats:
        if not scores:
            return np.full((1, len(self.names)), np.nan)
        # Summing in one order keeps the last digits independent of which worker finished first.
        lemmas = sorted(scores)
        lines = np.array(
            [(self.sizes[lemma].n_lines, self.sizes[lemma].n_labelled) for lemma in lemmas], float
        )
        stacked = np.array([scores[lemma] for lemma in lemmas])
        return over_words(self.names, stacked, lines[:, 0], lines[:, 1], average)

    def run_scores(self, scores: Mapping[str, Floats], average: str) -> Item:
        """The means of one run, from its scores of shape (n_repeats, n_scores) for each lemma."""
        means = over_repeats(self.names, self._mean(scores, average))
        sizes = {"n_words": len(scores), "n_labelled": sum(self.sizes[lemma].n_labelled for lemma in scores)}
        return {**sizes, "complete": len(scores) == self.n_words, **means}

    def word_scores(self, lemma: str, scores: Floats | None, error: str | None) -> Item:
        size = self.sizes.get(lemma, WordSize(0, 0))
        values = over_repeats(self.names, np.full((1, len(self.names)), np.nan) if scores is None else scores)
        return {
            "lemma": lemma,
            "n_lines": size.n_lines,
            "n_labelled": size.n_labelled,
            **values,
            "error": error,
        }

    def baselines(self, by_word: Mapping[str, Mapping[str, Floats]], average: str) -> dict[str, Item]:
        """Those that every word has. `supervised` has its accuracy after its scores."""
        out = {}
        for kind in next(iter(by_word.values()), ()):
            if all(kind in found for found in by_word.values()):
                table = replace(self, names=baseline_names(self.names, kind))
                mean = table._mean({lemma: found[kind][None] for lemma, found in by_word.items()}, average)
                out[kind] = named(table.names, mean[0])
        return out


def baseline_names(names: Sequence[str], kind: str) -> list[str]:
    return [*names, *["accuracy"] * (kind == "supervised")]


def ranked(items: Iterable[Item], by: str) -> list[Item]:
    """Best first. A mean that lacks words is not comparable, so such runs come after the others."""
    if by == "run":
        return sorted(items, key=lambda item: item["run"])
    sign = 1 if by in MEASURES and not MEASURES[by].higher_is_better else -1
    return sorted(items, key=lambda i: (not i["complete"], i[by] is None, sign * (i[by] or 0), i["run"]))


def gather_warnings(found: Iterable[tuple[Notice, str, str | None]]) -> list[Notice]:
    """One warning for each message, from each (warning, lemma, label of its run or None)."""
    words: dict[Notice, set[str]] = defaultdict(set)
    runs: dict[Notice, set[str]] = defaultdict(set)
    for notice, lemma, label in found:
        words[notice].add(lemma)
        runs[notice].update([label] if label else ())
    warnings = []
    for notice in sorted(words, key=lambda notice: (notice.code != FAILED, notice)):
        where = f"{counted(len(words[notice]), 'word')} ({listing(sorted(words[notice]), 3)})"
        if runs[notice]:
            where += f" in {counted(len(runs[notice]), 'run')} ({listing(sorted(runs[notice]), 1)})"
        warnings.append(Notice(notice.code, f"{notice}: {where}."))
    if (more := len(warnings) - _MOST_WARNINGS) > 0:
        warnings[_MOST_WARNINGS:] = [Notice("more_warnings", f"There are {more:,} more warnings.")]
    return warnings
