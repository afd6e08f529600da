"""The ONNX graph of a BERT-style encoder for one line, with 8-bit weights."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import ModelProto, TensorProto, helper, numpy_helper

from senseline.models.encoders._checkpoint import FIRST_POSITION, Checkpoint
from senseline.models.encoders._interface import Readout

_RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's own operators
# Without VNNI, x86 adds two products of 8-bit numbers in 16 bits. Weights up to 63 cannot overflow that.
_LARGEST_WEIGHT = 63


class _Builder:
    def __init__(self, checkpoint: Checkpoint) -> None:
        self.checkpoint, self.nodes, self.constants = checkpoint, list[Any](), list[TensorProto]()
        self._gains: dict[str, NDArray[Any]] = {}  # of each layer norm's output, by channel

    def constant(self, value: NDArray[Any]) -> str:
        self.constants.append(numpy_helper.from_array(value, f"c{len(self.constants)}"))
        return self.constants[-1].name

    def op(self, kind: str, *inputs: str | NDArray[Any], **attributes: Any) -> str:
        names = [x if isinstance(x, str) else self.constant(x) for x in inputs]
        self.nodes.append(helper.make_node(kind, names, [f"n{len(self.nodes)}"], **attributes))
        return f"n{len(self.nodes) - 1}"

    def norm(self, x: str, name: str) -> str:
        weight, bias = self.checkpoint[f"{name}.weight"], self.checkpoint[f"{name}.bias"]
        epsilon = self.checkpoint.config.get("layer_norm_eps", 1e-12)
        result = self.op("LayerNormalization", x, weight, bias, epsilon=epsilon)
        self._gains[result] = (np.abs(weight) / np.median(np.abs(weight))).clip(1)
        return result

    def linear(self, x: str, *names: str) -> list[str]:
        """One result for each name. Weights have a scale for each column, and `x` one for each token.

        A few channels of a layer norm are so large that they would use up the 8 bits. Their gain moves into
        the weights, as in SmoothQuant (Xiao and others 2023).
        """
        gain = self._gains.get(x)
        x = x if gain is None else self.op("Div", x, gain)
        peak = self.op("ReduceMax", self.op("Abs", x), np.array([-1]))
        peak = self.op("Max", peak, np.array(1e-12, np.float32))
        even, results = self.op("Div", x, peak), []
        for name in names:
            weight = (self.checkpoint[f"{name}.weight"] * (1 if gain is None else gain)).T
            scale = np.abs(weight).max(axis=0).clip(1e-12) / _LARGEST_WEIGHT
            whole = np.round(weight / scale).astype(np.int8)
            product = self.op("DynamicQuantizeMatMul", even, whole, scale, domain=_RUNTIME)
            results.append(self.op("Add", self.op("Mul", product, peak), self.checkpoint[f"{name}.bias"]))
        return results

    def attention(self, query: str, key: str, value: str, bias: str) -> str:
        """From plain operators: fused ones, and Softmax, add in an order that depends on the processor."""
        heads, width = (self.checkpoint.config[name] for name in ("num_attention_heads", "hidden_size"))

        def by_head(x: str, *order: int) -> str:
            return self.op(
                "Transpose", self.op("Reshape", x, np.array([1, -1, heads, width // heads])), perm=order
            )

        scores = self.op("MatMul", by_head(query, 0, 2, 1, 3), by_head(key, 0, 2, 3, 1))
        scores = self.op("Mul", scores, np.array((width // heads) ** -0.5, np.float32))
        scores = self.op("Add", scores, bias) if bias else scores
        weights = self.op("Exp", self.op("Sub", scores, self.op("ReduceMax", scores, np.array([-1]))))
        mixed = self.op("MatMul", weights, by_head(value, 0, 2, 1, 3))
        mixed = self.op("Div", mixed, self.op("ReduceSum", weights, np.array([-1])))
        return self.op("Reshape", self.op("Transpose", mixed, perm=[0, 2, 1, 3]), np.array([1, -1, width]))

    def layer(self, number: int, x: str, bias: str, *, only_target: bool = False) -> str:
        name = f"encoder.layer.{number}"
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        if only_target:
            key, value = self.linear(x, *parts[1:])
            x, bias = (
                self.op("Gather", x, "places", axis=1),
                bias and self.op("Gather", bias, "places", axis=2),
            )
            (query,) = self.linear(x, parts[0])
        else:
            query, key, value = self.linear(x, *parts)
        attended = self.attention(query, key, value, bias)
        (mixed,) = self.linear(attended, f"{name}.attention.output.dense")
        x = self.norm(self.op("Add", x, mixed), f"{name}.attention.output.LayerNorm")
        (wide,) = self.linear(x, f"{name}.intermediate.dense")
        (narrow,) = self.linear(self.op("Gelu", wide, domain=_RUNTIME), f"{name}.output.dense")
        return self.norm(self.op("Add", x, narrow), f"{name}.output.LayerNorm")

    def embeddings(self, count: str) -> str:
        checkpoint = self.checkpoint
        first = FIRST_POSITION[checkpoint.config["model_type"]]
        first = checkpoint.config.get("pad_token_id", 1) + 1 if first is None else first
        positions = checkpoint["embeddings.position_embeddings.weight"][first:]
        if "embeddings.token_type_embeddings.weight" in checkpoint:
            positions = positions + checkpoint["embeddings.token_type_embeddings.weight"][0]
        own = self.op("Slice", positions, np.array([0]), count)
        return self.norm(self.op("Add", "words", own), "embeddings.LayerNorm")

    def distance_bias(self, count: str) -> str:
        """MPNet adds to its attention a term for the distance of two tokens, in buckets as in T5."""
        if "encoder.relative_attention_bias.weight" not in self.checkpoint:
            return ""
        places = np.arange(self.checkpoint.config["max_position_embeddings"])
        behind = places[:, None] - places
        far = 8 + (np.log2(np.abs(behind).clip(8) / 8) * 2).astype(int)
        buckets = 16 * (behind < 0) + np.where(np.abs(behind) < 8, np.abs(behind), far.clip(max=15))
        own = self.op(
            "Slice", buckets.astype(np.int32), np.array([0, 0]), self.op("Concat", count, count, axis=0)
        )
        found = self.op("Gather", self.checkpoint["encoder.relative_attention_bias.weight"].T, own, axis=1)
        return self.op("Unsqueeze", found, np.array([0]))


def build_graph(checkpoint: Checkpoint, readout: Readout) -> ModelProto:
    """From `words`, the tokens' rows of the embedding table, and the target's `places`."""
    graph = _Builder(checkpoint)
    count = graph.op("Shape", "words", start=1, end=2)
    states, bias = [graph.embeddings(count)], graph.distance_bias(count)
    for number in range(max(readout.layers)):
        states.append(graph.layer(number, states[-1], bias))
    tokens = graph.op("Mean", *(states[layer] for layer in readout.layers))
    if readout.target_ahead:
        target = graph.layer(len(states) - 1, states[-1], bias, only_target=True)
    else:
        target = graph.op("Gather", tokens, "places", axis=1)
    width, describe = checkpoint.config["hidden_size"], helper.make_tensor_value_info
    inputs = [
        describe("words", TensorProto.FLOAT, [1, "n", width]),
        describe("places", TensorProto.INT64, ["t"]),
    ]
    outputs = [describe(name, TensorProto.FLOAT, [1, None, width]) for name in (target, tokens)]
    return helper.make_model(
        helper.make_graph(graph.nodes, "encoder", inputs, outputs, graph.constants),
        ir_version=9,
        opset_imports=[helper.make_opsetid("", 18), helper.make_opsetid(_RUNTIME, 1)],
    )
