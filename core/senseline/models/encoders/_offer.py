"""Which neural models the operator offers."""

import os
from itertools import chain
from typing import NamedTuple

from senseline.base import unknown

SAME_SENSE_BASE = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
LARGE_BASE = "FacebookAI/xlm-roberta-large"


class Pin(NamedTuple):
    revision: str
    sha256: str  # of its weights


# An adapter fits these weights alone.
PINNED = {
    SAME_SENSE_BASE: Pin(
        "4328cf26390c98c5e3c738b4460a05b95f4911f5",
        "b5722100700c48b74c9c199c5f39ff9493c94d1497f719e791d4bc3861d7714a",
    ),
    LARGE_BASE: Pin(
        "c23d21b0620b635a76227c604d44e43a9f0ee389",
        "2dfa19f172412917cab174da04b46e2134811b723666965fd0aabd97caa6e23b",
    ),
}
# A masked model and a sentence model for each language, or for any.
_DEFAULTS = {
    None: ("FacebookAI/xlm-roberta-base", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"),
    "en": ("google-bert/bert-base-uncased", "sentence-transformers/all-mpnet-base-v2"),
}
_OFFERED = (
    *chain(*_DEFAULTS.values()),
    *PINNED,
    "google-bert/bert-base-multilingual-cased",
    "distilbert/distilbert-base-uncased",
    "sentence-transformers/all-MiniLM-L6-v2",
)


def offered() -> dict[str, str]:
    """Each name with its place: a folder, or itself for the hub."""
    entries = [entry.strip() for entry in os.environ.get("SENSELINE_MODELS", "").split(",") if entry.strip()]
    return {entry.partition("=")[0]: entry.partition("=")[2] or entry for entry in entries or _OFFERED}


def default_networks(language: str | None) -> list[str]:
    """Of those on offer: the language's, or else those for any language, or else the first."""
    names = list(offered())
    choices = ([name for name in _DEFAULTS.get(key, ()) if name in names] for key in (language, None))
    return next(filter(None, choices), names[:1])


def resolve(name: str | None, language: str | None = None) -> str:
    """An offered model's full name."""
    names = list(offered())
    if name is None:
        return default_networks(language)[0]
    if found := [n for n in names if n == name] or [n for n in names if n.rpartition("/")[2] == name]:
        return found[0]
    error = unknown("model", name, names, "model")
    error.args = (f"{error} The operator sets this list in SENSELINE_MODELS.",)
    raise error
