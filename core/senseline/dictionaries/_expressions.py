"""Names, compounds and fixed phrases: lines in which the word is part of something longer.

They are found in the text alone, so that a word's senses are the same with and without a dictionary.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product, takewhile

import numpy as np

from senseline.base import Ints
from senseline.corpus import BOUNDARY_TAGS, Occurrence, function_words, get_analyser, stem_of

_LEAST_LINES, _MOST_LISTED = 3, 6  # of an expression that is listed by itself; and those, of each kind
_LEAST_PHRASE, _FIXED, _ELSEWHERE = 5, 0.8, 0.25  # its lines; and shares of its cluster's size
_NOUNS_HAVE_CAPITALS = ("de", "lb")
_LINKS = {
    "of",
    "of the",
    "for",
    "de",
    "de la",
    "del",
    "du",
    "des",
    "di",
    "da",
    "do",
    "van",
    "van de",
    "van der",
}
# With one of these alone, a word makes no phrase.
_ARTICLES = {
    "en": "a an the this that my our your his her its their to be have",
    "de": "der die das ein eine zu",
    "nl": "de het een te",
    "fr": "le la les un une",
    "es": "el la los las un una uno",
    "it": "il lo la le i un una uno",
    "pt": "o a os as um uma",
}
_WORD = r"[^\W\d_]+(?:['’][^\W\d_]+)?"
_HYPHEN = "[-‐‑]"
_BEFORE, _AFTER = re.compile(rf"(?:\w+{_HYPHEN})+$"), re.compile(rf"(?:{_HYPHEN}\w+)+")
_TITLE = re.compile(r"[A-Z][a-z]{0,2}\.")  # such as "Mrs."
_SENTENCE_END = re.compile(r"(?:^|[.!?:…]\W*|[\"“‘'(])$")


@dataclass(frozen=True)
class Expression:
    kind: str  # name, compound or phrase
    text: str
    rows: Ints
    pooled: bool = False  # rare ones together, of which `text` has the first few


def _neighbours(line: Occurrence, most: int) -> tuple[list[str], list[str], str]:
    """The words on each side up to any punctuation, nearest first; and the text before those on the left."""
    left = BOUNDARY_TAGS.split(line.left[-200:])[-1].rpartition("\n\n")[2].split()
    before = list(takewhile(lambda x: re.fullmatch(_WORD, x) or _TITLE.fullmatch(x), left[: -most - 1 : -1]))
    right = BOUNDARY_TAGS.split(line.right[:200])[0].partition("\n\n")[0]
    after = re.match(rf"(?:\s*{_WORD}\b){{0,{most}}}", right)
    return before, after[0].split() if after else [], " ".join(left[: len(left) - len(before)])


def _compound(line: Occurrence, language: str | None) -> str | None:
    before, after = _BEFORE.search(line.left[-60:]), _AFTER.match(line.right[:60])
    # A hyphen also serves as a dash, as in "our rights-and theirs".
    is_plural = language == "en" and f"{stem_of(line.lemma)}s".lower() == line.target.lower()
    if after and (is_plural or re.split(_HYPHEN, after[0])[-1].lower() in function_words(language)):
        after = None
    return (
        f"{before[0] if before else ''}{line.target}{after[0] if after else ''}" if before or after else None
    )


def _names(line: Occurrence, language: str | None) -> dict[str, bool]:
    """The names that the target may be part of, and whether no sentence's start explains their capitals."""
    if not line.target[:1].isupper() or line.target.isupper():
        return {}
    before, after, earlier = _neighbours(line, 4)
    opening = len(before) if _SENTENCE_END.search(earlier[-9:]) else -1

    def run(words: list[str]) -> int:
        capitals = (x[0].isupper() and x.lower() not in function_words(language) for x in words)
        return len(list(takewhile(bool, capitals)))

    def linked(words: list[str], step: int) -> list[int]:
        links = (n for n in (1, 2) if " ".join(words[:n][::step]) in _LINKS)
        return [0, *(n + more for n in links for more in range(1, run(words[n:]) + 1))]

    spans = product(range(run(before) + 1), range(run(after) + 1))
    if not run(before) + run(after) and language not in _NOUNS_HAVE_CAPITALS:
        spans = product(linked(before, -1), linked(after, 1))
    return {
        " ".join([*before[:i][::-1], line.target, *after[:j]]): i != opening
        or (i > 0 and "." in before[i - 1])
        for i, j in spans
        if i + j
    }


def _name_of_each(lines: Sequence[Occurrence], language: str | None) -> Iterator[str | None]:
    each = [_names(line, language) for line in lines]
    counts = Counter(name for names in each for name, sure in names.items() if sure)
    least = _LEAST_LINES if language in _NOUNS_HAVE_CAPITALS else 1
    for names in each:
        # "United States Government" counts as "United States", which is far commoner.
        most = max((counts[name] for name in names), default=0)
        yield max((x for x in names if counts[x] >= max(0.6 * most, least)), key=len, default=None)


def _listed(kind: str, texts: Sequence[str | None], language: str | None) -> Iterator[Expression]:
    analyser = get_analyser("simplemma", language)
    members: dict[str, list[int]] = {}
    for row, text in enumerate(texts):
        if text:
            key = text if kind == "name" else analyser.base_form(re.sub(_HYPHEN, " ", text.lower()))
            members.setdefault(key, []).append(row)

    def written(rows: list[int]) -> str:
        counts = Counter(str(texts[row]) for row in rows)
        return min(counts, key=lambda text: (not text.islower(), -counts[text], text))

    groups = sorted(members.values(), key=lambda rows: (-len(rows), written(rows)))
    n_listed = min(sum(len(rows) >= _LEAST_LINES for rows in groups), _MOST_LISTED)
    n_listed += len(groups) == n_listed + 1
    yield from (Expression(kind, written(rows), np.array(rows)) for rows in groups[:n_listed])
    if rest := groups[n_listed:]:
        text = ", ".join(map(written, rest[:3])) + ", …" * (len(rest) > 3)
        yield Expression(kind, text, np.sort(np.concatenate(rest)), pooled=True)


def names_and_compounds(lines: Sequence[Occurrence], language: str | None) -> list[Expression]:
    """Such as *Vanity Fair* and *drawing-room*, the commonest first. No line is in two."""
    compounds = [_compound(line, language) for line in lines]
    names = [None if x else name for x, name in zip(compounds, _name_of_each(lines, language), strict=True)]
    return [*_listed("name", names, language), *_listed("compound", compounds, language)]


def _phrases(line: Occurrence, language: str | None) -> dict[tuple[str, str], str]:
    """As they are written, by the base forms before and after the target."""
    analyser, articles = get_analyser("simplemma", language), _ARTICLES.get(language or "", "").split()
    before, after, _ = _neighbours(line, 2)
    found = {}
    for i, j in product(range(len(before) + 1), range(len(after) + 1)):
        left, right = (
            [analyser.base_form(x.lower()) for x in side] for side in (before[:i][::-1], after[:j])
        )
        # "interest in" and "the bank of" are the word's grammar.
        bare = all(x in function_words(language) for x in right) and all(x in articles for x in left)
        if not bare and not (left and left[0] in articles) and not (j == 2 and right[1] in articles):
            found[" ".join(left), " ".join(right)] = " ".join([*before[:i][::-1], line.target, *after[:j]])
    return found


def fixed_phrases(lines: Sequence[Occurrence], labels: Ints, language: str | None) -> dict[int, str]:
    """By cluster, the phrase that nearly all its lines have and few others do, such as *of course*."""
    if len(np.unique(labels[labels >= 0])) < 2 or not function_words(language):
        return {}
    each = [_phrases(line, language) for line in lines]
    everywhere, found = Counter(key for phrases in each for key in phrases), {}
    for number in np.flatnonzero(np.bincount(labels[labels >= 0]) >= _LEAST_PHRASE).tolist():
        own = [each[row] for row in np.flatnonzero(labels == number)]
        fixed = [
            key
            for key, n in Counter(key for phrases in own for key in phrases).items()
            if n >= max(_FIXED * len(own), _LEAST_PHRASE) and everywhere[key] - n <= _ELSEWHERE * len(own)
        ]
        if fixed:
            key = max(fixed, key=lambda key: (len(" ".join(key).split()), key))
            written = Counter(phrases[key] for phrases in own if key in phrases)
            found[number] = min(written, key=lambda text: (not text.islower(), -written[text], text))
    return found
