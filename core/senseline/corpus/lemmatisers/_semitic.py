"""Arabic and Hebrew, which write conjunctions, prepositions, the article and pronouns as part of a word."""

import re
from collections.abc import Iterator

from senseline.corpus.lemmatisers._base import Lemmatiser


class _Semitic(Lemmatiser):
    prefixes: re.Pattern[str]
    pronouns: re.Pattern[str]
    article: re.Pattern[str]  # a word that has it takes no pronoun

    def hosts(self, word: str) -> Iterator[tuple[str, str, str]]:
        """Each way to cut it into prefixes, a word and a pronoun, the longest words first."""
        for size in range(len(word), 1, -1):
            for start in range(min(len(word) - size, 5) + 1):
                prefix, pronoun = word[:start], word[start + size :]
                fits = self.prefixes.fullmatch(prefix) and self.pronouns.fullmatch(pronoun)
                if fits and not (pronoun and self.article.search(prefix)):
                    yield prefix, word[start : start + size], pronoun


class Hebrew(_Semitic):
    prefixes = re.compile("ו?(?:[כמ]?ש)?(?:[בכל]|מ?ה?)")
    pronouns = re.compile("(?:י?(?:[ויהך]|נו|[כה][םן])|[םן])?")
    article = re.compile("ה$")
    _FINAL = str.maketrans("כמנפצ", "ךםןףץ")

    def look_up(self, word: str) -> list[str]:
        """The longest word that the dictionary knows: the מ of מספר is no preposition. ב and ל often are."""
        found: list[str] = []
        for prefix, host, pronoun in self.hosts(word):
            if not found or (len(host) > 2 and not pronoun and prefix.endswith(tuple("בהול"))):
                forms = (host[:-1] + host[-1].translate(self._FINAL), re.sub("ת$", "ה", host))
                found += filter(None, map(self.dictionary.get, forms if pronoun else [host]))
        return found


class Arabic(_Semitic):
    prefixes = re.compile("[وف]?(?:[بك]?(?:ال)?|لل?|س)")
    pronouns = re.compile("(?:ه|ها|هما?|هن|ك|كما?|كن|ن?ي|نا)?")
    article = re.compile("ال|لل")
    _IMPERFECT = re.compile("[يتنأ](.{2,}?)(?:ون|وا|ان|ين)?")
    _PERFECT = re.compile("(.{2,}?)(?:ت|وا|تا|تم|نا)")

    def _is_lemma(self, word: str) -> bool:
        return self.dictionary.get(word) == word

    def _lemmas(self, prefix: str, host: str, pronoun: str) -> Iterator[str]:
        if pronoun:  # before which these letters are written otherwise
            host = re.sub("[ئؤ]$", "ء", re.sub("و$", "وا", host))
            yield from filter(
                self._is_lemma, [re.sub("ت$", "ة", host), re.sub("ا$", "ى", host)][: 2 * (host[-1] in "تا")]
            )
        if host in self.dictionary:
            yield self.dictionary[host]
        if host.endswith("ات") and self._is_lemma(f"{host[:-2]}ة"):
            yield f"{host[:-2]}ة"
        if (
            len(host) > 3 and host.endswith("ا") and not pronoun and self._is_lemma(host[:-1])
        ):  # the accusative
            yield host[:-1]
        if not re.search("ال|لل|[بك]", prefix) and not (self._is_lemma(host) and host[0] in "أن"):
            yield from self._verbs(host)

    def _verbs(self, word: str) -> Iterator[str]:
        """The dictionary has one lemma for a form, and unvowelled verbs of several patterns look alike."""
        if match := self._IMPERFECT.fullmatch(word):
            stem = match[1]
            if f"ي{stem}" in self.dictionary:
                hollow = re.sub("^(.)[وي]?(.)$", r"\1ا\2", stem)
                for verb in dict.fromkeys(
                    (stem, hollow, f"أ{stem}", f"ا{stem}", re.sub("ي$", "ى", f"ا{stem}"))
                ):
                    if verb in self.dictionary and f"{verb.removesuffix('ى')}ت" in self.dictionary:
                        yield verb
        if (match := self._PERFECT.fullmatch(word)) and f"ي{match[1]}" in self.dictionary:
            yield match[1]

    def look_up(self, word: str) -> list[str]:
        found: list[str] = []
        for prefix, host, pronoun in self.hosts(word):
            # Once there is a reading, another must leave a root's three letters and be no mere ending.
            is_likely = len(host) > 2 and pronoun not in ("ي", "ك", "ني") and prefix not in ("س", "ك", "ف")
            if (is_likely or not found) and (lemmas := list(self._lemmas(prefix, host, pronoun))):
                found += [*lemmas, host] if not pronoun or host in self.dictionary else lemmas
        return found
