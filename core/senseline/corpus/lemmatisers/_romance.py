"""Romance verbs with pronouns attached, and Spanish verbs that are nouns too."""

import re
from collections.abc import Iterator
from itertools import pairwise

from senseline.corpus._scripts import WORD
from senseline.corpus.lemmatisers._base import Lemmatiser, WordForm

_PRONOUNS = {
    "es": "(?:se|[mt]e|n?os)?(?:[mt]e|n?os)?(?:l[aeo]s?)?",
    "gl": "(?:se)?(?:[mt]e|che|[nv]os|lles?)?(?:(?:ll|ch|[mln])?[ao]s?)?",
    "it": "(?:[cmstv][ie]|gli|glie)?(?:l[aeio]|ne)?",
    "pt": "-l[ao]s?",
}
_UNSTRESSED = str.maketrans("áéêíóôú", "aeeioou")
_INFINITIVE = re.compile("(?:[aeoií]r|re)$")

_PARTICIPLE = re.compile("(.{2,}|d(?=a))(ad|[ií]d)[oa]s?")
_IRREGULAR = {
    "hech": "hacer", "fech": "facer", "dich": "decir", "scrit": "scribir", "vist": "ver", "puest": "poner",
    "vuelt": "volver", "suelt": "solver", "abiert": "abrir", "cubiert": "cubrir", "muert": "morir",
    "rot": "romper", "impres": "imprimir",
}  # fmt: skip
_STRONG = re.compile(f"(.*?)({'|'.join(_IRREGULAR)})[oa]s?")
_COMMANDS = {"di": "decir", "haz": "hacer", "pon": "poner", "ten": "tener"}
_COMMAND = re.compile("(d[ií]|h[aá]z|p[oó]n|t[eé]n)(?:[mt]e|nos|se(?=l)|l[aeo]s?){1,2}")
# An Italian command of one syllable doubles its pronoun's consonant. "Dallo" and "fatti" are other words.
_SHORT_COMMANDS = {"da": "dare", "di": "dire", "fa": "fare", "sta": "stare", "va": "andare"}
_SHORT_COMMAND = re.compile(
    "(d[ai]|fa|sta|va)(?:mmi|cci|(?:mm|tt|cc|gli)e(?:l[aeio]|ne)|(?<=di)(?:ll[aeio]|gli))"
)
_BEFORE_NOUN = frozenset(
    """a al cada con de del el en entre ese esa esos esas este esta estos estas gran la las los mi mis nuestra
    nuestro otra otro para por sin sobre su sus tu tus un una unas unos""".split()
)
_BEFORE_VERB = frozenset(
    """ha haber habido habiendo habría había habían han has haya hayan he hemos hubiera
    le les me nos se te""".split()
)


class Romance(Lemmatiser):
    def __init__(self, language: str | None) -> None:
        super().__init__(language)
        self._pronouns = re.compile(_PRONOUNS[language or ""])
        if language == "pt":  # the verb of "fazê-lo" is no word alone
            self.token = re.compile(rf"{WORD.pattern}(?<=[áêiíô])-l[ao]s?\b|{self.token.pattern}")

    def is_verb(self, lemma: str) -> bool:
        forms = (f"{lemma[:-1]}mos", f"{lemma}ía", f"{lemma[:-2]}te", f"{lemma[:-2]}vo")
        return _INFINITIVE.search(lemma) is not None and lemma in map(self.dictionary.get, forms)

    def _without_pronouns(self, word: str, *, is_known: bool) -> Iterator[str]:
        """An imperative counts only if the whole is no other word, as "vela" and "dale" may be."""
        for end in range(len(word) - 1, max(len(word) - 9, 1), -1):
            if not self._pronouns.fullmatch(word, end):
                continue
            head, plain = word[:end], word[:end].translate(_UNSTRESSED)
            clipped = {"it": f"{plain}e", "pt": f"{plain}r", "gl": f"{plain}r"}.get(self.language or "", head)
            verbs = [head, plain, clipped]
            if plain.endswith("ndo") or (head != plain and len(word) > 4) or not is_known:
                verbs += (self.dictionary.get(x, "") for x in (plain, f"{plain}n", f"{plain}s"))
            yield from filter(self.is_verb, verbs)

    def look_up(self, word: str) -> list[str]:
        found, entry = super().look_up(word), self.dictionary.get(small := word.lower())
        is_known = entry is not None and any(
            self.dictionary.get(x) == entry for x in (f"{entry}s", f"{entry}es")
        )
        verbs = (
            []
            if is_known or (entry and self.is_verb(entry))
            else list(self._without_pronouns(small, is_known=bool(entry)))
        )
        return [*verbs[:1], *found]


class Italian(Romance):
    def look_up(self, word: str) -> list[str]:
        if match := _SHORT_COMMAND.fullmatch(word.lower()):
            return [_SHORT_COMMANDS[match[1]]]
        return super().look_up(word)


class Spanish(Romance):
    def _verbs(self, word: str) -> Iterator[str]:
        """The dictionary files "ayuda" and "hecho" as nouns, but "ayudan" under its verb."""
        if match := _STRONG.fullmatch(word):
            yield match[1] + _IRREGULAR[match[2]]
        if match := _PARTICIPLE.fullmatch(word):
            yield from (match[1] + ending for ending in (("ar",) if match[2] == "ad" else ("er", "ir", "ír")))
        if (entry := self.dictionary.get(word, "")).endswith("rse"):  # siéntese, under sentarse
            yield entry.removesuffix("se")
        if word.endswith(("a", "e")) and len(word) > 3 and word not in ("esta", "este"):
            yield self.dictionary.get(f"{word}n", "")

    def look_up(self, word: str) -> list[str]:
        if match := _COMMAND.fullmatch(word.lower()):
            return [_COMMANDS[match[1].translate(_UNSTRESSED)]]
        return [*super().look_up(word), *filter(self.is_verb, self._verbs(word.lower()))]

    def in_context(self, words: list[WordForm], text: str) -> None:
        for i, (before, word) in enumerate(pairwise(words), 1):
            is_verb = before.spelling in _BEFORE_VERB
            if (
                len(word.lemmas) > 1
                and (is_verb or before.spelling in _BEFORE_NOUN)
                and before.end + 1 == word.start
            ):
                verbs = sorted(filter(self.is_verb, word.lemmas))
                if is_verb and verbs:
                    lemmas = [word.lemma] if word.lemma in verbs else []
                    words[i] = WordForm(
                        word.start, word.end, *self.reading(word.spelling, lemmas + verbs, own=False)
                    )
                elif verbs and word.lemma not in verbs:
                    words[i] = word._replace(lemmas=word.lemmas.difference(verbs))
                elif verbs and self.dictionary.get(f"{word.spelling}s") == word.spelling:  # el estado
                    words[i] = WordForm(word.start, word.end, *self.reading(word.spelling, ()))
