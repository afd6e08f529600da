"""Define: give a word's clusters their names, parts of speech and definitions.

The dataset's own dictionary comes first, and then the language's wordnet. A wordnet changes no cluster.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from functools import cached_property
from itertools import chain

import numpy as np

from senseline.base import Ints, Item
from senseline.corpus import PROPOSED, Sense, Word, get_analyser, line_set, sense_id, stem_of
from senseline.dictionaries import (
    Comparison,
    DictionarySense,
    Expression,
    Match,
    WordnetUnavailableError,
    compare,
    fixed_phrases,
    match,
    names_and_compounds,
    open_wordnets,
    parts_of_speech,
)
from senseline.models import Model
from senseline.senses._names import TellingNames, names_in_dictionary
from senseline.senses._sense_set import free_name

_MOSTLY = 0.8  # of a cluster's lines, which make it a name or a compound
_MOST_ALTERNATIVES, _LEAST_CHANCE = 5, 0.01
_NO_DICTIONARY = "No dictionary was consulted."


def as_dictionary(senses: Iterable[Sense]) -> list[DictionarySense]:
    """Those that have a definition, with their names as keys."""
    found, ranks = [], Counter[str | None]()
    for x in (sense for sense in senses if sense.definition):
        rank, examples = ranks[x.part_of_speech], tuple(x.dictionary_examples)
        found.append(DictionarySense(x.name, str(x.definition), x.part_of_speech, examples, rank=rank))
        ranks[x.part_of_speech] += 1
    return found


class Definer:
    """For one word. Only a same-sense `model` can read a dictionary or guess a part of speech."""

    def __init__(self, word: Word, analyser: str, model: Model | None) -> None:
        self.word, self._analyser, self.model = word, analyser, model
        self._headword, self._lines = stem_of(word.lemma).replace("_", " "), word.lines_as_given()
        self.parts_of_speech = parts_of_speech(word, guess=model is not None)
        self.expressions = names_and_compounds(self._lines, word.info.language)
        self._kept = word.info.inventory.of(word.lemma)
        self._new: set[int] = set()  # the lines of clusters that are no sense of the dataset's own
        self._comparisons: dict[tuple[DictionarySense, ...], Comparison] = {}
        # Senses that were only kept from earlier proposals are no dictionary.
        defined = [x for x in self._kept.values() if x.definition and model]
        given = any(not x.lines or (x.source or {}).get("kind") == "dictionary" for x in defined)
        self._own = as_dictionary(defined) if given else []
        self.consulted = [self._kept[x.key].id for x in self._own]
        self._wordnets, self._lack = None, "Only the presets auto and quick can read one."
        try:
            self._wordnets = open_wordnets(word.info.language) if model else None
        except WordnetUnavailableError as error:
            self._lack = str(error)

    @cached_property
    def _in_wordnet(self) -> list[DictionarySense]:
        return self._wordnets.senses(self._headword) if self._wordnets else []

    @property
    def note(self) -> str:
        """What was consulted."""
        if not self._wordnets:
            own = "Only the dataset's own dictionary was consulted."
            return f"{own if self._own else _NO_DICTIONARY} {self._lack}"
        title, own = (
            self._wordnets.own.title,
            "the dataset's own dictionary, and then with " * bool(self._own),
        )
        lack = "" if self._in_wordnet else ", which lacks the word"
        return f"A model matched the senses with {own}{title}{lack}."

    def _matches(
        self, senses: Sequence[DictionarySense], labels: Ints, parts: Sequence[str | None]
    ) -> list[Match]:
        """Only the senses that some cluster may have are encoded."""
        wanted = tuple(x for x in senses if None in parts or x.part_of_speech in (None, *parts))
        if not wanted or not self.model:
            return [Match([], 1.0, 0.0)] * len(parts)
        if wanted not in self._comparisons:
            self._comparisons[wanted] = compare(self.word, self.model, wanted)
        return match(self._comparisons[wanted], labels, parts)

    def _sure_parts(self, labels: Ints) -> list[str | None]:
        rows = (np.flatnonzero(labels == number) for number in range(labels.max() + 1))
        return [self.parts_of_speech.of(own) if self.parts_of_speech.by_line else None for own in rows]

    def _kept_sense(self, found: Match) -> Sense | None:
        """Where only the choice among its subsenses is in doubt, the parent."""
        if found.sense or found.is_missing:
            return self._kept[found.sense.key] if found.sense else None
        roots, chances = self.word.info.inventory.roots(self.word.lemma), defaultdict[str, float](float)
        for sense, chance in found.ranked:
            chances[roots.get(sense.key, sense.key)] += chance
        return next((self._kept[name] for name, chance in chances.items() if chance > 0.5), None)

    def refined(self, labels: Ints, finer: Ints) -> Ints:
        """A finer cluster stands alone if the dataset's own dictionary has another sense for it, or none."""
        if not self._own or labels.max() < 0:
            return labels
        whole, parts = (self._matches(self._own, x, self._sure_parts(x)) for x in (labels, finer))
        keys: dict[object, int] = {}
        refined = labels.copy()
        for number, part in enumerate(parts):
            rows = finer == number
            above = whole[cluster := labels[rows][0]]
            if (part.sense or part.is_missing) and (part.sense, part.is_missing) != (
                above.sense,
                above.is_missing,
            ):
                refined[rows] = keys.setdefault((cluster, part.sense), len(whole) + len(keys))
        return refined

    def set_apart(self, labels: Ints, new: Ints) -> Ints:
        """Each cluster of `new` stands alone: someone has taken it for a sense that the dictionary lacks."""
        self._new = {line_set(np.flatnonzero(new == number)) for number in np.unique(new[new >= 0])}
        return np.where(new >= 0, new + labels.max() + 1, labels)

    def _alternative(self, sense: DictionarySense, chance: float, *, is_kept: bool) -> Item:
        kept, names = self._kept[sense.key] if is_kept else None, names_in_dictionary(sense, self._headword)
        return {
            "name": kept.name if kept else next(iter(names), None),
            "definition": sense.definition,
            "part_of_speech": sense.part_of_speech,
            "source": kept.source if kept else sense.source and asdict(sense.source),
            "probability": round(chance, 3),
            "sense_id": kept.id if kept else None,
        }

    def _with_matches(self, sense: Sense, own: Match | None, other: Match | None) -> Sense:
        """A wordnet speaks only where the dataset's own dictionary has nothing that may fit."""
        is_new = sense.lines in self._new
        if own and not is_new and (kept := self._kept_sense(own)):
            kept = replace(kept, part_of_speech=kept.part_of_speech or sense.part_of_speech)
            return replace(kept, status=PROPOSED, lines=sense.lines, place=None, examples=(), rejected=())
        alternatives = [
            self._alternative(x, chance, is_kept=found is own)
            for found in (own, other)
            for x, chance in (found.ranked[:_MOST_ALTERNATIVES] if found else ())
            if chance >= _LEAST_CHANCE
        ]
        if first := own or other:
            sense = replace(
                sense, missing=round(first.missing, 3), possibly_missing=is_new or first.is_missing
            )
        if other and (chosen := other.sense) and (not own or is_new or own.is_missing):
            source = asdict(chosen.source) if chosen.source else None
            part = chosen.part_of_speech or sense.part_of_speech
            sense = replace(sense, definition=chosen.definition, source=source, part_of_speech=part)
        return replace(sense, alternatives=tuple(alternatives))

    def _apart(self, labels: Ints) -> dict[int, Expression]:
        """The clusters that are names, compounds or fixed phrases."""
        sizes, found = np.bincount(labels[labels >= 0]), dict[int, Expression]()
        for expression in self.expressions:
            inside = np.bincount(labels[expression.rows] + 1, minlength=len(sizes) + 1)[1:]
            found |= dict.fromkeys(np.flatnonzero(inside >= _MOSTLY * sizes).tolist(), expression)
        others = np.where(np.isin(labels, list(found)), -1, labels)
        for number, text in fixed_phrases(self._lines, others, self.word.info.language).items():
            found[number] = Expression("phrase", text, np.flatnonzero(labels == number))
        return found

    def _of_expression(self, expression: Expression, rows: Ints) -> Match | None:
        """The wordnet may have it as an entry of its own."""
        if not self._wordnets or expression.pooled:
            return None
        spaced, base_form = (
            expression.text.replace("-", " "),
            get_analyser("simplemma", self.word.info.language).base_form,
        )
        spellings = dict.fromkeys(
            (expression.text, spaced, base_form(spaced), base_form(spaced).replace(" ", "-"))
        )
        senses = next(filter(None, map(self._wordnets.senses, spellings)), [])
        if len(senses) < 2:
            return Match([(senses[0], 1.0)], 0.0, 1.0) if senses else None
        labels = np.full(len(self._lines), -1)
        labels[rows] = 0
        found = self._matches(senses, labels, [None])[0]
        # Its spelling has shown that it is one of these.
        return Match(found.ranked, 0.0, found.confidence / max(1 - found.missing, 1e-9))

    def _in_the_wordnet(self, labels: Ints, parts: Sequence[str | None]) -> Sequence[Match | None]:
        if not self._wordnets:
            return [None] * len(parts)
        if self.parts_of_speech.guessed:  # it may be wrong about one that the wordnet does not give the word
            known = {sense.part_of_speech for sense in self._in_wordnet}
            parts = [part if part in known else None for part in parts]
        return self._matches(self._in_wordnet, labels, parts)

    def senses(self, labels: Ints, reading: str, names_taken: Iterable[str] = ()) -> list[Sense]:
        """One for each cluster. One that is a sense of the dataset's own dictionary has that sense's id."""
        if labels.max() < 0:
            return []
        apart, parts = self._apart(labels), self._sure_parts(labels)
        own = self._matches(self._own, labels, parts) if self._own else [None] * len(parts)
        others, telling = self._in_the_wordnet(labels, parts), TellingNames(self.word, self._analyser, labels)
        senses, taken = list[Sense](), {*names_taken, *(self._kept if self._own else ())}
        for number, (mine, other) in enumerate(zip(own, others, strict=True)):
            lines = line_set(rows := np.flatnonzero(labels == number))
            id_, part = sense_id(self.word.lemma, f"{reading} {lines:x}"), self.parts_of_speech.of(rows)
            sense = Sense(self.word.lemma, "", id=id_, status=PROPOSED, lines=lines, part_of_speech=part)
            # Uploaded vectors may come with no text to name them by.
            names = telling.of(rows) if "text" in self.word.info.contents else iter([f"cluster {number}"])
            if expression := apart.get(number):
                sense = replace(sense, kind=expression.kind, part_of_speech=None)
                names = iter([f"other {expression.kind}s" if expression.pooled else expression.text])
                mine = mine if mine and mine.sense and expression.kind == "phrase" else None
                other = self._of_expression(expression, rows)
            sense = self._with_matches(sense, mine, other)
            if not sense.name:
                if not expression and other and other.sense and sense.definition:
                    names = chain(names_in_dictionary(other.sense, self._headword), names)
                name = next(
                    (x for x in names if x not in taken), expression.text if expression else self._headword
                )
                sense = replace(sense, name=free_name(name, taken))
            taken.add(sense.name)
            senses.append(sense)
        return senses
