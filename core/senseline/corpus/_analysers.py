"""Text to tokens with base forms and parts of speech."""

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
from senseline.corpus._tags import short_tag
from senseline.corpus._tokens import BOUNDARY, Analysed, Token, chunks

ANALYSER = Option(
    "analyser",
    str,
    "auto",
    "What finds base forms where the file has none. auto: morfeusz for Polish if the extra `polish` is "
    "installed, else simplemma. none: lower-cased forms. spacy: an installed pipeline, which also gives "
    "tags and dependencies, and replaces the file's analyses.",
    choices=("auto", "simplemma", "morfeusz", "spacy", "none"),
)


@dataclass(frozen=True)
class Analyser:
    name: str  # with the version, as results report it
    tags: bool  # whether it gives parts of speech
    split: Callable[[str], tuple[Token, ...]]  # the tokens of a stretch of text without spaces
    pipeline: str | None = None  # of spaCy, which reads whole lines

    def tokens(self, text: str) -> list[Token]:
        return list(chain.from_iterable(map(self.split, chunks(text))))

    def base_form(self, text: str) -> str:
        return " ".join(token[0] for token in self.tokens(text) if token is not BOUNDARY)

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
            lemma = self.base_form(chunk) if lemma == "_" else lemma.lower()
            tag, path = "" if tag == "_" else short_tag(tag), "" if path == "_" else path
            tokens.append((lemma or chunk, tag, path, True))
        return tokens


def _analyser(
    name: str, split: Callable[[str], Iterable[tuple[str, str]]], *, tags: bool = False
) -> Analyser:
    @lru_cache(maxsize=1 << 17)
    def cached(chunk: str) -> tuple[Token, ...]:
        if chunk == "<s>":
            return (BOUNDARY,)
        return tuple((base.lower(), tag, "", i == 0) for i, (base, tag) in enumerate(split(chunk)))

    return Analyser(name, tags, cached)


def _forms(chunk: str) -> list[tuple[str, str]]:
    return [(form, "") for form in simplemma.simple_tokenizer(chunk)]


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
        need = "Install it with: pip install '.[polish]'" if language == "pl" else "Upload with language pl."
        raise InputError(f"morfeusz needs Polish data and the extra `polish`. {need}", code="unavailable")
    if polish and choice in ("auto", "morfeusz"):
        return _analyser(f"morfeusz2 {version('morfeusz2')}", _morfeusz.split, tags=True)
    dictionary = dictionary_for(language)
    if dictionary is None or choice == "none":
        return _analyser("lower-cased forms", _forms)
    return _analyser(
        f"simplemma {version('simplemma')}",
        lambda chunk: [(simplemma.lemmatize(form, dictionary), "") for form, _ in _forms(chunk)],
    )
