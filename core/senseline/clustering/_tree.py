"""Greedy agglomeration under any link or criterion, in O(n²) memory and about O(n²) time.

`pairs` holds one number for each two clusters a < b: D_a·D_b, or their largest or smallest cosine.
Each row keeps an upper bound on its best merge and is rescanned only when that bound could win.

h1 and h2 are ratios G / C, so the worth of a merge depends on all other clusters. A merge beats the
ratio λ exactly if ΔG − λ ΔC > λ C − G (Dinkelbach). A row's best ΔG − λ ΔC is convex in λ, which bounds it
for any λ from its value at one: below by the chord to λ = 0, above by the least ΔC. For all other
criteria λ is 0 and the bound is the value itself.
"""

import numpy as np

from senseline.base import Floats, Ints, inline, kernel
from senseline.clustering._criteria import CRITERIA, E1, G1, G1P, H1, H2, I1, I2, cost, gain

LINKS = (*CRITERIA, "slink", "clink", "upgma", "wupgma")
SLINK, CLINK, UPGMA, WUPGMA = range(7, 11)

# Rows of the table of clusters. GONE is −inf for a cluster that was merged away, else 0.
N, Q, E, GAIN, COST, GONE, BOUND, AT, TOP_GAIN, LOW_COST = range(10)
_LANES = 64


@inline
def _row_start(a: int, n: int) -> int:
    """`pairs[_row_start(a, n) + b]` belongs to the clusters a < b."""
    return a * n - a * (a + 1) // 2 - a - 1


@inline
def _fill_gains(criterion: int, table: Floats, a: int, first: int, pairs: Floats, out: Floats) -> None:
    n, q, e = table[N, first:], table[Q, first:], table[E, first:]
    own, gone = table[GAIN, first:], table[GONE, first:]
    na, qa, ea, own_a = table[N, a], table[Q, a], table[E, a], table[GAIN, a]
    for j in range(len(pairs)):
        merged = gain(criterion, na + n[j], qa + q[j] + 2.0 * pairs[j], ea + e[j])
        out[j] = merged - (own_a + own[j]) + gone[j]


@inline
def _fill_both(
    criterion: int, table: Floats, a: int, first: int, pairs: Floats, gains: Floats, costs: Floats
) -> None:
    """In one loop, so that h2's gain and cost share their square root. A merged cluster costs +inf."""
    n, q, e, gone = table[N, first:], table[Q, first:], table[E, first:], table[GONE, first:]
    own_gain, own_cost = table[GAIN, first:], table[COST, first:]
    na, qa, ea, gain_a, cost_a = table[N, a], table[Q, a], table[E, a], table[GAIN, a], table[COST, a]
    for j in range(len(pairs)):
        n_both, q_both, e_both = na + n[j], max(qa + q[j] + 2.0 * pairs[j], 0.0), ea + e[j]
        gains[j] = gain(criterion, n_both, q_both, e_both) - (gain_a + own_gain[j]) + gone[j]
        costs[j] = cost(n_both, q_both, e_both) - (cost_a + own_cost[j]) - gone[j]


@kernel
def _score(link: int, table: Floats, a: int, first: int, pairs: Floats, gains: Floats, costs: Floats) -> None:
    """ΔG and ΔC of merging a with each cluster from `first` on. One loop for each link, so all vectorise."""
    n, q, gone = table[N, first:], table[Q, first:], table[GONE, first:]
    na, qa = table[N, a], table[Q, a]
    if link == UPGMA:
        for j in range(len(pairs)):
            gains[j] = pairs[j] / (na * n[j]) + gone[j]
    elif link == WUPGMA:
        for j in range(len(pairs)):
            gains[j] = pairs[j] / max(qa * q[j], 1e-300) + gone[j]
    elif link >= SLINK:
        for j in range(len(pairs)):
            gains[j] = pairs[j] + gone[j]
    elif link == E1:
        _fill_gains(E1, table, a, first, pairs, gains)
    elif link == G1:
        _fill_gains(G1, table, a, first, pairs, gains)
    elif link == G1P:
        _fill_gains(G1P, table, a, first, pairs, gains)
    elif link == I1:
        _fill_gains(I1, table, a, first, pairs, gains)
    elif link == I2:
        _fill_gains(I2, table, a, first, pairs, gains)
    elif link == H1:
        _fill_both(H1, table, a, first, pairs, gains, costs)
    else:
        _fill_both(H2, table, a, first, pairs, gains, costs)


@inline
def _bound(table: Floats, a: int, ratio: float) -> float:
    """Without branches, so that a loop over rows vectorises."""
    value, at, top_gain = table[BOUND, a], table[AT, a], table[TOP_GAIN, a]
    above = value - (ratio - at) * table[LOW_COST, a]
    below = top_gain + (value - top_gain) * ratio / at
    return float(value if (ratio == at) | (value == -np.inf) else above if ratio > at else below)


@kernel
def _fill_bounds(is_ratio: bool, table: Floats, n: int, ratio: float, bounds: Floats) -> None:
    if is_ratio:
        for a in range(n):
            bounds[a] = _bound(table, a, ratio)
    else:
        for a in range(n):
            bounds[a] = table[BOUND, a]


@inline
def _largest(values: Floats, sign: float, count: int, lanes: Floats) -> float:
    """Of sign × values. One running maximum does not vectorise, so there is one for each lane."""
    for lane in range(_LANES):
        lanes[lane] = -np.inf
    for first in range(0, count, _LANES):
        block = values[first:]
        for lane in range(min(_LANES, count - first)):
            lanes[lane] = sign * block[lane] if sign * block[lane] > lanes[lane] else lanes[lane]
    a = b = c = d = -np.inf  # in a small word, one chain of comparisons would take most of the time
    for lane in range(0, min(_LANES, count), 4):
        a, b = max(a, lanes[lane]), max(b, lanes[lane + 1])
        c, d = max(c, lanes[lane + 2]), max(d, lanes[lane + 3])
    return max(max(a, b), max(c, d))


@inline
def _first_at(values: Floats, best: float, count: int, lanes: Floats) -> int:
    """The first place of the maximum that `_largest` has just found."""
    place = count
    for lane in range(_LANES):
        if lanes[lane] == best:
            for j in range(lane, place, _LANES):
                if values[j] == best:
                    place = j
                    break
    return place if best > -np.inf else 0


@kernel
def _rescan(link: int, table: Floats, pairs: Floats, n: int, a: int, ratio: float, work: Floats) -> int:
    """Make row a's bound exact at `ratio`. Returns the place of its best partner in `work`."""
    values, gains, costs, lanes = work[0], work[1], work[2], work[3]
    count, start = n - a - 1, _row_start(a, n) + a + 1
    _score(link, table, a, a + 1, pairs[start : start + count], gains, costs)
    if link == H1 or link == H2:
        table[AT, a], table[TOP_GAIN, a] = ratio, _largest(gains, 1.0, count, lanes)
        table[LOW_COST, a] = -_largest(costs, -1.0, count, lanes)
        for j in range(count):
            values[j] = gains[j] - ratio * costs[j]
    else:
        values = gains
    table[BOUND, a] = best = _largest(values, 1.0, count, lanes)
    return _first_at(values, best, count, lanes)


@kernel
def _best_pair(link: int, table: Floats, pairs: Floats, n: int, work: Floats) -> tuple[int, int]:
    gains, costs, lanes, bounds = work[1], work[2], work[3], work[4]
    is_ratio = link == H1 or link == H2
    all_gains = all_costs = ratio = 0.0
    if is_ratio:
        for a in range(n):
            if table[GONE, a] == 0.0:
                all_gains += table[GAIN, a]
                all_costs += table[COST, a]
        ratio = all_gains / all_costs
    # The most promising row goes first, as its result rules out most of the others.
    _fill_bounds(is_ratio, table, n, ratio, bounds)
    top = _first_at(bounds, _largest(bounds, 1.0, n, lanes), n, lanes)
    best, to_beat, best_a, best_b = -np.inf, -np.inf, -1, -1
    floor = -np.inf
    for step in range(-1, n):
        a = top if step < 0 else step
        if step == 0:  # a row that cannot beat this merge cannot beat a better one
            _fill_bounds(is_ratio, table, n, ratio, bounds)
            floor = to_beat
        if not bounds[a] > floor:
            continue
        while (_bound(table, a, ratio) if is_ratio else table[BOUND, a]) > to_beat:
            j = _rescan(link, table, pairs, n, a, ratio, work)
            if table[BOUND, a] == -np.inf:
                break
            value = (all_gains + gains[j]) / (all_costs + costs[j]) if is_ratio else gains[j]
            if not value > best:
                break
            best, to_beat, best_a, best_b = value, value, a, a + 1 + j
            if is_ratio:
                ratio, to_beat = value, value * all_costs - all_gains
    return best_a, best_b


@inline
def _combine(link: int, first: float, second: float) -> float:
    if link == SLINK:
        return max(first, second)
    return min(first, second) if link == CLINK else first + second


@inline
def _set_terms(link: int, table: Floats, a: int) -> None:
    if link < SLINK:
        table[GAIN, a] = gain(link, table[N, a], table[Q, a], table[E, a])
        table[COST, a] = cost(table[N, a], table[Q, a], table[E, a])


@kernel
def _merge(
    link: int, table: Floats, pairs: Floats, n: int, a: int, b: int, work: Floats, ratio: float
) -> None:
    """Merge b into a, where a < b, and raise the bounds of the rows that the new cluster appears in."""
    column, gains, costs = work[0], work[1], work[2]
    row_a, row_b = _row_start(a, n), _row_start(b, n)
    table[N, a] += table[N, b]
    table[Q, a] += table[Q, b] + 2.0 * pairs[row_a + b]
    table[E, a] += table[E, b]
    _set_terms(link, table, a)
    table[GONE, b] = table[BOUND, b] = -np.inf
    for x in range(a):
        row = _row_start(x, n)
        pairs[row + a] = column[x] = _combine(link, pairs[row + a], pairs[row + b])
    for x in range(a + 1, b):
        pairs[row_a + x] = _combine(link, pairs[row_a + x], pairs[_row_start(x, n) + b])
    tail_a, tail_b = pairs[row_a + b + 1 : row_a + n], pairs[row_b + b + 1 : row_b + n]
    for x in range(len(tail_a)):
        tail_a[x] = _combine(link, tail_a[x], tail_b[x])
    _score(link, table, a, 0, column[:a], gains, costs)
    for x in range(a):
        if table[GONE, x] == 0.0:
            table[BOUND, x] = max(table[BOUND, x], gains[x] - table[AT, x] * costs[x])
            table[TOP_GAIN, x] = max(table[TOP_GAIN, x], gains[x])
            table[LOW_COST, x] = min(table[LOW_COST, x], costs[x])
    _rescan(link, table, pairs, n, a, ratio, work)


@kernel
def _compact(table: Floats, pairs: Floats, names: Ints, n: int) -> int:
    """Close the gaps that merged clusters left, in place. Returns the new n."""
    alive = np.empty(n, np.int64)
    count = filled = 0
    for a in range(n):
        if table[GONE, a] == 0.0:
            alive[count] = a
            count += 1
    for new in range(count):
        row = _row_start(alive[new], n)
        for other in range(new + 1, count):
            pairs[filled] = pairs[row + alive[other]]
            filled += 1
        names[new] = names[alive[new]]
        for field in range(table.shape[0]):
            table[field, new] = table[field, alive[new]]
    return count


@kernel
def _agglomerate(link: int, table: Floats, pairs: Floats) -> Ints:
    total = n = table.shape[1]
    names, merges, work = np.arange(n), np.empty((n - 1, 2), np.int64), np.zeros((5, max(n, _LANES)))
    all_gains = all_costs = 0.0
    for a in range(n):
        _set_terms(link, table, a)
        all_gains += table[GAIN, a]
        all_costs += table[COST, a]
    ratio = all_gains / all_costs if link == H1 or link == H2 else 0.0
    for a in range(n):
        _rescan(link, table, pairs, n, a, ratio, work)
    for step in range(total - 1):
        if total - step < 0.7 * n:
            n = _compact(table, pairs, names, n)
        a, b = _best_pair(link, table, pairs, n, work)
        if a < 0:
            raise FloatingPointError("no merge has a finite score")
        merges[step, 0], merges[step, 1] = names[a], names[b]
        _merge(link, table, pairs, n, a, b, work, table[AT, a])
    return merges


def build_tree(link: str, pairs: Floats, n: Floats, q: Floats, e: Floats) -> Ints:
    """The merges in order, of shape (n_clusters − 1, 2): the second cluster joins the first.

    `n`, `q` and `e` describe the starting clusters. `pairs` is used up.
    """
    table = np.zeros((10, len(n)))
    table[N], table[Q], table[E] = n, q, e
    return _agglomerate(LINKS.index(link), table, pairs)


@kernel
def cut_tree(merges: Ints, k: int) -> Ints:
    """For each starting cluster, the first member of its cluster when k are left."""
    labels = np.arange(len(merges) + 1)
    for step in range(len(merges) - k, -1, -1):
        labels[merges[step, 1]] = labels[merges[step, 0]]
    return labels
