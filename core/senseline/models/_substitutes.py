"""The words that a masked language model would put in the target's place, after Amrami and Goldberg."""

from collections.abc import Iterable
from functools import lru_cache, partial

import numpy as np
from scipy import sparse

from senseline.base import Arrays, InputError, Option, Sparse, pack_texts, unpack_texts
from senseline.corpus import Word, function_words, get_analyser
from senseline.models._method import Available, Model, Pass, Values
from senseline.models._passages import (
    all_blocks,
    block_texts,
    check_passages,
    citation_form,
    network_name,
    network_weights,
    note_network,
    passage_options,
    stored_block,
)
from senseline.models._weightings import weigh, weighting_options
from senseline.models.encoders import NEEDS_EXTRA, Network, Text, has_torch, open_network

_STORED = 200
_DESCRIBING = 15


@lru_cache(maxsize=2)
def _whole_words(network: Network) -> list[str]:
    """Each token's text, or "" unless it is letters that start a word."""
    tokenizer = network.tokeniser().tokenizer
    pieces = [tokenizer.id_to_token(number) for number in range(tokenizer.get_vocab_size())]
    starts = next((mark for mark in ("▁", "Ġ") if sum(p.startswith(mark) for p in pieces if p) > 1_000), "")
    texts = (
        tokenizer.decoder.decode([p]).strip() if p and p.startswith(starts) and not p.startswith("##") else ""
        for p in pieces
    )
    return [
        text if text.isalpha() and not (len(text) == 1 and text.lower() != text.upper()) else ""
        for text in texts
    ]


def _infer(network: Network, texts: list[Text]) -> Arrays:
    words, passages = _whole_words(network), list(map(network.tokeniser().passage, texts))
    usable = np.flatnonzero(list(map(bool, words)))
    scores = network.masked_model().scores([passage for passage in passages if passage.target])
    best: Iterable[Iterable[int]] = (
        usable[np.argsort(-next(scores)[usable], kind="stable")[:_STORED]] if p.target else []
        for p in passages
    )
    return {"guesses": pack_texts([[words[token] for token in tokens] for tokens in best])}


def _embed(word: Word, values: Values, block: int) -> Arrays:
    network, texts = open_network(network_name(word, values), "torch"), block_texts(word, values, block)
    return stored_block(word, texts, [network.identity(), "substitutes"], partial(_infer, network, texts))


def _check(values: Values, available: Available) -> None:
    check_passages(values, available)
    if not has_torch():
        raise InputError(f"The model `substitutes` needs {NEEDS_EXTRA}", code="unavailable", field="type")


def _counts(word: Word, values: Values, top: int) -> tuple[Sparse, list[str]]:
    """Which lines have which base forms among their first `top`, the target's own aside."""
    blocks = all_blocks(word, lambda part, block: _embed(part, values, block))
    guesses = [line for block in blocks for line in unpack_texts(block["guesses"])]
    analyser, own = get_analyser("simplemma", word.info.language), citation_form(word).lower()
    bases = {guess: analyser.base_form(guess) for guess in {g for row in word.rows for g in guesses[row]}}
    rows = [
        [b for b in dict.fromkeys(map(bases.__getitem__, guesses[row])) if b != own][:top]
        for row in word.rows
    ]
    numbers = {base: number for number, base in enumerate(sorted({base for row in rows for base in row}))}
    indices = np.array([number for row in rows for number in sorted(map(numbers.__getitem__, row))], int)
    parts = (np.ones(len(indices)), indices, np.cumsum([0, *map(len, rows)]))
    return sparse.csr_array(parts, shape=(len(rows), len(numbers))), list(numbers)


def _vocabulary(word: Word, values: Values) -> tuple[Sparse, list[str]]:
    counts, names = _counts(word, values, _DESCRIBING)
    wanted = [i for i, name in enumerate(names) if name not in function_words(word.info.language)]
    return counts[:, wanted], [names[i] for i in wanted]


SUBSTITUTES = Model(
    name="substitutes",
    help="The base forms that a masked model would put in the target's place. They also label the clusters. "
    "It needs the extra `neural`.",
    options=(
        *passage_options("lemma"),
        Option("top", int, 100, "The guesses that count.", bounds=(1, _STORED)),
        *weighting_options("tfidf"),
    ),
    check=_check,
    networks=lambda values: [values["model"]],
    prepare=lambda word, values: note_network(word, network_name(word, values), "torch"),
    build=lambda word, values: weigh(_counts(word, values, values["top"])[0], values, word.n_known),
    passes=(Pass(_embed, lambda values: repr([values[name] for name in ("model", "target", "window")])),),
    weights=network_weights,
    vocabulary=_vocabulary,
)
