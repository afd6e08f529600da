"""A word's clusters as the senses of its entry, with a mark on those that are in doubt."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations_with_replacement

import numpy as np

from senseline.base import Calibration, Floats, Ints, counted
from senseline.clustering import Verdict
from senseline.corpus import Sense
from senseline.lexicon._entries import Division, Group

_LEAST_LABELS = 3  # that name or mark a cluster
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


def _by_labels(votes: Counter[str], size: int) -> tuple[str | None, str | None]:
    """The sense that the cluster's labelled lines agree on; or else, if there are enough, why it is mixed."""
    if not votes or votes.total() < min(_LEAST_LABELS, size):
        return None, None
    commonest = votes.most_common(3)
    if commonest[0][1] >= _MAJORITY * votes.total():
        return commonest[0][0], None
    listed = ", ".join(f"{sense} ({n:,})" for sense, n in commonest)
    return None, f"Its labelled lines have different senses: {listed}{', …' * (len(votes) > 3)}."


def _by_model(same_sense: Floats, number: int) -> tuple[str | None, str | None]:
    """Clusters are in the order of their sizes, which is that of the entry."""
    if number and (chance := same_sense[number, :number].max()) >= _TOPICAL_FROM:
        other = int(same_sense[number, :number].argmax()) + 1
        return (
            "topical",
            f"The model gives its lines a {chance:.0%} chance of meaning what those of {other} do.",
        )
    if (chance := same_sense[number, number]) < _MIXED_BELOW:
        return "mixed", f"The model gives two of its lines only a {chance:.0%} chance of sharing a sense."
    return None, None


def divide_by_clusters(
    labels: Ints,
    confidence: Floats | None,
    senses: Sequence[str | None],
    inventory: Mapping[str, Sense],
    verdict: Verdict,
    same_sense: Floats | None,
) -> Division:
    """`labels` number the clusters from the largest. `senses` has each line's label, if any.

    `same_sense` is what `same_sense_between` gives. Labels, where there are enough, overrule it.
    """
    groups, named, given = list[Group](), dict[str, int](), np.array(senses, object)
    typicality = np.zeros(len(labels)) if confidence is None else np.nan_to_num(confidence[0] * confidence[1])
    labelled = np.zeros(len(labels), bool)
    for number in range(labels.max(initial=-1) + 1):
        rows = np.flatnonzero(labels == number)
        name, mixed = _by_labels(Counter(filter(None, given[rows])), len(rows))
        mark, reason = ("mixed", mixed) if mixed else (None, None)
        if name is not None:
            labelled[rows] = given[rows] == name
            typicality[rows[~labelled[rows] & np.not_equal(given[rows], np.array(None))]] = -np.inf
            if (first := named.setdefault(name, number)) != number:
                mark, reason = (
                    "topical",
                    f"Most of its labelled lines have the same sense as those of {first + 1}.",
                )
        elif not mixed and same_sense is not None:
            mark, reason = _by_model(same_sense, number)
        definition, parent = (x.definition, x.parent) if (x := inventory.get(name or "")) else (None, None)
        groups.append(Group(name, definition, parent, number, mark, reason))
    n_clustered = int((labels >= 0).sum())
    note = (
        f"The shares are the sizes of automatic clusters of {counted(n_clustered, 'line')}. "
        "Clusters can split or mix senses, so check the shares before you cite them."
        if n_clustered
        else "No line is in a cluster."
    )
    if len(groups) == 1:
        note = f"One automatic cluster holds {counted(n_clustered, 'line')}. It may hide a rare sense."
    if 0 < n_clustered < len(labels):
        note += f" Left out: {counted(len(labels) - n_clustered, 'line')} in no cluster."
    return Division(groups, labels, typicality, labelled, verdict.verdict, verdict.reason, "clusters", note)
