"""Token vectors as sums of the vectors of their context words, after Schütze and the Leuven school."""

from collections.abc import Callable, Hashable, Sequence
from typing import Any, TypeVar, cast

import numpy as np
from cachetools import LRUCache
from scipy import sparse

from senseline.base import (
    Arrays,
    Floats,
    InputError,
    Ints,
    Matrix,
    Notice,
    Option,
    Sparse,
    densify,
    pack_matrix,
    pack_texts,
    unpack_matrix,
    unpack_texts,
)
from senseline.corpus import GAP, Background, Word, get_analyser, is_word
from senseline.models._context_words import check_context
from senseline.models._cooccurrence import association, pair_totals, ppmi_vectors
from senseline.models._first_order import FEATURE_OPTIONS, Features, features, reduce
from senseline.models._method import Available, Model, Values
from senseline.models._weightings import weighting_options

T = TypeVar("T")

_MAX_CELLS = 100_000_000  # lines × dimensions of one word
_THRESHOLDS = {"ppmi": 0.0, "loglik": 3.84}
_ASSOCIATED = ("association", tuple(_THRESHOLDS))
_COUNTED = ("background_window", "dimensions", "bigrams", "svd")

# A background is large, and the units of a grid ask for the same one in turn.
_loaded: LRUCache[Hashable, Any] = LRUCache(8)


def forget_backgrounds() -> None:
    _loaded.clear()


def _check(values: Values, available: Available) -> None:
    info = available.info
    check_context(values, info)
    corpus = available.corpus_info(values["corpus"]) if values["corpus"] else None
    given = corpus.dimensions if corpus else None
    if corpus and None not in (corpus.language, info.language) and corpus.language != info.language:
        raise InputError(
            f"The corpus is in {corpus.language} and the dataset in {info.language}.", field="corpus"
        )
    if given and values["bigrams"]:
        raise InputError("bigrams needs a corpus of text, not of word vectors.", field="bigrams")
    if values["association"] != "none" and (given or not corpus) and len(info.words) == 1:
        message = "Association with the target needs text beyond the word's own lines, and there is none."
        raise InputError(f"{message} Upload a corpus of text and name it in `corpus`.", field="association")
    width = (values["svd"] or given or values["dimensions"]) * (2 * values["positional"] + 1)
    if (lines := max(word.n_occurrences for word in info.words)) * width > _MAX_CELLS:
        message = f"{lines:,} lines of {width:,} dimensions are over {_MAX_CELLS:,} numbers. Set `svd`."
        raise InputError(message, code="too_many_lines", field="svd")


def _own_lines(word: Word, analyser: str) -> Arrays:
    """The dataset as running text. Each target stands in it as its word's lemma, marked by a space."""
    numbers: dict[str, int] = {}
    parts = []
    for other in word.words():
        found = other.contexts(analyser)
        bases = (numbers.setdefault(b, len(numbers)) if is_word(b) else GAP - 1 for b, _ in found.words)
        tokens = np.fromiter(bases, np.int32)[found.word]
        places = np.searchsorted(2 * found.line + (found.offset > 0), np.arange(1, 2 * found.n_lines + 1))
        marks = np.tile([numbers.setdefault(f" {other.lemma}", len(numbers)), GAP], found.n_lines)
        tokens = np.insert(tokens, places, marks)
        parts.append(tokens[tokens >= GAP])
    return Background.of_text(list(numbers), np.concatenate(parts)).to_arrays()


class _Text:
    """A corpus or the dataset's own lines, and what derives from it."""

    def __init__(self, word: Word, analyser: str, corpus: str | None) -> None:
        self._word, self._analyser, self.corpus = word, analyser, corpus
        self._digest = word.corpus_info(corpus).digest if corpus else word.info.digest
        self._reading = (
            () if corpus else (get_analyser(analyser, word.info.language).name, word.info.language)
        )

    def _stored(self, recipe: Sequence[object], compute: Callable[[], Arrays]) -> Arrays:
        return self._word.stored_for_all(self._digest, [*self._reading, *recipe], compute)

    def _kept(self, name: Hashable, compute: Callable[[], T]) -> T:
        if (key := (name, self._digest, self._reading)) not in _loaded:
            _loaded[key] = compute()
        return cast(T, _loaded[key])

    def background(self) -> Background:
        def load() -> Arrays:
            if self.corpus:
                return self._word.load_corpus(self.corpus)
            return self._stored(["text"], lambda: _own_lines(self._word, self._analyser))

        return self._kept("text", lambda: Background.from_arrays(load()))

    def vectors(self, values: Values) -> tuple[dict[str, int], Matrix]:
        """Each word's row, and the rows."""
        recipe = ("vectors", *(values[name] for name in _COUNTED))

        def compute() -> Arrays:
            text, rows = self.background(), self.background().vectors
            if not rows.size:
                rows = ppmi_vectors(
                    text, values["background_window"], values["dimensions"], ordered=values["bigrams"]
                )
            words = {"words": pack_texts(text.words[: rows.shape[0]])}
            rows = reduce(rows, values["svd"]) if values["svd"] else rows
            return words | pack_matrix(rows if sparse.issparse(rows) else rows.astype(np.float32))

        def load() -> tuple[dict[str, int], Matrix]:
            found = self._stored(recipe, compute)
            numbers = {base: row for row, base in enumerate(unpack_texts(found["words"]))}
            return numbers, unpack_matrix(found)

        return self._kept(recipe, load)

    def strengths(self, target: str, values: Values) -> dict[str, float]:
        """The words that are drawn to the target."""
        text, window = self.background(), values["background_window"]
        if target not in text.words:
            self._word.notes.add(
                Notice(
                    "target_not_in_corpus",
                    "The corpus lacks the target, so no context word is associated with it",
                )
            )
            return {}
        totals = self._kept(window, lambda: pair_totals(text.tokens, len(text.words), window, window))
        found = association(text.tokens, totals, text.words.index(target), window, values["association"])
        return {text.words[i]: float(found[i]) for i in np.flatnonzero(found)}


def _association(word: Word, values: Values, found: Features) -> Floats:
    """A factor for each context word."""
    if values["association"] == "none":
        return np.ones(len(found.tokens.words))
    counted = values["corpus"] and not word.corpus_info(values["corpus"]).dimensions
    text = _Text(word, values["analyser"], values["corpus"] if counted else None)
    key = ("association", text.corpus, *(values[n] for n in ("analyser", "background_window", "association")))
    drawn = word.known.shared(
        key, lambda: text.strengths(found.tokens.target if counted else f" {word.lemma}", values)
    )
    strength = np.array([drawn.get(base, 0.0) for base, _ in found.tokens.words])
    chosen = strength > (
        _THRESHOLDS[values["association"]] if values["threshold"] is None else values["threshold"]
    )
    return np.where(chosen, strength if values["use"] == "weight" else 1.0, 0.0)


def _first_order(word: Word, values: Values) -> tuple[Features, Sparse, Ints]:
    """The features, the weight with which each enters the sum, and the row of each one's vector."""
    found = features(word, values)
    numbers = _Text(word, values["analyser"], values["corpus"]).vectors(values)[0]
    rows = np.array([numbers.get(base, -1) for base, _ in found.tokens.words], np.int64)
    weights = found.weighted(values)
    weights.data *= (_association(word, values, found) * (rows >= 0))[found.word][weights.indices]
    if len(found.word) and (rows[found.word] < 0).mean() > 0.5:
        word.notes.add(
            Notice("sparse_background", "The background has no vector for most of the context words")
        )
    return found, weights, np.maximum(rows, 0)[found.word]


def _build(word: Word, values: Values) -> Matrix:
    found, weights, rows = _first_order(word, values)
    vectors, blocks = _Text(word, values["analyser"], values["corpus"]).vectors(values)[1], []
    for slot in range(-values["positional"], values["positional"] + 1):
        columns = np.flatnonzero(found.slot == slot)
        blocks.append(densify(weights[:, columns] @ vectors[rows[columns]]))
    lines = np.hstack(blocks)
    filled = np.asarray(lines.any(axis=1))
    if values["centre"] and (known := np.count_nonzero(filled[: word.n_known])):
        directions = lines[filled] / np.linalg.norm(lines[filled], axis=1, keepdims=True)
        centred = directions - directions[:known].mean(axis=0)
        lines[filled] = (
            centred if np.abs(centred[:known]).max(axis=1).min() > 1e-9 else directions
        )  # all may be one
    return lines


SECOND_ORDER = Model(
    name="second_order",
    help="The sum of the context words' own vectors: their PPMI in a background, or uploaded word vectors.",
    options=(
        *weighting_options("none"),
        *FEATURE_OPTIONS,
        Option("corpus", str, None, "The id of a corpus. Without it, the dataset's own lines."),
        Option(
            "background_window", int, 4, "Words on each side that count in the background.", bounds=(1, 50)
        ),
        Option("dimensions", int, 5_000, "The commonest words that a vector counts.", bounds=(1, 20_000)),
        Option("bigrams", bool, False, "A word's vector counts only the words that follow it."),
        Option("svd", int, None, "Reduce the words' vectors to so many dimensions.", bounds=(1, 500)),
        Option(
            "association",
            str,
            "none",
            "A context word's association with the target.",
            choices=("none", *_THRESHOLDS),
        ),
        Option(
            "use",
            str,
            "weight",
            "Whether association also weighs the words that it selects.",
            choices=("weight", "select"),
            only_with=_ASSOCIATED,
        ),
        Option(
            "threshold",
            float,
            None,
            "Association must exceed this. Default: 0 for ppmi, 3.84 for loglik.",
            bounds=(0, 1_000_000),
            only_with=_ASSOCIATED,
        ),
        Option("centre", bool, False, "Subtract the mean direction of the word's lines."),
    ),
    check=_check,
    prepare=lambda word, values: word.contexts(values["analyser"]),
    background=lambda word, values: _Text(word, values["analyser"], values["corpus"]).vectors(values),
    build=_build,
    token_weights=lambda word, values: Features.token_weights(*_first_order(word, values)[:2]),
)
