"""What differs between writing systems: letter case, spellings that mean the same, and where words end."""

import re
import unicodedata
from itertools import accumulate, pairwise

from icu4py.breakers import WordBreaker

# Thai, Lao, Myanmar, Khmer, kana and Han, which put no spaces between words.
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff"
    "\uff66-\uff9f\U00020000-\U0003ffff"
)
UNSPACED = re.compile(f"[{_UNSPACED}]")
# simplemma's tokeniser cuts words at the vowel signs of these: Bengali to Kannada, Sinhala, Thai to Khmer.
_FOR_ICU = re.compile(f"[\u0980-\u0cff\u0d80-\u0fff{_UNSPACED}]")
_MARKS = "".join(c for c in map(chr, range(0x300, 0x2000)) if unicodedata.category(c).startswith("M"))
WORD = re.compile(rf"[\w{_MARKS}\u200c]+")
_DOTLESS = str.maketrans("Iİ", "ıi")
DOTLESS_I = ("tr", "az", "crh", "gag")

APOSTROPHES = "'’ʼ‘´`"  # and what people type for one
_OTHER_SHAPES = str.maketrans(APOSTROPHES + "\u0364ꝛ", "'" * len(APOSTROPHES) + "\u0308r")  # uͤ is an old ü
_LATIN_STRESSED = str.maketrans("áéóý", "аеоу")  # in Cyrillic words, for want of a stress mark
_CYRILLIC = re.compile("[\u0400-\u04ff]")
HIDDEN = "\xad\u200d\u2060\ufeff"  # the soft hyphen, and other characters that show nothing within a word
# Ligatures, the long s, Arabic presentation forms and full-width letters
_PRESENTED = re.compile("[ſĳĲ\ufb00-\ufdff\ufe70-\ufefc\uff00-\uffef]+")
# Cyrillic stress, Hebrew points, Arabic vowels and the stroke that stretches a word
_OPTIONAL = re.compile(
    f"[{HIDDEN}\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u0652\u0670]|(?<=[\u0400-\u04ff])[\u0300\u0301]"
)
# Letters that keyboards and typesetters put for others.
_STAND_INS: dict[str | None, dict[int, int]] = {
    "ar": str.maketrans("کیٱ", "كيا"),
    "fa": str.maketrans("كيى", "کیی"),
    "ur": str.maketrans("كي", "کی"),
    "ro": str.maketrans("şţŞŢ", "șțȘȚ"),
    "la": str.maketrans("āēīōūȳ", "aeiouy"),
}
# Letters that some writers use and others do not.
_VARIANTS: dict[str | None, dict[int, str]] = {
    "ru": {ord("ё"): "е"},
    "fa": {0x200C: ""},
    **{language: {ord("æ"): "ae"} for language in ("en", "fr", "la")},
}
_NEEDS_SHARP_S = re.compile("(?:maße|buße)n?")  # Masse and Busse are other words


def lower(text: str, language: str | None) -> str:
    return (text.translate(_DOTLESS) if language in DOTLESS_I else text).lower()


def spelling(word: str, language: str | None) -> str:
    """The word as a dictionary would write it, but for its letter case."""
    if word.isascii():
        return word.replace("`", "'")
    word = _PRESENTED.sub(lambda run: unicodedata.normalize("NFKC", run[0]), word)
    word = _OPTIONAL.sub("", unicodedata.normalize("NFC", word.translate(_OTHER_SHAPES)))
    if _CYRILLIC.search(word):
        word = word.translate(_LATIN_STRESSED)
    return word.translate(_STAND_INS.get(language, {}))


def spelling_key(word: str, language: str | None) -> str:
    """The same for all ways to write one form, such as Schloß and Schloss, or œuvre and oeuvre."""
    key = lower(spelling(word, language), language)
    if key.isascii() or _NEEDS_SHARP_S.fullmatch(key):
        return key
    return key.translate(_VARIANTS.get(language, {})).replace("ß", "ss").replace("œ", "oe")


def is_unspaced(text: str) -> bool:
    return not text.isascii() and UNSPACED.search(text) is not None


def needs_icu(text: str) -> bool:
    return not text.isascii() and _FOR_ICU.search(text) is not None


def is_segmented(chunks: list[str]) -> bool:
    """Whether a tool has already put spaces between the words, as corpus managers do."""
    return len(chunks) > 2 and sum(map(len, chunks)) <= 5 * len(chunks)


def segments(text: str) -> list[str]:
    """Words, spaces and punctuation, which add up to the text. ICU has dictionaries for unspaced scripts."""
    return list(WordBreaker(text, "und"))


def word_spans(text: str) -> list[tuple[int, int]]:
    spans: list[tuple[int, int]] = []
    for word in WORD.finditer(text):
        lengths = map(len, segments(word[0])) if is_unspaced(word[0]) else [len(word[0])]
        spans += pairwise(accumulate(lengths, initial=word.start()))
    return spans


def count_words(text: str) -> int:
    """Roughly, in any script."""
    return len(text.split()) + (len(UNSPACED.findall(text)) - 1) // 2 * is_unspaced(text)
