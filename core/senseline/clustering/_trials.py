"""Searches that call `refine` many times: random starts, and regroupings. The lines are in random order."""

import numpy as np

from senseline.base import Floats, Ints, kernel
from senseline.clustering._criteria import H1, cost, gain
from senseline.clustering._refine import Lines, look, move, no_sums, products_with_total, refine, take_lines
from senseline.clustering._rows import pilot_size, shuffle

UNTIL_SETTLED = 1_000  # passes


@kernel
def nearest_start(lines: Lines, members: Ints, clusters: Ints, k: int) -> Ints:
    """Put the lines `members` in `clusters`, and give every other line the nearest of their centroids."""
    labels, sums = np.empty(len(lines.private), np.int64), no_sums(lines, k)
    product, scale = np.empty(k), np.zeros(k)
    for a in range(len(members)):
        move(lines, members[a], sums, clusters[a], 1.0)
    for a in range(len(members)):
        look(lines, members[a], sums, product)
        scale[clusters[a]] += product[clusters[a]] + lines.private[members[a]]
    for r in range(k):
        scale[r] = 1.0 / np.sqrt(max(scale[r], 1e-300)) if len(members) > k else 1.0
    for i in range(len(labels)):
        look(lines, i, sums, product)
        nearest = i % k  # lines that share nothing with any cluster are dealt out evenly
        for r in range(k):
            if product[r] * scale[r] > product[nearest] * scale[nearest]:
                nearest = r
        labels[i] = nearest
    for a in range(len(members)):
        labels[members[a]] = clusters[a]
    return labels


@kernel
def random_start(lines: Lines, k: int) -> Ints:
    order = np.arange(len(lines.private))
    shuffle(order, k)
    return nearest_start(lines, order[:k], np.arange(k), k)


@kernel
def _best_trial(lines: Lines, k: int, criterion: int, trials: int, passes: int) -> tuple[Ints, Floats]:
    totals = products_with_total(lines)
    best_labels: Ints = np.empty(0, np.int64)
    best, best_terms = -np.inf, np.zeros((3, k))
    for _ in range(trials):
        labels = random_start(lines, k)
        value, terms, _sums = refine(lines, totals, labels, k, criterion, passes)
        if value > best:
            best, best_labels, best_terms = value, labels, terms
    return best_labels, best_terms


@kernel
def divide(
    lines: Lines, members: Ints, k: int, criterion: int, trials: int, passes: int
) -> tuple[Ints, Floats]:
    """The labels and terms of the best trial on `members`, which count as the whole data set."""
    part = take_lines(lines, members) if len(members) < len(lines.private) else lines
    pilot = np.arange(pilot_size(len(members), k, len(lines.private)))
    if len(pilot) == len(members):
        return _best_trial(part, k, criterion, trials, passes)
    # Half of the passes tell which start of a bisection is best. With more clusters that cost i1 about 1%.
    sample, first = take_lines(part, pilot), (passes + 1) // 2 if k == 2 else passes
    winner = _best_trial(sample, k, criterion, trials, first)[0]
    if first < passes:
        refine(sample, products_with_total(sample), winner, k, criterion, passes)
    labels = nearest_start(part, pilot, winner, k)
    return labels, refine(part, products_with_total(part), labels, k, criterion, 2 * passes)[1]


@kernel
def settle(
    lines: Lines, totals: Floats, labels: Ints, k: int, criterion: int, passes: int, regroups: int
) -> Ints:
    """Refine all clusters, then try what single moves cannot do: split one cluster and merge two others."""
    best = refine(lines, totals, labels, k, criterion, UNTIL_SETTLED)[0]
    for turn in range(regroups * k):
        members = np.flatnonzero(labels == turn % k)
        if len(members) > 1:
            other, sides = labels.copy(), divide(lines, members, 2, criterion, 1, passes)[0]
            for a in range(len(members)):
                other[members[a]] = k if sides[a] else turn % k
            _, terms, sums = refine(lines, totals, other, k + 1, criterion, UNTIL_SETTLED)
            _merge_best_pair(lines, other, terms, sums, criterion, turn % k)
            value = refine(lines, totals, other, k, criterion, UNTIL_SETTLED)[0]
            if value > best + 1e-12 * abs(best):
                best, labels = value, other
    return labels


@kernel
def _merge_best_pair(
    lines: Lines, labels: Ints, terms: Floats, sums: Floats, criterion: int, keep: int
) -> None:
    """Merge, in `labels`, the two clusters that leave the best solution, but not `keep` with the last."""
    k = terms.shape[1]
    n, q, e = terms[0], terms[1], terms[2]
    between, product = np.zeros((k, k)), np.empty(k)
    for i in range(len(labels)):
        look(lines, i, sums, product)
        for r in range(k):
            between[labels[i], r] += product[r]
    all_gains = all_costs = 0.0
    for r in range(k):
        all_gains += gain(criterion, n[r], q[r], e[r])
        all_costs += cost(n[r], q[r], e[r])
    best, into, out = -np.inf, 0, 1
    for a in range(k):
        for b in range(a + 1, k - (a == keep)):
            size, square, total = n[a] + n[b], q[a] + q[b] + 2.0 * between[a, b], e[a] + e[b]
            value = all_gains + gain(criterion, size, square, total)
            value -= gain(criterion, n[a], q[a], e[a]) + gain(criterion, n[b], q[b], e[b])
            if criterion >= H1:
                value /= (
                    all_costs + cost(size, square, total) - cost(n[a], q[a], e[a]) - cost(n[b], q[b], e[b])
                )
            if value > best:
                best, into, out = value, a, b
    for i in range(len(labels)):
        labels[i] = into if labels[i] == out else labels[i] - (labels[i] > out)
