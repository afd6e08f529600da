"""Induce: from a word's clusters to proposed senses, with a mark on those that are in doubt."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import combinations_with_replacement

import numpy as np

from senseline.base import Calibration, Floats, Ints, Item, densify
from senseline.clustering import Verdict, by_size
from senseline.corpus import PROPOSED, Sense, rows_in, sense_id
from senseline.learning import Suggestions
from senseline.senses._define import Definer
from senseline.senses._sense_set import LEAST_LABELS, Proposal, SenseSet

MARKS = ("mixed", "topical")
_UNMARKED = {"mark": None, "mark_reason": None}
_MAJORITY = 2 / 3
_MOST_COMPARED = 200  # lines of a cluster
_MIXED_BELOW = 0.5  # the probability that two lines of the cluster share a sense
_TOPICAL_FROM = 0.5  # that one of its lines and one of a larger cluster do


def same_sense_between(vectors: Floats, labels: Ints, calibration: Calibration) -> Floats:
    """For each two clusters, the mean probability that a line of one and another of the other share a sense.

    `vectors` are those of a same-sense model. A cluster of one line agrees with itself.
    """
    members = [np.flatnonzero(labels == number) for number in range(labels.max(initial=-1) + 1)]
    samples = [vectors[rows[:: len(rows) // (_MOST_COMPARED + 1) + 1]] for rows in members]
    units = [rows / np.linalg.norm(rows, axis=1, keepdims=True).clip(1e-12) for rows in samples]
    means = np.ones((len(units), len(units)))
    for i, j in combinations_with_replacement(range(len(units)), 2):
        chances = calibration.probability(units[i] @ units[j].T)
        pairs = chances[np.triu_indices(len(chances), 1)] if i == j else chances
        if pairs.size:
            means[i, j] = means[j, i] = pairs.mean()
    return means


def parts_to_cluster(definer: Definer) -> list[Ints]:
    """The lines of each part of speech, without those of names and compounds."""
    rows = np.arange(len(definer.word.rows))
    for expression in definer.expressions:
        rows = np.setdiff1d(rows, expression.rows)
    return definer.parts_of_speech.divide(rows) if len(rows) else []


def all_clusters(definer: Definer, parts: Sequence[Ints], clusters: Sequence[Ints]) -> Ints:
    """From the labels within each of those parts. Each name and compound is a cluster too."""
    labels = np.full(len(definer.word.rows), -1)
    for rows, own in (
        *zip(parts, clusters, strict=True),
        *((x.rows, np.zeros(len(x.rows), int)) for x in definer.expressions),
    ):
        labels[rows] = np.where(own >= 0, own + labels.max() + 1, -1)
    return by_size(labels)


def verdict_over(definer: Definer, parts: Sequence[Ints], first: Verdict | None) -> Verdict:
    """`first` is that of the largest part."""
    if first is None:
        return Verdict("unclear", "In all its lines the word is part of a name or a compound.")
    if len(names := dict.fromkeys(filter(None, map(definer.parts_of_speech.of, parts)))) > 1:
        return Verdict("several", f"It has {len(names)} parts of speech: {', '.join(names)}.")
    return first


def propose(definer: Definer, labels: Ints, verdict: Verdict, finer: Ints | None = None) -> Proposal:
    """`labels` number the clusters from the largest, and `finer` those of a finer reading."""
    same_sense, model = None, definer.model
    if labels.max() >= 0 and model and model.calibration:
        same_sense = same_sense_between(
            densify(model.build(definer.word, {})), labels, model.calibration
        ).tolist()
    senses = definer.senses(labels, "cluster")
    parts = [] if finer is None else definer.senses(finer, "finer", [x.name for x in senses])
    return Proposal(senses, parts, verdict, same_sense, definer.note, definer.consulted)


def mark_of(sense_set: SenseSet, sense: Sense) -> Item:
    """The model's doubt about a sense that is only proposed."""
    proposal, present = sense_set.proposal, {x.id: x.name for x in sense_set.senses}
    if sense.status == PROPOSED and sense.kind == "sense" and proposal and proposal.same_sense:
        ids = [x.id for x in proposal.senses]
        chances = proposal.same_sense[number := ids.index(sense.id)]
        larger = [
            (chances[i], present[x.id], x.definition)
            for i, x in enumerate(proposal.senses[:number])
            if x.id in present and (x.kind, x.part_of_speech) == (sense.kind, sense.part_of_speech)
        ]
        if twin := next((name for _, name, text in larger if text and text == sense.definition), None):
            return {"mark": "topical", "mark_reason": f"It has the same definition as “{twin}”."}
        chance, other = max((x[:2] for x in larger), default=(0, ""))
        if chance >= _TOPICAL_FROM:
            reason = f"The model gives its lines a {chance:.0%} chance of meaning what those of “{other}” do."
            return {"mark": "topical", "mark_reason": reason}
        if (chance := chances[number]) < _MIXED_BELOW:
            reason = f"The model gives two of its lines only a {chance:.0%} chance of sharing a sense."
            return {"mark": "mixed", "mark_reason": reason}
    return _UNMARKED


def of_clusters(
    proposal: Proposal,
    lemma: str,
    labels: Sequence[str | None],
    inventory: Mapping[str, Sense],
    typicality: Floats,
) -> SenseSet:
    """A run's own sense set. Labels, where there are enough, name and mark its clusters, but move no line."""
    senses: dict[str, Sense] = {}
    clusters: dict[str, Item] = {}
    given, typicality = np.array(labels, object), typicality.copy()
    agreeing, suggested = np.full((2, len(labels)), None)
    # Two clusters may be one sense of the user's dictionary, and here they stay apart.
    own_ids = [replace(x, id=sense_id(lemma, f"cluster {x.lines:x}")) for x in proposal.senses]
    proposal = replace(proposal, senses=own_ids)
    for number, sense in enumerate(proposal.senses):
        rows, found = rows_in(sense.lines), clusters.setdefault(sense.id, {"cluster": number})
        votes = Counter(filter(None, given[rows]))
        if votes and votes.total() >= min(LEAST_LABELS, len(rows)):
            (name, most), *_ = commonest = votes.most_common(3)
            if most < _MAJORITY * votes.total():
                listed = ", ".join(f"{x} ({n:,})" for x, n in commonest) + ", …" * (len(votes) > 3)
                found |= {
                    "mark": "mixed",
                    "mark_reason": f"Its labelled lines have different senses: {listed}.",
                }
            else:
                reason = f"Most of its labelled lines have the same sense as those of “{name}”."
                found |= {"mark": "topical", "mark_reason": reason} if name in senses else _UNMARKED
                known = inventory.get(name) or Sense(lemma, name, part_of_speech=sense.part_of_speech)
                sense = replace(known, id=sense.id, lines=sense.lines)
                sense = replace(sense, status=PROPOSED, examples=(), rejected=(), place=None)
                typicality[[row for row in rows if given[row] not in (None, name)]] = -np.inf
                agreeing[rows[given[rows] == name]] = True
        if sense.name in senses:
            sense = replace(sense, name=f"{sense.name} (cluster {number})")
        senses[sense.name], suggested[rows] = sense, sense.name
    lines = Suggestions.given(list(np.where(agreeing, suggested, np.array(None))), list(suggested))
    return SenseSet(lemma, list(senses.values()), [], lines, typicality, proposal, clusters=clusters)
