"""Plain homonyms: samples of two senses that no reader would confuse, in even and skewed shares.

Neither adapter was trained on any of their words.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations

import numpy as np

from tools.adapter.data import lexicographer_file, never_trained_on, read

# By the sets' own definitions. The labels of one group count as one sense.
_PLAIN = {
    ("dutch", "nl"): {"horde": [["horde_1"], ["horde_2", "horde_3"]]},  # a crowd; a hurdle
    ("line-hard-serve-interest", "en"): {
        "line": [["product"], ["phone"], ["text"], ["cord"], ["formation"]],
        "hard": [["HARD1"], ["HARD3"]],  # difficult; not soft
        "serve": [["SERVE10"], ["SERVE12"], ["SERVE6"]],  # food; in an office; a place
        "interest": [["interest_6"], ["interest_1"], ["interest_5"]],  # on a loan; attention; a share
    },
}
SHARES = {"even": (20, 20), "4 to 1": (32, 8), "9 to 1": (36, 4)}
_FEWEST = 8  # lines of a sense in SemCor
_FIELDS = ("id", "lemma", "left", "target", "right")


@dataclass(frozen=True)
class Sample:
    source: str
    word: str
    language: str
    shares: str
    lines: list[dict]


def _by_word(name, key=lambda row: row["sense"]):
    words = defaultdict(lambda: defaultdict(list))
    for row in read(name):
        words[row["lemma"]][key(row)].append({field: row[field] for field in _FIELDS})
    return words


def _commonest(senses, count):
    return sorted(senses.values(), key=len, reverse=True)[:count]


def _words() -> Iterator[tuple[str, str, str, list[list[dict]]]]:
    """Source, word, language, and the lines of each plainly different sense."""
    for (name, language), plain in _PLAIN.items():
        words = _by_word(name)
        for lemma, groups in plain.items():
            senses = [[row for label in group for row in words[lemma][label]] for group in groups]
            yield "lexical samples", lemma, language, senses
    alone = []
    for lemma, senses in sorted(_by_word("semcor-large").items()):
        if lemma.endswith(".n") and never_trained_on(lemma):
            files = {}
            for key in sorted(senses, key=lambda key: -len(senses[key])):
                files.setdefault(lexicographer_file(key), senses[key])
            first, *others = _commonest(files, 2)
            if others and len(others[0]) >= _FEWEST:
                yield "SemCor", lemma, "en", [first, others[0]]
            elif len(first) >= 20 and len(senses) == 1:
                alone.append((next(iter(files)), first))
    # Nouns of one sense and of different lexicographer files, behind the first one's form.
    for (file, first), (other_file, second) in zip(alone[::2], alone[1::2], strict=False):
        if file != other_file:
            shown = {key: first[0][key] for key in ("lemma", "target")}
            yield "pseudo-words", shown["lemma"], "en", [first, [row | shown for row in second]]
    for lemma, senses in _by_word("polish-pseudowords").items():
        if len(_commonest(senses, 2)[1]) >= _FEWEST:
            yield "pseudo-words", lemma, "pl", _commonest(senses, 2)


@cache
def samples() -> list[Sample]:
    """Where a sense has too few lines, both shrink alike. Either sense may be the rare one."""
    found, rng = [], np.random.default_rng(0)
    for source, word, language, senses in _words():
        pools = [[rows[i] for i in rng.permutation(len(rows))] for rows in senses]
        for pair in combinations(range(len(pools)), 2):
            for shares, sizes in SHARES.items():
                order = sorted(rng.permutation(pair), key=lambda sense: -min(len(pools[sense]), sizes[0]))
                part = min(1, *(len(pools[sense]) / size for sense, size in zip(order, sizes, strict=True)))
                lines = [
                    row | {"sense": str(sense)}
                    for sense, size in zip(order, sizes, strict=True)
                    for row in pools[sense][: round(part * size)]
                ]
                if min(Counter(row["sense"] for row in lines).values()) >= 3:
                    found.append(Sample(source, word, language, shares, lines))
    return found
