"""A model's configuration and weights, under the names that BERT gives them."""

import hashlib
import json
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open
from safetensors.numpy import load_file

from senseline.models.encoders._download import weight_files
from senseline.models.encoders._hub import CONFIG, TOKENIZER, WEIGHTS

# The architectures whose graph can be built, with the position of their first token. None: after padding's.
FIRST_POSITION = {
    "bert": 0,
    "distilbert": 0,
    "mpnet": 2,
    "roberta": None,
    "xlm-roberta": None,
    "camembert": None,
}
_RENAMED = {
    "transformer.layer.": "encoder.layer.",
    "LayerNorm.gamma": "LayerNorm.weight",
    "LayerNorm.beta": "LayerNorm.bias",
    "attention.LayerNorm": "attention.output.LayerNorm",
    "sa_layer_norm": "attention.output.LayerNorm",
    "output_layer_norm": "output.LayerNorm",
    "ffn.lin1": "intermediate.dense",
    "ffn.lin2": "output.dense",
    "attention.out_lin.": "attention.output.dense.",
    "attention.attn.o.": "attention.output.dense.",
    **{f"attention.{part[0]}_lin.": f"attention.self.{part}." for part in ("query", "key", "value")},
    **{f"attention.attn.{part[0]}.": f"attention.self.{part}." for part in ("query", "key", "value")},
}
_RENAMED_SETTINGS = {
    "n_layers": "num_hidden_layers",
    "n_heads": "num_attention_heads",
    "dim": "hidden_size",
    "activation": "hidden_act",
}


def file_hash(path: Path) -> str:
    status = path.stat()
    return _file_hash(path, status.st_size, status.st_mtime_ns)


@lru_cache(maxsize=64)
def _file_hash(path: Path, *_state: int) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def revision_of(folder: Path) -> str:
    """The hub's commit, or a hash of the folder's content."""
    if folder.parent.name == "snapshots" and folder.parent.parent.name.startswith("models--"):
        return folder.name
    files = sorted(p for p in folder.iterdir() if p.suffix in (".safetensors", ".json", ".txt", ".model"))
    return hashlib.sha256(repr([(p.name, file_hash(p)) for p in files]).encode()).hexdigest()[:40]


def adapted(name: str, weight: NDArray[Any], adapter: dict[str, NDArray[Any]]) -> NDArray[Any]:
    """An adapter replaces a tensor that it names, and adds `up @ down` to a weight that it has those for."""
    stem = name.removesuffix(".weight")
    if f"{stem}.up" in adapter:
        # In 32 bits the sums depend on the processor, and now and then so would an 8-bit weight.
        change = adapter[f"{stem}.up"].astype(np.float64) @ adapter[f"{stem}.down"].astype(np.float64)
        return np.asarray(weight + change, np.float32)
    return adapter.get(name, weight)


class Checkpoint:
    def __init__(self, folder: Path, adapter: Path | None = None) -> None:
        self.folder, self._adapter_file = folder, adapter
        config = json.loads((folder / CONFIG).read_bytes())
        self.config: dict[str, Any] = {_RENAMED_SETTINGS.get(k, k): value for k, value in config.items()}

    @property
    def buildable(self) -> bool:
        """Whether the ONNX back end can run it."""
        return (
            self.config.get("model_type") in FIRST_POSITION
            and self.config.get("hidden_act", "gelu") == "gelu"
            and self.config.get("position_embedding_type", "absolute") == "absolute"
            and not self.config.get("is_decoder")
            and "bfloat16" not in (self.config.get("dtype"), self.config.get("torch_dtype"))
            and (self.folder / TOKENIZER).exists()
            and weight_files(self.folder) == [WEIGHTS]
        )

    @cached_property
    def _file(self) -> Any:
        return safe_open(self.folder / WEIGHTS, "np")

    @cached_property
    def _names(self) -> dict[str, str]:
        found = {}
        for stored in self._file.keys():  # noqa: SIM118 (it is no dict)
            prefix, _, rest = stored.partition(".")
            name = rest if prefix in FIRST_POSITION else stored
            for old, new in _RENAMED.items():
                name = name.replace(old, new)
            found[name] = stored
        return found

    @cached_property
    def _adapter(self) -> dict[str, NDArray[Any]]:
        return load_file(self._adapter_file) if self._adapter_file else {}

    def __contains__(self, name: str) -> bool:
        return name in self._names

    def _stored_name(self, name: str) -> str:
        if name not in self:
            raise ValueError(f"The model lacks the weights {name}")
        return self._names[name]

    def __getitem__(self, name: str) -> NDArray[np.float32]:
        weight = self._file.get_tensor(self._stored_name(name))
        return adapted(name, weight, self._adapter).astype(np.float32, copy=False)

    def rows(self, name: str, numbers: list[int]) -> NDArray[np.float32]:
        """From the mapped file, so a table of 770 MB costs only the pages read, and workers share those."""
        table = self._file.get_slice(self._stored_name(name))
        return np.concatenate([table[number : number + 1] for number in numbers], dtype=np.float32)
