"""Language codes, and what Senseline has for each."""

import re

from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from senseline.base import InputError, Notice, show

# simplemma files these under another code.
_DICTIONARIES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs"}


def parse_language(code: object) -> str | None:
    """The language of a tag such as `pl`, `PL` or `pt-BR`."""
    if code is None or code == "":
        return None
    match = (
        re.fullmatch(r"([a-z]{2,3})(?:[-_][a-z0-9]{2,8})*", code.strip().lower())
        if isinstance(code, str)
        else None
    )
    if match is None:
        raise InputError(
            f"language must be an ISO 639 code such as pl or en, not {show(code)}.", field="language"
        )
    return match[1]


def dictionary_for(language: str | None) -> str | None:
    """simplemma's name for the language, if it has a dictionary."""
    code = _DICTIONARIES.get(language or "", language)
    return code if code in SUPPORTED_LANGUAGES else None


def language_warning(language: str | None) -> list[Notice]:
    if dictionary_for(language):
        return []
    cause = f"There is no lemmatiser for the language {language!r}" if language else "No language was given"
    return [Notice("no_lemmatiser", f"{cause}, so features are lower-cased forms, not base forms.")]
