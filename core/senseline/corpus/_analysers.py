"""Text to tokens with base forms and parts of speech."""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from importlib.metadata import version
from importlib.util import find_spec
from itertools import chain

import simplemma

from senseline.base import InputError, Option
from senseline.corpus import _morfeusz, _spacy
from senseline.corpus._languages import dictionary_for
from senseline.corpus._occurrence import Occurrence, composed
from senseline.corpus._scripts import DOTLESS_I, is_segmented, is_unspaced, lower, needs_icu, segments
from senseline.corpus._tokens import BOUNDARY, Analysed, Token, chunks, short_tag

ANALYSER = Option(
    "analyser",
    str,
    "auto",
    "What finds base forms where the file has none. auto: morfeusz for Polish if the extra `polish` is "
    "installed, else simplemma. none: lower-cased forms. spacy: an installed pipeline, which also gives "
    "tags and dependencies, and replaces the file's analyses.",
    choices=("auto", "simplemma", "morfeusz", "spacy", "none"),
)

_FULL_STOPS = ("。", "！", "？")

# What treebanks left in simplemma's lemmas: aan_bieden, обърна-(се), uuri=tav, kartas2 and adiar,adiado.
_NOTATION = {"bg": r"-?\(.*", "et": "[=+]", "lt": r"\d$", "nl": "_", "pt": ",.*"}


@dataclass(frozen=True)
class Analyser:
    name: str  # with the version, as results report it
    tags: bool  # whether it gives parts of speech
    language: str | None
    split: Callable[[str], tuple[Token, ...]]  # the tokens of a stretch of text without spaces
    pipeline: str | None = None  # of spaCy, which reads whole lines

    def tokens(self, text: str) -> list[Token]:
        parts = chunks(text)
        unspaced = is_unspaced(text) and not is_segmented(parts)
        return list(chain.from_iterable(map(self._segmented if unspaced else self.split, parts)))

    def _segmented(self, chunk: str) -> Iterator[Token]:
        for i, word in enumerate(segments(chunk) if is_unspaced(chunk) else [chunk]):
            for base, tag, path, spaced in self.split(word):
                yield base, tag, path, spaced and not i
            if word in _FULL_STOPS:
                yield BOUNDARY

    def base_form(self, text: str) -> str:
        tokens = chain.from_iterable(map(self.split, chunks(text)))
        return " ".join(token[0] for token in tokens if token is not BOUNDARY)

    def analyse(self, lines: Iterable[Occurrence]) -> Iterator[Analysed]:
        if self.pipeline:
            return _spacy.analyse(self.pipeline, lines)
        return ((self._side(x, "left"), self.base_form(x.target), self._side(x, "right")) for x in lines)

    def _side(self, line: Occurrence, side: str) -> list[Token]:
        text = getattr(line, side)
        layers = [line.analyses.get(f"{side}_{layer}", "") for layer in ("lemma", "pos", "path")]
        if not any(layers):
            return self.tokens(text)
        lemmas, tags, paths = (iter(composed(layer).split()) for layer in layers)
        tokens = []
        for chunk in chunks(text):
            if chunk == "<s>":
                tokens.append(BOUNDARY)
                continue
            lemma, tag, path = next(lemmas, "_"), next(tags, "_"), next(paths, "_")
            lemma = self.base_form(chunk) if lemma == "_" else lower(lemma, self.language)
            tag, path = "" if tag == "_" else short_tag(tag), "" if path == "_" else path
            tokens.append((lemma or chunk, tag, path, True))
        return tokens


def _analyser(
    name: str, language: str | None, split: Callable[[str], Iterable[tuple[str, str]]], *, tags: bool = False
) -> Analyser:
    @lru_cache(maxsize=1 << 17)
    def cached(chunk: str) -> tuple[Token, ...]:
        if chunk == "<s>":
            return (BOUNDARY,)
        return tuple((lower(base, language), tag, "", i == 0) for i, (base, tag) in enumerate(split(chunk)))

    return Analyser(name, tags, language, cached)


def _forms(chunk: str) -> list[tuple[str, str]]:
    """A stretch of an unspaced script stays whole here: `Analyser.tokens` decides whether to segment it."""
    if not needs_icu(chunk):
        return [(form, "") for form in simplemma.simple_tokenizer(chunk)]
    words: list[str] = []
    for word in segments(chunk):
        if words and is_unspaced(word) and is_unspaced(words[-1]):
            words[-1] += word
        else:
            words.append(word)
    return [(word, "") for word in words]


def _lemma(form: str, dictionary: str) -> str:
    """simplemma lower-cases as in English."""
    lemma = simplemma.lemmatize(lower(form, dictionary) if dictionary in DOTLESS_I else form, dictionary)
    if lemma.isalpha() or not form.isalpha() or dictionary not in _NOTATION:
        return lemma
    head, _, tail = lemma.lower().rpartition("_")
    link = head and re.match(f"{re.escape(head)}(e?[ns]?){re.escape(tail[:2])}", form.lower())  # staatsprijs
    return re.sub(_NOTATION[dictionary], link[1] if link else "", lemma)


def readings(word: str, language: str | None) -> set[str]:
    """Every lemma that the word may have, lower-cased."""
    if len(word) > 100 or not (dictionary := dictionary_for(language)):
        return set()
    found = {_lemma(form, dictionary) for form in {word, lower(word, language)}}
    if get_analyser("auto", language).name.startswith("morfeusz"):
        found |= _morfeusz.lemmas(word)
    return {lower(lemma, language) for lemma in found}


@cache
def get_analyser(choice: str, language: str | None) -> Analyser:
    """The analyser that `choice` means here. Its dictionary is loaded at the first token."""
    if choice == "spacy":
        if (pipeline := _spacy.installed_pipeline(language)) is None:
            raise InputError(
                f"There is no spaCy pipeline for this language. {_spacy.SPACY_HINT}", code="unavailable"
            )
        name = f"spacy {version('spacy')} with {pipeline} {version(pipeline)}"
        return replace(get_analyser("simplemma", language), name=name, tags=True, pipeline=pipeline)
    polish = language == "pl" and find_spec("morfeusz2") is not None
    if choice == "morfeusz" and not polish:
        other = "Choose another analyser." if language else "Upload with language pl."
        need = "Install it with: pip install '.[polish]'" if language == "pl" else other
        raise InputError(f"morfeusz needs Polish data and the extra `polish`. {need}", code="unavailable")
    if polish and choice in ("auto", "morfeusz"):
        return _analyser(f"morfeusz2 {version('morfeusz2')}", language, _morfeusz.split, tags=True)
    dictionary = dictionary_for(language)
    if dictionary is None or choice == "none":
        return _analyser("lower-cased forms", language, _forms)
    return _analyser(
        f"simplemma {version('simplemma')}",
        language,
        lambda chunk: [(_lemma(form, dictionary), "") for form, _ in _forms(chunk)],
    )
