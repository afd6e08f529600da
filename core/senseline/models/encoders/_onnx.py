"""The default back end: ONNX Runtime on the processor, with 8-bit weights."""

import hashlib
import os
import shutil
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
import onnxruntime
from filelock import FileLock

from senseline.models.encoders._cache import cache_folder
from senseline.models.encoders._checkpoint import Checkpoint
from senseline.models.encoders._interface import Passage, Readout, States

_GRAPH = "graph.onnx"


def _session(model: bytes | Path, **settings: str) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.log_severity_level = 3
    # The optimiser's fusions differ between versions and processors, and the graph is fused already.
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    threads = os.environ.get("OMP_NUM_THREADS", "")
    options.intra_op_num_threads = int(threads) if threads.isdecimal() else 0
    options.optimized_model_filepath = settings.pop("save_as", "")
    for name, value in settings.items():
        options.add_session_config_entry(f"session.{name}", value)
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])


def _build(checkpoint: Checkpoint, readout: Readout, folder: Path) -> None:
    """The weights go into a file of their own, laid out for the kernels, so that every process maps them."""
    from senseline.models.encoders._graph import build_graph

    draft = folder.with_suffix(".draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    _session(
        build_graph(checkpoint, readout).SerializeToString(),
        save_as=str(draft / _GRAPH),
        optimized_model_external_initializers_file_name="weights.bin",
        save_external_prepacked_constant_initializers="1",
    )
    draft.rename(folder)


class OnnxEncoder:
    """`identity` names all that the graph depends on."""

    def __init__(self, folder: Path, readout: Readout, identity: str) -> None:
        onnxruntime.disable_telemetry_events()
        self._checkpoint = Checkpoint(folder)
        name = hashlib.sha256(f"{identity} {onnxruntime.__version__}".encode()).hexdigest()[:24]
        built = cache_folder("graphs") / name
        if not built.exists():
            built.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(built.with_suffix(".lock")):
                if not built.exists():
                    _build(Checkpoint(folder, readout.adapter), readout, built)
        self._session = _session(built / _GRAPH)

    def states(self, passages: Sequence[Passage]) -> Iterator[tuple[States, States]]:
        """One line at a time: 8-bit activations take their range from all that is in a batch."""
        for passage in passages:
            words = self._checkpoint.rows("embeddings.word_embeddings.weight", passage.ids)
            inputs = {"words": words[None], "places": np.array(passage.target, np.int64)}
            target, tokens = self._session.run(None, inputs)
            yield target[0], tokens[0]
