"""The words, anywhere in the context, that mark a cluster or any other selection of lines."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse

from senseline.base import Floats, Ints, Sparse
from senseline.corpus import Contexts, is_word
from senseline.models import content_words
from senseline.senses._collocates import keyness

Vocabulary = tuple[Sparse, list[str]]  # which lines have which words, and those words

_WINDOW = 20
_KEY_WORDS = 10
_TYPICAL = 5


def context_vocabulary(contexts: Contexts, language: str | None) -> Vocabulary:
    names = [base for base, _ in contexts.words]
    wanted = content_words(contexts, language) & np.array(
        [is_word(n) and not (len(n) == 1 and n.islower()) for n in names], bool
    )
    near = contexts.keep(wanted[contexts.word] & (np.abs(contexts.offset) <= _WINDOW))
    numbers = {name: number for number, name in enumerate(sorted(set(names)))}
    columns = np.array([numbers[name] for name in names], int)[near.word]
    return sparse.csr_array(
        (np.ones(len(columns)), (near.line, columns)), (near.n_lines, len(numbers))
    ).sign(), list(numbers)


def key_words(vocabulary: Vocabulary, members: Ints, most: int = _KEY_WORDS) -> list[dict[str, Any]]:
    """The words that mark some lines off, by the log-likelihood ratio; for all lines, by frequency."""
    present, names = vocabulary
    total, size = present.shape[0], len(members)
    inside, everywhere = present[members].sum(axis=0), present.sum(axis=0)
    found = np.flatnonzero(
        (inside >= min(2, size)) & (inside > 0) & ((inside * total > everywhere * size) | (size == total))
    )
    both, word = inside[found], everywhere[found]
    return [
        {
            "word": names[found[i]],
            "lines": int(both[i]),
            "precision": float(both[i] / word[i]),
            "recall": float(both[i] / size),
        }
        for i in np.lexsort((-both, -keyness(both, size, word, total).round(9)))[:most]
    ]


def describe_clusters(
    names: Sequence[str],
    labels: Ints,
    fit: Floats | None,
    senses: Sequence[str | None],
    vocabulary: Vocabulary | None,
) -> list[dict[str, Any]]:
    """One item for each cluster. `typical` numbers the lines that are most like the rest of it."""
    items = []
    for cluster, name in enumerate(names):
        members = np.flatnonzero(labels == cluster)
        typical = members if fit is None else members[np.argsort(-fit[members], kind="stable")]
        items.append(
            {
                "cluster": cluster,
                "label": name,
                "size": len(members),
                "senses": dict(
                    Counter(senses[i] for i in members.tolist() if senses[i] is not None).most_common()
                ),
                "key_words": key_words(vocabulary, members) if vocabulary else [],
                "typical": typical[:_TYPICAL].tolist(),
            }
        )
    return items
