"""The words that a masked language model would put in the target's place, after Amrami and Goldberg."""

from functools import lru_cache
from typing import Any

import numpy as np
from scipy import sparse

from senseline.base import Arrays, Option, Sparse, pack_texts, unpack_texts
from senseline.corpus import Word, function_words, get_analyser
from senseline.models._method import Model, Values
from senseline.models._networks import load
from senseline.models._passages import (
    Text,
    all_blocks,
    batches,
    check_passages,
    citation_form,
    note_network,
    passage_options,
    stored_block,
)
from senseline.models._weightings import weigh, weighting_options

_STORED = 200
_DESCRIBING = 15


@lru_cache(maxsize=2)
def _whole_words(tokenizer: Any) -> list[str]:
    """Each token's text, or "" unless it is letters that start a word."""
    pieces = tokenizer.convert_ids_to_tokens(range(len(tokenizer)))
    starts = next((mark for mark in ("▁", "Ġ") if sum(p.startswith(mark) for p in pieces if p) > 1_000), "")
    texts = (
        tokenizer.convert_tokens_to_string([p]).strip()
        if p and p.startswith(starts) and not p.startswith("##")
        else ""
        for p in pieces
    )
    return [
        text if text.isalpha() and not (len(text) == 1 and text.lower() != text.upper()) else ""
        for text in texts
    ]


def _infer(name: str, texts: list[Text]) -> Arrays:
    import torch

    network = load(name, masked=True)
    words = _whole_words(network.tokenizer)
    guesses: list[list[str]] = [[] for _ in texts]
    unusable = torch.tensor([not word for word in words], device=network.model.device)
    for lines, passages, inputs in batches(texts, network):
        places = (range(len(lines)), [passage.target[0] for passage in passages])

        def only_targets(_module: Any, _inputs: Any, output: Any, places: Any = places) -> None:
            """The head costs as much as the whole model if it runs on every token."""
            output["last_hidden_state"] = output["last_hidden_state"][list(places[0]), places[1]][:, None]

        with torch.inference_mode(), network.model.base_model.register_forward_hook(only_targets):
            scores = network.model(**inputs).logits[:, 0, : len(words)].masked_fill(unusable, -torch.inf)
        for line, best in zip(lines, scores.topk(min(_STORED, len(words))).indices.tolist(), strict=True):
            guesses[line] = [words[token] for token in best if words[token]]
    return {"guesses": pack_texts(guesses)}


def _embed(word: Word, values: Values, block: int) -> Arrays:
    return stored_block(word, values, block, ["substitutes"], _infer)


def _counts(word: Word, values: Values, top: int) -> tuple[Sparse, list[str]]:
    """Which lines have which base forms among their first `top`, the target's own aside."""
    guesses = [line for block in all_blocks(word, values, _embed) for line in unpack_texts(block["guesses"])]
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
    check=check_passages,
    prepare=note_network,
    build=lambda word, values: weigh(_counts(word, values, values["top"])[0], values, word.n_known),
    embed=_embed,
    inference=lambda values: repr([values[name] for name in ("model", "target", "window")]),
    vocabulary=_vocabulary,
)
