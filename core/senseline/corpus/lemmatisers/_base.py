"""What all languages share: cutting text into words, and looking each written form up once."""

import re
from collections.abc import Container, Iterable, Iterator, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from simplemma.strategies.dictionaries.dictionary_factory import DEFAULT_DICTIONARY_FACTORY

from senseline.corpus._analysers import get_analyser, readings
from senseline.corpus._languages import dictionary_for
from senseline.corpus._scripts import (
    APOSTROPHES,
    HIDDEN,
    WORD,
    is_segmented,
    is_unspaced,
    spelling,
    spelling_key,
    word_spans,
)

_NO_LETTER = re.compile("[_¹²³⁰-⁾ᵃᵇᶜᵈᵉᶠᵛˣ①-⓿]")  # \w takes them, and a word would keep its note's mark
_LINK = re.compile(r"(?:https?://|www\.)[!-~]+")
_NUMBERED = re.compile(r"(\d{0,3})([^\W\d]{3,})(\d{0,3})")
_CJK = "\u3005\u3041-\u30ff\u3400-\u9fff"
_STRAY_SPACE = re.compile(rf"(?<=[{_CJK}]) (?=[{_CJK}])")
_APOSTROPHE_IS_A_LETTER = ("be", "br", "gn", "he", "qu", "sw", "uk", "uz")
_ACCENTED: dict[str | None, dict[str, str]] = {
    "el": dict(zip("ΑΕΗΙΟΥΩ", "ΆΈΉΊΌΎΏ", strict=True)),
    "es": dict(zip("AEIOU", "ÁÉÍÓÚ", strict=True)),
    "fr": {"A": "ÂÀ", "C": "Ç", "E": "ÉÈÊ", "I": "Î", "O": "Ô", "U": "Û"},
    "it": {"A": "À", "E": "ÈÉ", "I": "Ì", "O": "Ò", "U": "Ù"},
}
_LONGEST_ACCENTED = 20
_LONGEST = 100  # characters of a word that is looked up


class Reading(NamedTuple):
    lemma: str
    keys: frozenset[str]
    spelling: str
    lemmas: frozenset[str]


class WordForm(NamedTuple):
    start: int
    end: int
    lemma: str  # the likeliest, under which a word list counts it
    keys: frozenset[str]  # those of its spelling and its lemmas
    spelling: str  # as a key
    lemmas: frozenset[str]  # as keys


Part = tuple[int, int, Reading]  # a word within a token, such as "have" in "haven't"


def _only_words(text: str) -> str:
    """With spaces for what looks like letters and is no word."""
    if "://" in text or "www." in text:
        text = _LINK.sub(lambda link: " " * len(link[0]), text)
    return text.replace("_", " ") if text.isascii() else _NO_LETTER.sub(" ", text)


class Lemmatiser:
    token = re.compile(rf"{WORD.pattern}(?:[{APOSTROPHES}{HIDDEN}]{WORD.pattern})*")
    lookahead = 0  # `in_context` looks at so many words after a word, and at one before it

    def __init__(self, language: str | None) -> None:
        self.language = language
        self.parts = lru_cache(maxsize=1 << 17)(self.read_token)

    @property
    def name(self) -> str:
        return get_analyser("auto", self.language).name

    @cached_property
    def dictionary(self) -> Mapping[str, str]:
        """simplemma's, which has one lemma for each form."""
        code = dictionary_for(self.language)
        return DEFAULT_DICTIONARY_FACTORY.get_dictionary(code) if code else {}

    def key(self, word: str) -> str:
        return spelling_key(word, self.language)

    def lemma_key(self, lemma: str) -> str:
        return self.key(lemma)

    def asked(self, word: str) -> str:
        """The key of a lemma as a user types it."""
        return self.key(word)

    def clues(self, key: str) -> set[str]:
        """A form of the lemma has one of these among its keys even without its context."""
        return {key}

    def look_up(self, word: str) -> list[str]:
        """The lemmas of a word in its plain spelling, the likeliest first."""
        if self.language == "fr" and (joined := word.replace("oe", "œ")).lower() in self.dictionary:
            word = joined
        tokens = get_analyser("auto", self.language).split(word)
        return [tokens[0][0] if len(tokens) == 1 else word.lower(), *sorted(readings(word, self.language))]

    def reading(self, spelt: str, lemmas: Iterable[str], *, own: bool = True) -> Reading:
        """With `own`, the word is also a lemma as it stands, as "left" is."""
        lemmas = [*lemmas, *[spelt] * own]
        key, keys = self.key(spelt), frozenset(map(self.lemma_key, lemmas))
        return Reading(lemmas[0], keys if key in keys else keys | {key}, key, keys)

    def read(self, written: str) -> Reading:
        word = spelling(written, self.language)
        is_word = len(word) <= _LONGEST and not word.isdecimal()
        return self.reading(word, self.look_up(self._accented(word)) if word and is_word else ())

    def _accented(self, word: str) -> str:
        """Capitals often lack their accents, as in Ecole and ΟΔΟΣ. It tries up to two."""
        marked = _ACCENTED.get(self.language)
        if not marked or not word[0].isupper() or len(word) > _LONGEST_ACCENTED or self.knows(word):
            return word
        tried = [word]
        for _ in range(2):
            tried = [
                x[:i] + new + x[i + 1 :]
                for x in tried
                for i, old in enumerate(x)
                for new in marked.get(old, "")
            ]
            if found := next((x for x in tried if x.lower() in self.dictionary), None):
                return found
        return word

    def split(self, token: str) -> Iterator[Part]:
        """A token with an apostrophe."""
        head, *rest = pieces = re.split(f"[{APOSTROPHES}]", token)
        lemma = self.dictionary.get(spelling(token, self.language).lower(), "")
        if self.language in _APOSTROPHE_IS_A_LETTER or (len(head) > 3 and "'" in lemma):  # aujourd'hui
            yield 0, len(token), self.read(token)
            return
        start = 0
        for piece in [head] if self.language == "tr" and rest else pieces:  # Turkish sets off endings so
            yield from ((start + a, start + b, reading) for a, b, reading in self.parts(piece))
            start += len(piece) + 1

    def read_token(self, token: str) -> tuple[Part, ...]:
        if len(token) <= _LONGEST and any(mark in token for mark in APOSTROPHES):
            return tuple(self.split(token))
        if (
            not token.isalpha()
            and (match := _NUMBERED.fullmatch(token))
            and not token.isupper()
            and self.knows(match[2])
        ):
            return tuple((*match.span(i), self.read(match[i])) for i in (1, 2, 3) if match[i])
        return ((0, len(token), self.read(token)),) if token else ()

    def knows(self, word: str) -> bool:
        word = spelling(word, self.language)
        return word.lower() in self.dictionary or word.capitalize() in self.dictionary

    def hyphenates(self, head: str, tail: str) -> bool:
        """Whether the two usually have a hyphen between them, though the dictionary also has them joined."""
        return False

    def tokens(self, text: str) -> list[str]:
        return self.token.findall(_only_words(text))

    def words(self, text: str, only: Container[str] | None = None, reach: int = 0) -> list[WordForm]:
        """With `only`, it need be right just for those tokens, and for `reach` tokens after each."""
        text = _only_words(text)
        if is_unspaced(text):
            return self._across_spaces(text)
        words, parts, tokens = [], self.parts, list(self.token.finditer(text))
        if only is not None:
            places = (i for i, token in enumerate(tokens) if token[0] in only)
            near = {j for i in places for j in range(i - 1, i + reach + self.lookahead + 1)}
            tokens = [tokens[i] for i in sorted(near) if 0 <= i < len(tokens)]
        for token in tokens:
            start = token.start()
            for a, b, reading in parts(token[0]):
                words.append(WordForm(start + a, start + b, *reading))
        self.in_context(words, text)
        return words

    def in_context(self, words: list[WordForm], text: str) -> None:
        """Replace the readings that their neighbours decide."""

    def segment(self, text: str) -> Iterator[Part]:
        """A text with a script that has no spaces."""
        for token in self.token.finditer(text):
            for a, b in word_spans(token[0]) if is_unspaced(token[0]) else [(0, len(token[0]))]:
                start = token.start() + a
                yield from ((start + c, start + d, reading) for c, d, reading in self.parts(token[0][a:b]))

    def _across_spaces(self, text: str) -> list[WordForm]:
        """Text from a PDF has spaces amid Chinese and Japanese words."""
        stray = set() if is_segmented(text.split()) else {gap.start() for gap in _STRAY_SPACE.finditer(text)}
        places = [i for i in range(len(text)) if i not in stray] if stray else range(len(text))
        parts = self.segment(_STRAY_SPACE.sub("", text) if stray else text)
        return [WordForm(places[a], places[b - 1] + 1, *reading) for a, b, reading in parts]
