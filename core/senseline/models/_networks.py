"""Which neural models the operator offers, and loading them. Only `load` imports torch."""

import hashlib
import os
import time
from dataclasses import dataclass
from functools import lru_cache, partial
from importlib.util import find_spec
from itertools import chain
from pathlib import Path
from typing import Any

from senseline.base import InputError, unknown

# A masked model and a sentence model for each language, or for any.
_DEFAULTS = {
    None: ("FacebookAI/xlm-roberta-base", "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"),
    "en": ("google-bert/bert-base-uncased", "sentence-transformers/all-mpnet-base-v2"),
}
_OFFERED = (
    *chain(*_DEFAULTS.values()),
    "google-bert/bert-base-multilingual-cased",
    "distilbert/distilbert-base-uncased",
    "sentence-transformers/all-MiniLM-L6-v2",
)
_RETRY_AFTER = 60  # seconds

_failed: dict[str, tuple[float, Exception]] = {}


def installed() -> bool:
    return all(find_spec(name) for name in ("torch", "transformers"))


def offered() -> dict[str, str]:
    """Each name with its place: a folder, or itself for the hub."""
    entries = [entry.strip() for entry in os.environ.get("SENSELINE_MODELS", "").split(",") if entry.strip()]
    return {entry.partition("=")[0]: entry.partition("=")[2] or entry for entry in entries or _OFFERED}


def default_networks(language: str | None) -> list[str]:
    """Of those on offer: the language's, or else those for any language, or else the first."""
    names = list(offered())
    choices = ([name for name in _DEFAULTS.get(key, ()) if name in names] for key in (language, None))
    return next(filter(None, choices), names[:1])


def resolve(name: str | None, language: str | None) -> str:
    """An offered model's full name."""
    if not installed():
        message = (
            "Neural models need the extra `neural`. In a clone, install it with: pip install '.[neural]'"
        )
        raise InputError(message, code="unavailable", field="type")
    names = list(offered())
    if name is None:
        return default_networks(language)[0]
    if found := [n for n in names if n == name] or [n for n in names if n.rpartition("/")[2] == name]:
        return found[0]
    error = unknown("model", name, names, "model")
    error.args = (f"{error} The operator sets this list in SENSELINE_MODELS.",)
    raise error


def fingerprint(name: str) -> str:
    """What stored vectors are keyed by. A folder's changes with its files."""
    place = offered()[name]
    if not Path(place).is_dir():
        return place
    files = [
        (path.name, path.stat().st_size, path.stat().st_mtime_ns) for path in sorted(Path(place).iterdir())
    ]
    return hashlib.sha256(repr(files).encode()).hexdigest()


@dataclass(frozen=True)
class Network:
    tokenizer: Any
    model: Any
    longest: int  # tokens


def load(name: str, *, masked: bool) -> Network:
    """`masked` adds the head that guesses words. A failed download is not tried again for every block."""
    if name in _failed and time.monotonic() - _failed[name][0] < _RETRY_AFTER:
        raise _failed[name][1]
    try:
        return _load(offered()[name], fingerprint(name), masked)
    except OSError as error:
        _failed[name] = time.monotonic(), error
        raise


@lru_cache(maxsize=2)
def _load(place: str, _fingerprint: str, masked: bool) -> Network:
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    tokenizer = transformers.AutoTokenizer.from_pretrained(place, trust_remote_code=False)
    kind = transformers.AutoModelForMaskedLM if masked else transformers.AutoModel
    safe = {"use_safetensors": True, "trust_remote_code": False, "output_loading_info": True}
    model, loading = kind.from_pretrained(place, dtype=torch.float32, **safe)
    # transformers fills in what a checkpoint lacks with random numbers.
    if missing := [key for key in loading["missing_keys"] if "pooler" not in key]:
        raise ValueError(f"The model lacks the weights {missing[0]}" + ", so it cannot guess words" * masked)
    longest = min(tokenizer.model_max_length, getattr(model.config, "max_position_embeddings", 512) - 2, 256)
    if torch.cuda.is_available():
        model.to("cuda")
    else:
        for layer in model.modules():
            if type(layer) is torch.nn.Linear:
                layer.forward = partial(_linear, layer.weight.detach().numpy(), layer.bias)
    return Network(tokenizer, model.eval(), longest)


def _linear(weight: Any, bias: Any, inputs: Any) -> Any:
    """These products take nine tenths of the time, and on AMD NumPy's BLAS is much faster than torch's."""
    import torch

    out = torch.from_numpy(inputs.reshape(-1, weight.shape[1]).numpy() @ weight.T)
    return (out if bias is None else out.add_(bias)).reshape(*inputs.shape[:-1], -1)
