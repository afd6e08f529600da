"""Language codes, and what Senseline has for each."""

import re

from simplemma.strategies.dictionaries.dictionary_factory import SUPPORTED_LANGUAGES

from senseline.base import InputError, Notice, show

# simplemma files these under another code.
_DICTIONARIES = {"no": "nb", "hr": "hbs", "sr": "hbs", "bs": "hbs"}

# The 8-bit and East Asian encodings that a language is saved in, besides Unicode's.
_LEGACY = {
    "cp1252": "af br ca cy da de en es eu fi fo fr ga gd gl id is it la lb ms nb nl nn no pt sv sw tl",
    "cp1250 iso8859_2": "bs cs hr hu pl ro sk sl sq",
    "cp1251 koi8_r": "ru",
    "cp1251": "be bg mk uk",
    "cp1250 cp1251": "sr",
    "cp1253 iso8859_7": "el",
    "cp1254": "az tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "cp1258": "vi",
    "cp874": "th",
    "cp932 euc_jp": "ja",
    "cp949": "ko",
    "gb18030 cp950": "zh",
}
_ANY_LEGACY = "cp1250 cp1251 cp1252 iso8859_2 koi8_r gb18030"
_UNICODE = "ascii utf_8 utf_16 utf_16_le utf_16_be utf_32"


def encodings_for(language: str | None) -> list[str]:
    """Offering a detector only what people save such text in keeps it from exotic guesses."""
    legacy = next((names for names, codes in _LEGACY.items() if language in codes.split()), _ANY_LEGACY)
    return f"{_UNICODE} {legacy}".split()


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
