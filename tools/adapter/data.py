"""The training words, and the words that are kept out of training."""

import csv
import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from senseline.corpus._occurrence import stem_of

FOLDER = Path(__file__).resolve().parents[3] / "shared" / "data" / "senses"
# How often each set is drawn from. Sets of few words get less, or their words would be learnt by heart.
MIX = {"wiktionary": 5.0, "semcor": 3.5, "russian": 1.2, "senseval2": 1.1, "dutch": 0.9}
# No word of these is trained on, in any set.
UNSEEN = ("semeval2010", "line-hard-serve-interest")
NOT_SENSES = ("", "none", "remove", "both", "headline")
LINES_PER_WORD = 8
WINDOWS = (6, 22)  # words on each side, drawn for each line


def read(name: str) -> list[dict[str, str]]:
    with (FOLDER / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def held_out(lemma: str) -> bool:
    """A fixed sixth of every set's words."""
    return zlib.crc32(lemma.encode()) % 6 == 0


@dataclass(frozen=True)
class Line:
    left: list[str]
    right: list[str]
    sense: str


@dataclass(frozen=True)
class TrainingWord:
    form: str
    kind: tuple[str, str]  # its set and its part of speech
    lines: list[Line]

    @property
    def weight(self) -> float:
        """Pairs that differ are scarce, so words of several senses are drawn more often."""
        several = len({line.sense for line in self.lines}) > 1
        return min(len(self.lines) - 1, 12) * (1.0 if several else 0.2)

    def draw(self, rng: np.random.Generator, most: int = LINES_PER_WORD) -> list[tuple[str, str, str, str]]:
        """Left, target, right and sense. A sense's chance grows with the root of its frequency."""
        sizes = Counter(line.sense for line in self.lines)
        chances = np.array([sizes[line.sense] ** -0.5 for line in self.lines])
        size = min(most, len(self.lines))
        chosen = [self.lines[i] for i in rng.choice(len(self.lines), size, False, chances / chances.sum())]
        return [
            (" ".join(line.left[-window:]), self.form, " ".join(line.right[:window]), line.sense)
            for line, window in zip(chosen, rng.integers(*WINDOWS, size), strict=True)
        ]


def pseudo_homonym(
    word: TrainingWord, alike: list[TrainingWord], rng: np.random.Generator
) -> list[tuple[str, str, str, str]]:
    """Lines of two words behind one form, which is the first word's or a third one's.

    The encoder knows little of a rare word's senses. These teach it to go by the context there.
    """
    other, third = (alike[i] for i in rng.choice(len(alike), 2))
    form, half = word.form if rng.random() < 0.5 else third.form, LINES_PER_WORD // 2
    return [
        (left, form, right, f"{source.form} {sense}")
        for source in (word, other)
        for left, _, right, sense in source.draw(rng, half)
    ]


def training_words() -> dict[str, list[TrainingWord]]:
    sets = {name: read(name) for name in MIX}
    # `art.v` would give away much of `art.n`, so a word that is scored is left out under any part of speech.
    scored = {row["lemma"] for name in UNSEEN for row in read(name)}
    scored |= {r["lemma"] for name in MIX if name != "wiktionary" for r in sets[name] if held_out(r["lemma"])}
    barred = {stem_of(lemma).lower() for lemma in scored}
    definitions = {(row["lemma"], row["sense"]): row["definition"] for row in read("semcor-inventory")}
    found: dict[str, list[TrainingWord]] = {}
    for name, rows in sets.items():
        by_lemma = defaultdict(list)
        for row in rows:
            if row["sense"] not in NOT_SENSES:
                by_lemma[row["lemma"]].append(row)
        found[name] = []
        for lemma, own in by_lemma.items():
            form = stem_of(lemma).replace("_", " ")
            if held_out(lemma) or stem_of(lemma).lower() in barred or len(form) < 3 or len(own) < 2:
                continue
            lines = [Line(row["left"].split(), row["right"].split(), row["sense"]) for row in own]
            # As "word : definition", so that a definition lands among the lines of its sense.
            lines += [
                Line([], [":", *definitions[lemma, sense].split()], sense)
                for sense in sorted({line.sense for line in lines})
                if (lemma, sense) in definitions
            ]
            found[name].append(
                TrainingWord(form, (name, own[0].get("pos") or lemma.rpartition(".")[2]), lines)
            )
    return found
