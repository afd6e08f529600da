"""Which neural models the operator offers."""

import os
from itertools import chain

from senseline.base import unknown

SAME_SENSE_BASE = "sentence-transformers/paraphrase-multilingual-mpnet-base-v2"
# A masked model and a sentence model for each language, or for any.
_DEFAULTS = {
    None: ("FacebookAI/xlm-roberta-base", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"),
    "en": ("google-bert/bert-base-uncased", "sentence-transformers/all-mpnet-base-v2"),
}
_OFFERED = (
    *chain(*_DEFAULTS.values()),
    SAME_SENSE_BASE,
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
