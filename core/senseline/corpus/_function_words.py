"""Function words, for text without tags."""

from functools import cache

import stopwordsiso

from senseline.corpus._languages import dictionary_for
from senseline.corpus._scripts import WORD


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
