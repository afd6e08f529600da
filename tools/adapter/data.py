"""The training words, and the words that are kept out of training."""

import csv
import lzma
import zlib
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from senseline.corpus import stem_of

FOLDER = Path(__file__).resolve().parents[3] / "shared" / "data" / "senses"
WORDNET = Path("/usr/share/wordnet")  # Debian's wordnet-base and wordnet-sense-index
# How often each set is drawn from. Sets of few words get less, or their words would be learnt by heart.
MIX = {
    "wiktionary": 3.4,
    "semcor-large": 4.4,
    "russian-wiktionary": 1.3,
    "russian": 0.8,
    "senseval2": 0.8,
    "dutch": 0.8,
}
QUICK_SETS = ("wiktionary", "semcor", "russian", "senseval2", "dutch")  # what `same_sense` was trained on
# No word of these is trained on, in any set.
UNSEEN = ("semeval2010", "line-hard-serve-interest")
NOT_SENSES = ("", "none", "remove", "both", "headline", "andere")
_LINES_PER_WORD, _SENSES_PER_WORD = 8, 3
# Words on each side. Short lines are cheap, and a few long ones teach what only the topic shows.
_SHORT, _LONG, _LONG_SHARE = (5, 13), (13, 21), 0.2


@cache
def read(name: str) -> list[dict[str, str]]:
    plain = FOLDER / f"{name}.tsv"
    opener, path = (open, plain) if plain.exists() else (lzma.open, FOLDER / f"{name}.tsv.xz")
    with opener(path, "rt", encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))


def held_out(lemma: str) -> bool:
    """A fixed sixth of every set's words."""
    return zlib.crc32(lemma.encode()) % 6 == 0


def _stem(lemma: str) -> str:
    return stem_of(lemma).lower()


def _barred(names) -> set[str]:
    """`art.v` would give away much of `art.n`, so a scored word is left out under any part of speech."""
    scored = {row["lemma"] for name in UNSEEN for row in read(name)}
    tested = (name for name in names if "wiktionary" not in name)
    return set(
        map(_stem, scored | {r["lemma"] for name in tested for r in read(name) if held_out(r["lemma"])})
    )


def _trained_lemmas(name: str, barred: set[str]) -> set[str]:
    return {row["lemma"] for row in read(name) if not held_out(row["lemma"])} - {
        row["lemma"] for row in read(name) if _stem(row["lemma"]) in barred
    }


@cache
def _trained_stems() -> set[str]:
    both = ((QUICK_SETS, _barred(QUICK_SETS)), (MIX, _barred({*MIX, *QUICK_SETS})))
    return {
        _stem(lemma) for names, barred in both for name in names for lemma in _trained_lemmas(name, barred)
    }


def never_trained_on(lemma: str) -> bool:
    """By either adapter, under any part of speech."""
    return _stem(lemma) not in _trained_stems()


def lexicographer_file(sense_key: str) -> str | None:
    """WordNet's broad class of a noun's or verb's sense, such as animals or artefacts."""
    kind, _, rest = sense_key.partition("%")[2].partition(":")
    return rest[:2] if kind in ("1", "2") else None


@dataclass(frozen=True)
class Line:
    left: list[str]
    right: list[str]
    sense: str
    document: str | None = None
    is_definition: bool = False


@dataclass(frozen=True)
class TrainingWord:
    form: str
    kind: tuple[str, str]  # its set and its part of speech
    lines: list[Line]

    @property
    def weight(self) -> float:
        """Pairs that differ are scarce, so words of several senses are drawn more often."""
        several = len({line.sense for line in self.lines}) > 1
        return min(len(self.lines) - 1, 16) * (1.0 if several else 0.12)

    def draw(self, rng: np.random.Generator, most: int = _LINES_PER_WORD, n_senses: int = _SENSES_PER_WORD):
        """Left, target, right and sense. A sense's chance grows with the root of its frequency."""
        sizes = Counter(line.sense for line in self.lines)
        senses = set(_choose(rng, list(sizes), [size**0.5 for size in sizes.values()], n_senses))
        lines = [line for line in self.lines if line.sense in senses]
        # Lines of one document share a topic as well as a sense, which would be too easy a clue.
        alike = Counter((line.sense, line.document) for line in lines if line.document)
        chances = [sizes[x.sense] ** -0.7 / max(alike[x.sense, x.document], 1) ** 0.5 for x in lines]
        drawn = []
        for line in _choose(rng, lines, chances, most):
            window = rng.integers(*(_LONG if line.is_definition or rng.random() < _LONG_SHARE else _SHORT))
            drawn.append(
                (" ".join(line.left[-window:]), self.form, " ".join(line.right[:window]), line.sense)
            )
        return drawn


def _choose(rng: np.random.Generator, items: list, weights: list[float], most: int) -> list:
    chances = np.array(weights) / sum(weights)
    return [items[i] for i in rng.choice(len(items), min(most, len(items)), False, chances)]


def pseudo_homonym(word: TrainingWord, alike: list[TrainingWord], rng: np.random.Generator):
    """Lines of one sense each of two words behind one form, which is the first word's or a third one's.

    The encoder knows little of a rare word's senses. These teach it to go by the context there.
    """
    other, third = (alike[i] for i in rng.choice(len(alike), 2))
    form = word.form if rng.random() < 0.5 else third.form
    return [
        (left, form, right, source.form + sense.replace("%", " "))
        for source in (word, other)
        for left, _, right, sense in source.draw(rng, _LINES_PER_WORD // 2, 1)
    ]


def _definitions() -> dict[str, str]:
    """By sense: WordNet's keys and the Russian Wiktionary's ids both include their word."""
    found = {row["sense"]: row["definition"] for row in read("russian-wiktionary-inventory")}
    files = {"1": "noun", "2": "verb", "3": "adj", "4": "adv", "5": "adj"}
    data = {kind: (WORDNET / f"data.{name}").read_text(encoding="utf-8") for kind, name in files.items()}
    glosses = {
        (kind, line[:8]): line.partition(" | ")[2].partition('; "')[0].strip()
        for kind, text in data.items()
        for line in text.splitlines()
    }
    for key, offset, *_ in map(str.split, (WORDNET / "index.sense").read_text(encoding="utf-8").splitlines()):
        found[key] = glosses[key.partition("%")[2][0], offset]
    return found


def training_words() -> dict[str, list[TrainingWord]]:
    barred, definitions = _barred({*MIX, *QUICK_SETS}), _definitions()
    found: dict[str, list[TrainingWord]] = {}
    for name in MIX:
        lemmas, by_lemma = _trained_lemmas(name, barred), defaultdict(list)
        for row in read(name):
            if row["sense"] not in NOT_SENSES and row["lemma"] in lemmas:
                by_lemma[row["lemma"]].append(row)
        found[name] = []
        for lemma, own in by_lemma.items():
            form = stem_of(lemma).replace("_", " ")
            if len(form) < 3 or len(own) < 2:
                continue
            lines = [Line(r["left"].split(), r["right"].split(), r["sense"], r.get("document")) for r in own]
            # As "word : definition", so that a definition lands among the lines of its sense.
            lines += [
                Line([], [":", *definitions[sense].split()], sense, is_definition=True)
                for sense in sorted({line.sense for line in lines})
                if definitions.get(sense)
            ]
            part_of_speech = own[0].get("pos") or lemma.partition(".")[2]
            found[name].append(TrainingWord(form, (name, part_of_speech), lines))
    return found
