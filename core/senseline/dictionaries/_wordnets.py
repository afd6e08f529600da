"""A word's senses in its language's wordnet."""

from dataclasses import dataclass

from senseline.base import Item
from senseline.corpus import WORD_CLASSES
from senseline.dictionaries._download import WordnetUnavailableError, find_wordnet
from senseline.dictionaries._index import Wordnet
from senseline.dictionaries._senses import Credit, DictionarySense

_PARTS_OF_SPEECH = dict(zip("nvar", WORD_CLASSES, strict=True)) | {"s": "adjective"}
_OTHER_CASE = 8  # the rank of "Congress" for "congress"


@dataclass(frozen=True)
class Wordnets:
    """A language's wordnet, and the English one for the definitions that it lacks."""

    own: Wordnet
    english: Wordnet | None

    def senses(self, word: str) -> list[DictionarySense]:
        """In the wordnet's order, without those that have no definition."""
        ranks = self._ranks(word)
        own = self.own.synsets(list(ranks))
        linked = self.english.synsets(list(ranks)) if self.english else [{} for _ in own]
        above = [
            next(iter(x["broader"] or y.get("broader", ())), "") for x, y in zip(own, linked, strict=True)
        ]
        found = zip(ranks.items(), own, linked, self.own.synsets(above), strict=True)
        # Someone who is called Bush is no sense of "bush".
        common = word.islower() and not all(x["is_name"] for x in own)
        return [
            self._sense(word, key, rank, synset, english, broader)
            for (key, rank), synset, english, broader in found
            if (synset["definition"] or english.get("definition")) and not (common and synset["is_name"])
        ]

    def _ranks(self, word: str) -> dict[str, int]:
        """By synset. Each part of speech has an order of its own, and so has each of two homographs."""
        ranks: dict[str, int] = {}
        for written, synsets in sorted(self.own.entries(word), key=lambda entry: entry[0] != word):
            first = _OTHER_CASE * (written != word.replace("_", " "))
            ranks = {key: first + place for place, key in enumerate(synsets)} | ranks
        return dict(sorted(ranks.items(), key=lambda item: item[1]))

    def _sense(
        self, word: str, key: str, rank: int, own: Item, linked: Item, broader: Item
    ) -> DictionarySense:
        source = Credit("wordnet", self.own.title, self.own.licence)
        if not own["definition"] and self.english:
            title, licence = f"{self.english.title}, through {source.title}", self.english.licence
            source = Credit("wordnet", title, " and ".join(dict.fromkeys((licence, self.own.licence))), "en")
        return DictionarySense(
            key,
            own["definition"] or linked["definition"],
            _PARTS_OF_SPEECH.get(own["part_of_speech"]),
            tuple(own["examples"]),
            tuple(x for x in own["members"] if x.casefold() != word.casefold().replace("_", " ")),
            tuple(broader.get("members", ())),
            rank if self.own.language == "en" else None,  # only the English ones go by frequency
            source,
            tuple(linked.get("members", ())),
        )


def open_wordnets(language: str | None, *, retry: bool = False) -> Wordnets:
    """The first use of a language downloads them. Raises `WordnetUnavailableError`."""
    own = find_wordnet(language, retry=retry)
    try:
        return Wordnets(own, None if own.language == "en" else find_wordnet("en", retry=retry))
    except WordnetUnavailableError as error:
        if own.has_definitions:
            return Wordnets(own, None)
        raise WordnetUnavailableError(
            f"{own.title} needs the English wordnet's definitions. {error}"
        ) from error
