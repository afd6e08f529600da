"""How near each of a word's lines is to each of a dictionary's senses."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from senseline.base import Floats, Ints, densify
from senseline.corpus import Word, get_analyser, stem_of, word_spans
from senseline.dictionaries._senses import DictionarySense
from senseline.models import Model
from senseline.models.encoders import Text

_MOST_EXAMPLES, _MOST_SYNONYMS = 3, 3


@dataclass(frozen=True)
class Comparison:
    """A sense stands for the mean of its definition, its synonyms and its examples."""

    model: str
    senses: list[DictionarySense]
    vectors: Floats  # (n_lines, width), of length 1 or empty
    cosines: Floats  # (n_lines, n_senses)
    between: Floats  # (n_senses, n_senses)
    n_texts: Ints  # (n_senses,)

    def of_lines(self, rows: Ints) -> "Comparison":
        return replace(self, vectors=self.vectors[rows], cosines=self.cosines[rows])

    def of_senses(self, numbers: Sequence[int]) -> "Comparison":
        own = np.array(numbers, np.int64)
        senses, between = [self.senses[number] for number in numbers], self.between[np.ix_(own, own)]
        return Comparison(self.model, senses, self.vectors, self.cosines[:, own], between, self.n_texts[own])


def _around(example: str, words: Sequence[str], language: str | None) -> Text | None:
    """The example, cut around a form of the first of these words that it has."""
    analyser, spans = get_analyser("simplemma", language), word_spans(example)
    for word in words:
        for (start, _), (_, end) in zip(spans, spans[len(word_spans(word)) - 1 :], strict=False):
            if word.lower() in (example[start:end].lower(), analyser.base_form(example[start:end])):
                return example[:start], example[start:end], example[end:]
    return None


def texts_of(sense: DictionarySense, headword: str, language: str | None) -> list[Text]:
    """A model reads the headword in place of any target, so a synonym's example serves too."""
    related = ", ".join((*sense.synonyms[:_MOST_SYNONYMS], *sense.broader[:1]))
    own = {example: _around(example, [headword], language) for example in sense.examples}
    borrowed = (_around(example, sense.synonyms, language) for example in own if not own[example])
    examples = list(filter(None, (*own.values(), *borrowed)))[:_MOST_EXAMPLES]
    glosses = (sense.definition, related, ", ".join(sense.translations[:_MOST_SYNONYMS]))
    return [("", headword, f": {text}") for text in glosses if text] + examples


def compare(word: Word, model: Model, senses: Sequence[DictionarySense]) -> Comparison:
    """The model must be a same-sense model, and there must be a sense."""
    assert model.cosines
    headword = stem_of(word.lemma).replace("_", " ")
    texts = [texts_of(sense, headword, word.info.language) for sense in senses]
    sizes = np.array(list(map(len, texts)))
    to_lines, to_texts = model.cosines(word, [text for own in texts for text in own])
    means = np.repeat(np.eye(len(senses)), sizes, axis=0)
    means /= np.sqrt(((to_texts @ means) * means).sum(axis=0).clip(1e-12))
    vectors = densify(model.build(word, {}))
    vectors = vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12)
    return Comparison(model.name, list(senses), vectors, to_lines @ means, means.T @ to_texts @ means, sizes)
