"""Polish base forms and flexemic classes from Morfeusz, which lists every reading and chooses none.

The rule, which ignores context: a reading without a usage label (archaic, dialect, technical…) beats one
with; a common word beats a proper name; then the class earliest in `_PREFERRED`; then the shortest base
form; then alphabetical order.
"""

from functools import cache
from typing import Any

# Closed classes first: a form that can be a function word nearly always is one.
_PREFERRED = """
    interp prep conj part comp ppron12 siebie bedzie winien ppron3 fin praet inf adv num adj subst
    ppas pact ger imps pcon pant pred aglt impt
"""
_RANK = {name: rank for rank, name in enumerate(_PREFERRED.split())}


@cache
def _morfeusz() -> Any:
    import morfeusz2

    return morfeusz2.Morfeusz(generate=False)


def split(chunk: str) -> list[tuple[str, str]]:
    """(base form, class) of each segment of a stretch of text without spaces."""
    readings: dict[int, list[tuple[bool, bool, int, int, str, str, int]]] = {}
    for start, end, (_, lemma, tag, names, labels) in _morfeusz().analyse(chunk):
        base, kind = lemma.partition(":")[0] or lemma, tag.partition(":")[0]
        proper = bool(names) and "nazwa_pospolita" not in names
        reading = (bool(labels), proper, _RANK.get(kind, len(_RANK)), len(base), base, kind, end)
        readings.setdefault(start, []).append(reading)
    segments, node = [], 0
    while node in readings:
        *_, base, kind, node = min(readings[node])
        segments.append((base, kind))
    return segments


def lemmas(word: str) -> set[str]:
    """Those of all readings of the word's first segment."""
    return {lemma.partition(":")[0] for start, _, (_, lemma, *_) in _morfeusz().analyse(word) if start == 0}
