"""Simulated words whose true shares are known, for the tests and the benchmark of contrasts."""

import numpy as np

from senseline import make_dataset, run_contrast
from senseline.contrasts._permutation import senses_p_value
from senseline.contrasts._sample import Sample
from senseline.contrasts._shares import estimate_shares

TWO_SENSES, SIX_SENSES = (0.65, 0.35), (0.5, 0.3, 0.1, 0.05, 0.03, 0.02)


def significant(trials, n_groups, size, shares=TWO_SENSES, *, shift=0.0, errors=0.1, topic=0.0, n_lines=200):
    """The part of the trials with p ≤ 0.05: corrected, and from the `size` labels of each group alone.

    `shift` moves so much of the first group to the second sense. `errors` of the predictions are random, and
    `topic` of those in the last group go to the second sense.
    """
    rng, groups, found = np.random.default_rng(0), np.repeat(np.arange(n_groups), n_lines), []
    drawn, truth = np.tile(np.arange(n_lines) < size, n_groups), np.tile(shares, (n_groups, 1))
    truth[0, :2] += (-shift, shift)
    sample, n, n_senses = Sample(drawn, drawn), len(groups), len(shares)
    for seed in range(trials):
        y = (rng.random((n, 1)) > truth.cumsum(axis=1)[groups, :-1]).sum(axis=1)
        f = np.where(rng.random(n) < errors, rng.choice(n_senses, n, p=shares), y)
        f[(groups == n_groups - 1) & (rng.random(n) < topic)] = 1
        both = (
            estimate_shares(groups, y, n_senses, sample, predicted=x) for x in (np.eye(n_senses)[f], None)
        )
        found.append([senses_p_value(groups, y, sample, x, None, seed) <= 0.05 for x in both])
    return np.mean(found, axis=0)


def false_findings(n_words, column, *, lengths=(8, 8), copies=False, **fields):
    """The part of the words with p ≤ 0.05, where each of 16 texts keeps to one sense and no country differs.

    `column` names the texts, if any does. With `copies`, each text is one line that is repeated.
    """
    rng, lines = np.random.default_rng(0), []
    for word, text in np.ndindex(n_words, 16):
        variables = {"country": "AB"[text % 2]} | ({column: f"text {text}"} if column else {})
        line = {"lemma": f"w{word}", "sense": "ab"[rng.integers(2)], "target": "w", "variables": variables}
        for n in range(lengths[text % 2]):
            lines.append(line | {"id": f"{word}.{text}.{n}", "left": f"{text} {0 if copies else n}"})
    words = run_contrast(make_dataset(lines), "country", preset="classic", **fields).words()
    return np.mean([word["p_value"] <= 0.05 for word in words])
