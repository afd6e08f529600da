"""Which written words belong to the lemmas that a user asks for."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from senseline.base import InputError, Option, show
from senseline.corpus._analysers import readings
from senseline.corpus._english import inflections
from senseline.corpus._info import FormCounts
from senseline.corpus._occurrence import composed, stem_of
from senseline.corpus._scripts import UNSPACED, WORD, is_unspaced, lower, segments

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
    "Forms to take in place of the lemmatiser's, such as `lie: lies lay lain; bank: bank*`.",
    longest=50_000,
)

_MOST_REMEMBERED = 500_000  # written words
_MOST_COUNTED = 2_000  # forms of one lemma
_MOST_REPORTED = 20  # of those that were not counted
_LONGEST_ENDING = 4
_BETWEEN_PARTS = re.compile(r"\s+|[-'’‐]")

_AMID_NEGATION = re.compile(r"(?<=n)(?<!can)['’]t\b", re.IGNORECASE)  # "won't" has no "won"


class Hit(NamedTuple):
    start: int
    end: int
    lemma: str


class _Reading(NamedTuple):
    own: frozenset[str]  # the words of lemmas that a written word is a form of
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
        if not rest or not lemma or not rest[0].strip("*, "):
            message = f"forms looks like `lie: lies lay lain; bank: bank*`, not {show(item.strip())}."
            raise InputError(message, field="forms")
        by_commas = "," in rest[0] or " " in lemma
        listed[lemma] = [
            form.strip() for form in rest[0].split("," if by_commas else None) if form.strip("* ")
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
        self._names = {self._lower(stem_of(name)): name for name in self.lemmas}
        self._names |= {self._lower(name): name for name in self.lemmas}
        # By their first word. A word is `word` if it inflects, else `=word`, or `=word*` for any ending.
        self._patterns: dict[str, list[tuple[list[str], str]]] = defaultdict(list)
        self._unspaced: list[tuple[str, str]] = []
        self._starts: dict[str, list[tuple[str, str]]] = defaultdict(list)
        self._words: set[str] = set()
        for lemma in self.lemmas:
            stem, exact = self._lower(stem_of(lemma)), "=" * (lemma in self._listed)
            for form in dict.fromkeys((stem, *map(self._lower, self._listed.get(lemma, ())))):
                if is_unspaced(form):
                    self._unspaced.append((form, lemma))
                elif words := [exact + word for word in WORD.findall(form.replace("_", " "))]:
                    words[-1] += "*" * form.endswith("*")
                    self._patterns[words[0]].append((words, lemma))
                    self._words.update(words)
            if WORD.fullmatch(plain := without_accents(stem)) and len(plain) > 2:
                self._starts[plain[:3]].append((plain, lemma))
        self._open = [word for word in self._words if word.endswith("*")]
        self._inflected: dict[str, set[str]] = defaultdict(set)
        for word in self._words if self.language == "en" else ():
            for form in inflections(word):
                self._inflected[form].add(word)
        self._unrelated: set[str] = set()
        self._related: dict[str, _Reading] = {}

    def _lower(self, text: str) -> str:
        return lower(composed(text), self.language)

    def _read(self, word: str) -> _Reading | None:
        if word in self._unrelated:
            return None
        if word not in self._related:
            small = self._lower(word)
            own = {small, f"={small}", *self._inflected.get(small, ()), *readings(word, self.language)}
            own.update(start for start in self._open if small.startswith(start.strip("=*")))
            plain = without_accents(small)
            alike = tuple(lemma for stem, lemma in self._starts.get(plain[:3], ()) if _resembles(plain, stem))
            if self._words.isdisjoint(own) and not alike:
                self._unrelated.add(word)
                return None
            self._related[word] = _Reading(frozenset(own & self._words), alike)
        return self._related[word]

    def find(self, text: str, within: range) -> list[Hit]:
        """Those that start `within` the text, in order. They are counted, so ask once for each stretch."""
        hits, alike = ([hit for hit in found if hit.start in within] for found in self.search(text))
        for found, counted in ((hits, True), (alike, False)):
            for start, end, lemma in found:
                self.count(lemma, text[start:end], counted=counted)
        return hits

    def search(self, text: str) -> tuple[list[Hit], list[Hit]]:
        """The forms of the lemmas, and the words that only resemble them."""
        if len(self._unrelated) + len(self._related) > _MOST_REMEMBERED:
            self._unrelated, self._related = set(), {}
        hits, alike = set[Hit](), list[Hit]()
        spaced = (text if text.isascii() else UNSPACED.sub(" ", text)).replace("_", " ")
        # Most words are known to be of no interest, and a set tells so without a loop in Python.
        for word in set(WORD.findall(spaced)).difference(self._unrelated) if self._patterns else ():
            if reading := self._read(word):
                for start in _places(word, spaced):
                    found = set(self._matches(reading, spaced, start, start + len(word)))
                    hits |= found
                    others = set(reading.alike) - {hit.lemma for hit in found}
                    alike += (Hit(start, start + len(word), lemma) for lemma in sorted(others))
        if self._unspaced:
            self._search_unspaced(text, hits, alike)
        longest = {(hit.start, hit.lemma): hit for hit in sorted(hits)}
        return list(longest.values()), alike

    def _matches(self, reading: _Reading, text: str, start: int, first_end: int) -> Iterator[Hit]:
        for words, lemma in (pattern for own in reading.own for pattern in self._patterns.get(own, ())):
            end = first_end
            for word in words[1:]:
                following = (gap := _BETWEEN_PARTS.match(text, end)) and WORD.match(text, gap.end())
                if not following or not (next_one := self._read(following[0])) or word not in next_one.own:
                    break
                end = following.end()
            else:
                if self.language != "en" or not _AMID_NEGATION.match(text, end):
                    yield Hit(start, end, lemma)

    def _search_unspaced(self, text: str, hits: set[Hit], alike: list[Hit]) -> None:
        """A form counts where the segmenter starts and ends a word: 橋 in 古い橋, but not in 橋本."""
        bounds: set[int] = set()
        for form, lemma in self._unspaced:
            # Japanese verbs and adjectives change their last kana.
            stem = form.rstrip("*") if form.endswith("*") else re.sub("(?<=.)[\u3041-\u3096]$", "", form)
            for match in re.finditer(re.escape(stem), text):
                bounds = bounds or {0, *accumulate(map(len, segments(text)))}
                start, end = match.start(), match.start() + len(form.rstrip("*"))
                whole_start = next(i for i in range(start, -1, -1) if i in bounds)
                whole_end = next(i for i in range(match.end(), len(text) + 1) if i in bounds)
                if start in bounds and form.endswith("*"):
                    hits.add(Hit(start, whole_end, lemma))
                elif start in bounds and end in bounds and text.startswith(form, start):
                    hits.add(Hit(start, end, lemma))
                else:
                    alike.append(Hit(whole_start, whole_end, lemma))
        taken = {(hit.start, hit.lemma) for hit in hits}
        alike[:] = [hit for hit in dict.fromkeys(alike) if (hit.start, hit.lemma) not in taken]

    @property
    def keys(self) -> set[str]:
        """A text with a hit has a word with one of these among its keys. A star stands for any ending."""
        starts = {form[:n] for form, _ in self._unspaced for n in range(1, len(form) + 1)}
        return starts | {word.removeprefix("=") for word in self._patterns}

    def named(self, lemma: str) -> str | None:
        """The user's name for a lemma that a file gives."""
        return self._names.get(self._lower(lemma)) or self._names.get(self._lower(stem_of(lemma)))

    def lemmas_of(self, token: str) -> list[str]:
        """Those that the whole token is a form of."""
        if lemma := self.named(token):
            found = [lemma]
        elif token in self._unrelated and not self._unspaced:
            return []
        else:
            found = []
        found += (hit.lemma for hit in self.search(token)[0] if hit.end - hit.start == len(token))
        return list(dict.fromkeys(found))

    def of_token(self, token: str, lemma: str) -> list[str]:
        """As `find`, in a file of tokens. The file's lemma decides, unless the user listed the forms."""
        own = self.named(lemma) if lemma else None
        if not own and token in self._unrelated and not self._unspaced:
            return []
        possible = self.lemmas_of(token)
        found = [name for name in possible if not lemma or name in self._listed]
        found += [own] if own and own not in self._listed else []
        for name in {*possible, *found, *(hit.lemma for hit in self.search(token)[1])}:
            self.count(name, token, counted=name in found)
        return found

    def count(self, lemma: str, form: str, *, counted: bool) -> None:
        counts, form = (self._counted if counted else self._not_counted)[lemma], self._lower(form)[:100]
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


def _places(word: str, text: str) -> Iterator[int]:
    start = text.find(word)
    while start >= 0:
        end = start + len(word)
        if not WORD.match(text, end, end + 1) and not (start and WORD.match(text, start - 1, start)):
            yield start
        start = text.find(word, end)
