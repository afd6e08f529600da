"""Running text to its words, each with the lemmas that it may have: one module for each group of languages.

These find a word's forms, so they give every reading. The models' analysers give one.
"""

from functools import cache

from senseline.corpus.lemmatisers._base import Lemmatiser, WordForm
from senseline.corpus.lemmatisers._english import English
from senseline.corpus.lemmatisers._germanic import Dutch, German
from senseline.corpus.lemmatisers._japanese import Japanese, has_sudachi
from senseline.corpus.lemmatisers._romance import Italian, Romance, Spanish
from senseline.corpus.lemmatisers._russian import Russian
from senseline.corpus.lemmatisers._semitic import Arabic, Hebrew

__all__ = ["Lemmatiser", "WordForm", "get_lemmatiser", "has_sudachi", "indexer_version"]

_BY_LANGUAGE: dict[str | None, type[Lemmatiser]] = {
    "en": English,
    "de": German,
    "nl": Dutch,
    "es": Spanish,
    "it": Italian,
    **dict.fromkeys(("gl", "pt"), Romance),
    "ru": Russian,
    "ar": Arabic,
    "he": Hebrew,
    **({"ja": Japanese} if has_sudachi() else {}),
}


@cache
def get_lemmatiser(language: str | None) -> Lemmatiser:
    return _BY_LANGUAGE.get(language, Lemmatiser)(language)


def indexer_version(language: str | None) -> str:
    """An index that was made under another has other keys. The number counts changes to our own rules."""
    return f"2, {get_lemmatiser(language).name}"
