"""German and Dutch: verbs whose particle stands apart, and German's capitals."""

import re
from functools import cached_property, lru_cache
from itertools import accumulate

import simplemma

from senseline.corpus._scripts import spelling
from senseline.corpus.lemmatisers._base import Lemmatiser, Reading, WordForm

_FURTHEST = 30  # words between a verb and its particle
_STOP = re.compile("[.!?…:;]")
_PLAIN = re.compile("[a-z]+")
_DUTCH_PARTICIPLE = re.compile("(ge(.{3,})[dt])e?")
_LONG_VOWEL = re.compile(r"([aeou])\1(?=[^aeiou]$)")  # haak, haken
_ADJECTIVE = re.compile("(.{4,}?)(?:e?st|er)?e[mnrs]?")
# Before 1901: Thier, seyn, articuliren, Reception
_OLD_SPELLINGS = [
    (re.compile(old), new)
    for old, new in (
        ("(?<=[Tt])h", ""), ("ey", "ei"), ("(?<=[^e])ir(?=(?:en|t|te[mnrs]?|ung|ungen)$)", "ier"),
        ("c(?=[eiyäö])", "z"), ("C(?=[eiyäö])", "Z"), ("c(?![hk])", "k"), ("C(?!h)", "K"),
    )
]  # fmt: skip
# The dictionary has these as words of their own.
_OLD_LEMMA = re.compile("(?:[Rr]öthe|^Rath|rathen|theil(?:en)?|^Thon|^Werth|^thun|theidigen)$")
_OPENS_SENTENCE = re.compile(r"[^\s,\d-]|^$")


class _Separating(Lemmatiser):
    lookahead = _FURTHEST + 1
    particles: frozenset[str]
    after_particle: frozenset[str]  # besides punctuation
    before_infinitive: str

    def clues(self, key: str) -> set[str]:
        return {key, *(key.removeprefix(particle) for particle in self.particles)}

    def in_context(self, words: list[WordForm], text: str) -> None:
        for i, word in enumerate(words):
            if word.spelling in self.particles and text[word.start].islower():
                following = words[i + 1].spelling if i + 1 < len(words) else ""
                is_infinitive = following == "zu" and word.spelling in (
                    "an",
                    "auf",
                    "vor",
                )  # fing an zu lesen
                last = not following or following in self.after_particle or is_infinitive
                if last or text[word.end : words[i + 1].start].strip(" -\"„“»«'‚‘"):
                    self._join(words, i, text)

    def _join(self, words: list[WordForm], particle: int, text: str) -> None:
        """To the nearest finite verb that takes it. One that ends a clause before it is another clause's."""
        commas = 0
        for i in range(particle - 1, max(particle - _FURTHEST, 0) - 1, -1):
            word, gap = words[i], text[words[i].end : words[i + 1].start]
            if _STOP.search(gap) and not word.spelling.isdecimal():
                return
            commas += "," in gap
            if ("," in gap and commas == 1) or (i and words[i - 1].spelling == self.before_infinitive):
                continue
            for verb in sorted(word.lemmas - {"sein", "zijn", "einen"}):
                joined = words[particle].spelling + verb
                participle = word.spelling.startswith("ge") and not verb.startswith("ge")
                if verb.islower() and verb.endswith("n") and not participle and (lemma := self._verb(joined)):
                    words[i] = WordForm(
                        word.start, word.end, *self.reading(word.spelling, [lemma], own=False)
                    )
                    return

    def _mended(self, word: str, lemma: str) -> str:
        """The dictionary files a few forms under a verb whose particle they lack: gesneden, afsnijden."""
        if len(word) > 4 and lemma.endswith(word):
            return word
        if not lemma.startswith(word[:2]) and _PLAIN.fullmatch(word):
            for particle in sorted(self.particles, key=len, reverse=True):
                verb = lemma.removeprefix(particle)
                if verb != lemma and particle not in word and len(verb) > 4 and verb in self.dictionary:
                    return verb
        return lemma

    def _verb(self, key: str) -> str | None:
        return next((x for x in (key, key.replace("ss", "ß")) if self.dictionary.get(x) == x), None)


class Dutch(_Separating):
    particles = frozenset(
        """aan achter af bij binnen buiten dicht door in langs los mee mis na neer om onder op open over rond
        samen tegen terug thuis toe uit vast verder voor voort vooruit weg""".split()
    )
    after_particle = frozenset("aan als bij dat en in maar met naar of om op over tot van voor want".split())
    before_infinitive = "te"

    def look_up(self, word: str) -> list[str]:
        found = [self._mended(word.lower(), lemma) for lemma in super().look_up(word)]
        return found if self.knows(word) else self._as_participle(word.lower()) or found

    def _as_participle(self, word: str) -> list[str]:
        """The dictionary lacks many, such as gehaakt, and most of their forms as adjectives."""
        if not (match := _DUTCH_PARTICIPLE.fullmatch(word)):
            return []
        participle, stem = match.groups()
        verbs = (self.dictionary.get(x, "") for x in (participle, _LONG_VOWEL.sub(r"\1", stem) + "en"))
        verb = next((self._mended(participle, x) for x in verbs if x.endswith("en")), None)
        return [verb, participle] if verb else []


class German(_Separating):
    """A noun's key keeps its capital, since "Leben" and "leben" are two words."""

    particles = frozenset(
        """ab an auf aus bei bereit bevor dar dazu durch ein empor entgegen fern fest fort frei gegenüber heim
        her herab heran herauf heraus herbei herein herum herunter hervor hin hinab hinauf hinaus hinein
        hinunter hinweg hinzu hoch los mit nach nahe nieder preis statt teil über überein um umher unter vor
        voran voraus vorbei vorüber wahr weg weiter wider wieder zu zurecht zurück zusammen""".split()
    )
    after_particle = frozenset("aber als denn oder sondern sowie und wie".split())
    before_infinitive = "zu"

    def __init__(self, language: str | None) -> None:
        super().__init__(language)
        self.cased = lru_cache(maxsize=1 << 17)(self._cased)

    def lemma_key(self, lemma: str) -> str:
        return self.key(lemma).capitalize() if lemma[:1].isupper() else self.key(lemma)

    def asked(self, word: str) -> str:
        """Letter case counts only where the dictionary has both words."""
        keys = {x: self.lemma_key(x) for x in (word.lower(), word.capitalize())}
        known = [key for x, key in keys.items() if self.lemma_key(self._entry(x) or "") == key]
        typed = self.lemma_key(word)
        return known[0] if len(known) == 1 and known != [typed] and word not in self._lemmas else typed

    @cached_property
    def _lemmas(self) -> frozenset[str]:
        """Some are not filed under themselves, such as "weiß"."""
        return frozenset(self.dictionary.values())

    def _entry(self, word: str) -> str | None:
        """As it is written, or else as it would be today."""
        if lemma := self._listed(word):
            return lemma.replace("th", "t").replace("Th", "T") if _OLD_LEMMA.search(lemma) else lemma
        spellings = accumulate(_OLD_SPELLINGS, lambda text, rule: rule[0].sub(rule[1], text), initial=word)
        return next(filter(None, map(self._listed, [x for x in dict.fromkeys(spellings) if x != word])), None)

    def _listed(self, word: str) -> str | None:
        """The Swiss write ss for every ß, and texts before 1996 have ß for some ss."""
        found = [self.dictionary.get(x) for x in (word, word.replace("ss", "ß"))]
        lemma = max(filter(None, found), key=lambda x: len(self.key(x)), default=None)
        if lemma and "ss" in word and self.key(word).startswith(self.key(lemma)):
            return lemma.replace("ß", "ss")
        return self._mended(word, lemma) if lemma else self.dictionary.get(word.replace("ß", "ss"))

    def _as_small(self, word: str) -> list[str]:
        """The dictionary files "stand" and "erschienen" under other words, but not their neighbours."""
        if not (lemma := self._entry(word)):
            stem = match[1] if (match := _ADJECTIVE.fullmatch(word)) else ""  # abgebrühte
            return [stem] if stem.endswith(("t", "nd")) and self.dictionary.get(stem) == stem else []
        if (
            lemma.endswith("er")
            and f"{lemma}e" not in self.dictionary
            and self._entry(lemma[:-2]) == lemma[:-2]
        ):
            return [lemma, lemma[:-2]]  # dictionaries differ between "anderer" and "ander"
        stem = word.removesuffix("en")
        neighbours = (self.dictionary.get(x, "") for x in {f"{stem}en", f"{stem}e", stem} - {word})
        return [
            lemma,
            *sorted(x for x in neighbours if x.endswith("en") and x.islower() and x != f"{stem}en"),
        ]

    def look_up(self, word: str) -> list[str]:
        """As a noun and as any other word."""
        found = [*self._as_small(word.lower()), *filter(None, [self._entry(word.capitalize())])]
        return found or [simplemma.lemmatize(word, "de")]

    def read(self, written: str) -> Reading:
        reading = super().read(written)
        both = {reading.spelling, reading.spelling.capitalize()}
        return reading._replace(keys=reading.keys | both, lemmas=reading.lemmas | both)

    def in_context(self, words: list[WordForm], text: str) -> None:
        if not text.islower():  # which would say nothing of its nouns
            end = 0
            for i, word in enumerate(words):
                is_noun = text[word.start].isupper()
                if not is_noun or (
                    i
                    and not _OPENS_SENTENCE.search(text[end : word.start])
                    and text[word.start : word.end].istitle()
                ):
                    words[i] = WordForm(word.start, word.end, *self.cased(text[word.start : word.end]))
                end = word.end
        super().in_context(words, text)

    def _cased(self, written: str) -> Reading:
        """Amid a sentence, where a capital means a noun. A word that is known in one case only keeps it."""
        word = spelling(written, "de")
        lemmas = self._as_small(word) if word[:1].islower() else list(filter(None, [self._entry(word)]))
        return self.reading(word, lemmas) if lemmas else self.read(written)
