"""Which written words belong to the lemmas that a user asks for."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from senseline.base import InputError, Option, show
from senseline.corpus._info import FormCounts
from senseline.corpus._occurrence import composed, stem_of
from senseline.corpus._scripts import WORD, is_unspaced, lower, spelling
from senseline.corpus.lemmatisers import WordForm, get_lemmatiser

LEMMAS = Option(
    "lemmas",
    str,
    None,
    "The words to study, separated by commas. Running text needs it. Default: all that the file marks.",
    longest=50_000,
)
FORMS = Option(
    "forms",
    str,
    None,
    "Forms to take in place of the lemmatiser's, or to drop from or add to those: "
    "`lie: lies lay lain; bank: bank*; bear: -bore +bare`.",
    longest=50_000,
)

_MOST_REMEMBERED = 500_000  # written words
_MOST_COUNTED = 2_000  # forms of one lemma
_MOST_REPORTED = 20  # of those that were not counted
_LONGEST_ENDING = 4
_BETWEEN_PARTS = re.compile(r"\s*|[-'’‐]")


class Hit(NamedTuple):
    start: int
    end: int
    lemma: str


class _Relation(NamedTuple):
    own: frozenset[str]  # the steps of patterns that a word fits
    alike: tuple[str, ...]  # lemmas that it only resembles


def without_accents(text: str) -> str:
    if text.isascii():
        return text
    return "".join(c for c in unicodedata.normalize("NFD", text) if not "\u0300" <= c <= "\u036f")


def shared_start(one: str, other: str) -> int:
    """How many first letters are the same."""
    return next(
        (i for i, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other))
    )


def _parse_forms(given: str | None, lemmas: list[str]) -> dict[str, list[str]]:
    listed = {}
    for item in filter(str.strip, composed(given or "").split(";")):
        lemma, *rest = (part.strip() for part in re.split("[:=]", item, maxsplit=1))
        if not rest and len(lemmas) == 1:
            lemma, rest = lemmas[0], [lemma]
        if not rest or not lemma or not rest[0].strip("*+-, "):
            message = f"forms looks like `lie: lies lay lain; bank: bank*`, not {show(item.strip())}."
            raise InputError(message, field="forms")
        by_commas = "," in rest[0] or " " in lemma
        listed[lemma] = [
            form.strip() for form in rest[0].split("," if by_commas else None) if form.strip("*+- ")
        ]
    return listed


class Forms:
    """Finds the lemmas' forms, and counts those that it took and the similar ones that it did not.

    A lemma is a sequence of words, so "take off" finds "took off". A form of two lemmas counts for both.
    """

    def __init__(self, lemmas: str | None, forms: str | None) -> None:
        names = [name for item in re.split("[,;，、\n]", composed(lemmas or "")) if (name := item.strip())]
        if lemmas and not names:
            raise InputError("lemmas names no word. It looks like bank,spring.", field="lemmas")
        self._listed = _parse_forms(forms, names)
        self.lemmas = list(dict.fromkeys([*names, *self._listed]))
        self._counted: dict[str, Counter[str]] = defaultdict(Counter)
        self._not_counted: dict[str, Counter[str]] = defaultdict(Counter)
        self.language: str | None = None
        self._index()

    def __bool__(self) -> bool:
        return bool(self.lemmas)

    def use_language(self, language: str | None) -> None:
        if language != self.language:
            self.language = language
            self._index()

    def _index(self) -> None:
        self._lemmatiser = get_lemmatiser(self.language)
        key = self._lemmatiser.key
        # A name with vowel or stress marks tells homographs apart, so it has no looser key.
        self._names = {key(name): name for name in self.lemmas if spelling(name, None) == name}
        self._names |= {self._lower(stem_of(name)): name for name in self.lemmas}
        self._names |= {self._lower(name): name for name in self.lemmas}
        # By their first step. A step is `word` if it inflects, else `=word`, or `=word*` for any ending.
        self._patterns: dict[str, list[tuple[list[str], str]]] = defaultdict(list)
        self._unspaced: dict[str, list[str]] = defaultdict(list)  # each a single step
        self._starts: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._dropped: set[tuple[str, str]] = set()  # a lemma, and the key of a form
        self._added: set[tuple[str, str]] = set()
        self._replaced: set[str] = set()  # the lemmas of which only the listed forms count
        for lemma in self.lemmas:
            self._add(lemma, self._listed.get(lemma, []))
        patterns = [steps for found in self._patterns.values() for steps, _ in found]
        self._steps = {step for steps in patterns for step in steps}
        self._reach = max(map(len, patterns), default=1) - 1
        self._open = [step for step in (*self._steps, *self._unspaced) if step.endswith("*")]
        self._heads = {x[:n] for x in (step.strip("=*") for step in self._unspaced) for n in range(1, len(x))}
        self._clues = {clue for step in self._patterns for clue in self._lemmatiser.clues(step)}
        self._unrelated: set[str] = set()  # tokens
        self._related: set[str] = set()
        self._relation = lru_cache(maxsize=1 << 16)(self._relate)

    def _add(self, lemma: str, listed: list[str]) -> None:
        lemmatiser, stem = self._lemmatiser, stem_of(lemma)
        for sign, signed in (("-", self._dropped), ("+", self._added)):
            signed.update((lemma, lemmatiser.key(form[1:])) for form in listed if form[0] == sign)
        if any(form[0] not in "+-" for form in listed):
            self._replaced.add(lemma)
        taken = {form.removeprefix("+"): True for form in listed if form[0] != "-"}
        for form, exact in ({stem: lemma in self._replaced} | taken).items():
            star = "*" * form.endswith("*")
            if is_unspaced(form):
                self._unspaced["=" * exact + lemmatiser.key(form).replace(" ", "")].append(lemma)
            elif words := lemmatiser.words(form):
                steps = [
                    f"={w.spelling}" if exact or star else lemmatiser.asked(form[w.start : w.end])
                    for w in words
                ]
                steps[-1] += star
                self._patterns[steps[0]].append((steps, lemma))
        if WORD.fullmatch(plain := without_accents(lemmatiser.key(stem))) and len(plain) > 2:
            self._starts[plain[:3]].append((plain, lemma))

    @property
    def keys(self) -> set[str]:
        """A text with a hit has a word with one of these among its keys. A star stands for any ending."""
        return self._heads | {step.removeprefix("=") for step in (*self._patterns, *self._unspaced)}

    def _lower(self, text: str) -> str:
        return lower(composed(text), self.language)

    def _fitted(self, spelt: str, lemmas: frozenset[str]) -> set[str]:
        return {f"={spelt}", *lemmas, *(step for step in self._open if spelt.startswith(step.strip("=*")))}

    def _relate(self, spelt: str, lemmas: frozenset[str]) -> _Relation:
        plain = without_accents(spelt)
        alike = tuple(lemma for stem, lemma in self._starts.get(plain[:3], ()) if _resembles(plain, stem))
        return _Relation(frozenset(self._fitted(spelt, lemmas) & self._steps), alike)

    def _related_tokens(self, text: str) -> set[str]:
        """Most tokens are known to be of no interest, and a set tells so without a loop in Python."""
        if len(self._unrelated) + len(self._related) > _MOST_REMEMBERED:
            self._unrelated, self._related = set(), set()
        tokens = set(self._lemmatiser.tokens(text)).difference(self._unrelated)
        for token in tokens - self._related:
            words = [word for _, _, word in self._lemmatiser.read_token(token)]
            is_related = any(self._clues & x.lemmas or any(self._relate(x.spelling, x.lemmas)) for x in words)
            (self._related if is_related else self._unrelated).add(token)
        return tokens & self._related

    def find(self, text: str, within: range) -> list[Hit]:
        """Those that start `within` the text, in order. They are counted, so ask once for each stretch."""
        hits, alike = ([hit for hit in found if hit.start in within] for found in self.search(text))
        for found, counted in ((hits, True), (alike, False)):
            for start, end, lemma in found:
                self.count(lemma, text[start:end], counted=counted)
        return hits

    def search(self, text: str) -> tuple[list[Hit], list[Hit]]:
        """The forms of the lemmas, and the words that only resemble them."""
        related = set() if is_unspaced(text) or not self.lemmas else self._related_tokens(text)
        if not (related or (self.lemmas and is_unspaced(text))):
            return [], []
        words, found, alike = (
            self._lemmatiser.words(text, related, self._reach),
            list[Hit](),
            list[Hit](),
        )
        for i, word in enumerate(words):
            own, similar = self._relation(word.spelling, word.lemmas)
            if own:
                found += self._matches(words, i, own, text)
            if similar:
                alike += (Hit(word.start, word.end, lemma) for lemma in similar)
        if self._unspaced:
            found += self._unspaced_matches(words, text)
            alike += self._unspaced_alike(words, text)
        longest = {(hit.start, hit.lemma): hit for hit in sorted(found)}
        key = self._lemmatiser.key
        hits = [x for x in longest.values() if (x.lemma, key(text[x.start : x.end])) not in self._dropped]
        return hits, [hit for hit in dict.fromkeys(alike) if (hit.start, hit.lemma) not in longest]

    def _matches(self, words: list[WordForm], i: int, own: frozenset[str], text: str) -> Iterator[Hit]:
        for steps, lemma in (pattern for step in own for pattern in self._patterns.get(step, ())):
            run = words[i : i + len(steps)]
            if len(run) == len(steps) and all(
                _BETWEEN_PARTS.fullmatch(text, before.end, word.start)
                and step in self._relation(word.spelling, word.lemmas).own
                for before, word, step in zip(run, run[1:], steps[1:], strict=False)
            ):
                yield Hit(run[0].start, run[-1].end, lemma)

    def _unspaced_matches(self, words: list[WordForm], text: str) -> Iterator[Hit]:
        """A form counts where words start and end: 橋 in 古い橋, but not in 橋本. Its last word inflects."""
        for i, first in enumerate(words):
            head, end = "", first.start
            while i < len(words) and not text[end : (word := words[i]).start].strip():
                for step in self._fitted(head + word.spelling, frozenset(head + x for x in word.lemmas)):
                    yield from (Hit(first.start, word.end, lemma) for lemma in self._unspaced.get(step, ()))
                head, end, i = head + word.spelling, word.end, i + 1
                if head not in self._heads:
                    break

    def _unspaced_alike(self, words: list[WordForm], text: str) -> Iterator[Hit]:
        for step, lemmas in self._unspaced.items():
            stem = re.sub("(?<=.)[\u3041-\u3096]$", "", step.strip("=*"))  # Japanese changes its last kana
            for match in re.finditer(re.escape(stem), text):
                first = bisect_right(words, match.start(), key=attrgetter("end"))
                if run := words[first : bisect_left(words, match.end(), key=attrgetter("start"))]:
                    yield from (Hit(run[0].start, run[-1].end, lemma) for lemma in lemmas)

    def named(self, lemma: str) -> str | None:
        """The user's name for a lemma that a file gives."""
        keys = (self._lower(lemma), self._lower(stem_of(lemma)), self._lemmatiser.key(lemma))
        return next(filter(None, map(self._names.get, keys)), None)

    def lemmas_of(self, token: str) -> list[str]:
        """Those that the whole token is a form of."""
        found = list(filter(None, [self.named(token)]))
        found += (hit.lemma for hit in self.search(token)[0] if hit.end - hit.start == len(token))
        return list(dict.fromkeys(found))

    def of_token(self, token: str, lemma: str) -> list[str]:
        """As `find`, in a file of tokens. The file's lemma decides, unless the user listed the forms."""
        own = self.named(lemma) if lemma else None
        if not own and token in self._unrelated:
            return []
        possible = self.lemmas_of(token)
        key = self._lemmatiser.key(token)
        found = [
            name for name in possible if not lemma or name in self._replaced or (name, key) in self._added
        ]
        found += [own] if own and own not in (*self._replaced, *found) else []
        found = [name for name in found if (name, key) not in self._dropped]
        for name in {*possible, *found, *(hit.lemma for hit in self.search(token)[1])}:
            self.count(name, token, counted=name in found)
        return found

    def count(self, lemma: str, form: str, *, counted: bool) -> None:
        counts = (self._counted if counted else self._not_counted)[lemma]
        form = self._lower(spelling(form[:100], self.language))
        counts[" ".join(form.split()) if form in counts or len(counts) < _MOST_COUNTED else "…"] += 1

    def counts(self) -> list[FormCounts]:
        """Nothing, unless text or tokens were searched."""

        def ranked(counts: Counter[str], most: int) -> dict[str, int]:
            return dict(sorted(counts.items(), key=lambda item: (-item[1], item[0]))[:most])

        return [
            FormCounts(
                lemma,
                ranked(self._counted[lemma], _MOST_COUNTED + 1),
                ranked(self._not_counted[lemma], _MOST_REPORTED),
            )
            for lemma in (self.lemmas if self._counted or self._not_counted else ())
        ]


def _resembles(word: str, stem: str) -> bool:
    """Whether the word may be the stem with another ending."""
    shared = shared_start(word, stem)
    return shared >= len(stem) - (len(stem) > 4) - (len(stem) > 5) - (stem[-1] in "aeiouyаеиоыья") and (
        len(word) - shared <= _LONGEST_ENDING
    )
