"""English: contractions, and forms that are also words of their own, such as "serving" and "left"."""

import gzip
import re
from collections.abc import Iterator
from functools import cache
from importlib.metadata import distribution, version

from senseline.corpus._english import inflections
from senseline.corpus._scripts import APOSTROPHES
from senseline.corpus.lemmatisers._base import Lemmatiser, Part

_CLITIC = re.compile(
    rf"(.+?) ?((?<!^ca)n ?[{APOSTROPHES}] ?t|[{APOSTROPHES}] ?(?:s|d|m|re|ve|ll|t))", re.IGNORECASE
)
_CLITICS = {"n't": "not", "'t": "not", "'m": "be", "'re": "be", "'ve": "have", "'ll": "will"}
_FUSED = {"won't": "will", "shan't": "shall", "ain't": "be"}
_PRONOUN = re.compile("i|you|s?he|it|we|they|that|there|here|wh(?:o|at|ere|en|y)|how", re.IGNORECASE)
_REGULAR = re.compile("(.{2,}?)(?:s|ed|ing)")


@cache
def _lexicon() -> dict[str, str]:
    """LemmInflect's lemmas of each form, between slashes. Importing that package would load spaCy."""
    path = distribution("lemminflect").locate_file("lemminflect/resources/lemma_lu.csv.gz")
    lemmas: dict[str, str] = {}
    for row in gzip.decompress(path.read_bytes()).decode().splitlines():  # type: ignore[attr-defined]
        form, _, own = row.split(",")
        lemmas[form] = f"{lemmas[form]}/{own}" if form in lemmas else own
    return lemmas


def _stems(form: str) -> list[str]:
    """The words of which it would be a regular form."""
    if not (match := _REGULAR.fullmatch(form)):
        return []
    stem = match[1]
    return [
        word
        for word in (stem, f"{stem}e", stem[:-1], f"{stem[:-1]}y", f"{stem[:-2]}y")
        if form in inflections(word)
    ]


class English(Lemmatiser):
    # Tokenisers and text recognition leave spaces in "don 't".
    token = re.compile(
        rf"{Lemmatiser.token.pattern}(?:(?<=\w[ds]n|[dDwW]on|[cC]an|[rv]en)(?: ['’] ?|['’] )t\b)?"
    )

    @property
    def name(self) -> str:
        return f"{super().name}, lemminflect {version('lemminflect')}"

    def look_up(self, word: str) -> list[str]:
        """simplemma knows more words, but has one lemma for each: "bear" for "bare", and "won" for "won"."""
        small = word.lower()
        usual = self.dictionary.get(small, small).lower()
        if small in _lexicon():
            known = _lexicon()[small].split("/")
            return [usual, *known] if usual in known else known
        return [usual, *_stems(small)]

    def hyphenates(self, head: str, tail: str) -> bool:
        return self.knows(f"{head}-{tail}") and (head + tail).lower() not in _lexicon()

    def split(self, token: str) -> Iterator[Part]:
        plain = self.key(token).replace(" ", "")
        if plain in _FUSED:
            yield 0, len(token), self.reading(plain, [_FUSED[plain]])
        elif not (match := _CLITIC.fullmatch(token)):  # o'clock, O'Brien
            yield 0, len(token), self.read(token)
        elif (
            (clitic := self.key(match[2]).replace(" ", "")) == "'d"
            and f"{plain[:-2]}ed" in _lexicon()
            and not _PRONOUN.fullmatch(match[1])
        ):
            yield 0, len(token), self.reading(plain, self.look_up(f"{plain[:-2]}ed"))  # lov'd
        else:
            lemma = "be" if clitic == "'s" and _PRONOUN.fullmatch(match[1]) else _CLITICS.get(clitic, clitic)
            yield from self.parts(match[1])
            yield *match.span(2), self.reading(clitic, [lemma, lemma.lstrip("'")])
