"""Lines with known senses in known groups, with vectors in place of a model."""

import numpy as np


def grouped(counts, lemma="bank", *, labelled=True, noise=0.3, seed=0):
    """`counts` is {value: {sense: lines}}. Returns lines with the variable `group`, and senses by id."""
    rng, names = (
        np.random.default_rng(seed),
        sorted({sense for senses in counts.values() for sense in senses}),
    )
    pairs = [
        (value, sense) for value, senses in counts.items() for sense, n in senses.items() for _ in range(n)
    ]
    lines, truth = [], {}
    for number, (value, sense) in enumerate(pairs[i] for i in rng.permutation(len(pairs))):
        vector = (np.arange(8) == names.index(sense)) + noise * rng.standard_normal(8)
        truth[id_ := f"{lemma}.{number}"] = sense
        lines.append(
            {"id": id_, "lemma": lemma, "sense": sense if labelled else None, "variables": {"group": value}}
            | {"vector": vector.round(3).tolist()}
        )
    return lines, truth


SHIFT = {"1900": {"river": 80, "money": 20}, "2000": {"river": 25, "money": 55, "data": 20}}
STABLE = {"1900": {"bird": 50, "machine": 50}, "2000": {"bird": 52, "machine": 48}}
