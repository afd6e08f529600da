"""The contrast of one word: what its figures can rest on, and the figures."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from senseline.base import Floats, Ints, Item, Notice, Record, Records, derive_seed, listing
from senseline.contrasts._documents import identity, number_documents
from senseline.contrasts._evidence import NO_CONTEXTS, Evidence, Given
from senseline.contrasts._groups import value_of
from senseline.contrasts._permutation import senses_p_value
from senseline.contrasts._sample import LEAST_SAMPLE, Sample, find_sample, places_in_groups, random_ranks
from senseline.contrasts._setup import Setup, is_ordered
from senseline.contrasts._shares import (
    Shares,
    effective_documents,
    estimate_shares,
    only_in,
    only_in_one,
    share_distance,
)
from senseline.corpus import SAMPLE_WEIGHT, Occurrence
from senseline.experiment import PlacedSource
from senseline.senses import line_weights

BASES = ("labels", "corrected", "uncorrected")
PREDICTORS = ("clusters", "tagger", "classifier")

_LEAST_TRAINING = 10  # labels, before a classifier takes the place of the clusters
_FEW_DOCUMENTS = 5
_EXAMPLES = 5  # of each sense

_TOO_FEW = Notice(
    "too_few_labels",
    "Too few lines of the random sample have labels, so the shares are uncorrected and there is no test of "
    f"senses. Label a sample of {LEAST_SAMPLE} lines or more for every value; other labels only train",
)
_SKIPPED = Notice(
    "skipped_lines",
    "Some lines that should have a label have none. The intervals and the test allow for any sense that they "
    "may have, so label them to get narrower ones",
)
_UNPREDICTED = Notice(
    "unpredicted_lines", "Lines with no cluster or predicted sense are left out of the shares"
)
_REPEATED = Notice("repeated_lines", "Identical lines of one group count once")
_CONFLICTING = Notice(
    "conflicting_duplicates", "Identical lines have different senses, and the commonest of those counts"
)
_UNEQUAL = Notice(
    "unequal_weights",
    f"The lines of one group differ in {SAMPLE_WEIGHT}, which a contrast does not apply, so its figures are "
    "about the sample and not the corpus. Draw the sample by the variable and the bins that you compare",
)
_NO_SENSES = Notice(
    "no_senses", "There are no shares, as no line of some value has a cluster or a predicted sense"
)


def no_figures(n_lines: int = 0) -> Item:
    """A word's fields before anything is known of it."""
    rests_on: Item = {"n_lines": n_lines, "n_labelled": 0, "basis": "uncorrected", "predicted_by": None}
    return rests_on | {"change": None, "p_value": None, "gained": [], "lost": [], **NO_CONTEXTS}


def _numbered(senses: Sequence[str | None]) -> tuple[list[str], Ints]:
    names = sorted({sense for sense in senses if sense is not None})
    numbers: dict[str | None, int] = {None: -1} | {name: number for number, name in enumerate(names)}
    return names, np.array([numbers[sense] for sense in senses], np.int32)


def _distinct(lines: Sequence[Occurrence], groups: Ints) -> tuple[dict[int, Occurrence], Ints, list[Notice]]:
    """By its row, the first of each set of identical lines in a group, with the set's label; and its size."""
    copies = defaultdict[tuple[int, int], list[int]](list)
    for row, group in enumerate(groups.tolist()):
        if group >= 0:
            copies[group, identity(lines[row])].append(row)
    found, notices = {}, set[Notice]()
    for rows in copies.values():
        line = lines[rows[0]]
        if len(rows) > 1:
            senses = Counter(lines[row].sense for row in rows if lines[row].sense is not None)
            line = replace(line, sense=max(senses, key=senses.__getitem__, default=None))
            notices |= {_REPEATED, *[_CONFLICTING] * (len(senses) > 1)}
        found[rows[0]] = line
    return found, np.array([len(rows) for rows in copies.values()], int), sorted(notices)


@dataclass(frozen=True)
class _Estimate:
    basis: str
    predicted_by: str | None
    names: list[str]
    senses: Ints  # of each line, into `names`: its label, or else its prediction or −1
    sample: Sample  # of uncorrected predictions, all the lines that have one
    shares: Shares


class WordContrast:
    """Its arrays have an entry for each of the word's distinct lines that is in a group."""

    def __init__(
        self,
        spec: Mapping[str, Any],
        setup: Setup,
        source: PlacedSource,
        records: Records,
        lemma: str,
        given: Given,
    ) -> None:
        self._spec, self._setup, self._lemma = spec, setup, lemma
        self._evidence = Evidence(setup.plan, source, records, lemma, given)
        lines = source.occurrences_of(lemma)
        cells = (value_of(line.variables.get(spec["by"])) or "" for line in lines)
        numbers = np.array([setup.groups.number_of.get(cell, -1) for cell in cells], np.int32)
        distinct, self._copies, self._notices = _distinct(lines, numbers)
        self._rows: Ints = np.array(list(distinct), int)
        self._lines = list(distinct.values())
        self._positions = source.positions_of(lemma)[self._rows]
        self._present, self._groups = np.unique(numbers[self._rows], return_inverse=True)
        self._values = [setup.groups.names[number] for number in self._present]
        self._weights = line_weights(self._lines)
        self._ranks = random_ranks(spec["seed"], lemma, (line.id for line in self._lines))
        self._places = places_in_groups(self._groups, self._ranks)
        self._documents = number_documents(self._lines, spec["document"], spec["by"], source.info)
        self._seed = derive_seed(spec["seed"], lemma, "permutations")

    def records(self) -> list[Record]:
        """`contrast` has the figures, and `lines` each line's group and sense."""
        self._check_groups()
        estimate = self._estimate() if self._lines else None
        word = no_figures(len(self._lines))
        if estimate:
            word |= {"basis": estimate.basis, "predicted_by": estimate.predicted_by}
            word["n_labelled"] = 0 if estimate.basis == "uncorrected" else int(estimate.sample.labelled.sum())
        if len(self._values) > 1:
            word |= self._compare(estimate)
        data = {
            "word": word,
            "shares": list(self._share_items(estimate)) if estimate else [],
            "examples": list(self._examples(estimate, word)) if estimate else [],
        }
        arrays = {
            "positions": self._positions,
            "groups": self._present[self._groups],
            "ranks": self._ranks,
            "senses": estimate.senses if estimate else np.full(len(self._lines), -1),
        }
        return [
            *self._evidence.new,
            Record("contrast", self._lemma, data=data, warnings=self._notices),
            Record("lines", self._lemma, data=estimate.names if estimate else [], arrays=arrays),
        ]

    def _check_groups(self) -> None:
        by, names = self._spec["by"], self._setup.groups.names
        missing = listing(name for name in names if name not in self._values)
        if not self._values:
            self._notices.append(Notice("no_lines", f"No line has one of the values of {by} to compare"))
        elif len(self._values) == 1:
            message = f"There is nothing to compare, as every line has the same {by}, {self._values[0]}"
            self._notices.append(Notice("one_value", message + f", and none has {missing}" * bool(missing)))
        elif missing:
            message = f"No line has the {by} {missing}, so only the other values are compared"
            self._notices.append(Notice("missing_group", message))
        if len(set(zip(self._groups, self._weights, strict=True))) > len(self._values):
            self._notices.append(_UNEQUAL)
        if self._documents is not None and any(
            effective_documents(own := self._documents[self._groups == group]) < min(_FEW_DOCUMENTS, len(own))
            for group in range(len(self._values))
        ):
            message = (
                f"For some {by}, most lines share fewer than {_FEW_DOCUMENTS} values of "
                f"{self._spec['document']}, so the intervals are wide and a test can show little"
            )
            self._notices.append(Notice("few_documents", message))

    def _shares(self, senses: Ints, n_senses: int, sample: Sample, predicted: Floats | None = None) -> Shares:
        usage = self._spec["scope"] == "usage"
        return estimate_shares(
            self._groups,
            senses,
            n_senses,
            sample,
            predicted=predicted,
            documents=self._documents,
            usage=usage,
        )

    def _estimate(self) -> _Estimate | None:
        names, senses = _numbered([line.sense for line in self._lines])
        sample = find_sample(self._groups, self._places, senses >= 0, all_random=self._spec["random_labels"])
        if sample is None:
            self._notices += [_TOO_FEW] * bool(names)
            return self._uncorrected()
        self._notices += [_SKIPPED] * bool((sample.drawn & ~sample.labelled).any())
        if sample.is_whole(self._groups):
            return _Estimate("labels", None, names, senses, sample, self._shares(senses, len(names), sample))
        known, chances = self._evidence.chances(self._rows, [line.sense for line in self._lines])
        predicted = chances[:, [known.index(name) for name in names]]  # a sense with no label gets no share
        predicted /= predicted.sum(axis=1, keepdims=True)
        shares = self._shares(senses, len(names), sample, predicted)
        senses = np.where(senses >= 0, senses, predicted.argmax(axis=1))
        return _Estimate("corrected", "classifier", names, senses, sample, shares)

    def _guesses(self) -> tuple[str, Sequence[str | None]]:
        labels = [line.sense for line in self._lines]
        n_labelled = len(labels) - labels.count(None)
        can_learn = n_labelled >= _LEAST_TRAINING or len(self._evidence.known) > 1
        if not self._spec["tagger"] and (self._spec["experiment"] or not can_learn):
            clusters = self._evidence.clusters()
            return "clusters", [clusters[row] for row in self._rows.tolist()]
        names, chances = self._evidence.chances(self._rows, labels)
        if names:
            labels = [
                label or names[best] for label, best in zip(labels, chances.argmax(axis=1), strict=True)
            ]
        return "tagger" if self._spec["tagger"] else "classifier", labels

    def _uncorrected(self) -> _Estimate | None:
        predicted_by, guesses = self._guesses()
        names, senses = _numbered(guesses)
        if not np.bincount(self._groups, senses >= 0).all():
            self._notices.append(_NO_SENSES)
            return None
        self._notices += [_UNPREDICTED] * (None in guesses)
        sample = Sample(senses >= 0, senses >= 0)
        return _Estimate(
            "uncorrected", predicted_by, names, senses, sample, self._shares(senses, len(names), sample)
        )

    def _compare(self, estimate: _Estimate | None) -> Item:
        found: Item = {}
        if not estimate or estimate.basis != "labels":
            found |= self._evidence.contexts(
                self._rows, self._groups, self._places, self._documents, self._seed
            )
            found["change"] = found["context_distance"]
        if estimate:
            if is_ordered(self._spec, self._setup.groups):
                for name, ends in (("gained", (-1, 0)), ("lost", (0, -1))):
                    found[name] = [estimate.names[i] for i in np.flatnonzero(only_in(estimate.shares, *ends))]
            if estimate.basis != "uncorrected" or not self._setup.plan.models:
                found["change"] = share_distance(estimate.shares)
            if estimate.basis != "uncorrected":
                found["p_value"] = senses_p_value(
                    self._groups,
                    estimate.senses,
                    estimate.sample,
                    estimate.shares,
                    self._documents,
                    self._seed,
                )
        return found

    def _rates(self, estimate: _Estimate, sizes: Sequence[int]) -> Floats:
        """Per million words. The sizes count repeated text, so each repeat of a line counts too."""
        chances = estimate.shares.share[self._groups]
        known = estimate.sample.labelled
        chances[known] = estimate.senses[known, None] == np.arange(len(estimate.names))
        counts = estimate.shares.share * estimate.shares.n_lines[:, None]
        np.add.at(counts, self._groups, (self._copies - 1)[:, None] * chances)
        weights = np.bincount(self._groups, self._weights) / estimate.shares.n_lines
        return np.asarray(1e6 * counts * (weights / np.array(sizes)[self._present])[:, None])

    def _share_items(self, estimate: _Estimate) -> Iterator[Item]:
        shares, sizes = estimate.shares, self._setup.groups.sizes
        rates = self._rates(estimate, sizes) if sizes else None
        for sense, name in enumerate(estimate.names):
            for group, value in enumerate(self._values):
                yield {
                    "sense": name,
                    "value": value,
                    "n_lines": int(shares.n_lines[group]),
                    "n_counted": int(shares.counts[group].sum()),
                    "count": int(shares.counts[group, sense]),
                    **{key: float(getattr(shares, key)[group, sense]) for key in ("share", "low", "high")},
                    "basis": estimate.basis,
                    **({} if rates is None else {"per_million": float(rates[group, sense])}),
                }

    def _examples(self, estimate: _Estimate, word: Item) -> Iterator[Item]:
        """Random lines of each sense, labelled ones first; if others lack it, of the group that has it."""
        order, shares = np.lexsort((self._ranks, ~estimate.sample.labelled)), estimate.shares
        homes = only_in_one(shares.share, shares.counts.sum(axis=1), shares.n_lines)
        for sense, name in enumerate(estimate.names):
            chosen = order[estimate.senses[order] == sense]
            home = (
                0
                if name in word["lost"]
                else len(self._values) - 1
                if name in word["gained"]
                else homes[sense]
            )
            if home >= 0:
                chosen = chosen[self._groups[chosen] == home]
            for i in chosen[:_EXAMPLES]:
                yield self._lines[i].text_fields() | {"sense": name, "value": self._values[self._groups[i]]}
