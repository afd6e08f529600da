"""An offered model on this machine, and the choice of its back end."""

import os
import shutil
import time
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

from senseline.models.encoders._checkpoint import Checkpoint, file_hash, revision_of
from senseline.models.encoders._download import ModelUnavailableError, download, find
from senseline.models.encoders._interface import Encoder, Readout

if TYPE_CHECKING:
    from senseline.models.encoders._tokenising import Tokeniser
    from senseline.models.encoders._torch import MaskedModel

NEEDS_EXTRA = "the extra `neural`. In a clone, install it with: pip install '.[neural]'"
_BACK_ENDS = ("auto", "onnx", "torch")
# Raise the number when a back end's arithmetic changes, so that its old vectors and graphs are not reused.
_ARITHMETIC = {"onnx": "onnx int8 2", "torch": "torch float32 1"}
_RETRY_AFTER = 60  # seconds

_failed: dict[str, tuple[float, ModelUnavailableError]] = {}


def has_torch() -> bool:
    return all(find_spec(name) for name in ("torch", "transformers"))


@cache
def _has_gpu() -> bool:
    # Importing torch takes seconds and 200 MB, which a machine with no driver is spared.
    if not (has_torch() and (shutil.which("nvidia-smi") or shutil.which("rocm-smi"))):
        return False
    import torch

    return bool(torch.cuda.is_available())


@dataclass(frozen=True)
class Network:
    name: str
    folder: Path
    revision: str
    back_end: str  # onnx or torch

    @cached_property
    def depth(self) -> int:
        return int(Checkpoint(self.folder).config["num_hidden_layers"])

    @cached_property
    def width(self) -> int:
        return int(Checkpoint(self.folder).config["hidden_size"])

    def description(self, readout: Readout | None = None) -> str:
        """For a result's record."""
        runtime = "onnxruntime {} in 8 bits" if self.back_end == "onnx" else "transformers {} in 32 bits"
        adapter = (
            f" with the adapter {file_hash(readout.adapter)[:12]}" if readout and readout.adapter else ""
        )
        return f"{self.name} ({self.revision[:12]}){adapter} on {runtime.format(version(runtime.split()[0]))}"

    def identity(self, readout: Readout | None = None) -> str:
        """All that a line's states depend on, besides its text."""
        adapter = readout and readout.adapter and file_hash(readout.adapter)
        states = f" {readout.layers} {readout.target_ahead} {adapter}" if readout else ""
        return f"{_ARITHMETIC[self.back_end]} {self.revision}{states}"

    def earlier_identity(self, readout: Readout) -> str:
        """Under which jobs of version 0.2 have their vectors stored."""
        return self.identity(readout).replace(_ARITHMETIC["onnx"], "onnx int8 1")

    def tokeniser(self) -> "Tokeniser":
        return _tokeniser(self.folder, self.revision)

    def encoder(self, readout: Readout) -> Encoder:
        return _encoder(self, readout, self.identity(readout))

    def masked_model(self) -> "MaskedModel":
        return _masked_model(self.folder, self.revision)


def open_network(name: str, back_end: str | None = None) -> Network:
    """Of an offered model. It loads no weights, and downloads them only if no one has done so beforehand."""
    folder, chosen = (
        find(name) or _download_once(name),
        back_end or os.environ.get("SENSELINE_ENCODER") or "auto",
    )
    if chosen not in _BACK_ENDS:
        raise ValueError(f"SENSELINE_ENCODER must be one of {', '.join(_BACK_ENDS)}, not {chosen!r}")
    if not Checkpoint(folder).buildable or (chosen == "auto" and _has_gpu()):
        chosen = "torch"
    if chosen == "torch" and not has_torch():
        raise ValueError(f"{name} is to run on torch, which needs {NEEDS_EXTRA}")
    return Network(name, folder, revision_of(folder), "torch" if chosen == "torch" else "onnx")


def _download_once(name: str) -> Path:
    """A failed download is not tried again for every block of lines."""
    if name in _failed and time.monotonic() - _failed[name][0] < _RETRY_AFTER:
        raise _failed[name][1]
    try:
        return download(name)
    except ModelUnavailableError as error:
        _failed[name] = time.monotonic(), error
        raise


@lru_cache(maxsize=2)
def _tokeniser(folder: Path, _revision: str) -> "Tokeniser":
    from senseline.models.encoders._tokenising import Tokeniser

    return Tokeniser(folder)


@lru_cache(maxsize=2)
def _encoder(network: Network, readout: Readout, identity: str) -> Encoder:
    if network.back_end == "onnx":
        from senseline.models.encoders._onnx import OnnxEncoder

        return OnnxEncoder(network.folder, readout, identity)
    from senseline.models.encoders._torch import TorchEncoder

    return TorchEncoder(network.folder, readout, truncate=Checkpoint(network.folder).buildable)


@lru_cache(maxsize=1)
def _masked_model(folder: Path, _revision: str) -> "MaskedModel":
    from senseline.models.encoders._torch import MaskedModel

    return MaskedModel(folder)
