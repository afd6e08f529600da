"""Language codes, what Senseline has for each, and guessing one from its function words."""

import re
from functools import cache, lru_cache

import stopwordsiso
from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from senseline.base import InputError, Notice, show
from senseline.corpus._scripts import WORD

# simplemma files these under another code.
_DICTIONARIES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs"}


@lru_cache(maxsize=100)
def _code(name: str) -> str | None:
    import langcodes

    if tag := re.fullmatch(r"([a-z]{2,3})(?:[-_][a-z0-9]{2,8})*", name):
        return tag[1] if len(tag[1]) == 2 else langcodes.get(tag[1]).language
    try:
        return langcodes.find(name[:100]).language
    except LookupError:
        return None


def parse_language(given: object) -> str | None:
    """The shortest code of a language such as `pl`, `pt-BR`, `eng`, `English` or `Deutsch`."""
    if given is None or given == "":
        return None
    if not isinstance(given, str) or not (code := _code(given.strip().lower())):
        message = f"language must be a name or an ISO 639 code, such as English or en, not {show(given)}."
        raise InputError(message, field="language")
    return code


def dictionary_for(language: str | None) -> str | None:
    """simplemma's name for the language, if it has a dictionary."""
    code = _DICTIONARIES.get(language or "", language)
    return code if code in SUPPORTED_LANGUAGES else None


def language_warning(language: str | None) -> list[Notice]:
    if dictionary_for(language):
        return []
    cause = f"There is no lemmatiser for the language {language!r}" if language else "No language was given"
    return [Notice("no_lemmatiser", f"{cause}, so features are lower-cased forms, not base forms.")]


def has_list(language: str | None) -> bool:
    return language is not None and stopwordsiso.has_lang(language)


@cache
def function_words(language: str | None) -> frozenset[str]:
    if language == "en":  # stopwords-iso's English list has 1,300 words, such as "line" and "research"
        from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

        return frozenset(ENGLISH_STOP_WORDS | {"'s", "n't", "s", "t"})
    return frozenset(stopwordsiso.stopwords(language or ""))


def guess_language(text: str) -> str | None:
    """The language with a lemmatiser whose function words make up clearly the most of the text."""
    words = WORD.findall(text.lower())
    languages = sorted(code for code in stopwordsiso.langs() if dictionary_for(code))
    found = {code: [word for word in words if word in function_words(code)] for code in languages}
    best, second, *_ = sorted(languages, key=lambda code: -len(found[code]))
    clear = len(found[best]) > max(0.2 * len(words), 1.2 * len(found[second]))
    return best if clear and len(set(found[best])) > 2 else None
