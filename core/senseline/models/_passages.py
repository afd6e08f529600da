"""Lines as a neural model reads them: cut around the target, batched by length, stored in blocks."""

import hashlib
import json
import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from importlib.metadata import version
from typing import Any

from senseline.base import Arrays, Option, pack_texts, unpack_texts
from senseline.corpus import Word, composed, get_analyser, plain_chunks, stem_of
from senseline.models._context_words import require_text
from senseline.models._method import BLOCK, Available, Values
from senseline.models._networks import Network, fingerprint, resolve

Text = tuple[str, str, str]  # left, target, right

_BATCH_TOKENS = 512
_WORD = re.compile(r"\w+")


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


def stored_block(
    word: Word,
    values: Values,
    block: int,
    recipe: Sequence[object],
    infer: Callable[[str, list[Text]], Arrays],
) -> Arrays:
    """Keyed by the very text that the model reads. Blocks fix the batches, and so the last digits."""
    name = resolve(values["model"], word.info.language)
    texts = cut(word.texts(block * BLOCK, (block + 1) * BLOCK), values, lambda: citation_form(word))
    digest = hashlib.sha256(json.dumps(texts).encode()).hexdigest()
    return word.stored_for_all(digest, [fingerprint(name), *recipe], lambda: infer(name, texts))


def note_network(word: Word, values: Values) -> None:
    word.used.add(f"{resolve(values['model'], word.info.language)} on transformers {version('transformers')}")


def n_blocks(word: Word) -> int:
    return math.ceil(len(word.all_lines) / BLOCK)


def all_blocks(word: Word, values: Values, embed: Callable[[Word, Values, int], Arrays]) -> list[Arrays]:
    """New lines start blocks of their own, so that the known ones stay as they were stored."""
    return [embed(part, values, block) for part in word.parts() for block in range(n_blocks(part))]


@dataclass(frozen=True)
class Passage:
    ids: list[int]
    target: list[int]  # its places in `ids`
    words: list[tuple[int, list[int]]]  # each context word's distance from the target, and its places


def _passage(text: Text, network: Network) -> Passage:
    tokenizer, (left, target, right) = network.tokenizer, text
    target = target or tokenizer.mask_token or ""
    start = len(left) + bool(left)
    whole, end = " ".join(filter(None, (left, target, right))), start + len(target)
    found = tokenizer(whole, return_offsets_mapping=True, return_special_tokens_mask=True, verbose=False)
    ids, spans = found["input_ids"], found["offset_mapping"]
    inner = [i for i, special in enumerate(found["special_tokens_mask"]) if not special]
    own = [i for i in inner if spans[i][0] < end and spans[i][1] > start]
    if not own:
        return Passage(ids[: network.longest], [], [])
    near = sorted(inner, key=lambda i: abs(i - own[0]))[: network.longest - len(ids) + len(inner)]
    kept = sorted({*near, *(set(range(len(ids))) - set(inner))})
    place = {old: new for new, old in enumerate(kept)}
    token_at = {character: place[i] for i in near for character in range(*spans[i])}
    sides = (reversed(list(_WORD.finditer(whole, 0, start))), _WORD.finditer(whole, end))
    words = [
        (distance, places)
        for side in sides
        for distance, match in enumerate(side, 1)
        if (places := sorted({token_at[c] for c in range(*match.span()) if c in token_at}))
    ]
    return Passage([ids[i] for i in kept], [place[i] for i in own if i in place], words)


def batches(
    texts: Sequence[Text], network: Network
) -> Iterator[tuple[list[int], list[Passage], dict[str, Any]]]:
    """The lines' numbers, their passages, and the model's inputs. Like lengths waste little on padding."""
    passages = [_passage(text, network) for text in texts]
    waiting = sorted((i for i, p in enumerate(passages) if p.target), key=lambda i: -len(passages[i].ids))
    while waiting:
        size = max(_BATCH_TOKENS // len(passages[waiting[0]].ids), 1)
        lines, waiting = waiting[:size], waiting[size:]
        padded = network.tokenizer.pad(
            {"input_ids": [passages[i].ids for i in lines]}, padding_side="right", return_tensors="pt"
        )
        yield lines, [passages[i] for i in lines], dict(padded.to(network.model.device))
