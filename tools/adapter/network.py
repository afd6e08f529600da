"""The encoder with trainable low-rank adapters (LoRA), written for speed on one processor core.

The frozen weights multiply in 8 bits in both directions, which is three times as fast as torch's 32 bits and
is also how the adapter will be used. Lines are packed without padding, and the last layer computes only the
target's pieces.
"""

import numpy as np
import onnxruntime
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import nn
from torch.nn import functional

RANK, SCALE = 16, 2.0
DEPTH, FIRST_TRAINED = 10, 4  # layers, counted from 0
_HEADS, _EPSILON, _FIRST_POSITION = 12, 1e-5, 2


class _Product:
    """x @ weight. Each row of x has a scale of its own, since gradients differ vastly between tokens."""

    def __init__(self, weight: np.ndarray) -> None:
        scale = np.abs(weight).max(axis=0) / 63
        constants = {
            "weight": np.round(weight / scale).astype(np.int8),
            "scale": scale,
            "axis": np.array([1]),
            "tiny": np.array(1e-30, np.float32),
        }
        nodes = [
            helper.make_node("Abs", ["x"], ["size"]),
            helper.make_node("ReduceMax", ["size", "axis"], ["largest"]),
            helper.make_node("Max", ["largest", "tiny"], ["peak"]),
            helper.make_node("Div", ["x", "peak"], ["even"]),
            helper.make_node(
                "DynamicQuantizeMatMul", ["even", "weight", "scale"], ["product"], domain="com.microsoft"
            ),
            helper.make_node("Mul", ["product", "peak"], ["y"]),
        ]
        ends = ([helper.make_tensor_value_info(name, TensorProto.FLOAT, ["n", None])] for name in "xy")
        graph = helper.make_graph(
            nodes, "product", *ends, [numpy_helper.from_array(v, k) for k, v in constants.items()]
        )
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads, options.enable_cpu_mem_arena = 1, False
        model = helper.make_model(graph, ir_version=10, opset_imports=opsets)
        self._session = onnxruntime.InferenceSession(model.SerializeToString(), options)

    def __call__(self, x: torch.Tensor) -> torch.Tensor:
        return torch.from_numpy(self._session.run(None, {"x": x.detach().contiguous().numpy()})[0])


class _Frozen(torch.autograd.Function):
    @staticmethod
    def forward(context, x, forward, backward):
        context.product = backward
        return forward(x)

    @staticmethod
    def backward(context, gradient):
        return context.product(gradient), None, None


class _Linear(nn.Module):
    def __init__(self, weights: dict, name: str, *, trained: bool) -> None:
        super().__init__()
        weight, self.name, self.trained = weights[f"{name}.weight"], name, trained
        self._forward, self._bias = _Product(weight.T), torch.tensor(weights[f"{name}.bias"])
        if trained:
            self._backward = _Product(weight)
            self.down = nn.Parameter(torch.randn(RANK, weight.shape[1]) / (3 * weight.shape[1]) ** 0.5)
            self.up = nn.Parameter(torch.zeros(weight.shape[0], RANK))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        if not self.trained:
            return self._forward(x).add_(self._bias)
        frozen = _Frozen.apply(x, self._forward, self._backward).add_(self._bias)
        return frozen.addmm_(x @ self.down.T, self.up.T, alpha=SCALE)


class _Norm(nn.Module):
    def __init__(self, weights: dict, name: str, *, trained: bool) -> None:
        super().__init__()
        self.name, self.trained = name, trained
        self.weight = nn.Parameter(torch.tensor(weights[f"{name}.weight"]), trained)
        self.bias = nn.Parameter(torch.tensor(weights[f"{name}.bias"]), trained)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return functional.layer_norm(x, x.shape[-1:], self.weight, self.bias, _EPSILON)


class _Layer(nn.Module):
    def __init__(self, weights: dict, number: int) -> None:
        super().__init__()
        name, trained = f"encoder.layer.{number}", number >= FIRST_TRAINED
        parts = ["attention.self.query", "attention.self.key", "attention.self.value"]
        parts += ["attention.output.dense", "intermediate.dense", "output.dense"]
        self.query, self.key, self.value, self.mix, self.widen, self.narrow = (
            _Linear(weights, f"{name}.{part}", trained=trained) for part in parts
        )
        self.first_norm = _Norm(weights, f"{name}.attention.output.LayerNorm", trained=trained)
        self.second_norm = _Norm(weights, f"{name}.output.LayerNorm", trained=trained)

    def forward(self, x: torch.Tensor, lengths: list[int], wanted: torch.Tensor, counts: list[int]):
        """The new states of the tokens `wanted`, of which each line has `counts`."""

        def heads(rows, sizes):
            return rows.view(1, len(rows), _HEADS, -1).transpose(1, 2).split(sizes, dim=2)

        lines = zip(
            heads(self.query(wanted), counts),
            heads(self.key(x), lengths),
            heads(self.value(x), lengths),
            strict=True,
        )
        attended = [functional.scaled_dot_product_attention(*line)[0].transpose(0, 1) for line in lines]
        mixed = self.first_norm(wanted + self.mix(torch.cat(attended).flatten(1)))
        return self.second_norm(mixed + self.narrow(functional.gelu(self.widen(mixed))))


class AdaptedEncoder(nn.Module):
    def __init__(self, weights: dict) -> None:
        super().__init__()
        self._words = torch.from_numpy(weights["embeddings.word_embeddings.weight"])
        self._positions = torch.from_numpy(
            weights["embeddings.position_embeddings.weight"][_FIRST_POSITION:]
            + weights["embeddings.token_type_embeddings.weight"][0]
        )
        self.norm = _Norm(weights, "embeddings.LayerNorm", trained=False)
        self.layers = nn.ModuleList(_Layer(weights, number) for number in range(DEPTH))

    def forward(self, lines: list[list[int]], targets: list[range]) -> torch.Tensor:
        """The mean of each target's pieces, at unit length."""
        lengths, counts = list(map(len, lines)), list(map(len, targets))
        x = self.norm(torch.cat([self._words[ids] + self._positions[: len(ids)] for ids in lines]))
        for layer in self.layers[:-1]:
            x = layer(x, lengths, x, lengths)
        starts = np.cumsum([0, *lengths[:-1]])
        places = [start + place for start, target in zip(starts, targets, strict=True) for place in target]
        pieces = self.layers[-1](x, lengths, x[places], counts).split(counts)
        return functional.normalize(torch.stack([part.mean(0) for part in pieces]))

    def adapter(self) -> dict[str, np.ndarray]:
        """A weight gains `up @ down`; a layer norm's weight and bias are replaced."""
        found = {}
        for part in self.modules():
            if isinstance(part, _Linear) and part.trained:
                found[f"{part.name}.down"] = part.down.detach().numpy().astype(np.float16)
                found[f"{part.name}.up"] = (SCALE * part.up).detach().numpy().astype(np.float16)
            elif isinstance(part, _Norm) and part.trained:
                found[f"{part.name}.weight"] = part.weight.detach().numpy()
                found[f"{part.name}.bias"] = part.bias.detach().numpy()
        return found
