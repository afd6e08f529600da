"""Measures of a clustering against gold senses, their means, and what no skill at all scores.

NaN stands for undefined until a score leaves the library.

Dropping lines must not pay. An unclustered line is a miss in `matched_*`; it pairs with no other line in
`pair_*`, `rand`, `ari` and `bcubed_f1`; and it joins one extra cluster in the others.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from senseline.base import Floats, Ints, Method, registry
from senseline.evaluation._contingency import Contingency

AVERAGES = ("weighted", "macro")
_DRAWS = 20  # of a random baseline


@dataclass(frozen=True, kw_only=True)
class Measure(Method):
    compute: Callable[[Contingency], float]
    higher_is_better: bool = True
    # Adjusted for chance or normalised by the senses' entropy, so undefined for a word with one sense.
    needs_two_senses: bool = False


def _ratio(part: float, whole: float) -> float:
    return part / whole if whole else math.nan


def _purity(table: Contingency) -> float:
    return table.majorities / table.n


def _nmi(table: Contingency) -> float:
    senses, clusters, shared = table.entropies
    return min(2 * shared / (senses + clusters), 1.0)


def _ami(table: Contingency) -> float:
    senses, clusters, shared = table.entropies
    if clusters == 0:
        return 0.0
    expected = table.expected_information
    room = (senses + clusters) / 2 - expected
    return min((shared - expected) / room, 1.0) if room > 1e-12 else 1.0  # no room: both are all singletons


def _entropy(table: Contingency) -> float:
    senses, _, shared = table.entropies
    return max(senses - shared, 0.0) / math.log(table.n_senses) if table.n_senses > 1 else 0.0


def _rand(table: Contingency) -> float:
    both, cluster, sense, total = table.pairs
    return _ratio(total - cluster - sense + 2 * both, total)


def _ari(table: Contingency) -> float:
    both, cluster, sense, total = table.pairs
    if both == cluster == sense:
        return 1.0
    expected = cluster / total * sense
    return (both - expected) / ((cluster + sense) / 2 - expected)


def _pair_f(table: Contingency, beta: float = 1.0) -> float:
    both, cluster, sense, _ = table.pairs
    return _ratio((1 + beta**2) * both, beta**2 * sense + cluster)


def _bcubed(table: Contingency) -> float:
    precision, recall = table.bcubed
    return 2 * precision * recall / (precision + recall)


MEASURES = registry(
    Measure(name="ari", help="The Rand index adjusted for chance.", compute=_ari, needs_two_senses=True),
    Measure(name="purity", help="The share of lines with their cluster's commonest sense.", compute=_purity),
    Measure(
        name="nmi",
        help="Mutual information over the arithmetic mean of the two entropies.",
        compute=_nmi,
        needs_two_senses=True,
    ),
    Measure(
        name="rand", help="The share of pairs that are rightly together or rightly apart.", compute=_rand
    ),
    Measure(
        name="pair_precision",
        help="Of the pairs that share a cluster, the share with one sense.",
        compute=lambda t: _ratio(t.pairs[0], t.pairs[1]),
    ),
    Measure(
        name="pair_recall",
        help="Of the pairs that share a sense, the share in one cluster.",
        compute=lambda t: _ratio(t.pairs[0], t.pairs[2]),
    ),
    Measure(name="pair_f1", help="Their harmonic mean: SemEval-2010's paired F-score.", compute=_pair_f),
    Measure(
        name="matched_precision",
        help="With clusters matched one to one to senses, hits over the lines in matched clusters.",
        compute=lambda t: _ratio(*t.matching),
    ),
    Measure(name="matched_recall", help="Those hits over all lines.", compute=lambda t: t.matching[0] / t.n),
    Measure(
        name="matched_f1",
        help="Their harmonic mean: Broda & Mazur's F(P)1.",
        compute=lambda t: 2 * t.matching[0] / (t.matching[1] + t.n),
    ),
    Measure(name="ami", help="Mutual information adjusted for chance.", compute=_ami, needs_two_senses=True),
    Measure(
        name="v_measure",
        help="The harmonic mean of homogeneity and completeness, which equals nmi.",
        compute=_nmi,
        needs_two_senses=True,
    ),
    Measure(name="bcubed_f1", help="The harmonic mean of B-cubed precision and recall.", compute=_bcubed),
    Measure(
        name="entropy",
        help="The mean entropy of the senses within a cluster, over ln(number of senses). Lower is better.",
        compute=_entropy,
        higher_is_better=False,
    ),
)

# These describe a clustering and need no labels.
DESCRIPTORS = ("n_clusters", "coverage")


class Scorer:
    """Scores clusterings of one word. `senses` has a number for each line, and −1 where it has no label."""

    def __init__(self, senses: Ints, beta: float | None = None) -> None:
        self._labelled = np.flatnonzero(senses >= 0)
        self._senses = np.unique(senses[self._labelled], return_inverse=True)[1]
        self._beta = beta

    def __call__(self, labels: Ints) -> Floats:
        """One value for each name of `score_names`."""
        clustered = labels[labels >= 0]
        values = [float(np.count_nonzero(np.bincount(clustered))), len(clustered) / len(labels)]
        if not len(self._labelled):
            return np.array(values + [math.nan] * (len(score_names(self._beta)) - len(values)))
        table = Contingency(self._senses, labels[self._labelled])
        for measure in MEASURES.values():
            values.append(
                math.nan if measure.needs_two_senses and table.n_senses < 2 else measure.compute(table)
            )
        if self._beta is not None:
            values.append(_pair_f(table, self._beta))
        return np.array(values)


def score_names(beta: float | None = None, *, stability: bool = False) -> list[str]:
    """`stability` comes last, as it is no `Scorer`'s to give."""
    return [*DESCRIPTORS, *MEASURES, *["pair_fbeta"] * (beta is not None), *["stability"] * stability]


def mean_defined(values: Floats, weights: Floats | float = 1.0) -> Floats:
    """The mean along the first axis of the values that are not NaN; NaN where there are none."""
    weights = np.where(np.isnan(values), 0.0, weights)
    total = weights.sum(axis=0)
    out: Floats = np.full(total.shape, np.nan)
    np.divide((np.nan_to_num(values) * weights).sum(axis=0), total, out=out, where=total > 0)
    return out


def over_words(
    names: Sequence[str], scores: Floats, n_lines: Floats, n_labelled: Floats, average: str
) -> Floats:
    """(n_words, n_repeats, n_scores) to (n_repeats, n_scores).

    `weighted` weighs a word by its labelled lines, or by all its lines for the scores that need no labels.
    """
    if average == "macro":
        return mean_defined(scores)
    needs_none = [name in (*DESCRIPTORS, "stability") for name in names]
    weights = np.where(needs_none, n_lines[:, None], n_labelled[:, None])
    return mean_defined(scores, weights[:, None, :])


def named(names: Sequence[str], values: Floats) -> dict[str, float | None]:
    """NaN becomes None, and rounding error around zero becomes zero."""
    tidy = (None if math.isnan(v) else v if abs(v) > 1e-12 else 0.0 for v in values.tolist())
    return dict(zip(names, tidy, strict=True))


def rounded(value: float) -> float | None:
    """A confidence, which is kept with three significant digits."""
    return None if math.isnan(value) else round(float(value), 3)


def over_repeats(names: Sequence[str], scores: Floats) -> dict[str, object]:
    """The mean of each score; with several repeats also `sd`, their sample standard deviations."""
    if len(scores) == 1:
        return {**named(names, scores[0])}
    return {**named(names, mean_defined(scores)), "sd": named(names, scores.std(axis=0, ddof=1))}


def baselines(score: Scorer, n_lines: int, random_ks: Mapping[str, int], seed: int) -> dict[str, Floats]:
    """One cluster, one cluster for each line, and for each name of `random_ks` labels drawn evenly."""
    found = {"one_cluster": score(np.zeros(n_lines, np.int64)), "singletons": score(np.arange(n_lines))}
    for name, k in random_ks.items():
        rng = np.random.default_rng(seed)
        found[name] = mean_defined(np.array([score(rng.integers(k, size=n_lines)) for _ in range(_DRAWS)]))
    return found
