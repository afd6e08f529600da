"""Which tokens around the target count, for every model that starts from them."""

from collections.abc import Iterable

import numpy as np

from senseline.base import Bools, InputError, Option, unknown
from senseline.corpus import (
    ANALYSER,
    MAX_STEPS,
    MAX_WINDOW,
    SPACY_HINT,
    WORD_CLASSES,
    Contexts,
    DatasetInfo,
    function_words,
    get_analyser,
    has_list,
    is_word,
    step_is,
    steps,
    word_class,
)
from senseline.models._method import Values

_BY_WINDOW = ("dependency", (None,))

CONTEXT_OPTIONS = (
    Option(
        "window", int, 20, "Tokens on each side.", bounds=(1, MAX_WINDOW), headline=True, only_with=_BY_WINDOW
    ),
    Option(
        "left",
        int,
        None,
        "Tokens on the left, in place of `window`.",
        bounds=(0, MAX_WINDOW),
        only_with=_BY_WINDOW,
    ),
    Option("right", int, None, "Likewise on the right.", bounds=(0, MAX_WINDOW), only_with=_BY_WINDOW),
    Option("sentence", bool, False, "Stay within the target's sentence.", only_with=_BY_WINDOW),
    Option(
        "dependency",
        int,
        None,
        "In place of a window: words up to so many steps away.",
        bounds=(1, MAX_STEPS),
    ),
    Option(
        "relations",
        str,
        None,
        "Only paths made of these relations, of one step unless `dependency` allows more. `>obj` is the "
        "target's object, `<obj` the word whose object it is, and `obj` either.",
        many=True,
    ),
    Option("pos", str, None, f"Only these tags, or the classes {', '.join(WORD_CLASSES)}.", many=True),
    Option(
        "function_words", bool, True, "Keep function words. They are told by their tags, or else by a list."
    ),
    Option("punctuation", bool, False, "Count punctuation marks as words."),
    ANALYSER,
)

_FROM_SPACY = f"or set the option analyser to spacy. {SPACY_HINT}"


def has_tags(info: DatasetInfo, analyser: str = "auto") -> bool:
    return "pos" in info.contents or (
        get_analyser(analyser, info.language).tags and "lemma" not in info.contents
    )


def require_text(info: DatasetInfo) -> None:
    if "text" not in info.contents:
        raise InputError("The dataset has vectors but no text. Use the model `vectors`.", field="type")


def check_context(values: Values, info: DatasetInfo) -> None:
    require_text(info)
    parses = get_analyser(values["analyser"], info.language).pipeline is not None
    tagged = parses or has_tags(info, values["analyser"])

    def lacking(field: str, what: str, how: str) -> InputError:
        return InputError(f"{field} needs {what}. {how}, {_FROM_SPACY}", code="missing_analysis", field=field)

    if values["pos"] and not tagged:
        raise lacking(
            "pos", "tags, and the data has none", "Upload CoNLL-U or the columns left_pos and right_pos"
        )
    if not values["function_words"] and not tagged and not has_list(info.language):
        raise lacking("function_words", "tags or a language with a list", "Upload tagged text")
    for field in ("dependency", "relations"):
        if values[field] and not parses and "path" not in info.contents:
            raise lacking(field, "dependencies, and the data has none", "Upload CoNLL-U")
    if values["left"] == values["right"] == 0:
        raise InputError("left and right cannot both be 0.", field="left")
    if not parses:
        _check_names(values, info)


def _check_names(values: Values, info: DatasetInfo) -> None:
    """A mistyped tag or relation would quietly select less."""
    for name in values["pos"] or () if info.tags else ():
        if not any(_tag_is(tag, name) for tag in info.tags):
            classes = {word_class(tag) for tag in info.tags}
            raise unknown("tag", name, [*(c for c in WORD_CLASSES if c in classes), *info.tags], "pos")
    for name in values["relations"] or ():
        if not any(step_is(step, name) for step in info.steps):
            raise unknown("relation", name, sorted({step[1:] for step in info.steps}), "relations")


def _tag_is(tag: str, name: str) -> bool:
    return tag.lower() == name.lower() or word_class(tag) == name


def _table(flags: Iterable[object]) -> Bools:
    return np.fromiter(flags, bool)


def select(contexts: Contexts, values: Values, language: str | None) -> Contexts:
    if most := values["dependency"] or (values["relations"] and 1):
        named = values["relations"]
        near = _table(
            0 < len(path) <= most and (not named or all(any(step_is(s, n) for n in named) for s in path))
            for path in map(steps, contexts.paths)
        )[contexts.path]
    else:
        left, right = (
            values["window"] if values[side] is None else values[side] for side in ("left", "right")
        )
        near = (contexts.offset >= -left) & (contexts.offset <= right)
        if values["sentence"]:
            near &= contexts.in_sentence
    wanted = _table(values["punctuation"] or is_word(base) for base, _ in contexts.words)
    tags = {tag for _, tag in contexts.words}
    if values["pos"]:
        chosen = {tag for tag in tags if any(_tag_is(tag, name) for name in values["pos"])}
        wanted &= _table(tag in chosen for _, tag in contexts.words)
    if not values["function_words"]:
        wanted &= content_words(contexts, language)
    return contexts.keep(near & wanted[contexts.word])


def content_words(contexts: Contexts, language: str | None) -> Bools:
    """For each of `contexts.words`. Tags of an unknown tag set are no help, so then the list decides."""
    open_class = {tag for tag in {tag for _, tag in contexts.words} if word_class(tag)}
    if open_class:
        return _table(tag in open_class for _, tag in contexts.words)
    listed = function_words(language)
    return _table(base not in listed for base, _ in contexts.words)
