"""A text as paragraphs that know their places, and the concordance lines that are cut from them."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from operator import itemgetter
from typing import Any

from sentencex import get_sentence_boundaries

from senseline.base import Option
from senseline.corpus._forms import Forms
from senseline.corpus._occurrence import Occurrence
from senseline.corpus._scripts import WORD, is_unspaced, word_spans
from senseline.corpus.lemmatisers import WordForm, get_lemmatiser

SENTENCES = Option(
    "sentences",
    int,
    1,
    "Running text: how many sentences of its paragraph a line has on each side of the target's own.",
    bounds=(0, 10),
)
MOST_CONTEXT = 1_500  # characters on each side
_MOST_VALUES = 5_000  # of a variable whose sizes are kept


@dataclass
class Passage:
    """A paragraph. A long one is several passages, which overlap by the context that a line needs."""

    text: str
    own: list[int]  # the start and end of the part that it does not share
    starts: list[int]  # of its lines in `text`
    numbers: list[int]  # of those lines in the document
    # From each offset on, these variables hold, such as the page.
    places: list[tuple[int, dict[str, str]]] = field(default_factory=list)

    def to_dict(self) -> dict[str, Any]:
        return dict(vars(self))

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Passage":
        return cls(**{**data, "places": list(map(tuple, data["places"]))})


@dataclass
class Document:
    """A long text comes as several of these in a row, which differ only in `part` and `passages`."""

    name: str  # starts the ids of its lines
    variables: dict[str, str]
    language: str | None
    unit: str  # what the passages' numbers count, as the name of a variable; empty if they mean nothing
    passages: list[Passage]
    part: int = 0
    row: int | None = None  # in a file of many texts

    def to_dict(self) -> dict[str, Any]:
        return vars(self) | {"passages": [passage.to_dict() for passage in self.passages]}

    @classmethod
    def from_dict(cls, data: Mapping[str, Any]) -> "Document":
        return cls(**{**data, "passages": list(map(Passage.from_dict, data["passages"]))})


@dataclass
class Sizes:
    """The running words of documents, by variable and value."""

    words: dict[str, dict[str, int]] = field(default_factory=dict)
    n_lines: int = 0  # the hits in those documents, or the weighted lines that stand for them

    def add(self, document: Document) -> None:
        n_words = sum(map(_count_words, document.passages))
        for name, value in document.variables.items():
            if len(words := self.words.setdefault(name, {})) <= _MOST_VALUES:
                words[value] = words.get(value, 0) + n_words

    def complete(self) -> dict[str, dict[str, int]]:
        return {name: words for name, words in self.words.items() if len(words) <= _MOST_VALUES}


def _count_words(passage: Passage) -> int:
    """About as many as `word_forms` gives, at a tenth of its cost."""
    text, (start, end) = passage.text.replace("_", " "), passage.own
    if is_unspaced(text):
        return sum(start <= first < end for first, _ in word_spans(text))
    # The words that start before its end, less those that start before its start.
    return len(WORD.findall(text, 0, end)) - len(WORD.findall(text, 0, start))


def word_forms(passage: Passage, language: str | None) -> list[WordForm]:
    """The passage's own words, in order."""
    words, (start, end) = get_lemmatiser(language).words(passage.text), passage.own
    return words if end - start == len(passage.text) else [w for w in words if start <= w.start < end]


def concordance(
    document: Document, passage: Passage, forms: Forms, sentences: int = 1
) -> Iterator[tuple[int, Occurrence]]:
    """Each hit's place in its file, and its line. The id has the lemma, as a token can be a form of two."""
    text = passage.text
    forms.use_language(document.language)
    if not (hits := forms.find(text, range(*passage.own))):
        return
    found = get_sentence_boundaries(document.language or "en", text)
    bounds = sorted({0, len(text), *(sentence["start_index"] for sentence in found)})
    for start, end, lemma in hits:
        first = bounds[max(bisect_right(bounds, start) - 1 - sentences, 0)]
        last = bounds[min(bisect_left(bounds, end) + sentences, len(bounds) - 1)]
        left = text[max(first, start - MOST_CONTEXT) : start].split()
        right = text[end : min(last, end + MOST_CONTEXT)].split()
        # A context that the limit cuts loses its broken word.
        left = left[start - first > MOST_CONTEXT and len(left) > 1 :]
        right = right[: -1 if last - end > MOST_CONTEXT and len(right) > 1 else None]
        i, target = bisect_right(passage.starts, start) - 1, " ".join(text[start:end].split())
        number, column = passage.numbers[i], start - passage.starts[i] + 1
        id_ = f"{document.name[-380:]}:{number}:{column}:{lemma[:80].replace(' ', '_')}"
        place = {document.unit: str(number)} if document.unit else {}
        if n := bisect_right(passage.places, start, key=itemgetter(0)):
            place |= passage.places[n - 1][1]
        variables = document.variables | {k: v for k, v in place.items() if k not in document.variables}
        line = Occurrence(id_, lemma, None, " ".join(left), target, " ".join(right), variables)
        yield number if document.row is None else document.row, line
