"""The words and phrases near the target that tell one sense from the word's others.

All counts are of lines, within the word's concordance. A line that is repeated counts once.
"""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence

import numpy as np
from scipy import sparse
from scipy.special import xlogy

from senseline.base import Bools, Floats, Ints, Item, Sparse
from senseline.corpus import (
    BOUNDARY_TAGS,
    Contexts,
    Occurrence,
    Word,
    function_words,
    plain_chunks,
    stem_of,
    text_key,
)
from senseline.models import content_words

WINDOW = 7  # tokens on each side, within the sentence
N_COLLOCATES = 8
N_PHRASES = 4
_ENOUGH_KEYNESS = 2.71  # G² at p = 0.05, one-sided
# A phrase of function words, such as "interest in", needs G² at p = 0.001, and this share of the lines.
_STRONG_KEYNESS, _USUAL = 10.83, 0.15
_SHOWN_FROM = 50  # lines, which decide how a word or phrase is written
# Numerals that the lists of function words lack.
_UNLISTED = {"nl": ("één",)}

# Letters with their marks, and hyphens or apostrophes inside.
_LETTERS = r"[^\W\d_](?:[^\W\d_]|[\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0981-\u0eff\u200c])*"
_WORD = re.compile(rf"{_LETTERS}(?:['’-]{_LETTERS})*")


def log_dice(both: Floats, sense: int, word: Floats) -> Floats:
    """Rychlý's 14 + log₂(2 f(s, w) / (f(s) + f(w)))."""
    return 14 + np.log2(2 * both / (sense + word))


def keyness(both: Floats, sense: int, word: Floats, total: int) -> Floats:
    """Dunning's G² of the table: this sense or another, by with the word or without."""
    cells = (both, sense - both, word - both, total - sense - word + both)
    margins = (sense, total - sense, word, total - word)
    g2: Floats = 2 * (
        sum(xlogy(n, n) for n in cells) - sum(xlogy(n, n) for n in margins) + xlogy(total, total)
    )
    return g2.clip(0)


class _Counts:
    """Which lines have which items. Only the lines `counted` count."""

    def __init__(self, lines: Ints, columns: Ints, shape: tuple[int, int], counted: Bools) -> None:
        self.present: Sparse = sparse.csr_array((np.ones(len(lines)), (lines, columns)), shape).sign()
        self._counted, self._everywhere = counted, self.present[np.flatnonzero(counted)].sum(axis=0)

    def ranked(self, members: Ints, least: int) -> list[tuple[int, Item]]:
        """By logDice, the items that are key to these lines; or, if these are all lines, any."""
        members, total = members[self._counted[members]], int(self._counted.sum())
        size, inside = len(members), self.present[members].sum(axis=0)
        found = np.flatnonzero(inside >= least)
        both, word, alone = inside[found], self._everywhere[found], size == total
        dice, g2 = log_dice(both, size, word), keyness(both, size, word, total)
        # G² alone would pass a word that is nearly as common in the other senses, given enough lines.
        key = (g2 >= _ENOUGH_KEYNESS) & (both * (total - size) >= 2 * (word - both) * size)
        # And no word of a sense with most of the lines could pass it, as the others have too few.
        key |= alone | ((both == word) & (both >= 3))
        return [
            (
                int(found[i]),
                {
                    "n_lines": int(both[i]),
                    "log_dice": round(float(dice[i]), 2),
                    "keyness": None if alone else round(float(g2[i]), 2),
                },
            )
            for i in np.argsort(-dice.round(9), kind="stable")
            if key[i]
        ]

    def lines_with(self, column: int, members: Ints) -> Ints:
        found: Ints = members[self.present[:, [column]][members].nonzero()[0]]
        return found


def _leading_words(chunks: Iterable[str], *, leftwards: bool) -> list[str]:
    """Up to two words next to the target, with no punctuation between."""
    words = []
    for chunk in chunks:
        word = chunk.lstrip("\"'“„«([") if leftwards else chunk.rstrip(".,;:!?\"'”»)]")
        if not _WORD.fullmatch(word):
            break
        words.append(word)
        if word != chunk or len(words) == 2:
            break
    return words


def _phrases_of(line: Occurrence, bases: Sequence[str]) -> dict[tuple[str, str], str]:
    """Each phrase of two or three words as it is written, by the base forms before and after its target.

    `bases` are those from two places before the target to two after.
    """
    before = BOUNDARY_TAGS.split(line.left[-120:])[-1].split()[::-1]
    left = _leading_words(before, leftwards=True)[::-1]
    right = _leading_words(BOUNDARY_TAGS.split(line.right[:120])[0].split(), leftwards=False)
    spans = [(i, j) for i in range(len(left) + 1) for j in range(len(right) + 1) if 0 < i + j < 3]
    return {
        (" ".join(bases[2 - i : 2]), " ".join(bases[3 : 3 + j])): " ".join(
            [*left[len(left) - i :], line.target, *right[:j]]
        )
        for i, j in spans
        if all(bases[2 - i : 2]) and all(bases[3 : 3 + j])
    }


def _adjacent_bases(contexts: Contexts) -> list[list[str]]:
    """For each line, as `_phrases_of` takes them."""
    is_word = np.array([bool(_WORD.fullmatch(base)) for base, _ in contexts.words], bool)
    near = contexts.keep(is_word[contexts.word] & (np.abs(contexts.chunk) <= 2))
    found = [[""] * 5 for _ in range(contexts.n_lines)]
    for line, chunk, word in zip(near.line.tolist(), near.chunk.tolist(), near.word.tolist(), strict=True):
        found[line][2 + chunk] += contexts.words[word][0]
    return found


def _numbered(items: Iterable[Hashable], numbers: dict[Hashable, int]) -> Ints:
    return np.array([numbers.setdefault(item, len(numbers)) for item in items], np.int64)


class Collocations:
    """For one word. Lines with the label −1 are in no sense, and are not counted."""

    def __init__(self, word: Word, analyser: str, labels: Ints) -> None:
        lemma, language, contexts = word.lemma, word.info.language, word.contexts(analyser)
        lines = [word.all_lines[row] for row in word.rows]
        self._lines, self._function_words = lines, function_words(language)
        first: dict[Hashable, int] = {}
        counted = (labels >= 0) & [
            first.setdefault((labels[i], text_key(line)), i) == i for i, line in enumerate(lines)
        ]
        own = {contexts.target, stem_of(lemma).lower(), *_UNLISTED.get(language or "", ())}
        wanted = content_words(contexts, language) & np.array(
            [
                bool(_WORD.fullmatch(base)) and base not in own and (len(base) > 1 or not base.islower())
                for base, _ in contexts.words
            ],
            bool,
        )
        self._near = contexts.keep(
            wanted[contexts.word] & contexts.in_sentence & (np.abs(contexts.offset) <= WINDOW)
        )
        self._bases = sorted({base for base, _ in contexts.words})
        places: dict[Hashable, int] = {base: i for i, base in enumerate(self._bases)}
        self._columns = _numbered((base for base, _ in contexts.words), places)[self._near.word]
        self._words = _Counts(self._near.line, self._columns, (len(lines), len(places)), counted)

        numbers: dict[Hashable, int] = {}
        self._adjacent = _adjacent_bases(contexts)
        each = [_numbered(phrases, numbers) for phrases in map(_phrases_of, lines, self._adjacent)]
        rows = np.repeat(np.arange(len(lines)), list(map(len, each)))
        self._phrases = _Counts(rows, np.concatenate(each), (len(lines), len(numbers)), counted)
        self._sides: list[tuple[str, str]] = list(numbers)  # type: ignore[arg-type]

    def collocates(self, members: Ints) -> tuple[list[Item], list[set[str]]]:
        """The sense's collocates, and those of them that each of its lines has."""
        best = self._words.ranked(members, 2)[:N_COLLOCATES]
        items = [{"word": self._written(column), **scores} for column, scores in best]
        shown: list[set[str]] = [set() for _ in members]
        for line, place in zip(*self._words.present[members][:, [c for c, _ in best]].nonzero(), strict=True):
            shown[line].add(items[place]["word"])
        return items, shown

    def _written(self, column: int) -> str:
        """Base forms are in lower case. Names and German nouns get their capital back."""
        base, forms = self._bases[column], list[str]()
        for token in np.flatnonzero(self._columns == column)[:_SHOWN_FROM]:
            line, chunk = self._lines[self._near.line[token]], int(self._near.chunk[token])
            chunks = plain_chunks(line.left)[chunk:] if chunk < 0 else plain_chunks(line.right)[chunk - 1 :]
            forms += [x for x in _WORD.findall(" ".join(chunks[:1])) if x.lower().startswith(base[:2])][:1]
        if not forms or not all(form[0].isupper() for form in forms):
            return base
        return Counter([form for form in forms if form.lower() == base] or forms).most_common(1)[0][0]

    def phrases(self, members: Ints) -> list[Item]:
        """No two of them come mostly from the same lines."""

        def is_telling(column: int, scores: Item) -> bool:
            words = " ".join(self._sides[column]).split()
            has_content = any(word not in self._function_words for word in words)
            is_usual = scores["n_lines"] >= _USUAL * len(members)
            return has_content or (is_usual and (scores["keyness"] or 0) >= _STRONG_KEYNESS)

        ranked = [(c, scores) for c, scores in self._phrases.ranked(members, 3) if is_telling(c, scores)]
        ranked = ranked[: 10 * N_PHRASES]
        lines = {column: set(self._phrases.lines_with(column, members).tolist()) for column, _ in ranked}
        length = {column: len(" ".join(self._sides[column]).split()) for column in lines}
        items: list[Item] = []
        covered: set[int] = set()
        for column, scores in ranked:
            if len(items) == N_PHRASES or len(lines[column] & covered) > len(lines[column]) / 2:
                continue
            # "in the interest" says more than "the interest", if it has nearly all of its lines.
            longer = (
                (c, s)
                for c, s in ranked
                if length[c] > length[column] and len(lines[c] & lines[column]) >= 0.8 * len(lines[column])
            )
            shown, scores = next(longer, (column, scores))
            covered |= lines[column]
            written = Counter(
                _phrases_of(self._lines[row], self._adjacent[row])[self._sides[shown]]
                for row in sorted(lines[shown])[:_SHOWN_FROM]
            )
            text = max(written, key=lambda text: (text.islower(), written[text]))
            items.append({"text": text, **scores})
        return items
