"""Trains the classifier of parts of speech: `python -m tools.parts_of_speech`, in about ten minutes."""

import gzip
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import numpy as np
from safetensors.numpy import save_file
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from senseline.corpus import WORD_CLASSES, stem_of
from senseline.dictionaries._parts_of_speech import WEIGHTS, PartOfSpeechClassifier, cues
from senseline.models._passages import cut
from senseline.models._same_sense import QUICK
from senseline.models._sample import unit
from tools.adapter.data import FOLDER, never_trained_on, read

TREEBANKS = ("en_pud", "de_pud", "es_pud", "ja_gsd")
_UNIVERSAL = dict(zip(("NOUN", "VERB", "ADJ", "ADV"), WORD_CLASSES, strict=True))
_WORDNET = dict(zip("nvar", WORD_CLASSES, strict=True))
_PER_WORD, _PER_CLASS = 3, 300  # lines of a part of speech: of one word, and of one treebank
_CUED_PER_WORD, _LEAST_CUED = 12, 8  # lines: of one word's part of speech, and of a cue


@dataclass(frozen=True)
class Line:
    lemma: str
    part_of_speech: str
    text: tuple[str, str, str]


def _treebank(name: str) -> Iterator[Line]:
    with gzip.open(FOLDER.parent / "treebanks" / f"{name}.conllu.gz", "rt", encoding="utf-8") as file:
        for row in file:
            if row.startswith("# text = "):
                text, end = row[9:].strip(), 0
            elif len(cells := row.split("\t")) == 10 and cells[0].isdecimal():
                # A part of a contraction is not in the text.
                if not 0 <= (start := text.find(cells[1], end)) <= end + 8:
                    continue
                end = start + len(cells[1])
                if cells[3] in _UNIVERSAL and cells[2] != "_":
                    yield Line(cells[2], _UNIVERSAL[cells[3]], (text[:start], cells[1], text[end:]))


@cache
def lines_of(name: str) -> list[Line]:
    """In a fixed random order."""
    found = (
        _treebank(name)
        if name in TREEBANKS
        else (
            Line(stem_of(x["lemma"]), _WORDNET[x["lemma"][-1]], (x["left"], x["target"], x["right"]))
            for x in read("semcor-large")
        )
    )
    return sorted((x for x in found if x.lemma.isalpha()), key=lambda x: zlib.crc32(repr(x.text).encode()))


def with_several(lines: list[Line], key) -> set[str]:
    """The lemmas or forms that have more than one part of speech."""
    counts = Counter(own for own, _ in {(key(line), line.part_of_speech) for line in lines})
    return {own for own, count in counts.items() if count > 1}


def training_lines(name: str) -> list[Line]:
    """Words of several parts of speech come first, since they teach to go by the context."""
    lines = [x for x in lines_of(name) if name not in ("semcor", "en_pud") or not never_trained_on(x.lemma)]
    several, seen, chosen = with_several(lines, lambda x: x.lemma), Counter(), defaultdict(list)
    for line in sorted(lines, key=lambda x: x.lemma not in several):
        seen[line.lemma, line.part_of_speech] += 1
        if seen[line.lemma, line.part_of_speech] <= _PER_WORD and (name != "semcor" or line.lemma in several):
            chosen[line.part_of_speech].append(line)
    return [x for own in chosen.values() for x in own[: _PER_CLASS * (5 if name == "semcor" else 1)]]


def scored_words(name: str, most: int = 30) -> list[tuple[list[Line], list[bool]]]:
    """The lines of each word that has a form of several parts of speech, and which have such a form."""
    lines, words = lines_of(name), defaultdict(list)
    forms = with_several(lines, lambda x: x.text[1].lower())
    for line in lines:
        if name not in ("semcor", "en_pud") or never_trained_on(line.lemma):
            words[line.lemma].append(line)
    several = with_several(lines, lambda x: x.lemma)
    found = [(own[:most], [x.text[1].lower() in forms for x in own[:most]]) for own in words.values()]
    return [(own, scored) for own, scored in found if any(scored) and own[0].lemma in several][:100]


def vectors(lines: list[Line]) -> np.ndarray:
    window = {"target": "lemma", "window": QUICK.window}
    return unit(QUICK.encode([cut([x.text], window, lambda x=x: x.lemma)[0] for x in lines]))


def _regression(features, lines: list[Line], strength: float):
    model = LogisticRegression(C=strength, max_iter=300, class_weight="balanced")
    return model.fit(features, [WORD_CLASSES.index(line.part_of_speech) for line in lines])


def _by_vector(names) -> np.ndarray:
    lines = [line for name in names for line in training_lines(name)]
    rows = vectors(lines)
    mean, deviation = rows.mean(axis=0), rows.std(axis=0)
    model = _regression(((rows - mean) / deviation).astype(np.float32), lines, 0.01)
    weights = (model.coef_ / deviation).T
    return np.vstack([weights, model.intercept_ - mean @ weights])


@cache
def _by_cue() -> dict[str, np.ndarray]:
    """These need no encoder, so they learn from far more lines."""
    lines, seen = [], Counter()
    for line in (*lines_of("en_pud"), *lines_of("semcor")):
        seen[line.lemma, line.part_of_speech] += 1
        if seen[line.lemma, line.part_of_speech] <= _CUED_PER_WORD and not never_trained_on(line.lemma):
            lines.append(line)
    counter = CountVectorizer(analyzer=lambda line: cues(line.text, line.lemma), min_df=_LEAST_CUED)
    model = _regression(counter.fit_transform(lines), lines, 0.5)
    found = dict(zip(counter.get_feature_names_out().tolist(), model.coef_.T, strict=True))
    # Every line has one ending, which can therefore carry the intercept.
    return {cue: own + model.intercept_ * (" " not in cue) for cue, own in found.items()}


def train(without: str = "") -> PartOfSpeechClassifier:
    return PartOfSpeechClassifier(_by_vector(x for x in ("semcor", *TREEBANKS) if x != without), _by_cue())


if __name__ == "__main__":
    trained = train()
    tensors = {
        "by_vector": np.ascontiguousarray(trained.by_vector, np.float32),
        "by_cue": np.array(list(trained.by_cue.values()), np.float16),
    }
    save_file(tensors, WEIGHTS, {"cues": "\n".join(trained.by_cue)})
