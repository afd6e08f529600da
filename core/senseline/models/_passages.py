"""Lines as a neural model reads them: cut around the target, and stored in blocks."""

import hashlib
import json
import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

import numpy as np

from senseline.base import Arrays, Option, pack_texts, unpack_texts
from senseline.corpus import Word, composed, get_analyser, plain_chunks, stem_of
from senseline.models._context_words import require_text
from senseline.models._method import BLOCK, Available, Values
from senseline.models.encoders import Network, Readout, States, Text, cached_lines, open_network, resolve

T = TypeVar("T")


def passage_options(target: str) -> tuple[Option, ...]:
    return (
        Option(
            "model",
            str,
            None,
            "One that the operator offers. The default depends on the language.",
            headline=True,
        ),
        Option(
            "target", str, target, "How the model sees the target.", choices=("written", "lemma", "masked")
        ),
        Option("window", int, 25, "Words on each side that the model reads.", bounds=(1, 200)),
    )


def check_passages(values: Values, available: Available) -> None:
    require_text(available.info)


def citation_form(word: Word) -> str:
    """The word's name, if its targets bear that out, and else their commonest base form."""
    word = word.known

    def compute() -> Arrays:
        analyser, name = get_analyser("simplemma", word.info.language), stem_of(word.lemma)
        written = Counter(composed(line.target).lower() for line in word.all_lines)
        bases = Counter[str]()
        for form, count in written.items():
            bases[analyser.base_form(form)] += count
        known = name.lower() in written or name.lower() in bases
        return {"form": pack_texts(name if known else min(bases, key=lambda base: (-bases[base], base)))}

    recipe = ["citation form", word.lemma, word.info.language]
    return str(unpack_texts(word.shared("citation form", lambda: word.stored(recipe, compute))["form"]))


def cut(texts: Sequence[Text], values: Values, lemma: Callable[[], str]) -> list[Text]:
    """A masked target is empty here."""
    window, shown = values["window"], values["target"]
    return [
        (
            " ".join(plain_chunks(left)[-window:]),
            composed(target) if shown == "written" else lemma() if shown == "lemma" else "",
            " ".join(plain_chunks(right)[:window]),
        )
        for left, target, right in texts
    ]


def network_name(word: Word, values: Values) -> str:
    return resolve(values["model"], word.info.language)


def block_texts(word: Word, values: Values, block: int) -> list[Text]:
    return cut(word.texts(block * BLOCK, (block + 1) * BLOCK), values, lambda: citation_form(word))


def stored_block(
    word: Word,
    texts: list[Text],
    recipe: Sequence[object],
    infer: Callable[[], Arrays],
    earlier: Sequence[Sequence[object]] = (),
) -> Arrays:
    """Keyed by the very text that the model reads. `earlier` are the recipes of earlier releases."""
    digest = hashlib.sha256(json.dumps(texts).encode()).hexdigest()
    for other in (recipe, *earlier) if word.known.reopened else ():
        if (found := word.find_stored(digest, other)) is not None:
            return found
    return word.stored_for_all(digest, recipe, infer)


def note_network(word: Word, name: str, back_end: str | None = None) -> None:
    word.used.add(open_network(name, back_end).description())


def network_weights(values: Values) -> list[str]:
    network = open_network(values["model"])
    return [f"{network.name} ({network.revision[:12]})"]


def n_blocks(word: Word) -> int:
    return math.ceil(len(word.all_lines) / BLOCK)


def all_blocks(word: Word, embed: Callable[[Word, int], T]) -> list[T]:
    """New lines start blocks of their own, so that the known ones stay as they were stored."""
    return [embed(part, block) for part in word.parts() for block in range(n_blocks(part))]


def pooled_states(network: Network, readout: Readout, texts: Sequence[Text]) -> States:
    """Of shape (n_lines, 5, width). A line whose target gives no token has zeros.

    The rows are the target's mean, the context words' mean weighted by 1/distance, and then the number, the
    sum and the sum of squares of the context words' vectors.
    """

    def compute(numbers: list[int]) -> Iterator[States]:
        passages = [network.tokeniser().passage(texts[number]) for number in numbers]
        states = network.encoder(readout).states([passage for passage in passages if passage.target])
        for passage in passages:
            rows = np.zeros((5, network.width), np.float32)
            if passage.target:
                target, tokens = next(states)
                rows[0] = target.mean(axis=0)
            if passage.words:
                words = np.array([tokens[places].mean(axis=0) for _, places in passage.words], float)
                rows[1] = np.average(words, axis=0, weights=[1 / d for d, _ in passage.words])
                rows[2], rows[3], rows[4] = len(words), words.sum(axis=0), (words * words).sum(axis=0)
            yield rows

    return np.array(cached_lines(network.identity(readout), texts, compute))
