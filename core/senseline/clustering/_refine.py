"""Incremental optimisation of a criterion: move one line at a time to where it helps most.

Every step needs a line's dot product with each cluster's sum. `Lines` gives those in one of two ways.
With a Gram matrix, `sums` has shape (n_clusters, n_lines) and holds the products: looking is O(1) and
moving O(n_lines). With sparse rows, `sums` has shape (n_features, n_clusters) and both take one row.
"""

from typing import NamedTuple

import numpy as np

from senseline.base import Floats, Ints, inline, kernel
from senseline.clustering._criteria import H1, cost, gain, merit
from senseline.clustering._rows import add, dots, settled_moves, shuffle, take_rows

# A pass visits blocks of neighbouring rows in random order. Callers shuffle the rows, and up to this
# many lines a block is one line; past it, longer blocks keep memory access sequential.
_BLOCKS = 1024
# A Gram matrix's rows are padded to a multiple of this, so that vector instructions leave no remainder.
_LANES = 16


class Lines(NamedTuple):
    gram: Floats  # empty where the sparse rows are used
    indptr: Ints
    indices: Ints
    data: Floats
    width: int
    # A feature that one line alone has (about half of a concordance's) adds only to that line's product
    # with its own cluster. The rows leave such features out, and this holds their squared length.
    private: Floats


@inline
def look(lines: Lines, i: int, sums: Floats, out: Floats) -> None:
    if len(lines.gram):
        for r in range(len(out)):
            out[r] = sums[r, i]
    else:
        dots(lines.indptr, lines.indices, lines.data, i, sums, out)


@inline
def move(lines: Lines, i: int, sums: Floats, r: int, weight: float) -> None:
    if len(lines.gram):
        for j in range(sums.shape[1]):
            sums[r, j] += weight * lines.gram[i, j]
    else:
        add(lines.indptr, lines.indices, lines.data, i, sums, r, weight)


@kernel
def no_sums(lines: Lines, k: int) -> Floats:
    return np.zeros((k, lines.gram.shape[1]) if len(lines.gram) else (lines.width, k))


@kernel
def take_lines(lines: Lines, members: Ints) -> Lines:
    gram, private = np.empty((0, 0)), np.zeros(len(members))
    indptr, indices, data, width = lines.indptr, lines.indices, lines.data, lines.width
    if len(lines.gram):
        gram = np.zeros((len(members), -(-len(members) // _LANES) * _LANES))
        for a in range(len(members)):
            for b in range(len(members)):
                gram[a, b] = lines.gram[members[a], members[b]]
    else:
        indptr, indices, data, width, private = take_rows(indptr, indices, data, width, members, 2)
        for a in range(len(members)):
            private[a] += lines.private[members[a]]
    return Lines(gram, indptr, indices, data, width, private)


@kernel
def products_with_total(lines: Lines) -> Floats:
    """Each line's dot product with the sum of all lines."""
    total, product, out = no_sums(lines, 1), np.empty(1), np.empty(len(lines.private))
    for i in range(len(out)):
        move(lines, i, total, 0, 1.0)
    for i in range(len(out)):
        look(lines, i, total, product)
        out[i] = product[0] + lines.private[i]
    return out


@kernel
def refine(
    lines: Lines, totals: Floats, labels: Ints, k: int, criterion: int, passes: int
) -> tuple[float, Floats, Floats]:
    """Improve `labels` in place until a pass moves next to nothing. No cluster is emptied.

    Returns the merit, the terms (n, q, e) of shape (3, n_clusters), and the sums.
    """
    count, private, sums = len(labels), lines.private, no_sums(lines, k)
    terms, product, gains, costs = np.zeros((3, k)), np.zeros(k), np.zeros(k), np.zeros(k)
    n, q, e = terms[0], terms[1], terms[2]
    for i in range(count):
        move(lines, i, sums, labels[i], 1.0)
        n[labels[i]] += 1.0
        e[labels[i]] += totals[i]
    for i in range(count):
        q[labels[i]] += sums[labels[i], i] if len(lines.gram) else private[i]
    for feature in range(lines.width):
        for r in range(k):
            q[r] += sums[feature, r] * sums[feature, r]
    ratio = criterion >= H1
    block = (count + _BLOCKS - 1) // _BLOCKS
    order = np.arange((count + block - 1) // block)
    for _ in range(passes):
        all_gains = all_costs = 0.0
        for r in range(k):
            gains[r] = gain(criterion, n[r], q[r], e[r])
            costs[r] = cost(n[r], q[r], e[r]) if ratio else 1.0 / k
            all_gains += gains[r]
            all_costs += costs[r]
        moves = 0
        shuffle(order, len(order))
        for number in order:
            first = int(number) * block
            for i in range(first, min(first + block, count)):
                a = labels[i]
                if n[a] == 1.0:
                    continue
                look(lines, i, sums, product)
                qa, ea = q[a] - 2.0 * (product[a] + private[i]) + 1.0, e[a] - totals[i]
                gain_a = gain(criterion, n[a] - 1.0, qa, ea)
                cost_a = cost(n[a] - 1.0, qa, ea) if ratio else costs[a]
                # The margin keeps rounding error from moving a line back and forth.
                best = all_gains / all_costs + 1e-13 * abs(all_gains / all_costs)
                to, gain_to, cost_to = a, 0.0, 0.0
                for other in range(k - 1):
                    b = other + (other >= a)  # a branch on b != a could not be predicted
                    qb, eb = q[b] + 2.0 * product[b] + 1.0, e[b] + totals[i]
                    gain_b = gain(criterion, n[b] + 1.0, qb, eb)
                    cost_b = cost(n[b] + 1.0, qb, eb) if ratio else costs[b]
                    new_gains = all_gains + (gain_a - gains[a]) + (gain_b - gains[b])
                    new_costs = all_costs + (cost_a - costs[a]) + (cost_b - costs[b])
                    if new_gains > best * new_costs:
                        best, to, gain_to, cost_to = new_gains / new_costs, b, gain_b, cost_b
                if to != a:
                    all_gains += (gain_a - gains[a]) + (gain_to - gains[to])
                    all_costs += (cost_a - costs[a]) + (cost_to - costs[to])
                    n[a], q[a], e[a], gains[a], costs[a] = n[a] - 1.0, qa, ea, gain_a, cost_a
                    n[to], q[to], e[to] = n[to] + 1.0, q[to] + 2.0 * product[to] + 1.0, e[to] + totals[i]
                    gains[to], costs[to] = gain_to, cost_to
                    move(lines, i, sums, a, -1.0)
                    move(lines, i, sums, to, 1.0)
                    labels[i] = to
                    moves += 1
        if moves <= settled_moves(count):
            break
    return merit(criterion, n, q, e), terms, sums
