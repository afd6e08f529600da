"""Each line's part of speech: from the data's tags, or else from a small classifier.

The classifier reads the quick model's vector. In English it also reads the target's ending and its
neighbours. `README.md` credits its data.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import takewhile
from pathlib import Path

import numpy as np
from safetensors import safe_open
from scipy.special import softmax

from senseline.base import Floats, Ints, densify
from senseline.corpus import WORD_CLASSES, Word, part_of_speech_in, short_tag, word_class
from senseline.models import SAME_SENSE
from senseline.models.encoders import Text

# `python -m tools.parts_of_speech` writes it.
WEIGHTS = Path(__file__).with_name("parts_of_speech.safetensors")
_TOKEN = re.compile(r"\w+(?:'\w+)?|[^\w\s]")
_VECTOR_WEIGHT = 0.7  # beside the English cues, which know some of the same
_TAGS = ("pos", "upos", "xpos", "tag", "part_of_speech", "part of speech")  # variables
_MOST, _MOST_GUESSED = 0.6, 0.7  # the mean chance from which a cluster's part of speech is stated
_SURE, _LEAST_LINES, _LEAST_SHARE = 0.9, 2, 0.01  # of the lines that show a part of speech


def cues(text: Text, lemma: str) -> list[str]:
    before = [*_TOKEN.findall(text[0][-60:].lower().replace("’", "'"))[:-3:-1], "", ""]
    after = [*_TOKEN.findall(text[2][:60].lower().replace("’", "'"))[:2], "", ""]
    form = text[1].lower()
    stem = takewhile(lambda pair: pair[0] == pair[1], zip(form, lemma.lower(), strict=False))
    ending = form[len(list(stem)) :][-2:]
    near = [f"-1 {before[0]}", f"-2 {before[1]}", f"+1 {after[0]}", f"+2 {after[1]}"]
    shapes = [f"-1 …{before[0][-2:]}", f"+1 …{after[0][-2:]}", f"around {before[0]} {after[0]}"]
    return [f"…{ending}", f"…{ending} -1 {before[0]}", f"…{ending} +1 {after[0]}", *near, *shapes]


@dataclass(frozen=True)
class PartOfSpeechClassifier:
    """Two logistic regressions, with a column for each of `WORD_CLASSES`."""

    by_vector: Floats  # its last row is the intercept
    by_cue: dict[str, Floats]

    def probabilities(
        self, vectors: Floats, texts: Sequence[Text], lemma: str, language: str | None
    ) -> Floats:
        """For the lines of one word, which tell each other what parts of speech it has."""
        lengths = np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12)
        odds = vectors / lengths @ self.by_vector[:-1] + self.by_vector[-1]
        if language == "en":
            known = ([self.by_cue[x] for x in cues(text, lemma) if x in self.by_cue] for text in texts)
            odds = _VECTOR_WEIGHT * odds + [np.sum(rows, axis=0) if rows else np.zeros(4) for rows in known]
        chances = softmax(odds, axis=1)
        for _ in range(8):  # the word's own shares, by expectation and maximisation
            chances = softmax(odds + np.log(chances.sum(axis=0) + 0.5), axis=1)
        return np.asarray(chances)


@cache
def _classifier() -> PartOfSpeechClassifier:
    with safe_open(WEIGHTS, "np") as file:
        by_cue = zip(
            file.metadata()["cues"].split("\n"), file.get_tensor("by_cue").astype(float), strict=True
        )
        return PartOfSpeechClassifier(file.get_tensor("by_vector").astype(float), dict(by_cue))


@dataclass(frozen=True)
class PartsOfSpeech:
    """Of a word's lines."""

    chances: Floats  # (n_lines, 4), in the order of `WORD_CLASSES`; all zero where nothing is known
    by_line: bool  # whether they are good enough for single lines, and not only for a cluster's mean
    guessed: bool

    def of(self, rows: Ints) -> str | None:
        """That of most of these lines."""
        mean = self.chances[rows].mean(axis=0)
        return (
            WORD_CLASSES[mean.argmax()] if mean.max() >= (_MOST if self.by_line else _MOST_GUESSED) else None
        )

    def divide(self, rows: Ints) -> list[Ints]:
        """Those of each part of speech, the commonest first. A few doubtful lines make none of their own."""
        chances = np.column_stack([self.chances[rows], 1 - self.chances[rows].sum(axis=1)])
        sure = (chances >= _SURE).sum(axis=0)
        present = np.flatnonzero(sure >= max(_LEAST_LINES, _LEAST_SHARE * len(rows)))
        if not self.by_line or len(present) < 2:
            return [rows]
        present = present[np.argsort(-sure[present], kind="stable")]
        own = chances[:, present].argmax(axis=1)
        return [rows[own == number] for number in range(len(present))]


def parts_of_speech(word: Word, *, guess: bool) -> PartsOfSpeech:
    """With `guess`, the quick model reads the lines where the data has no tags."""
    lines, stated = word.lines_as_given(), part_of_speech_in(word.lemma)
    tags = (next((tag for name, tag in x.variables.items() if name.lower() in _TAGS), "") for x in lines)
    given = [
        stated or (tag.lower() if tag.lower() in WORD_CLASSES else word_class(short_tag(tag))) for tag in tags
    ]
    known = np.array([[own == name for name in WORD_CLASSES] for own in given], float)
    if known.any() or not guess:
        return PartsOfSpeech(known, by_line=True, guessed=False)
    texts, language = [(x.left, x.target, x.right) for x in lines], word.info.language
    chances = _classifier().probabilities(densify(SAME_SENSE.build(word, {})), texts, word.lemma, language)
    return PartsOfSpeech(chances, by_line=language == "en", guessed=True)
